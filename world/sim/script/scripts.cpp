#include "world/sim/script/scripts.hpp"

#include "world/sim/core/inventory.hpp"
#include "world/sim/script/interpreter.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

constexpr bool leaves_world(Instruction action) { return action.op == Op::kField || action.op == Op::kBattle; }

/// Goes through a list of actions that the interpreter has found. It reads the list twice, first to find any fault and
/// then to act, so that a faulty list changes nothing [ours].
class Runner {
public:
    Runner(const ScriptContext& world, Section section)
        : world_(world),
          section_(section),
          checking_(world.data.section(section), world.on(section)),
          acting_(checking_) {}

    /// Calls `act(Instruction)` for every instruction but the jumps and the end of the list.
    template <class Act>
    void run(std::optional<std::uint32_t> list, Act&& act) {
        if (!list || !follow(checking_, *list, [&](Instruction action) { return is_sound(action); })) {
            return;
        }
        follow(acting_, *list, [&](Instruction action) {
            if (world_.observer != nullptr) {
                world_.observer->ran(acting_.offset(), action);
            }
            if (action.op != Op::kJump && !ends_list(action, world_.rules)) {
                act(action);
            }
            return true;
        });
    }

    /// The offset of the action that is running.
    std::uint32_t offset() const { return acting_.offset(); }

private:
    template <class Each>
    bool follow(ScriptCursor& cursor, std::uint32_t list, Each&& each) const {
        Instruction action;
        for (bool sound = cursor.start(list, list); sound && cursor.fetch(action) && each(action);) {
            if (ends_list(action, world_.rules) || (section_ == Section::kEventScripts && leaves_world(action))) {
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
        const char* fault = action.slot() >= kWindowSlots                       ? kNoSuchWindow
                            : action.op == Op::kAsk && action.high() > INT8_MAX ? "a question's text must be below 128"
                                                                                : nullptr;
        if (fault != nullptr) {
            world_.on(section_).warn(checking_.offset(), fault);
        }
        return fault == nullptr;
    }

    const ScriptContext& world_;
    Section section_;
    ScriptCursor checking_, acting_;
};

void open_text(const ScriptContext& world, Instruction action, std::uint32_t offset) {
    if (action.high() >= world.data.texts.size() && !world.data.section(Section::kTexts).empty()) {
        world.on(Section::kEventScripts).warn(offset, "a script names a text that is missing");
    }
    (action.op == Op::kAsk ? ask_window : show_window)(world.windows, world.data, action.low(),
                                                       Message::text(action.high()));
}

/// Carries out one action of a global event. [decomp: func_800B85DC]
void perform(const ScriptContext& world, Instruction action, std::uint32_t offset) {
    switch (action.op) {
        case Op::kShow:
        case Op::kAsk:
            open_text(world, action, offset);
            break;
        case Op::kClose:
            close_window(world.windows, action.arg);
            break;
        case Op::kSetContext:
            world.context = static_cast<TravelState>(action.low());
            break;
        case Op::kSetBit:
            set_saved_bit(world.save.world, action.low(), action.high() != 0);
            break;
        case Op::kSetVar:
            if (action.low() < world.save.world.vars.size()) {
                world.save.world.vars[action.low()] = action.high();
            }
            break;
        case Op::kConsume:
            world.input.consumed = true;
            break;
        case Op::kGive:
            give_item(world.save, world.events, action.low(), action.high());
            break;
        default:
            break;
    }
}

std::optional<EntranceResult> last_of_entrance_list(const ScriptContext& world, std::optional<Square> wildcard) {
    std::optional<EntranceResult> last;
    Runner runner(world, Section::kEntranceScripts);
    runner.run(Interpreter(world, Section::kEntranceScripts, wildcard).next_list(), [&](Instruction action) {
        last = {action.arg, runner.offset()};
    });
    return last;
}

}  // namespace

std::optional<Event> run_events(const ScriptContext& world) {
    Interpreter interpreter(world, Section::kEventScripts);
    Runner runner(world, Section::kEventScripts);
    std::optional<Event> exit;
    while (const std::optional<std::uint32_t> list = interpreter.next_list()) {
        runner.run(list, [&](Instruction action) {
            if (leaves_world(action)) {
                exit = {action.op == Op::kField ? EventKind::kField : EventKind::kBattle, action.arg};
            }
            perform(world, action, runner.offset());
        });
        if (exit || !world.rules.every_event_script) {
            break;
        }
    }
    return exit;
}

std::optional<EntranceResult> run_entrance_script(const ScriptContext& world) {
    return world.player.ground.is_trigger() ? last_of_entrance_list(world, std::nullopt) : std::nullopt;
}

std::optional<std::uint8_t> find_entrance(const ScriptContext& world) {
    const std::optional<EntranceResult> last = run_entrance_script(world);
    if (last && last->argument >= kEntrances) {
        world.on(Section::kEntranceScripts).warn(last->offset, "this ends an entrance's list, but is no entrance");
        return std::nullopt;
    }
    return last ? std::optional(static_cast<std::uint8_t>(last->argument)) : std::nullopt;
}

std::optional<std::uint8_t> place_at(const ScriptContext& world, Square square) {
    const std::optional<EntranceResult> last = last_of_entrance_list(world, square);
    return last ? std::optional(static_cast<std::uint8_t>(last->argument)) : std::nullopt;
}

std::optional<std::uint16_t> find_station(const ScriptContext& world) {
    std::optional<std::uint16_t> station;
    if (world.player.ground.is_trigger()) {
        Runner(world, Section::kStationScripts)
            .run(Interpreter(world, Section::kStationScripts).next_list(),
                 [&](Instruction action) { station = action.op == Op::kStation ? action.arg : station; });
    }
    return station;
}

Spawns find_spawns(const ScriptContext& world) {
    Spawns spawns;
    Runner(world, Section::kSpawnScripts)
        .run(Interpreter(world, Section::kSpawnScripts).next_list(), [&](Instruction action) {
            if (action.op == Op::kSpawn || action.op == Op::kSpawnToo) {
                spawns.push_back({action.low(), action.high()});
            }
        });
    return spawns;
}

}  // namespace psx::world
