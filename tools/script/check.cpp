#include "tools/script/check.hpp"

#include <fmt/format.h>

#include <set>

#include "world/sim/script/conditions.hpp"

namespace psx::script {
namespace {

std::string beyond(std::string_view what, std::size_t id, std::optional<std::size_t> count) {
    if (!count || id < *count) {
        return "";
    }
    return *count == 0 ? fmt::format("there is no {} {}: the file has none", what, id)
                       : fmt::format("there is no {} {}: the last is {}", what, id, *count - 1);
}

std::string model_fault(std::size_t model, const Counts& counts) {
    return beyond("model", model, world::kFirstRigidModel + counts.rigid_models.value_or(world::kMaxRigidModels));
}

/// Empty if the instruction's numbers are in range.
std::string id_fault(Instruction instruction, const Counts& counts) {
    constexpr std::size_t kSavedBits = 64, kSavedVars = 2, kStations = 4, kFirstNoPlace = 128, kSquares = 128 * 96;
    constexpr std::uint8_t kNoVehicle = 255;
    if (instruction.slot() >= world::kWindowSlots) {
        return beyond("window slot", instruction.slot(), world::kWindowSlots);
    }
    switch (instruction.op) {
        case Op::kSegment:
            return beyond("segment", instruction.arg, kSquares / 16);
        case Op::kSquare:
            return beyond("square", instruction.arg, kSquares);
        case Op::kField:
            return beyond("entrance", instruction.arg, world::kEntrances);
        case Op::kStation:
            return beyond("station", instruction.arg, kStations);
        case Op::kBit:
        case Op::kSetBit:
            return beyond("saved bit", instruction.low(), kSavedBits);
        case Op::kVarEquals:
        case Op::kVarBelow:
        case Op::kVarAbove:
        case Op::kSetVar:
            return beyond("saved variable", instruction.low(), kSavedVars);
        case Op::kAnswer:
            return beyond("answer", instruction.arg, 2);
        case Op::kAsk:
        case Op::kShow:
            return instruction.op == Op::kAsk && instruction.high() > INT8_MAX
                       ? "a question's text must be below 128, because the game reads its number as a signed byte"
                       : beyond("text", instruction.high(), counts.texts);
        case Op::kVehicle:
            return world::is_in_class(kNoVehicle, instruction.arg)
                       ? fmt::format("there is no vehicle class {}, so this is always true", instruction.arg)
                       : "";
        case Op::kTakingOff:
        case Op::kLanding:
            return instruction.arg != world::vehicle::kGarden && instruction.arg != world::vehicle::kRagnarok
                       ? "only garden and ragnarok take off and land, so this is never true"
                       : "";
        case Op::kSees:
        case Op::kTouches:
        case Op::kTouchesProp:
        case Op::kFaces:
        case Op::kFacesProp:
            return model_fault(instruction.arg, counts);
        case Op::kSpawn:
        case Op::kSpawnToo: {
            const std::string fault = model_fault(instruction.low(), counts);
            const bool placed = fault.empty() && instruction.high() < kFirstNoPlace;
            return placed ? beyond("spawn place", instruction.high(), counts.spawn_places) : fault;
        }
        default:
            return "";
    }
}

constexpr bool acts_in(Section section, Op action) {
    const Section home = action == Op::kSpawn || action == Op::kSpawnToo ? Section::kSpawnScripts
                         : action == Op::kStation                        ? Section::kStationScripts
                                                                         : Section::kEventScripts;
    return section == home || (section == Section::kEntranceScripts && action == Op::kField);
}

/// Visits every instruction in every mode that some script can reach it in, once.
class Explorer {
public:
    Explorer(world::Bytes bytes, Section section, RuleSet rules, const Counts& counts)
        : bytes_(bytes), section_(section), rules_(world::rules_of(rules)), counts_(counts) {}

    std::set<Problem> run() {
        const world::OffsetList table(bytes_);
        if (bytes_.size() < 4) {
            problems_.insert({0, "the section is too short to hold a table"});
        }
        for (std::size_t i = 0; i < table.size(); ++i) {
            entries_.insert(table.offset(i));
        }
        table_end_ = 4 * table.size();
        for (std::uint32_t i = 0; i < table.size(); ++i) {
            if (may_go(4 * i, table.offset(i), fmt::format("script {} starts", i))) {
                explore({table.offset(i), world::first_mode(rules_)});
            }
        }
        return std::move(problems_);
    }

private:
    /// With no mode, it is in a list of actions.
    struct Node {
        std::uint32_t offset = 0;
        std::optional<world::ScanMode> mode;
    };
    using Nodes = world::FixedList<Node, 2>;
    enum class Visit : std::uint8_t { kNotYet, kUnderWay, kDone };

    Visit& visit_of(const Node& node) {
        return visits_[node.offset / 4][node.mode ? 1 + static_cast<std::size_t>(*node.mode) : 0];
    }

    void explore(const Node& start) {
        struct Work {
            Node node;
            std::uint32_t from = 0;
            bool leaving = false;
        };
        for (std::vector<Work> stack = {{start}}; !stack.empty();) {
            const Work work = stack.back();
            stack.pop_back();
            Visit& visit = visit_of(work.node);
            if (work.leaving) {
                visit = Visit::kDone;
            } else if (visit == Visit::kUnderWay) {
                report(work.from, "this closes a loop: the script would never end");
            } else if (visit == Visit::kNotYet) {
                visit = Visit::kUnderWay;
                stack.push_back({work.node, work.from, true});
                const Node& node = work.node;
                for (const Node& next :
                     node.mode ? after_walking(node.offset, *node.mode) : after_acting(node.offset)) {
                    stack.push_back({next, node.offset});
                }
            }
        }
    }

