#include "world/sim/maps/map_screen.hpp"

#include "world/sim/script/scripts.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

constexpr Square square_of(const Destination& destination) {
    return Square::at(destination.pixel_x / 2, destination.pixel_y / 2);
}

bool has_name(const GameData& data, std::uint8_t entrance) { return read_u8(data.place_names[entrance], 0) != 0; }

/// The destination that has that entrance. Of several, the one nearest the cursor. [ours]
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

/// The cursor is on a place if the entrance script names one there, and that place is a destination. [klavierworks]
void put_cursor(MapState& map, const ScriptContext& world, Square square) {
    const std::optional<std::uint8_t> place = place_at(world, square);
    const bool named = place && has_name(world.data, *place) && destination_of(world.data, *place, square) != nullptr;
    map.cursor = square;
    map.place = named ? *place : kNone;
}

/// A destination is marked if the entrance script, asked about its square, names its entrance. [decomp]
void open_full_map(MapState& map, const ScriptContext& world) {
    world.context = TravelState::kFullMap;
    map = {};
    const std::size_t count = std::min(world.data.destinations.size(), MapState::kMostMarkers);
    for (std::size_t i = 0; i < count; ++i) {
        const Destination& destination = world.data.destinations[i];
        if (has_name(world.data, destination.entrance) &&
            place_at(world, square_of(destination)) == destination.entrance) {
            map.markers[i / 32] |= 1U << i % 32;
        }
    }
    put_cursor(map, world, world.player.position.square());
}

void close_full_map(MapState& map, const ScriptContext& world) {
    close_window(world.windows, window::kPlaceLabel);
    if (map.asking) {
        close_window(world.windows, window::kNotice);
    }
    world.save.world.map_mode = map_mode::kHidden;
    map = {};
}

bool takes_select(const ScriptContext& world) {
    const bool allowed = world.context <= TravelState::kOnTrain1 || world.context == TravelState::kFullMap ||
                         world.context == TravelState::kAutopilot;
    return world.input.pressed(button::kSelect) && allowed && !any_open(world.windows, 0, window::kPlaceLabel - 1);
}

/// No map, the globe, the small map, the full map. The full map is skipped unless the player is free. [klavierworks]
void cycle_maps(MapState& map, const ScriptContext& world) {
    std::uint8_t& mode = world.save.world.map_mode;
    if (world.context == TravelState::kFullMap) {
        close_full_map(map, world);
        world.context = TravelState::kFree;
    } else if (mode < map_mode::kSmall) {
        ++mode;
    } else if (mode == map_mode::kSmall && world.context == TravelState::kFree &&
               !any_open(world.windows, window::kFirstForScripts, kWindowSlots - 1)) {
        mode = map_mode::kFull;
        open_full_map(map, world);
    } else {
        mode = map_mode::kHidden;
    }
}

std::int32_t cursor_axis(const Input& input, std::uint16_t less, std::uint16_t more, std::int32_t stick) {
    return int{input.held(more) || stick > kStickDeadZone} - int{input.held(less) || stick < -kStickDeadZone};
}

/// The square of the first marker within 8 pixels of the cursor on both axes, or else the cursor's own.
/// [decomp: func_8009BFA0]
Square snapped(const MapState& map, const GameData& data) {
    constexpr std::int32_t kPixels = 8;
    std::optional<Square> first;
    for (std::size_t i = 0; i < data.destinations.size(); ++i) {
        const Destination& destination = data.destinations[i];
        if (!map.is_marked(i)) {
            continue;
        }
        // A cursor that is on a marker stays there, or it would hop between two that are near each other. [ours]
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

/// [klavierworks]
void move_cursor(MapState& map, const ScriptContext& world) {
    constexpr std::int32_t kSquaresAFrame = 2;
    const Input& input = world.input;
    const std::int32_t across = cursor_axis(input, button::kLeft, button::kRight, input.pad.left_x);
    const std::int32_t down = cursor_axis(input, button::kUp, button::kDown, input.pad.left_y);
    const Square from = map.cursor;
    const Square to = across == 0 && down == 0
                          ? snapped(map, world.data)
                          : Square::at(from.column + kSquaresAFrame * across, from.row + kSquaresAFrame * down);
    if (to != from) {
        put_cursor(map, world, to);
    }
}

/// Returns the place to fly to, once the player has said yes.
std::optional<Position> await_answer(MapState& map, const ScriptContext& world) {
    const std::int8_t answer = answer_of(world.windows, window::kNotice);
    if (answer < 0 && is_open(world.windows, window::kNotice)) {
        return std::nullopt;
    }
    const Destination* destination = destination_of(world.data, map.place, map.cursor);
    if (answer == 0 && destination != nullptr) {
        close_full_map(map, world);
        return Position::of({destination->x, 0, destination->z});
    }
    close_window(world.windows, window::kNotice);
    map.asking = false;
    return std::nullopt;
}

void run_full_map(MapState& map, const ScriptContext& world) {
    move_cursor(map, world);
    if (map.place == kNone) {
        close_window(world.windows, window::kPlaceLabel);
        return;
    }
    show_window(world.windows, world.data, window::kPlaceLabel, Message::place_name(map.place));
    if (world.player.vehicle == vehicle::kRagnarok && world.input.pressed(button::kCross) && !world.input.consumed) {
        world.input.consumed = true;
        map.asking = true;
        ask_window(world.windows, world.data, window::kNotice, Message::fly_to(map.place));
    }
}

}  // namespace

std::optional<Position> update_map(MapState& map, const ScriptContext& world) {
    // A script can set any travel state, and a save any mode. Where they disagree, the travel state decides. [ours]
    const bool open = world.save.world.map_mode == map_mode::kFull;
    if (open && world.context != TravelState::kFullMap) {
        close_full_map(map, world);
    } else if (!open && world.context == TravelState::kFullMap) {
        world.save.world.map_mode = map_mode::kFull;
        open_full_map(map, world);
    }

    if (takes_select(world)) {
        cycle_maps(map, world);
    } else if (world.context == TravelState::kFullMap && map.asking) {
        return await_answer(map, world);
    } else if (world.context == TravelState::kFullMap) {
        run_full_map(map, world);
    }
    return std::nullopt;
}

}  // namespace psx::world
