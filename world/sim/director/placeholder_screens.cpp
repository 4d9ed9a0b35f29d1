#include "world/sim/director/placeholder_screens.hpp"

#include "world/sim/core/inventory.hpp"
#include "world/sim/director/transitions.hpp"

namespace psx::world {
namespace {

using Verb = PlaceholderOption::Verb;

constexpr std::int64_t purse_after(const SaveData& save, const FieldChoice& choice) {
    return std::int64_t{save.gil} + choice.gil;
}

void add_field_options(PlaceholderOptions& options, const State& state, const GameData& data) {
    const SaveData& save = state.save;
    bool described = false;
    for (const FieldChoice& choice : field_choices(data.section(Section::kFieldChoices))) {
        const bool here = choice.entrance == state.director.entrance;
        described = described || here;
        if (here && save.story >= choice.story_from && save.story < choice.story_below &&
            purse_after(save, choice) >= 0) {
            options.push_back({Verb::kLeaveField, &choice});
        }
    }
    if (options.empty()) {
        options.push_back({Verb::kLeaveField});
    }
    if (!described) {
        options.push_back({Verb::kSetStory});
    }
}

/// For a way out that names no landing point. The party comes out where it went in, but just off the trigger, which
/// would otherwise send it straight back. A ride has ended on its rail, where nobody can stand, so after a ride the
/// party comes out at the landing point that has the same number as the entrance.
void choose_way_out(Start& start, const State& state, const GameData& data) {
    const Player& player = state.player;
    const VehicleClass kind = class_of(start.vehicle);
    if (is_on_rails(state.context)) {
        const bool listed = state.director.entrance < std::min<std::size_t>(data.landing_points.size(), kNone);
        start.landing = listed ? static_cast<std::uint8_t>(state.director.entrance) : kSavedPlace;
    } else if (kind != VehicleClass::kGarden && kind != VehicleClass::kRagnarok) {
        const bool on_trigger = player.ground.is_trigger();
        start.placed = on_trigger || start.vehicle != player.vehicle;
        start.position = on_trigger ? state.director.outside : player.position;
        start.heading = player.heading + (on_trigger ? Angle::kHalfTurn : 0);
    }
}

void leave_field(State& state, Runtime& runtime, const FieldChoice& choice) {
    constexpr std::int64_t kMostGil = 99'999'999;
    SaveData& save = state.save;
    save.story = std::max(save.story, choice.story);
    save.stage = choice.stage != FieldChoice::kUnset ? choice.stage : save.stage;
    save.gil = choice.gil != 0 ? static_cast<std::uint32_t>(std::min(purse_after(save, choice), kMostGil)) : save.gil;
    give_item(save, runtime.events, choice.item, choice.count);

    Start start = return_start(state, EntryMode::kFromField);
    const bool dismounts = is_on_rails(state.context) || state.player.vehicle == vehicle::kChocobo;
    start.vehicle = choice.vehicle != FieldChoice::kUnset ? choice.vehicle
                    : dismounts                           ? state.player.walker
                                                          : state.player.vehicle;
    start.destination = choice.destination;
    if (choice.landing != FieldChoice::kUnset) {
        start.landing = choice.landing;
    } else {
        choose_way_out(start, state, runtime.data);
    }
    reenter(state, runtime, start);
}

void adjust_story(std::uint16_t& story, const Input& input) {
    const auto way = [&](std::uint16_t down, std::uint16_t up) {
        return (input.pressed(up) ? 1 : 0) - (input.pressed(down) ? 1 : 0);
    };
    const int change =
        way(button::kL2, button::kR2) + 10 * way(button::kLeft, button::kRight) + 100 * way(button::kL1, button::kR1);
    story = static_cast<std::uint16_t>(std::clamp<int>(story + change, 0, UINT16_MAX));
}

/// Goes on exactly as a new run from this save would, with the seeds and options of the present run.
void save_and_reload(State& state, Runtime& runtime) {
    const Start& old = state.director.checkpoint;
    const Start start = {.save = state.save,
                         .rules = old.rules,
                         .seed_a = old.seed_a,
                         .seed_b = old.seed_b,
                         .encounters = old.encounters};
    runtime.events.push_back({EventKind::kSave});
    enter(state, runtime, start);
}

void take_option(State& state, Runtime& runtime, const PlaceholderOption& option) {
    DirectorState& director = state.director;
    switch (option.verb) {
        case Verb::kLeaveField:
            leave_field(state, runtime, option.way_out != nullptr ? *option.way_out : FieldChoice());
            break;
        case Verb::kWin:
        case Verb::kEscape:
            director.battle_result = option.verb == Verb::kWin ? BattleResult::kWon : BattleResult::kEscaped;
            reenter(state, runtime, return_start(state, EntryMode::kFromBattle));
            break;
        case Verb::kLose:
            director.battle_result = BattleResult::kLost;
            show_placeholder(state, Phase::kGameOver);
            break;
        case Verb::kResume:
            resume_from_menu(state);
            break;
        case Verb::kSaveAndReload:
            save_and_reload(state, runtime);
            break;
        case Verb::kReload:
            enter(state, runtime, Start(director.checkpoint));
            break;
        case Verb::kSetStory:
            break;
    }
}

}  // namespace

PlaceholderOptions placeholder_options(const State& state, const GameData& data) {
    PlaceholderOptions options;
    switch (state.director.phase) {
        case Phase::kField:
            add_field_options(options, state, data);
            break;
        case Phase::kBattle:
            options.push_back({Verb::kWin});
            options.push_back({Verb::kEscape});
            options.push_back({Verb::kLose});
            break;
        case Phase::kMenu:
            options.push_back({Verb::kResume});
            options.push_back({Verb::kSaveAndReload});
            break;
        default:
            options.push_back({Verb::kReload});
            break;
    }
    return options;
}

void step_placeholder(State& state, Runtime& runtime) {
    const PlaceholderOptions options = placeholder_options(state, runtime.data);
    const Input& input = state.input;
    const std::size_t move = input.pressed(button::kDown) ? 1 : input.pressed(button::kUp) ? options.size() - 1 : 0;
    std::uint8_t& choice = state.director.choice;
    choice = static_cast<std::uint8_t>((choice + move) % options.size());
    if (options[choice].verb == Verb::kSetStory) {
        adjust_story(state.save.story, input);
    } else if (input.pressed(button::kCross)) {
        take_option(state, runtime, options[choice]);
    } else if (state.director.phase == Phase::kMenu && input.pressed(button::kTriangle | button::kCircle)) {
        resume_from_menu(state);
    }
}

}  // namespace psx::world
