// The second half of running a section: going through the list that the walker found.
#include "world/sim/script/scripts.hpp"

#include "world/sim/script/walker.hpp"
#include "world/sim/state/inventory.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

constexpr bool leaves_world(Instruction action) { return action.op == Op::kField || action.op == Op::kBattle; }

/// Reads each list twice: once to find any fault, and once to act.
class Runner {
public:
    Runner(const Machine& machine, Section section)
        : machine_(machine),
          section_(section),
          checking_(machine.data.section(section), machine.on(section)),
          acting_(checking_) {}

    /// Calls `act(Instruction)` for all but the jumps and the end.
    template <class Act>
    void run(std::optional<std::uint32_t> list, Act&& act) {
        if (!list || !follow(checking_, *list, [&](Instruction action) { return is_sound(action); })) {
            return;
        }
        follow(acting_, *list, [&](Instruction action) {
            if (machine_.observer != nullptr) {
                machine_.observer->ran(acting_.offset(), action);
            }
            if (action.op != Op::kJump && !ends_list(action, machine_.rules())) {
                act(action);
            }
            return true;
        });
    }

    /// Of the action that is running.
    std::uint32_t offset() const { return acting_.offset(); }

private:
    template <class Each>
    bool follow(ScriptCursor& cursor, std::uint32_t list, Each&& each) const {
        Instruction action;
        for (bool sound = cursor.start(list, list); sound && cursor.fetch(action) && each(action);) {
            if (ends_list(action, machine_.rules()) || (section_ == Section::kEventScripts && leaves_world(action))) {
                return true;
            }
            sound = action.op != Op::kJump || cursor.jump(action.arg, cursor.offset());
        }
        return false;
    }

    bool is_sound(Instruction action) const {
        if (section_ != Section::kEventScripts || action.kind() != OpKind::kAction) {
            return true;
        }
        const char* fault = action.slot() >= kWindowSlots                       ? kNoSuchSlot
                            : action.op == Op::kAsk && action.high() > INT8_MAX ? "a question's text must be below 128"
                                                                                : nullptr;
        if (fault != nullptr) {
            machine_.on(section_).warn(checking_.offset(), fault);
        }
        return fault == nullptr;
    }

    const Machine& machine_;
    Section section_;
    ScriptCursor checking_, acting_;
};

void open_text(const Machine& machine, Instruction action, std::uint32_t offset) {
    if (action.high() >= machine.data.texts.size() && !machine.data.section(Section::kTexts).empty()) {
        machine.on(Section::kEventScripts).warn(offset, "a script names a text that is missing");
    }
    (action.op == Op::kAsk ? ask_window : show_window)(machine.state.windows, machine.data, action.low(),
                                                       Message::text(action.high()));
}

void perform(const Machine& machine, Instruction action, std::uint32_t offset) {
    State& state = machine.state;
    switch (action.op) {
        case Op::kShow:
        case Op::kAsk:
            open_text(machine, action, offset);
            break;
        case Op::kClose:
            close_window(state.windows, action.arg);
            break;
        case Op::kSetContext:
            state.context = static_cast<TravelState>(action.low());
            break;
        case Op::kSetBit:
            set_saved_bit(state.save.world, action.low(), action.high() != 0);
            break;
        case Op::kSetVar:
            if (action.low() < state.save.world.vars.size()) {
                state.save.world.vars[action.low()] = action.high();
            }
            break;
        case Op::kConsume:
            state.input.consumed = true;
            break;
        case Op::kGive:
            give_item(state.save, machine.events, action.low(), action.high());
            break;
        default:
            break;
    }
}

/// The last instruction of the entrance script's list, whatever it is.
struct LastWord {
    Instruction instruction;
    std::uint32_t offset = 0;
};

std::optional<LastWord> run_entrance_script(const Machine& machine, std::optional<Square> wildcard) {
    std::optional<LastWord> last;
    Runner runner(machine, Section::kEntranceScripts);
    runner.run(Walker(machine, Section::kEntranceScripts, wildcard).next_list(), [&](Instruction action) {
        last = {action, runner.offset()};
    });
    return last;
}

}  // namespace

std::optional<Event> run_events(const Machine& machine) {
    Walker walker(machine, Section::kEventScripts);
    Runner runner(machine, Section::kEventScripts);
    std::optional<Event> exit;
    while (const std::optional<std::uint32_t> list = walker.next_list()) {
        runner.run(list, [&](Instruction action) {
            if (leaves_world(action)) {
                exit = {action.op == Op::kField ? EventKind::kField : EventKind::kBattle, action.arg};
            }
            perform(machine, action, runner.offset());
        });
        if (exit || !machine.rules().every_event_script) {
            break;
        }
    }
    return exit;
}

std::optional<std::uint8_t> find_entrance(const Machine& machine) {
    if (!machine.state.player.ground.is_trigger()) {
        return std::nullopt;
    }
    const std::optional<LastWord> last = run_entrance_script(machine, std::nullopt);
    if (last && last->instruction.arg >= kEntrances) {
        machine.on(Section::kEntranceScripts).warn(last->offset, "this ends an entrance's list, but is no entrance");
        return std::nullopt;
    }
    return last ? std::optional(last->instruction.low()) : std::nullopt;
}

std::optional<std::uint8_t> place_at(const Machine& machine, Square square) {
    const std::optional<LastWord> last = run_entrance_script(machine, square);
    return last ? std::optional(last->instruction.low()) : std::nullopt;
}

std::optional<std::uint16_t> find_station(const Machine& machine) {
    std::optional<std::uint16_t> station;
    if (machine.state.player.ground.is_trigger()) {
        Runner(machine, Section::kStationScripts)
            .run(Walker(machine, Section::kStationScripts).next_list(),
                 [&](Instruction action) { station = action.op == Op::kStation ? action.arg : station; });
    }
    return station;
}

Spawns find_spawns(const Machine& machine) {
    Spawns spawns;
    Runner(machine, Section::kSpawnScripts)
        .run(Walker(machine, Section::kSpawnScripts).next_list(), [&](Instruction action) {
            if (action.op == Op::kSpawn || action.op == Op::kSpawnToo) {
                spawns.push_back({action.low(), action.high()});
            }
        });
    return spawns;
}

}  // namespace psx::world
