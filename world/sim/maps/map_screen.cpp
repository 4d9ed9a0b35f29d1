#include "world/sim/maps/map_screen.hpp"

#include "world/sim/script/scripts.hpp"
#include "world/sim/vehicles/travel.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

constexpr Square square_of(const Destination& destination) {
    return Square::at(destination.pixel_x / 2, destination.pixel_y / 2);
}

bool has_name(const GameData& data, std::uint8_t entrance) { return read_u8(data.place_names[entrance], 0) != 0; }

/// Of several with that entrance, the one nearest the cursor.
const Destination* destination_of(const GameData& data, std::uint8_t entrance, Square cursor) {
    const auto distance = [cursor](const Destination& each) {
        return magnitude(square_of(each).columns_from(cursor)) + magnitude(square_of(each).rows_from(cursor));
    };
    const Destination* nearest = nullptr;
    for (const Destination& each : data.destinations) {
        if (each.entrance == entrance && (nearest == nullptr || distance(each) < distance(*nearest))) {
            nearest = &each;
        }
    }
    return nearest;
}

void put_cursor(State& state, Runtime& runtime, Square square) {
    const std::optional<std::uint8_t> place = place_at(Machine::of(state, runtime), square);
    const bool named =
        place && has_name(runtime.data, *place) && destination_of(runtime.data, *place, square) != nullptr;
    state.map.cursor = square;
    state.map.place = named ? *place : kNone;
}

void open_full_map(State& state, Runtime& runtime) {
    state.context = TravelState::kFullMap;
    state.map = {};
    const std::size_t count = std::min(runtime.data.destinations.size(), MapState::kMostMarkers);
    for (std::size_t i = 0; i < count; ++i) {
        const Destination& destination = runtime.data.destinations[i];
        if (has_name(runtime.data, destination.entrance) &&
            place_at(Machine::of(state, runtime), square_of(destination)) == destination.entrance) {
            state.map.markers[i / 32] |= 1U << i % 32;
        }
    }
    put_cursor(state, runtime, state.player.position.square());
}

void close_full_map(State& state) {
    close_window(state.windows, window::kPlaceLabel);
    if (state.map.asking) {
        close_window(state.windows, window::kNotice);
    }
    state.save.world.map_mode = map_mode::kHidden;
    state.map = {};
}

bool takes_select(const State& state) {
    const bool allowed = state.context <= TravelState::kOnTrain1 || state.context == TravelState::kFullMap ||
                         state.context == TravelState::kAutopilot;
    return state.input.pressed(button::kSelect) && allowed && !any_open(state.windows, 0, window::kPlaceLabel - 1);
}

void cycle_maps(State& state, Runtime& runtime) {
    std::uint8_t& mode = state.save.world.map_mode;
    if (state.context == TravelState::kFullMap) {
        close_full_map(state);
        state.context = TravelState::kFree;
    } else if (mode < map_mode::kSmall) {
        ++mode;
    } else if (mode == map_mode::kSmall && state.context == TravelState::kFree &&
               !any_open(state.windows, window::kFirstForScripts, kWindowSlots - 1)) {
        mode = map_mode::kFull;
        open_full_map(state, runtime);
    } else {
        mode = map_mode::kHidden;
    }
}

std::int32_t cursor_axis(const Input& input, std::uint16_t less, std::uint16_t more, std::int32_t stick) {
    return int{input.held(more) || stick > kStickDeadZone} - int{input.held(less) || stick < -kStickDeadZone};
}

Square snapped(const MapState& map, const GameData& data) {
    constexpr std::int32_t kPixels = 8;
    std::optional<Square> first;
    for (std::size_t i = 0; i < data.destinations.size(); ++i) {
        const Destination& destination = data.destinations[i];
        if (!map.is_marked(i)) {
            continue;
        }
        // Or it would hop between two markers that are near each other.
        if (square_of(destination) == map.cursor) {
            return map.cursor;
        }
        if (!first && magnitude(destination.pixel_x - 2 * map.cursor.column) < kPixels &&
            magnitude(destination.pixel_y - 2 * map.cursor.row) < kPixels) {
            first = square_of(destination);
        }
    }
    return first.value_or(map.cursor);
}

void move_cursor(State& state, Runtime& runtime) {
    constexpr std::int32_t kSquaresAFrame = 2;
    const Input& input = state.input;
    const std::int32_t across = cursor_axis(input, button::kLeft, button::kRight, input.pad.left_x);
    const std::int32_t down = cursor_axis(input, button::kUp, button::kDown, input.pad.left_y);
    const Square from = state.map.cursor;
    const Square to = across == 0 && down == 0
                          ? snapped(state.map, runtime.data)
                          : Square::at(from.column + kSquaresAFrame * across, from.row + kSquaresAFrame * down);
    if (to != from) {
        put_cursor(state, runtime, to);
    }
}

void await_answer(State& state, Runtime& runtime) {
    const std::int8_t answer = answer_of(state.windows, window::kNotice);
    if (answer < 0 && is_open(state.windows, window::kNotice)) {
        return;
    }
    const Destination* destination = destination_of(runtime.data, state.map.place, state.map.cursor);
    if (answer == 0 && destination != nullptr) {
        close_full_map(state);
        start_autopilot(state, Position::of({destination->x, 0, destination->z}));
    } else {
        close_window(state.windows, window::kNotice);
        state.map.asking = false;
    }
}

void run_full_map(State& state, Runtime& runtime) {
    MapState& map = state.map;
    if (map.asking) {
        await_answer(state, runtime);
        return;
    }
    move_cursor(state, runtime);
    if (map.place == kNone) {
        close_window(state.windows, window::kPlaceLabel);
        return;
    }
    show_window(state.windows, runtime.data, window::kPlaceLabel, Message::place_name(map.place));
    if (state.player.vehicle == vehicle::kRagnarok && state.input.pressed(button::kCross) && !state.input.consumed) {
        state.input.consumed = true;
        map.asking = true;
        ask_window(state.windows, runtime.data, window::kNotice, Message::fly_to(map.place));
    }
}

}  // namespace

void update_map(State& state, Runtime& runtime) {
    // A script can set any context, and a save any mode. The context decides.
    const bool open = state.save.world.map_mode == map_mode::kFull;
    if (open && state.context != TravelState::kFullMap) {
        close_full_map(state);
    } else if (!open && state.context == TravelState::kFullMap) {
        state.save.world.map_mode = map_mode::kFull;
        open_full_map(state, runtime);
    }

    if (takes_select(state)) {
        cycle_maps(state, runtime);
    } else if (state.context == TravelState::kFullMap) {
        run_full_map(state, runtime);
    }
}

}  // namespace psx::world
