// A script is hidden if, whenever it would run a list, some earlier script is sure to end the walk first.
#include <fmt/core.h>

#include <algorithm>

#include "tools/script/check.hpp"
#include "world/sim/script/conditions.hpp"

namespace psx::script {
namespace {

/// One way through a script.
struct Path {
    std::vector<Instruction> passed, failed;
    bool runs_list = false;
    /// No later script is looked at.
    bool final = false;
};

/// Whether `wanted` is true whenever `known` is.
bool implies(Instruction known, Instruction wanted, const world::Rules& rules) {
    if (known.op != wanted.op || known.op == Op::kRandom) {
        return false;
    }
    switch (known.op) {
        case Op::kStoryFrom:
        case Op::kXAbove:
        case Op::kYAbove:
            return known.arg >= wanted.arg;
        case Op::kStoryBelow:
        case Op::kXBelow:
        case Op::kYBelow:
            return known.arg <= wanted.arg;
        case Op::kVarBelow:
        case Op::kVarAbove: {
            const bool below = (known.op == Op::kVarBelow) != rules.var_tests_swapped;
            return known.low() == wanted.low() && (below ? known.arg <= wanted.arg : known.arg >= wanted.arg);
        }
        case Op::kPressed:
            return (known.arg & ~wanted.arg) == 0;
        case Op::kVehicle:
            for (int code = 0; code <= UINT8_MAX; ++code) {
                const auto vehicle = static_cast<std::uint8_t>(code);
                if (world::is_in_class(vehicle, known.arg) && !world::is_in_class(vehicle, wanted.arg)) {
                    return false;
                }
            }
            return true;
        default:
            return known.arg == wanted.arg;
    }
}

class Comparer {
public:
    Comparer(world::Bytes bytes, Section section, RuleSet rules)
        : bytes_(bytes), section_(section), rules_(world::rules_of(rules)) {}

    std::vector<Problem> run() {
        const world::OffsetList table(bytes_);
        std::vector<Problem> problems;
        for (std::size_t script = 0; script < table.size(); ++script) {
            std::vector<Path> paths = paths_from(table.offset(script));
            const std::optional<std::size_t> hider = hider_of(paths);
            if (work_left_ < 0) {
                problems.push_back(
                    {table.offset(script), "the section is too large to look for hidden scripts past here"});
                break;
            }
            if (hider) {
                problems.push_back({table.offset(script),
                                    fmt::format("script {} never runs: script {} always hides it", script, *hider)});
            }
            scripts_.push_back(std::move(paths));
        }
        return problems;
    }

private:
    struct Walk {
        Path path;
        std::uint32_t offset = 0;
        world::WalkMode mode{};
    };

    bool spend(std::size_t work) { return (work_left_ -= static_cast<std::int64_t>(work)) >= 0; }

    bool list_leaves_world(std::uint32_t offset) {
        for (std::size_t steps = 0; steps < bytes_.size() / 4 && spend(1); ++steps) {
            const Instruction action = Instruction::at(bytes_, offset);
            if (action.op == Op::kField || action.op == Op::kBattle || world::ends_list(action, rules_)) {
                return !world::ends_list(action, rules_);
            }
            offset = action.op == Op::kJump ? action.arg : offset + 4;
        }
        return false;
    }

    /// None for a script that is faulty, or has too many.
    std::vector<Path> paths_from(std::uint32_t start) {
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
                Walk failing = {walk.path, walk.offset, world::WalkMode::kSkip};
                failing.path.failed.push_back(instruction);
                walk.path.passed.push_back(instruction);
                if (next.mode == world::WalkMode::kGuard) {
                    paths.push_back(std::move(failing.path));
                } else {
                    walks.push_back(std::move(failing));
                }
            } else if (next.kind != Kind::kGoOn && next.kind != Kind::kJump) {
                walk.path.runs_list = next.kind == Kind::kFoundList;
                walk.path.final = walk.path.runs_list
                                      ? !events || !rules_.every_event_script || list_leaves_world(offset)
                                      : next.kind == Kind::kEndScript && !events;
                paths.push_back(std::move(walk.path));
                walks.pop_back();
            }
        }
        return paths;
    }

    /// Whether the conditions that `later` has passed rule out every way through `earlier` that lets it be reached.
    bool always_stops(const std::vector<Path>& earlier, const Path& later) {
        const auto is_known = [&](Instruction wanted) {
            return spend(1 + later.passed.size()) &&
                   std::ranges::any_of(later.passed, [&](Instruction known) { return implies(known, wanted, rules_); });
        };
        return spend(1) && !earlier.empty() && std::ranges::all_of(earlier, [&](const Path& path) {
                   return spend(1) && (path.final || std::ranges::any_of(path.failed, is_known));
               });
    }

    /// The last of the scripts that it takes to hide all of `paths`.
    std::optional<std::size_t> hider_of(const std::vector<Path>& paths) {
        std::optional<std::size_t> hider;
        for (const Path& path : paths) {
            if (!path.runs_list) {
                continue;
            }
            const auto found = std::ranges::find_if(
                scripts_, [&](const std::vector<Path>& earlier) { return always_stops(earlier, path); });
            if (found == scripts_.end()) {
                return std::nullopt;
            }
            hider = std::max<std::size_t>(hider.value_or(0), found - scripts_.begin());
        }
        return hider;
    }

    world::Bytes bytes_;
    Section section_;
    const world::Rules& rules_;
    std::vector<std::vector<Path>> scripts_;
    /// Every script is compared with every earlier one. This is enough for about a thousand.
    std::int64_t work_left_ = 20'000'000;
};

}  // namespace

std::vector<Problem> find_hidden_scripts(world::Bytes bytes, Section section, RuleSet rules) {
    return Comparer(bytes, section, rules).run();
}

}  // namespace psx::script
