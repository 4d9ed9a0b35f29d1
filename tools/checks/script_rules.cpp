#include "tools/checks/script_rules.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "tools/script/check.hpp"
#include "tools/script/paths.hpp"
#include "world/data/position.hpp"

namespace psx::checks {
namespace {

using world::Op;
using world::Section;

/// A trigger triangle, with its bounds in the coordinates that scripts test: east and south from its segment's corner.
struct Trigger {
    int segment = 0, square = 0, index = 0;
    int west = 0, east = 0, north = 0, south = 0;

    bool may_pass(world::Instruction test) const {
        switch (test.op) {
            case Op::kSegment:
                return segment == test.arg;
            case Op::kSquare:
                return square == test.arg;
            case Op::kTriangle:
                return index == test.arg;
            case Op::kXBelow:
                return west < test.arg;
            case Op::kXAbove:
                return east > test.arg;
            case Op::kYBelow:
                return north < test.arg;
            case Op::kYAbove:
                return south > test.arg;
            default:
                return true;
        }
    }
};

void add_triggers(const world::Block& block, world::Square square, std::vector<Trigger>& triggers) {
    const int left = square.block() % 4 * world::kSquareSize;
    const int top = square.block() / 4 * world::kSquareSize;
    for (std::size_t i = 0; i < block.triangles.size(); ++i) {
        const world::Triangle& triangle = block.triangles[i];
        if ((triangle.flags & world::surface::kTrigger) != 0) {
            const auto corner = [&](std::size_t which) { return block.vertices[triangle.vertices[which]]; };
            const auto [west, east] = std::minmax({corner(0).x, corner(1).x, corner(2).x});
            const auto [south, north] = std::minmax({corner(0).z, corner(1).z, corner(2).z});
            triggers.push_back({square.segment(), square.id(), static_cast<int>(i), left + west, left + east,
                                top - north, top - south});
        }
    }
}

std::vector<Trigger> triggers_of(const assets::Terrain& terrain) {
    std::vector<Trigger> triggers;
    for (int index = 0; index < terrain.size(); ++index) {
        for (int block = 0; block < world::kBlocksPerSegment; ++block) {
            add_triggers(terrain[index].blocks[block], world::Square::in_segment(assets::map_segment_of(index), block),
                         triggers);
        }
    }
    return triggers;
}

/// Entrance and station scripts run only while the player stands on a trigger triangle.
void check_reachable(world::Bytes bytes, Section section, const std::vector<Trigger>& triggers, Issues& issues) {
    const world::OffsetList scripts(bytes);
    script::PathFinder finder(bytes, section, world::RuleSet::kRetail);
    // Several paths may lead to one list of actions, and it is enough that the player can take one of them.
    std::map<std::uint32_t, bool> reachable;
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        for (const script::Path& path : finder.paths_from(scripts.offset(i))) {
            const auto sets_off = [&](const Trigger& trigger) {
                return !finder.spend(1 + path.passed.size()) ||
                       std::ranges::all_of(path.passed,
                                           [&](world::Instruction test) { return trigger.may_pass(test); });
            };
            if (path.runs_list && !reachable[path.list_offset]) {
                reachable[path.list_offset] = std::ranges::any_of(triggers, sets_off);
            }
        }
    }
    for (const auto& [list, is_reachable] : reachable) {
        for (const std::uint32_t offset : is_reachable ? std::vector<std::uint32_t>() : finder.actions_from(list)) {
            const world::Instruction action = world::Instruction::at(bytes, offset);
            if (action.op == Op::kField || action.op == Op::kStation) {
                issues.push_back({Level::kWarning, Subject::script(section, offset),
                                  fmt::format("{} {} has no trigger: no triangle where this script's conditions hold "
                                              "has the trigger flag, 08",
                                              action.op == Op::kField ? "entrance" : "station", action.arg)});
            }
        }
    }
}

}  // namespace

void check_scripts(const world::GameData& data, const assets::Terrain& terrain, Issues& issues) {
    const script::Counts counts = {data.texts.size(), data.spawn_places.size(), data.rigid_model_count};
    for (const script::SectionName& entry : script::kScriptSections) {
        for (const script::Problem& problem :
             script::check(data.section(entry.section), entry.section, world::RuleSet::kRetail, counts)) {
            issues.push_back({problem.kind == script::Problem::Kind::kFault ? Level::kFault : Level::kWarning,
                              Subject::script(entry.section, problem.offset), problem.cause});
        }
    }
    check_triggers(data, terrain, issues);
}

void check_triggers(const world::GameData& data, const assets::Terrain& terrain, Issues& issues) {
    const std::vector<Trigger> triggers = triggers_of(terrain);
    for (const Section section : {Section::kEntranceScripts, Section::kStationScripts}) {
        check_reachable(data.section(section), section, triggers, issues);
    }
}

}  // namespace psx::checks
