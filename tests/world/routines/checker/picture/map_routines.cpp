// Adapters for the globe and the flat maps.
#include <algorithm>

#include "tests/world/routines/checker/picture/picture_inputs.hpp"
#include "world/draw/globe.hpp"
#include "world/draw/map_drawing.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_globe_polygon(Inputs& in) {
    const auto next_corners = [&in] {
        const std::array<std::int32_t, 4> sides = {in.next(), in.next(), in.next(), in.next()};
        const auto [left, top, right, bottom] = sides;
        return std::array<packets::Point, 4>{{{left, top}, {right, top}, {left, bottom}, {right, bottom}}};
    };
    GlobePolygon polygon = {.is_quad = in.next() != 0};
    const auto points = next_corners();
    const auto texels = next_corners();
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        polygon.corners[i] = {points[i], texels[i]};
    }
    SceneUnderTest scene;
    Layer layer = scene.layer(otz::kMap);
    link_globe_polygon(layer, polygon);
    // The cases list the packets as they are made, which is the reverse of how they are drawn.
    std::vector<Numbers> packets = scene.packets_in(3);
    std::ranges::reverse(packets);
    return scene.counted(packets);
}

Numbers run_globe_frame(Inputs& in) {
    SceneUnderTest scene;
    Layer layer = scene.layer(otz::kMap);
    link_globe(layer, RenderTuning().globe, {in.next(), in.next()});
    const std::vector<Numbers> packets = scene.packets_in(3);
    // The cases give a checksum of the packets, by the formula in their header.
    std::uint32_t sum = 0;
    for (const Numbers& packet : packets) {
        std::uint32_t hash = 2166136261;
        for (const std::int64_t word : packet) {
            hash = (hash ^ static_cast<std::uint32_t>(word)) * 16777619;
        }
        sum += hash;
    }
    return results(packets.size(), sum);
}

Numbers run_map_packets(Inputs& in) {
    const auto mode = in.next<std::uint8_t>();
    const MapPointers pointers = {{in.next(), in.next()}, Angle(in.next()), Angle(in.next()), in.next<std::uint32_t>()};
    // Files with no destinations and no cursor give the full map without its marks.
    const auto data = std::make_unique<GameData>();
    SceneUnderTest scene;
    Layer layer = scene.layer(otz::kMap);
    if (mode == map_mode::kFull) {
        draw_full_map(layer, pointers, {}, {}, 0, *data);
    } else {
        draw_corner_map(layer, mode, pointers, data->tuning.render.globe);
    }
    Numbers words;
    for (const Numbers& packet : scene.packets_in(3)) {
        append(words, packet);
    }
    return words;
}

const Registration kMapRoutines = {
    {"globe_polygon", run_globe_polygon}, {"globe_frame", run_globe_frame}, {"map_packets", run_map_packets}};

}  // namespace
}  // namespace psx::routines
