// Adapters for the scripts, their windows and their random numbers.
#include "tests/world/routines/checker/logic/case_world.hpp"
#include "world/sim/script/scripts.hpp"
#include "world/sim/windows/dismissal.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_random(Inputs& in) {
    CaseWorld world;
    const Generator generator = (in.next<bool>() ? generator_b : generator_a)(world.state, world.data);
    generator.position = {in.next<std::uint8_t>(), in.next<std::uint8_t>()};
    RandomTable& table = world.data.tuning.director.random_table;
    table[(generator.position.index + 1U) % table.size()] = in.next<std::uint8_t>();
    const std::uint8_t draw = generator.next();
    return results(draw, generator.position.index, generator.position.offset);
}

std::vector<Instruction> next_instructions(Inputs& in, std::size_t count) {
    std::vector<Instruction> list(count);
    for (Instruction& instruction : list) {
        instruction = {in.next<Op>(), in.next<std::uint16_t>()};
    }
    return list;
}

Numbers run_event_actions(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    WorldBlock& block = state.save.world;
    auto& items = state.save.items;
    world.load_list(Section::kEventScripts, next_instructions(in, 6));
    for (std::size_t word = 0; word < 2; ++word) {
        const auto bits = in.next<std::uint32_t>();
        for (std::size_t i = 0; i < sizeof bits; ++i) {
            block.bits[sizeof bits * word + i] = static_cast<std::uint8_t>(bits >> 8 * i);
        }
    }
    items[0] = {in.next<std::uint8_t>(), in.next<std::uint8_t>()};
    items[1] = {in.next<std::uint8_t>(), in.next<std::uint8_t>()};

    const std::optional<Event> exit = run_events(script_context(state, world.runtime()));
    const ExitMode mode = exit && exit->kind == EventKind::kField ? ExitMode::kToField : ExitMode::kToBattle;
    return results(exit ? static_cast<int>(mode) : 0, exit ? exit->value : 0, read_u32(block.bits, 0),
                   read_u32(block.bits, 4), block.vars[0], block.vars[1], state.context, state.input.consumed,
                   text_in(state.windows, window::kFirstForScripts), items[0].item, items[0].count, items[1].item,
                   items[1].count, items[2].item, items[2].count);
}

Numbers run_list_runners(Inputs& in) {
    CaseWorld world;
    const std::vector<Instruction> list = next_instructions(in, 4);
    world.load_list(Section::kEntranceScripts, list);
    world.load_list(Section::kStationScripts, list);
    world.state.player.ground.flags = in.next<std::uint8_t>();
    const ScriptContext scripts = script_context(world.state, world.runtime());
    const std::optional<EntranceResult> entrance = run_entrance_script(scripts);
    return results(entrance ? entrance->argument : -1, or_none(place_at(scripts, {})), or_none(find_station(scripts)));
}

Numbers run_dismiss_windows(Inputs& in) {
    const auto context = in.next<TravelState>();
    Input input = {.consumed = in.next<bool>()};
    input.pad.buttons = in.next<std::uint16_t>();
    input.previous = in.next<std::uint16_t>();
    const bool moved = in.next<bool>();
    const std::int32_t open_before = in.next();
    WindowsState windows;
    for (int id = 0; id < kWindowSlots; ++id) {
        windows.slots[id].open = (open_before >> id & 1) != 0;
    }
    dismiss_script_windows(windows, input, context, moved);
    std::int32_t open_after = 0;
    for (int id = 0; id < kWindowSlots; ++id) {
        open_after |= is_open(windows, id) ? 1 << id : 0;
    }
    return results(open_after, input.consumed);
}

const Registration kScriptRoutines = {{"random", run_random},
                                      {"event_actions", run_event_actions},
                                      {"list_runners", run_list_runners},
                                      {"dismiss_windows", run_dismiss_windows}};

}  // namespace
}  // namespace psx::routines
