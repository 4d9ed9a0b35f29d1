#include "machine/idle_loops.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>

#include "machine/interpreter.hpp"
#include "machine/io_map.hpp"

namespace psx::machine::detail {
namespace {

constexpr std::size_t kLongestTurn = 96;
constexpr Clock kLongestTurnClocks = 1'024;
/// The first turns may differ from the rest, as when a polled value has just changed.
constexpr int kMostTurnsWatched = 4;
/// The time between looks doubles while they find nothing. A timed run looks more often, for an exact FrameLoad.
constexpr Clock kShortestLookInterval = 64, kLongestLookInterval = 16'384, kLongestTimedLookInterval = 2'048;
/// Two idle stretches with no more than this between them count as one. It is a little over a line.
constexpr Clock kLongestIdleGap = 2'500;

constexpr std::uint64_t kAnyTurns = std::numeric_limits<std::uint64_t>::max();

/// What an instruction needs of its operands for its result to change by a constant amount in each turn.
enum class Rule : std::uint8_t {
    kForbidden,
    kLinear,  ///< nothing
    kFixedS,
    kFixedT,
    kFixedBoth,
    kMove,  ///< OR: both operands are fixed, or one is always 0
    kEquality,
    kSignedOrder,
    kUnsignedOrder,
    kLoadWord,
    kLoadPart,
    kStoreWord,
    kStorePart,
};

// clang-format off
Rule rule_of(Special function) {
    switch (function) {
        using enum Special;
        case kSll: case kAddu: case kSubu: case kMfhi: case kMflo: case kMthi: case kMtlo: return Rule::kLinear;
        case kSrl: case kSra: return Rule::kFixedT;
        case kJr: case kJalr: return Rule::kFixedS;
        case kOr: return Rule::kMove;
        case kSlt: return Rule::kSignedOrder;
        case kSltu: return Rule::kUnsignedOrder;
        case kSllv: case kSrlv: case kSrav: case kMult: case kMultu: case kDiv: case kDivu: case kAdd: case kSub:
        case kAnd: case kXor: case kNor: return Rule::kFixedBoth;
        default: return Rule::kForbidden;
    }
}

Rule rule_of(Instruction instruction) {
    switch (instruction.primary()) {
        using enum Primary;
        case kSpecial: return rule_of(instruction.special());
        case kJ: case kJal: case kAddiu: case kLui: return Rule::kLinear;
        case kAddi: case kAndi: case kOri: case kXori: return Rule::kFixedS;
        case kBeq: case kBne: return Rule::kEquality;
        case kBcondZ: case kBlez: case kBgtz: case kSlti: return Rule::kSignedOrder;
        case kSltiu: return Rule::kUnsignedOrder;
        case kLw: return Rule::kLoadWord;
        case kLb: case kLbu: case kLh: case kLhu: return Rule::kLoadPart;
        case kSw: return Rule::kStoreWord;
        case kSb: case kSh: return Rule::kStorePart;
        default: return Rule::kForbidden;
    }
}
// clang-format on

/// One instruction as it ran.
struct Step {
    std::uint32_t pc;
    Instruction instruction;
    Rule rule;
    /// The operands. For a comparison, `t` is what `s` is compared with.
    std::uint32_t s, t;
    /// The word of RAM or scratchpad that it loaded or stored, or null.
    std::uint8_t* word;
    /// What that word held before, or what a device gave.
    std::uint32_t data;
};

/// The CPU between two turns.
struct LoopHead {
    /// The general registers, HI, LO and the value of the load in flight.
    std::array<std::uint32_t, 35> values;
    /// What must be the same after each turn.
    std::array<std::uint64_t, 5> position;

    explicit LoopHead(const Console& console) {
        const Cpu& cpu = console.cpu;
        std::ranges::copy(cpu.r, values.begin());
        values[32] = cpu.hi;
        values[33] = cpu.lo;
        values[34] = cpu.pipeline.load_register != 0 ? cpu.pipeline.load_value : 0;
        position = {cpu.pipeline.pc, cpu.pipeline.next_pc, cpu.pipeline.in_delay_slot ? 1U : 0U,
                    cpu.pipeline.load_register, std::max(cpu.multiplier_ready, console.clock) - console.clock};
    }

    bool operator==(const LoopHead&) const = default;
};

struct Turn {
    std::array<Step, kLongestTurn> storage;
    std::size_t length = 0;
    Clock start = 0;
    /// Until when the devices that it read stay as they were.
    Clock steady_until = kNever;
    /// When its last read of a device ended, or its start if it has read none.
    Clock last_read = 0;

