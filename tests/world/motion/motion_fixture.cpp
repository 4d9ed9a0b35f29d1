#include "tests/world/motion/motion_fixture.hpp"

#include <cstring>

namespace psx::world {

MotionFixture::MotionFixture() : runtime_(new Runtime(data, *this, *this)) {
    data.segment_count = kFileSegments;
    state.save.train_flags = kNoTrains;
    // Or the Jumbo Cactuar would be one more object, and would draw random numbers in every frame.
    state.save.owns_cactuar = true;
}

void MotionFixture::paint(int east, int south, std::vector<Floor> layers) {
    const Square home = kMiddle.square();
    painted_[Square::at(home.column + east, home.row + south).id()] = std::move(layers);
}

void MotionFixture::lay_rail(Position from, int points, int spacing, int station) {
    Rail& rail = rails_.emplace_back();
    rail.point_count = static_cast<std::uint8_t>(points);
    rail.station_count = station != 0 ? 1 : 0;
    rail.stops_forward[0] = rail.stops_backward[0] = static_cast<std::uint8_t>(station);
    for (int i = 0; i < points; ++i) {
        rail.points[i].at = {from.x + i * spacing, from.altitude, -from.y};
    }
    data.rails = rails_;
    state.save.train_flags = 0;
}

void MotionFixture::start(std::uint8_t vehicle, Position at, int heading) {
    start({.position = at,
           .heading = Angle(heading),
           .camera_yaw = Angle(heading),
           .vehicle = vehicle,
           .brings_vehicle = true,
           .finds_floor = true});
}

void MotionFixture::start(const Arrival& arrival) {
    state = {.save = state.save};
    arrive(state, *runtime_, arrival);
}

Instance& MotionFixture::put(std::uint8_t model, Position at, int heading) {
    spawn({model, kNone});
    Instance& instance = state.objects.all().back();
    instance.move_to(at);
    instance.face(Angle(heading));
    return instance;
}

void MotionFixture::run(int frames, std::uint16_t buttons) {
    for (int i = 0; i < frames; ++i) {
        step(state, *runtime_, {buttons});
        events.insert(events.end(), runtime_->events.begin(), runtime_->events.end());
    }
}

void MotionFixture::tap(std::uint16_t buttons) {
    run(1);
    run(1, buttons);
}

std::uint32_t MotionFixture::size(GameFile file) const {
    return file == GameFile::kWmx ? kFileSegments * kSegmentBytes : 0;
}

void MotionFixture::request(GameFile /*file*/, std::uint32_t offset, std::span<std::uint8_t> into) {
    const int segment = static_cast<int>(offset / kSegmentBytes);
    reads.push_back(segment);
    std::uint32_t at = kSegmentHeaderBytes;
    const auto put = [&](const auto& record) {
        std::memcpy(&into[at], &record, sizeof record);
        at += sizeof record;
    };
    into[0] = kNoTextureSet;
    for (int block = 0; block < kBlocksPerSegment; ++block) {
        const auto found = painted_.find(Square::in_segment(segment, block).id());
        // The story's replacement segments are all rock.
        const std::vector<Floor> layers = segment >= kMapSegments   ? std::vector{kRock}
                                          : found != painted_.end() ? found->second
                                                                    : std::vector{everywhere_};
        std::memcpy(&into[4 + 4 * block], &at, 4);
        put(static_cast<std::uint32_t>(2 * layers.size() | 4 * layers.size() << 8 | 1 << 16));
        for (std::size_t i = 0; i < layers.size(); ++i) {
            const auto corner = [i](int which) { return static_cast<std::uint8_t>(4 * i + which); };
            for (const int half : {0, 1}) {
                put(Triangle{.vertices = {corner(half), corner(1 + 2 * half), corner(2)},
                             .ground = layers[i].type,
                             .flags = layers[i].flags,
                             .walk_mask = layers[i].walk_mask});
            }
        }
        for (const Floor& layer : layers) {
            put(std::array<gte::ShortVector, 4>{
                {{0, layer.west, 0}, {2048, layer.east, 0}, {0, layer.west, -2048}, {2048, layer.east, -2048}}});
        }
        put(gte::ShortVector{0, -4096, 0});
    }
}

}  // namespace psx::world
