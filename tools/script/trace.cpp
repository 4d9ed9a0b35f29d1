#include "tools/script/trace.hpp"

#include <fmt/format.h>

#include <memory>

#include "world/sim/director/parts.hpp"
#include "world/sim/script/scripts.hpp"

namespace psx::script {
namespace {

using world::ConditionResult;
using world::ScanMode;

std::string describe_contact(Instruction test, ConditionResult verdict) {
    const bool facing = test.op == Op::kFaces || test.op == Op::kFacesProp;
    if (verdict.seen < 0) {
        return facing ? "no such object is near" : "no such object is touched";
    }
    const std::string turn =
        facing && verdict.seen == test.arg ? fmt::format(" at an angle of {}", verdict.detail) : "";
    return fmt::format("the object is model {}{}", verdict.seen, turn);
}

/// The world's side of a comparison.
std::string describe_seen(Instruction test, ConditionResult verdict, RuleSet rules) {
    switch (test.op) {
        case Op::kNever:
            return "always";
        case Op::kSees:
            return verdict.seen < 0 ? "none is visible"
                                    : fmt::format("the squared distance is {}, at most 9000000", verdict.seen);
        case Op::kTouches:
        case Op::kTouchesProp:
        case Op::kFaces:
        case Op::kFacesProp:
            return describe_contact(test, verdict);
        case Op::kTakingOff:
        case Op::kLanding:
            return fmt::format("context is {}", verdict.seen);
        case Op::kPressed:
            return fmt::format("the fresh buttons are 0x{:04X}{}", verdict.seen,
                               verdict.detail != 0 ? ", consumed" : "");
        case Op::kAnswered:
            return verdict.seen < 0 ? "there is no answer" : fmt::format("the answer is {}", verdict.seen);
        case Op::kXBelow:
        case Op::kXAbove:
            return fmt::format("x in the segment is {}", verdict.seen);
        case Op::kYBelow:
        case Op::kYAbove:
            return fmt::format("y in the segment is {}", verdict.seen);
        default:
            break;
    }
    for (const Form& form : forms()) {
        if (form.op == test.op && form.rules.value_or(rules) == rules) {
            std::string_view pattern = form.pattern;
            const std::string_view subject = next_word(pattern);
            const bool numbered = form.operands == Operands::kTwoBytes;
            return fmt::format("{}{} is {}", subject, numbered ? fmt::format(" {}", test.low()) : "", verdict.seen);
        }
    }
    return "";
}

std::string describe_branch(Instruction instruction, ScanMode from, world::Transition to) {
    using Kind = world::Transition::Kind;
    if (to.kind == Kind::kNextScript || to.kind == Kind::kEndScript) {
        return "the script ends with no actions";
    }
    if (to.kind == Kind::kJump) {
        return fmt::format("jumps to {:04X}", instruction.arg);
    }
    if (to.mode == ScanMode::kRun && from != ScanMode::kRun) {
        return from == ScanMode::kGuard ? "the guard holds" : "this branch is taken";
    }
    if (to.mode == ScanMode::kSkip) {
        return "skipped";
    }
    const bool ignored = to.mode == ScanMode::kStart || instruction.kind() != OpKind::kControl;
    return ignored ? "ignored here" : "";
}

class Tracer final : public world::ScriptObserver, public world::Reporter {
public:
    Tracer(const ScriptFile& file, Section section, RuleSet rules, const TraceOutput& output)
        : file_(file), section_(section), rules_(rules), output_(output) {}

    void started(std::size_t script, std::uint32_t offset) override {
        const std::string name = label_at(offset);
        output_.line(fmt::format("script {}{}", script, name.empty() ? "" : " (" + name + ")"));
    }

    void scanned(std::uint32_t offset, Instruction instruction, ScanMode from, world::Transition to,
                 ConditionResult verdict) override {
        if (to.kind == world::Transition::Kind::kEvaluate) {
            const char* outcome = verdict.holds              ? "true"
                                  : from == ScanMode::kGuard ? "false, so the script is dropped"
                                                             : "false, so the branch is skipped";
            write(offset, instruction, fmt::format("{}: {}", describe_seen(instruction, verdict, rules_), outcome));
        } else if (to.kind != world::Transition::Kind::kFoundList) {
            const bool stops = to.kind == world::Transition::Kind::kEndScript && section_ != Section::kEventScripts;
            write(offset, instruction, stops ? "no later script is tried" : describe_branch(instruction, from, to));
        }
    }

    void ran(std::uint32_t offset, Instruction instruction) override {
        const bool ends = world::ends_list(instruction, world::rules_of(rules_));
        const bool acts = instruction.kind() == OpKind::kAction || instruction.op == Op::kJump;
        write(offset, instruction, ends ? "the list ends" : acts ? "runs" : "ignored among actions");
    }

    void report(const world::Diagnostic& diagnostic) override {
        output_.fault(
            fmt::format("{}: {}: {}", file_.name, file_.describe(section_, diagnostic.offset), diagnostic.cause));
    }

private:
    std::string label_at(std::uint32_t offset) const {
        const auto map = file_.scripts.maps.find(section_);
        return map != file_.scripts.maps.end() && map->second.labels.contains(offset) ? map->second.labels.at(offset)
                                                                                      : "";
    }

    void write(std::uint32_t offset, Instruction instruction, const std::string& remark) const {
        const std::string spelled =
            spell(instruction, rules_, label_at(instruction.arg)).value_or(spell_statement(instruction, rules_));
        const std::string place = file_.is_source ? file_.describe(section_, offset) : "";
        const std::string start = fmt::format(
            "  {:04X}  {}", offset, place.empty() ? "" : fmt::format("{:<10}", place.substr(0, place.find(','))));
        output_.line(remark.empty() ? start + spelled : fmt::format("{}{:<24} {}", start, spelled, remark));
    }

    const ScriptFile& file_;
    Section section_;
    RuleSet rules_;
    const TraceOutput& output_;
};

template <class Number>
std::string numbered(std::string_view word, std::optional<Number> number) {
    return number ? fmt::format("{} {}", word, *number) : "none";
}

}  // namespace

std::string trace(const ScriptFile& file, Section section, world::State& state, bool wildcard,
                  const TraceOutput& output) {
    const auto data = std::make_unique<world::GameData>();
    data->sections[static_cast<std::size_t>(section)] = file.scripts.sections.at(section);
    if (file.wmset) {
        data->sections[static_cast<std::size_t>(Section::kTexts)] = file.wmset->section(Section::kTexts);
        data->texts = world::OffsetList(data->section(Section::kTexts));
    }
    Tracer tracer(file, section, state.director.rules, output);
    world::Events events;
    const world::ScriptContext scripts = world::script_context(state, *data, tracer, events, &tracer);
    if (section == Section::kEventScripts) {
        const std::optional<world::Event> exit = run_events(scripts);
        return exit ? fmt::format("{} {}", exit->kind == world::EventKind::kField ? "field" : "battle", exit->value)
                    : "none";
    }
    if (section == Section::kSpawnScripts) {
        const std::size_t count = find_spawns(scripts).size();
        return numbered("spawn", count != 0 ? std::optional(count) : std::nullopt);
    }
    if (wildcard) {
        return numbered("field", place_at(scripts, state.player.position.square()));
    }
    if (!state.player.ground.is_trigger()) {
        output.line("the player is not on a trigger triangle, so no script is tried");
    }
    return section == Section::kEntranceScripts ? numbered("field", find_entrance(scripts))
                                                : numbered("station", find_station(scripts));
}

}  // namespace psx::script
