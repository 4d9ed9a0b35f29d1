// Adapters for the frame, the sky, the light, the fog and the animated textures.
#include <map>

#include "platform/game/program_tables.hpp"
#include "tests/world/routines/checker/picture/picture_inputs.hpp"
#include "world/draw/environments.hpp"
#include "world/draw/fog.hpp"
#include "world/draw/sky.hpp"
#include "world/draw/textures.hpp"
#include "world/sim/scenery/scenery.hpp"

namespace psx::routines {
namespace {

using namespace world;

/// Some of the world program's memory, from which the disc's tables are read as they are at load.
class OverlayMemory {
public:
    /// Takes `count` inputs, and stores them as halfwords from `address` on.
    void fill(std::uint32_t address, int count, Inputs& in) {
        for (int i = 0; i < count; ++i) {
            const auto value = in.next<std::uint16_t>();
            bytes_[address++] = static_cast<std::uint8_t>(value);
            bytes_[address++] = static_cast<std::uint8_t>(value >> 8);
        }
    }

    /// Reads every table that starts in the memory that was filled. Random tables need not be plausible.
    RenderTuning read() {
        Tuning tuning;
        for (const game::ProgramTable& table : game::overlay_tables()) {
            if (bytes_.contains(table.address)) {
                std::vector<std::uint8_t> bytes;
                bytes.reserve(table.size);
                for (std::uint32_t i = 0; i < table.size; ++i) {
                    bytes.push_back(bytes_[table.address + i]);
                }
                table.read(bytes, tuning);
            }
        }
        return tuning.render;
    }

private:
    std::map<std::uint32_t, std::uint8_t> bytes_;
};

packets::Color next_packet_color(Inputs& in) {
    const PaddedColor color = next_color(in);
    return {color.r, color.g, color.b};
}

Numbers run_frame_environments(Inputs& in) {
    const std::size_t buffer = in.next_between(0, 1);
    const auto gp0 = packets::words_of(draw_environment(frame_area_of(buffer)));
    const auto [mode, columns, rows, start, enable] = display_while_drawing(buffer).words();
    Numbers numbers(gp0.begin(), gp0.end());
    append(numbers, results(start, columns, rows, mode));
    return numbers;
}

Numbers run_horizon(Inputs& in) {
    Camera camera = next_camera(in);
    camera.yaw = Angle(in.next());
    camera.params.curvature = in.next();
    camera.params.offset_z = in.next();
    const Position player = camera.view.to_map({in.next(), 0, in.next()});
    gte::Gte gte;
    return results(horizon_row(gte, camera, player));
}

Numbers run_sky_packets(Inputs& in) {
    const SkyView view = {Angle(in.next()), in.next()};
    const Atmosphere atmosphere = {
        .sky_top = next_packet_color(in), .sky_middle = next_packet_color(in), .horizon = next_packet_color(in)};
    SceneUnderTest scene;
    Layer layer = scene.layer(otz::kSky);
    draw_sky(layer, view, atmosphere, kGameClouds, kRandomTable);
    return scene.counted(scene.packets_in(4095));
}

Numbers run_star_colours(Inputs& in) {
    const packets::Color sky_top = next_packet_color(in);
    const auto clock = in.next<std::uint32_t>();
    const packets::Color color = star(in.next_between(0, 31), sky_top, clock, kRandomTable).color;
    return results(color.r, color.g, color.b);
}

Numbers run_zone_blend(Inputs& in) {
    const Position player = {in.next(), in.next()};
    const auto with_colors = [&in](Zone zone) {
        for (PaddedColor* color : {&zone.ambient, &zone.tint, &zone.sky_top, &zone.sky_middle, &zone.horizon}) {
            *color = next_color(in);
        }
        zone.light_colors = next_matrix(in);
        return zone;
    };
    // The case's zone is put third, after an empty one.
    const auto data = std::make_unique<GameData>();
    data->zones.push_back(with_colors({}));
    data->zones.push_back({});
    data->zones.push_back(with_colors({in.next(), in.next(), in.next()}));

    gte::Gte gte;
    const Atmosphere blend = atmosphere_at(gte, *data, player, 0);
    Numbers numbers;
    for (const packets::Color color : {blend.ambient, blend.tint, blend.sky_top, blend.sky_middle, blend.horizon}) {
        append(numbers, results(color.r, color.g, color.b));
    }
    append(numbers, numbers_of(blend.light_colors));
    return numbers;
}

Numbers run_light_matrix(Inputs& in) {
    OverlayMemory memory;
    memory.fill(0x800C5400, 3, in);
    memory.fill(0x800C5408, 9, in);
    return numbers_of(memory.read().lights);
}

Numbers run_fog_presets(Inputs& in) {
    const SceneryState scenery = {.fog = settled_fog(in.next<std::uint8_t>(), TravelState::kFree)};
    OverlayMemory memory;
    memory.fill(0x800C53C4, 5, in);
    memory.fill(0x800C53D0, 5, in);
    const FogSlots slots = fog_slots(scenery, memory.read());
    return {slots.begin(), slots.end()};
}

Numbers run_fog_entry(Inputs& in) {
    const PaddedColor fog = next_color(in);
    const auto weight = in.next<std::int16_t>();
    const auto entry = in.next<std::uint16_t>();
    // Both halves of a mix must be right for this to be.
    const std::uint32_t first = FogMix(fog, weight, 0)(entry) & 0xFFFF, second = FogMix(fog, 0, weight)(entry) >> 16;
    return first == second ? results(first) : results(first, second);
}

Numbers run_fog_packets(Inputs& in) {
    const std::size_t buffer = in.next_between(0, 1);
    const FogSlots slots = RenderTuning().fog_slots;
    SceneUnderTest scene;
    // The cases leave out the uploads, so no entry is listed as transparent.
    link_fog(scene.builder(), slots, frame_area_of(buffer), {});
    Numbers words;
    for (const Numbers& packet : scene.packets_in(slots[in.next_between(0, 4)])) {
        append(words, packet);
    }
    return words;
}

Numbers run_animation_frames(Inputs& in) {
    const auto kind = static_cast<AnimationKind>(in.next_between(0, 1));
    const TextureAnimation animation = {.phase = in.next<std::uint8_t>(),
                                        .ticks_per_frame = static_cast<std::uint8_t>(in.next_between(1, 255)),
                                        .frame_count = static_cast<std::uint8_t>(in.next_between(1, 255)),
                                        .ping_pong = in.next() != 0};
    return results(animation_frame(animation, kind, in.next<std::uint32_t>()));
}

const Registration kSkyRoutines = {{"frame_environments", run_frame_environments},
                                   {"horizon", run_horizon},
                                   {"sky_packets", run_sky_packets},
                                   {"star_colours", run_star_colours},
                                   {"zone_blend", run_zone_blend},
                                   {"light_matrix", run_light_matrix},
                                   {"fog_presets", run_fog_presets},
                                   {"fog_entry", run_fog_entry},
                                   {"fog_packets", run_fog_packets},
                                   {"animation_frames", run_animation_frames}};

}  // namespace
}  // namespace psx::routines
