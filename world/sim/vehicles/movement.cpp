#include "world/sim/vehicles/movement.hpp"

#include "world/sim/vehicles/garden.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/traits.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {
namespace {

/// A flier takes the highest of the recent triangles at the point, and the others take the newest.
std::optional<Ground> recent_ground(const Block& block, const Player& player, const Position& point) {
    const bool flies = traits_of(player.vehicle_class()).flies;
    const Square square = point.square();
    std::optional<Ground> best;
    for (std::size_t i = 0; i < player.recent.count && (flies || !best); ++i) {
        const TriangleId recent = player.recent.triangles[i];
        const std::optional<Ground> found =
            recent.square == square ? ground_on(block, recent.index, point) : std::nullopt;
        if (found && (player.vehicle != vehicle::kGarden || garden_reaches(player.position.altitude, *found)) &&
            (!best || found->altitude < best->altitude)) {
            best = found;
        }
    }
    return best;
}

std::optional<Ground> fresh_ground(const Terrain& terrain, const Player& player, const Position& point) {
    const bool flies = traits_of(player.vehicle_class()).flies;
    const std::int32_t own_level = player.position.altitude - (player.ground.is_forest() ? ground::kCanopyHeight : 0);
    const auto in_reach = [&](const Ground& found) {
        if (found.is_forest() || player.ground.is_forest() || player.vehicle == vehicle::kRagnarok) {
            return true;
        }
        return flies ? garden_reaches(player.position.altitude, found)
                     : magnitude(found.altitude - own_level) < kMaxStep;
    };
    const auto cost = [&](const Ground& found) {
        return flies ? found.altitude : magnitude(found.altitude - own_level);
    };
    std::optional<Ground> best;
    terrain.for_each_ground(point, [&](const Ground& found) {
        if (in_reach(found) && (!best || cost(found) < cost(*best))) {
            best = found;
        }
    });
    return best;
}

/// The ground at the center, if all five probes pass.
std::optional<Ground> probe_all_round(const Terrain& terrain, Player& player, const Position& center) {
    const VehicleTraits& traits = traits_of(player.vehicle_class());
    std::optional<Ground> at_center;
    for (const Position& point : traits.probes_at(center)) {
        const std::optional<Ground> found = probe_ground(terrain, player, point);
        if (!found || !traits.may_enter(*found)) {
            return std::nullopt;
        }
        at_center = at_center ? at_center : found;
    }
    return at_center;
}

std::int32_t altitude_after(const Player& player, TravelState context, const Move& move) {
    const std::int32_t now = player.position.altitude;
    switch (player.vehicle_class()) {
        case VehicleClass::kChocobo:
            return chocobo_altitude(player, move.ground);
        case VehicleClass::kRagnarok:
            return may_travel(context) ? ragnarok_altitude(now + move.step.y, move.ground) : now;
        case VehicleClass::kGarden:
            return context == TravelState::kGardenLands ? now : garden_altitude(now, move.ground);
        default:
            return move.ground.floor();
    }
}

/// Tests the move against the objects. The Garden may be put at another altitude, to clear one.
Contact contact_at(const Player& player, Obstacles obstacles, Position& to, const Ground& ground) {
    Body body = traits_of(player.vehicle_class()).body_at(to);
    if (player.vehicle != vehicle::kGarden) {
        return find_contact(obstacles, body, player.position);
    }
    obstacles.ignores_trains = true;
    const bool eased_hits = first_obstacle(obstacles, body) != kNoObject;
    body.position = to.at_altitude(garden_contact_altitude(player.position.altitude, ground));
    to = eased_hits ? body.position : to;
    return find_contact(obstacles, body, player.position);
}

void commit(Player& player, WorldBlock& block, const Move& move, const Position& to) {
    block.set_was_on_trigger(player.ground.is_trigger());
    const Position from = player.position;
    player.position = to;
    player.ground = move.ground;
    player.last_move = to - from;
    player.moved = length(level(move.step));
    player.slide = player.moved != 0 ? move.slide : 0;
}

}  // namespace

std::optional<Ground> probe_ground(const Terrain& terrain, Player& player, const Position& point) {
    if (const std::optional<Ground> recent = recent_ground(terrain.block(point.square()), player, point)) {
        return recent;
    }
    const std::optional<Ground> found = fresh_ground(terrain, player, point);
    if (found) {
        player.recent.add(found->triangle);
    }
    return found;
}

std::optional<Move> find_move(const Terrain& terrain, Player& player, const gte::Vector& wanted, bool to_left) {
    constexpr std::int32_t kFanStep = 160, kFanSize = 8;
    for (std::int32_t k = 0; k < kFanSize; ++k) {
        const std::int32_t slide = to_left ? -kFanStep * k : kFanStep * k;
        const gte::Vector step = turned(wanted, Angle(slide));
        if (const std::optional<Ground> ground = probe_all_round(terrain, player, player.position + level(step))) {
            return Move{step, slide, *ground};
        }
    }
    return std::nullopt;
}

Contact move_player(Player& player, WorldBlock& block, const gte::Vector& wanted, TravelState context,
                    const Surroundings& around) {
    constexpr std::uint8_t kFramesBeforeOtherFan = 4;
    const Terrain& terrain = around.terrain;
    player.speed = length(level(wanted));
    player.moved = 0;
    player.slide = 0;
    player.last_move = {};
    if (is_on_rails(context)) {
        player.ground = terrain.nearest_ground_at(player.position).value_or(player.ground);
        return {};
    }

    bool to_left = player.slides_left;
    std::optional<Move> move = find_move(terrain, player, wanted, to_left);
    if (!move && player.blocked_frames >= kFramesBeforeOtherFan) {
        to_left = !to_left;
        move = find_move(terrain, player, wanted, to_left);
    }
    Position to = player.position + level(move ? move->step : wanted);
    to = move ? to.at_altitude(altitude_after(player, context, *move)) : to;
    const Contact contact = contact_at(player, around.obstacles, to, move ? move->ground : player.ground);

    const bool stopped = contact.touched != kNoObject && context != TravelState::kAutopilot;
    if (!move) {
        if (!stopped && player.blocked_frames < kFramesBeforeOtherFan) {
            ++player.blocked_frames;
        }
        return contact;
    }
    player.blocked_frames = 0;
    if (!stopped) {
        player.slides_left = to_left;
        commit(player, block, *move, to);
    } else if (player.vehicle == vehicle::kRagnarok) {
        player.velocity = 0;
    }
    return contact;
}

}  // namespace psx::world
