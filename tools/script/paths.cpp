#include "tools/script/paths.hpp"

#include <algorithm>

#include "world/sim/script/control_flow.hpp"

namespace psx::script {

std::vector<std::uint32_t> PathFinder::actions_from(std::uint32_t start) {
    std::vector<std::uint32_t> actions;
    std::uint32_t offset = start;
    for (std::size_t steps = 0; steps < bytes_.size() / 4 && world::holds(bytes_, offset, 4) && spend(1); ++steps) {
        const Instruction action = Instruction::at(bytes_, offset);
        if (world::ends_list(action, rules_)) {
            break;
        }
        if (action.kind() == OpKind::kAction) {
            actions.push_back(offset);
        }
        offset = action.op == Op::kJump ? action.arg : offset + 4;
    }
    return actions;
}

bool PathFinder::list_leaves_world(std::uint32_t start) {
    return std::ranges::any_of(actions_from(start), [this](std::uint32_t offset) {
        const Op op = Instruction::at(bytes_, offset).op;
        return op == Op::kField || op == Op::kBattle;
    });
}

std::vector<Path> PathFinder::paths_from(std::uint32_t start) {
    struct Walk {
        Path path;
        std::uint32_t offset = 0;
        world::ScanMode mode{};
    };
    using Kind = world::Transition::Kind;
    constexpr std::size_t kMostSteps = 4096;
    const bool events = section_ == Section::kEventScripts;
    std::vector<Path> paths;
    std::vector<Walk> walks = {{{}, start, world::first_mode(rules_)}};
    for (std::size_t steps = 0; !walks.empty(); ++steps) {
        Walk& walk = walks.back();
        if (steps == kMostSteps || !spend(1) || walk.offset % 4 != 0 || !world::holds(bytes_, walk.offset, 4)) {
            return {};
        }
        const std::uint32_t offset = walk.offset;
        const Instruction instruction = Instruction::at(bytes_, offset);
        const world::Transition next = world::transition(walk.mode, instruction, rules_);
        walk.mode = next.mode;
        walk.offset = next.kind == Kind::kJump ? instruction.arg : offset + 4;
        if (next.kind == Kind::kEvaluate) {
            spend(walk.path.passed.size() + walk.path.failed.size());
            Walk failing = {walk.path, walk.offset, world::ScanMode::kSkip};
            failing.path.failed.push_back(instruction);
            walk.path.passed.push_back(instruction);
            if (next.mode == world::ScanMode::kGuard) {
                paths.push_back(std::move(failing.path));
            } else {
                walks.push_back(std::move(failing));
            }
        } else if (next.kind != Kind::kGoOn && next.kind != Kind::kJump) {
            walk.path.runs_list = next.kind == Kind::kFoundList;
            walk.path.list_offset = offset;
            walk.path.final = walk.path.runs_list ? !events || !rules_.every_event_script || list_leaves_world(offset)
                                                  : next.kind == Kind::kEndScript && !events;
            paths.push_back(std::move(walk.path));
            walks.pop_back();
        }
    }
    return paths;
}

}  // namespace psx::script
