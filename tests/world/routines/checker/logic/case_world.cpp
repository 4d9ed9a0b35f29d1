#include "tests/world/routines/checker/logic/case_world.hpp"

#include <cstring>

#include "world/sim/objects/spawning.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::routines {

using namespace world;

CaseWorld::CaseWorld() : runtime_(new Runtime(data, *this, *this)) {
    data.segment_count = kFileSegments;
    // So that the spawn script may make the chicobo.
    state.save.chocobo_world = 1;
    lay_halves({}, {});
}

void CaseWorld::lay_halves(Floor north_east, Floor south_west) { faces_ = {{north_east, true}, {south_west, false}}; }

void CaseWorld::lay_halves(Inputs& in) {
    const auto next_floor = [&in] {
        return Floor{in.next<std::int16_t>(), in.next<std::uint8_t>(), in.next<std::uint8_t>(),
                     in.next<std::uint8_t>()};
    };
    const Floor north_east = next_floor();
    lay_halves(north_east, next_floor());
}

void CaseWorld::lay_stack(const std::vector<Floor>& floors) {
    faces_.clear();
    for (const Floor& floor : floors) {
        faces_.push_back({floor, true});
    }
}

void CaseWorld::stand_at(const Position& position) {
    state.player.position = position;
    state.player.ground = terrain().ground_at(position).value_or(Ground());
}

Instance& CaseWorld::put(std::uint8_t model, const Position& position, Angle heading) {
    const std::size_t before = state.objects.count;
    spawn_object(state.objects, state.save, data, *this, {model, kNone});
    if (state.objects.count == before) {
        throw BadCase("the spawn script would not make that model");
    }
    Instance& instance = state.objects.all().back();
    instance.move_to(position);
    instance.face(heading);
    instance.in_range = true;
    return instance;
}

void CaseWorld::load(Section section, const std::vector<std::uint32_t>& words) {
    const std::vector<std::uint32_t>& kept = sections_[section] = words;
    data.sections[static_cast<std::size_t>(section)] = {reinterpret_cast<const std::uint8_t*>(kept.data()),
                                                        4 * kept.size()};
}

void CaseWorld::load_list(Section section, const std::vector<Instruction>& list) {
    std::vector<Instruction> script = {{Op::kGuard}, {Op::kBody}};
    script.insert(script.end(), list.begin(), list.end());
    script.insert(script.end(), {{Op::kEndList}, {Op::kEndScript}});
    std::vector<std::uint32_t> words = {8, 0};
    for (const Instruction instruction : script) {
        words.push_back(static_cast<std::uint32_t>(instruction.op) | std::uint32_t{instruction.arg} << 16);
    }
    load(section, words);
}

void CaseWorld::request(GameFile /*file*/, std::uint32_t /*offset*/, std::span<std::uint8_t> into) {
    std::size_t at = 0;
    const auto append = [&](const auto& record) {
        std::memcpy(&into[at], &record, sizeof record);
        at += sizeof record;
    };
    append(std::uint32_t{kNoTextureSet});
    for (int block = 0; block < kBlocksPerSegment; ++block) {
        append(kSegmentHeaderBytes);
    }
    append(static_cast<std::uint32_t>(faces_.size() | 3 * faces_.size() << 8 | 1 << 16));
    for (std::size_t i = 0; i < faces_.size(); ++i) {
        const auto corner = [i](int which) { return static_cast<std::uint8_t>(3 * i + which); };
        const Floor& floor = faces_[i].floor;
        append(Triangle{.vertices = {corner(0), corner(1), corner(2)},
                        .ground = floor.type,
                        .flags = floor.flags,
                        .walk_mask = floor.walk_mask});
    }
    for (const auto& [floor, north_east] : faces_) {
        append(gte::narrow({0, floor.altitude, 0}));
        append(gte::narrow({north_east ? kSquareSize : 0, floor.altitude, north_east ? 0 : -kSquareSize}));
        append(gte::narrow({kSquareSize, floor.altitude, -kSquareSize}));
    }
    append(gte::ShortVector{0, -gte::kOne, 0});
}

Position next_position(Inputs& in) {
    const Position point = next_map_point(in);
    return point.at_altitude(in.next());
}

Position next_map_point(Inputs& in) {
    const std::int32_t x = in.next();
    return Position::at(x, in.next());
}

gte::Vector next_vector(Inputs& in) { return {in.next(), in.next(), in.next()}; }

Square next_square(Inputs& in) {
    const std::int32_t id = in.next();
    return Square::at(id % kMapColumns, id / kMapColumns);
}

std::int64_t text_in(const WindowsState& windows, int window) {
    return is_open(windows, window) ? windows.slots[window].message.id : -1;
}

}  // namespace psx::routines