    void begin(Clock now) {
        length = 0;
        start = last_read = now;
        steady_until = kNever;
    }
    std::span<const Step> steps() const { return std::span(storage).first(length); }
};

std::uint32_t second_operand(const Cpu& cpu, Instruction instruction) {
    switch (instruction.primary()) {
        case Primary::kSlti:
        case Primary::kSltiu:
            return instruction.signed_immediate();
        case Primary::kBcondZ:
            return 0;
        case Primary::kBlez:
        case Primary::kBgtz:
            return 1;
        default:
            return cpu.r[instruction.rt()];
    }
}

/// Runs one instruction and adds it to the turn. Returns false if an idle loop cannot have that instruction.
bool watch_step(Console& console, Turn& turn) {
    constexpr std::uint32_t kEndOfVectors = 0x100;
    Cpu& cpu = console.cpu;
    const std::uint32_t pc = cpu.pipeline.pc;
    const std::uint8_t* const code = pc % 4 == 0 && !is_scratchpad(pc) ? console.memory.readable(pc) : nullptr;
    // The vectors are left out because fetching from them can print, and because every exception goes there.
    if (code == nullptr || physical(pc) < kEndOfVectors || console.clock >= console.next_event) {
        return false;
    }
    const Instruction instruction = {read_as<std::uint32_t>(code)};
    Step& step = turn.storage[turn.length++];
    step = {pc, instruction, rule_of(instruction), cpu.r[instruction.rs()], second_operand(cpu, instruction), nullptr,
            0};
    if (step.rule == Rule::kForbidden) {
        return false;
    }
    const bool uses_memory = step.rule >= Rule::kLoadWord;
    if (uses_memory) {
        const std::uint32_t address = step.s + instruction.signed_immediate();
        step.word = console.memory.writable(address & ~3U);
        if (step.word != nullptr) {
            step.data = read_as<std::uint32_t>(step.word);
        } else if (step.rule >= Rule::kStoreWord) {
            return false;
        } else {
            turn.steady_until = std::min(turn.steady_until, io_steady_until(console, physical(address)));
        }
    }
    const std::uint32_t status = cpu.cop0[kSr];
    const std::uint32_t last_exception = cpu.cop0[kEpc];
    run_instructions(console, console.clock + 1);
    if (uses_memory && step.word == nullptr) {
        step.data = cpu.pipeline.load_value;
        turn.last_read = console.clock;
    }
    return turn.steady_until != 0 && cpu.cop0[kSr] == status && cpu.cop0[kEpc] == last_exception;
}

/// Steps until the CPU is back at the same instruction.
bool watch_turn(Console& console, Turn& turn) {
    const std::uint32_t head = console.cpu.pipeline.pc;
    turn.begin(console.clock);
    while (turn.length < kLongestTurn && watch_step(console, turn)) {
        if (console.cpu.pipeline.pc == head) {
            return true;
        }
    }
    return false;
}

/// How many more times `step` can be added to `value` with the result still from `low` to `high`.
std::uint64_t turns_within(std::int64_t value, std::int64_t step, std::int64_t low, std::int64_t high) {
    if (value - step < low || value - step > high) {
        return 0;  // It was outside in the earlier turn.
    }
    if (step == 0) {
        return kAnyTurns;
    }
    return static_cast<std::uint64_t>(step > 0 ? (high - value) / step : (low - value) / step);
}

/// For how many more turns `s < t` comes out as it did in both of these.
std::uint64_t turns_in_same_order(const Step& earlier, const Step& later, bool is_signed) {
    constexpr std::int64_t kSpan = std::int64_t{1} << 32;
    // Flipping the top bit turns the signed order into the unsigned one.
    const std::uint32_t bias = is_signed ? 1U << 31 : 0;
    const std::int64_t s = later.s ^ bias;
    const std::int64_t t = later.t ^ bias;
    const std::int64_t s_step = static_cast<std::int32_t>(later.s - earlier.s);
    const std::int64_t t_step = static_cast<std::int32_t>(later.t - earlier.t);
    return std::min(
        {turns_within(s, s_step, 0, kSpan - 1), turns_within(t, t_step, 0, kSpan - 1),
         s < t ? turns_within(s - t, s_step - t_step, -kSpan, -1) : turns_within(s - t, s_step - t_step, 0, kSpan)});
}

/// For how many more turns an instruction goes on as it did in two turns in a row.
std::uint64_t turns_alike(const Step& earlier, const Step& later) {
    const bool fixed_s = earlier.s == later.s;
    const bool fixed_t = earlier.t == later.t;
    const bool fixed_data = earlier.data == later.data;
    const auto any_if = [](bool condition) { return condition ? kAnyTurns : 0; };
    if (earlier.pc != later.pc || earlier.instruction.word != later.instruction.word) {
        return 0;
    }
    switch (later.rule) {
        case Rule::kLinear:
            return kAnyTurns;
        case Rule::kFixedS:
            return any_if(fixed_s);
        case Rule::kFixedT:
            return any_if(fixed_t);
        case Rule::kMove:
            return any_if((fixed_s && (fixed_t || later.s == 0)) || (fixed_t && later.t == 0));
        case Rule::kEquality: {
            const std::uint32_t difference = later.s - later.t;
            const std::int64_t step = static_cast<std::int32_t>(difference - (earlier.s - earlier.t));
            return difference == 0 ? any_if(step == 0) : turns_within(difference, step, 1, ~0U);
        }
        case Rule::kSignedOrder:
        case Rule::kUnsignedOrder:
            return turns_in_same_order(earlier, later, later.rule == Rule::kSignedOrder);
        case Rule::kLoadWord:
        case Rule::kStoreWord:
            return any_if(fixed_s && (later.word != nullptr || fixed_data));
        case Rule::kLoadPart:
            return any_if(fixed_s && fixed_data);
        case Rule::kStorePart:
            return any_if(fixed_s && fixed_t && fixed_data);
        default:
            return any_if(fixed_s && fixed_t);
    }
}

/// Calls `visit(word, change in the earlier turn, change in the later turn)` once for each word that the turns store
/// to.
void for_each_stored_word(const Turn& earlier, const Turn& later, auto visit) {
    const std::span<const Step> steps = later.steps();
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const auto stores_there = [&](const Step& step) {
            return step.word == steps[i].word && step.rule >= Rule::kStoreWord;
        };
        if (steps[i].rule >= Rule::kStoreWord && std::ranges::none_of(steps.first(i), stores_there)) {
            visit(steps[i].word, steps[i].data - earlier.storage[i].data,
                  read_as<std::uint32_t>(steps[i].word) - steps[i].data);
        }
    }
}

/// How many more turns are certain to repeat the last two, whatever the time. `heads` are before, between and after.
std::uint64_t predictable_turns(const Turn& earlier, const Turn& later, const std::array<LoopHead, 3>& heads) {
    if (earlier.length != later.length || heads[0].position != heads[1].position ||
        heads[1].position != heads[2].position) {
        return 0;
    }
    for (std::size_t i = 0; i < heads[0].values.size(); ++i) {
        if (heads[1].values[i] - heads[0].values[i] != heads[2].values[i] - heads[1].values[i]) {
            return 0;
        }
    }
    std::uint64_t turns = kAnyTurns;
    for (std::size_t i = 0; i < later.length && turns != 0; ++i) {
        turns = std::min(turns, turns_alike(earlier.storage[i], later.storage[i]));
    }
    if (turns != 0) {
        for_each_stored_word(earlier, later, [&turns](std::uint8_t*, std::uint32_t before, std::uint32_t after) {
            turns = before == after ? turns : 0;
        });
    }
    return turns;
}

/// Moves the clock over up to `most_turns` more turns as long as the one that has just ended. They all end before the
/// next event, and read their devices before those change. Returns their number.
std::uint64_t skip_time_of_turns(Console& console, const Turn& turn, std::uint64_t most_turns) {
    const Clock turn_clocks = console.clock - turn.start;
    const auto turns_between = [turn_clocks](Clock from, Clock limit) {
        return limit > from ? (limit - from - 1) / turn_clocks : 0;
    };
    const std::uint64_t turns = std::min({most_turns, turns_between(console.clock, console.next_event),
                                          turns_between(turn.last_read, turn.steady_until)});
    console.cpu.multiplier_ready += turns * turn_clocks;
    console.clock += turns * turn_clocks;
    return turns;
}

void skip_turns(Console& console, const Turn& earlier, const Turn& later, const std::array<LoopHead, 3>& heads,
                std::uint64_t most_turns) {
    // The later turn found the instruction cache as every further turn will.
    const auto times = static_cast<std::uint32_t>(skip_time_of_turns(console, later, most_turns));
    const auto skipped = [&](std::size_t i) {
        return heads[2].values[i] + times * (heads[2].values[i] - heads[1].values[i]);
    };
    Cpu& cpu = console.cpu;
    for (std::size_t i = 0; i < cpu.r.size(); ++i) {
        cpu.r[i] = skipped(i);
    }
    cpu.hi = skipped(32);
    cpu.lo = skipped(33);
    cpu.pipeline.load_value = skipped(34);
    for_each_stored_word(earlier, later, [times](std::uint8_t* word, std::uint32_t change, std::uint32_t) {
        write_as(word, read_as<std::uint32_t>(word) + times * change);
    });
}

enum class TurnResult : std::uint8_t { kLeftLoop, kChanged, kUnchanged };

/// Runs at full speed until the CPU is about to read a device at `poll`. Only the instructions that could change more
/// than registers are stepped through.
TurnResult run_to_poll(Console& console, std::uint32_t poll, Turn& turn) {
    const Cpu& cpu = console.cpu;
    const LoopHead before(console);
    const Clock limit = std::min(console.next_event, console.clock + kLongestTurnClocks);
    bool has_changed = false;
    turn.begin(console.clock);
    do {
        has_changed = has_changed || !cpu.cache.holds(cpu.pipeline.pc);
        if (console.clock >= limit || turn.length == kLongestTurn || !watch_step(console, turn)) {
            return TurnResult::kLeftLoop;
        }
        const Step& step = turn.steps().back();
        has_changed = has_changed || (step.rule >= Rule::kStoreWord && read_as<std::uint32_t>(step.word) != step.data);
        run_ordinary_instructions(console, limit, Effects::kRegistersOnly);
    } while (cpu.pipeline.pc != poll);
    return has_changed || LoopHead(console) != before ? TurnResult::kChanged : TurnResult::kUnchanged;
}

/// Stays with a loop that polls a device through the device's changes, and skips from each turn that changes nothing.
/// Returns the last time at which the CPU was idle.
Clock follow_polling_loop(Console& console, const Turn& watched) {
    Clock idle_until = console.clock;
    const std::span<const Step> steps = watched.steps();
    const auto poll = std::ranges::find_if(
        steps, [](const Step& step) { return step.rule >= Rule::kLoadWord && step.word == nullptr; });
    Turn turn;
    for (int changing_turns = 0; poll != steps.end() && changing_turns < kMostTurnsWatched;) {
        const TurnResult result = run_to_poll(console, poll->pc, turn);
        if (result == TurnResult::kLeftLoop) {
            break;
        }
        if (result == TurnResult::kUnchanged) {
            skip_time_of_turns(console, turn, kAnyTurns);
            idle_until = console.clock;
        }
        changing_turns = result == TurnResult::kChanged ? changing_turns + 1 : 0;
    }
    return idle_until;
}

/// Whether an instruction reached different words in two turns, as in a loop that works through an array.
bool moves_through_memory(const Turn& earlier, const Turn& later) {
    for (std::size_t i = 0; i < std::min(earlier.length, later.length); ++i) {
        if (earlier.storage[i].pc == later.storage[i].pc && earlier.storage[i].word != later.storage[i].word) {
            return true;
        }
    }
    return false;
}

/// If the CPU is in an idle loop, returns the last time at which it was.
std::optional<Clock> skip_idle_loop(Console& console) {
    if (!console.cpu.is_in_plain_mode()) {
        return std::nullopt;
    }
    std::array<Turn, 2> turns;
    std::array<LoopHead, 3> heads = {LoopHead(console), LoopHead(console), LoopHead(console)};
    for (int count = 0; count < kMostTurnsWatched && watch_turn(console, turns[count % 2]); ++count) {
        heads = {heads[1], heads[2], LoopHead(console)};
        const Turn& earlier = turns[1 - count % 2];
        const Turn& later = turns[count % 2];
        if (const std::uint64_t most_turns = count > 0 ? predictable_turns(earlier, later, heads) : 0) {
            skip_turns(console, earlier, later, heads, most_turns);
            return heads[1] == heads[2] ? follow_polling_loop(console, later) : console.clock;
        }
        if (moves_through_memory(earlier, later)) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace

void look_for_idle_loop(Console& console) {
    IdleRecord& record = console.idle;
    const Clock start = console.clock;
    if (const std::optional<Clock> end = skip_idle_loop(console)) {
        record.waited += *end - (was_idle_at(record, start) ? record.waited_until : start);
        record.waited_until = *end;
        record.look_interval = 0;
    } else {
        record.look_interval = std::clamp(2 * record.look_interval, kShortestLookInterval,
                                          console.is_timed ? kLongestTimedLookInterval : kLongestLookInterval);
    }
    record.next_look = console.clock + record.look_interval;
}

bool was_idle_at(const IdleRecord& record, Clock time) {
    return record.waited != 0 && time <= record.waited_until + kLongestIdleGap;
}

}  // namespace psx::machine::detail