    void report(std::uint32_t offset, const std::string& cause) {
        if (!cause.empty()) {
            problems_.insert({offset, cause});
        }
    }

    bool may_go(std::uint32_t from, std::uint32_t to, const std::string& subject) {
        const char* where = !world::holds(bytes_, to, 4) ? "outside the section"
                            : to % 4 != 0                ? "in the middle of an instruction"
                            : to < table_end_            ? "in the section's table"
                                                         : nullptr;
        if (where != nullptr) {
            report(from, fmt::format("{} {}, at 0x{:X}", subject, where, to));
        }
        return where == nullptr;
    }

    void jump(Nodes& nodes, std::uint32_t offset, std::optional<world::ScanMode> mode) {
        const std::uint32_t goal = Instruction::at(bytes_, offset).arg;
        if (may_go(offset, goal, "this jump lands")) {
            nodes.push_back({goal, mode});
        }
    }

    void step(Nodes& nodes, std::uint32_t offset, std::optional<world::ScanMode> mode) {
        const std::uint32_t next = offset + 4;
        const Op op = Instruction::at(bytes_, next).op;
        const char* what = mode ? "the script" : "the list of actions";
        if (next + 4 > bytes_.size() || (next + 4 == bytes_.size() && world::read_u32(bytes_, next) == 0)) {
            report(offset, fmt::format("missing end: {} runs off the end of the section", what));
        } else if (entries_.contains(next) && (op == Op::kGuard || op == Op::kBody || op == Op::kIf)) {
            report(offset, fmt::format("missing end: {} runs on into the next script", what));
        } else {
            nodes.push_back({next, mode});
        }
    }

    Nodes after_walking(std::uint32_t offset, world::ScanMode mode) {
        using Kind = world::Transition::Kind;
        const Instruction instruction = Instruction::at(bytes_, offset);
        const world::Transition next = world::transition(mode, instruction, rules_);
        Nodes nodes;
        if (next.kind == Kind::kFoundList) {
            nodes.push_back({offset, std::nullopt});
        } else if (next.kind == Kind::kJump) {
            jump(nodes, offset, mode);
        } else if (next.kind == Kind::kEvaluate) {
            report(offset, id_fault(instruction, counts_));
            step(nodes, offset, mode);
            if (mode == world::ScanMode::kTest) {
                step(nodes, offset, world::ScanMode::kSkip);
            }
        } else if (next.kind == Kind::kGoOn) {
            if (mode != world::ScanMode::kSkip && instruction.kind() == OpKind::kAction) {
                report(offset, "this action never runs: under these rules it is in no list of actions");
            }
            step(nodes, offset, next.mode);
        }
        return nodes;
    }

    Nodes after_acting(std::uint32_t offset) {
        const Instruction action = Instruction::at(bytes_, offset);
        if (action.kind() == OpKind::kUnknown) {
            report(offset, fmt::format("0x{:04X} is no opcode", static_cast<std::uint16_t>(action.op)));
        } else if (action.kind() == OpKind::kCondition) {
            report(offset, "this condition is never tested: it is in a list of actions");
        } else if (action.kind() == OpKind::kAction) {
            report(offset, acts_in(section_, action.op)
                               ? id_fault(action, counts_)
                               : fmt::format("this action does nothing in the section '{}'", name_of(section_)));
        }
        Nodes nodes;
        const bool leaves = section_ == Section::kEventScripts && (action.op == Op::kField || action.op == Op::kBattle);
        if (action.op == Op::kJump) {
            jump(nodes, offset, std::nullopt);
        } else if (action.op == Op::kEndScript || action.op == Op::kElse || action.op == Op::kElseIf) {
            report(offset, "missing end: the list of actions before this is not closed");
        } else if (!leaves && !world::ends_list(action, rules_)) {
            step(nodes, offset, std::nullopt);
        }
        return nodes;
    }

    world::Bytes bytes_;
    Section section_;
    const world::Rules& rules_;
    Counts counts_;
    std::size_t table_end_ = 0;
    std::set<std::uint32_t> entries_;
    std::vector<std::array<Visit, 6>> visits_{bytes_.size() / 4};
    std::set<Problem> problems_;
};

}  // namespace

std::vector<Problem> check(world::Bytes bytes, Section section, RuleSet rules, const Counts& counts) {
    std::set<Problem> problems = Explorer(bytes, section, rules, counts).run();
    for (const Problem& problem : find_hidden_scripts(bytes, section, rules)) {
        problems.insert(problem);
    }
    return {problems.begin(), problems.end()};
}

std::string dropped_scripts(world::Bytes old_bytes, world::Bytes new_bytes, Section section) {
    const std::size_t before = world::OffsetList(old_bytes).size();
    const std::size_t after = world::OffsetList(new_bytes).size();
    if (after >= before) {
        return "";
    }
    return fmt::format(
        "this would drop {} of the {} scripts in section {}: a source replaces the whole section, so start from the "
        "output "
        "of `script dis`",
        before - after, before, name_of(section));
}

}  // namespace psx::script
