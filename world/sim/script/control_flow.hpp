// How the interpreter finds its way through guards and branches, whatever the conditions test. `script check` follows
// the same table. The decompilation lacks this routine. [klavierworks] [memoria]
#pragma once

#include <cstdint>

#include "world/data/rule_set.hpp"
#include "world/data/script_instruction.hpp"

namespace psx::world {

/// Where in a script the search for a list of actions is.
enum class ScanMode : std::uint8_t {
    kStart,  ///< before the guard
    kGuard,  ///< a false condition drops the script
    kTest,   ///< a false condition skips the branch
    kSkip,   ///< in a branch whose test has failed
    kRun,    ///< the next action is the list to run
};

/// What an instruction makes the interpreter do, and the mode that follows.
struct Transition {
    enum class Kind : std::uint8_t {
        kGoOn,
        kJump,
        kEvaluate,
        kNextScript,
        /// The global events go on to their next script. In every other section the search ends.
        kEndScript,
        kFoundList,
    };

    Kind kind = Kind::kGoOn;
    ScanMode mode = ScanMode::kStart;
};

constexpr ScanMode first_mode(const Rules& rules) { return rules.guards ? ScanMode::kStart : ScanMode::kRun; }

constexpr bool ends_list(Instruction instruction, const Rules& rules) {
    return instruction.op == Op::kEndList || (rules.unknown_word_ends_list && instruction.kind() == OpKind::kUnknown);
}

constexpr Transition transition(ScanMode mode, Instruction instruction, const Rules& rules) {
    using enum ScanMode;
    using enum Transition::Kind;
    const bool testing = mode == kGuard || mode == kTest;
    switch (instruction.op) {
        case Op::kGuard:
            return {kGoOn, rules.guards ? kGuard : mode};
        case Op::kBody:
            return {kGoOn, kRun};
        case Op::kIf:
            return {kGoOn, mode == kSkip || mode == kRun ? kTest : mode};
        case Op::kThen:
            return {kGoOn, mode == kTest ? kRun : mode};
        case Op::kElseIf:
            return {kGoOn, mode == kSkip ? kTest : mode};
        case Op::kElse:
            return {kGoOn, mode == kSkip ? kRun : mode};
        case Op::kEndList:
            return {mode == kTest || mode == kRun ? kNextScript : kGoOn, mode};
        case Op::kEndScript:
            return {mode == kStart || mode == kGuard ? kGoOn : kEndScript, mode};
        case Op::kJump:
            return {testing || mode == kRun ? kJump : kGoOn, mode};
        default:
            break;
    }
    if (mode == kRun) {
        return {ends_list(instruction, rules) ? kNextScript : kFoundList, mode};
    }
    return {testing && instruction.kind() == OpKind::kCondition ? kEvaluate : kGoOn, mode};
}

}  // namespace psx::world
