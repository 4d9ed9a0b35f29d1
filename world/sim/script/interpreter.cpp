#include "world/sim/script/interpreter.hpp"

#include "world/sim/script/conditions.hpp"

namespace psx::world {

bool ScriptCursor::start(std::uint32_t offset, std::uint32_t source) {
    shared_steps_ += steps_left_;
    steps_left_ = std::min(section_.size(), shared_steps_);
    shared_steps_ -= steps_left_;
    return jump(offset, source);
}

bool ScriptCursor::jump(std::uint32_t offset, std::uint32_t source) {
    if (!holds(section_, offset, kInstructionBytes)) {
        report_.warn(source, "this leads outside the script section");
        return false;
    }
    if (offset % kInstructionBytes != 0) {
        report_.warn(source, "this leads into the middle of an instruction");
        return false;
    }
    next_ = offset;
    return true;
}

bool ScriptCursor::give_up() const {
    report_.warn(next_, holds(section_, next_, kInstructionBytes) ? "a script loops, or takes too many steps"
                                                                  : "a script runs off the end of its section");
    return false;
}

Interpreter::Interpreter(const ScriptContext& world, Section section, std::optional<Square> wildcard)
    : world_(world),
      section_(section),
      wildcard_(wildcard),
      table_(world.data.section(section)),
      cursor_(world.data.section(section), world.on(section)) {}

std::optional<std::uint32_t> Interpreter::next_list() {
    const bool independent = section_ == Section::kEventScripts && world_.rules.every_event_script;
    while (next_script_ < table_.size()) {
        const std::size_t script = next_script_++;
        const std::uint32_t start = table_.offset(script);
        if (world_.observer != nullptr) {
            world_.observer->started(script, start);
        }
        const Ending ending =
            cursor_.start(start, static_cast<std::uint32_t>(4 * script)) ? scan_script() : Ending::kFault;
        if (ending == Ending::kFoundList) {
            return cursor_.offset();
        }
        if (ending == Ending::kStop || (ending == Ending::kFault && !independent)) {
            next_script_ = table_.size();
        }
    }
    return std::nullopt;
}

Interpreter::Ending Interpreter::scan_script() {
    const Rules& rules = world_.rules;
    ScanMode mode = first_mode(rules);
    for (Instruction instruction; cursor_.fetch(instruction);) {
        const Transition next = transition(mode, instruction, rules);
        ConditionResult result;
        if (next.kind == Transition::Kind::kEvaluate) {
            if (instruction.slot() >= kWindowSlots) {
                world_.on(section_).warn(cursor_.offset(), kNoSuchWindow);
                return Ending::kNextScript;
            }
            result = evaluate(world_, instruction, wildcard_);
        }
        if (world_.observer != nullptr) {
            world_.observer->scanned(cursor_.offset(), instruction, mode, next, result);
        }
        mode = next.mode;
        switch (next.kind) {
            case Transition::Kind::kGoOn:
                break;
            case Transition::Kind::kJump:
                if (!cursor_.jump(instruction.arg, cursor_.offset())) {
                    return Ending::kFault;
                }
                break;
            case Transition::Kind::kEvaluate:
                if (!result.holds && mode == ScanMode::kGuard) {
                    return Ending::kNextScript;
                }
                mode = result.holds ? mode : ScanMode::kSkip;
                break;
            case Transition::Kind::kNextScript:
                return Ending::kNextScript;
            case Transition::Kind::kEndScript:
                return section_ == Section::kEventScripts ? Ending::kNextScript : Ending::kStop;
            case Transition::Kind::kFoundList:
                return Ending::kFoundList;
        }
    }
    return Ending::kFault;
}

}  // namespace psx::world
