#include "world/sim/vehicles/movement.hpp"

#include "world/sim/vehicles/garden.hpp"
#include "world/sim/vehicles/probing.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {
namespace {

/// After this many frames with no move, the other fan may be used.
constexpr std::uint8_t kFramesBeforeOtherFan = 4;

/// -1 for left, 1 for right, or 0. The game takes a stick's center to be 127, where Pad takes 128.
constexpr int side_of_stick(std::int32_t x) { return x + 1 < -kStickDeadZone ? -1 : x + 1 > kStickDeadZone ? 1 : 0; }

/// Scripted rides and the autopilot go straight through objects.
constexpr bool objects_block(TravelState context) {
    return context != TravelState::kBoatRide && context != TravelState::kTrainRide &&
           context != TravelState::kAutopilot;
}

/// The altitude at which a move is tested against the objects. All but the Garden also end the move there.
/// [decomp: func_800A3C9C]
std::int32_t altitude_for(const Player& player, const Move& move, TravelState context) {
    const std::int32_t now = player.position.altitude;
    switch (player.vehicle_class()) {
        case VehicleClass::kChocobo:
            return chocobo_altitude(player, move.ground);
        case VehicleClass::kRagnarok:
            return may_travel(context) ? ragnarok_altitude(now + move.step.y, move.ground) : now;
        case VehicleClass::kGarden:
            return garden_contact_altitude(now, move.ground);
        default:
            return is_on_rails(context) ? now : move.ground.floor();
    }
}

/// The Garden eases toward its band of heights, unless it would hit an object that way. Then it goes at once to the
/// altitude at which it was tested.
Position garden_destination(const Player& player, const Position& tested, const Ground& ground, TravelState context,
                            const Obstacles& obstacles) {
    const Position eased = tested.at_altitude(garden_altitude(player.position.altitude, ground));
    const Body body = traits_of(VehicleClass::kGarden).body_at(eased);
    return objects_block(context) && first_obstacle(obstacles, body) != kNoObject ? tested : eased;
}

}  // namespace

bool prefers_left(bool so_far, const Input& input, VehicleClass riding) {
    const bool walks = riding == VehicleClass::kFoot || riding == VehicleClass::kChocobo;
    const auto chosen = [&](std::uint16_t mask) { return walks ? input.pressed(mask) : input.held(mask); };
    if (chosen(button::kLeft | button::kRight)) {
        return chosen(button::kLeft);
    }
    const int side = side_of_stick(input.pad.left_x);
    const bool fresh = input.previous_stick_x != Input::kNoStick && side_of_stick(input.previous_stick_x) != side;
    return side != 0 && (fresh || !walks) ? side < 0 : so_far;
}

Contact move_player(Player& player, WorldBlock& block, const MoveRequest& request, const Surroundings& around) {
    const TravelState context = request.context;
    const VehicleTraits& traits = traits_of(is_on_rails(context) ? VehicleClass::kTrain : player.vehicle_class());
    const FanResults fans = probe_fans(around.terrain, player, traits, request.wanted);

    // The probes have used the last frame's preference. The choice between the fans uses this frame's.
    player.slides_left = prefers_left(player.slides_left, request.input, player.vehicle_class());
    const bool other_fan =
        !(player.slides_left ? fans.left : fans.right) && player.blocked_frames >= kFramesBeforeOtherFan;
    const bool to_left = player.slides_left != other_fan;
    const std::optional<Move>& move = to_left ? fans.left : fans.right;

    // With no move, the objects are tested straight ahead.
    Position to = player.position + (move ? level(move->step) : request.wanted);
    to = move ? to.at_altitude(altitude_for(player, *move, context)) : to;
    Obstacles obstacles = around.obstacles;
    obstacles.ignores_trains = player.vehicle == vehicle::kGarden;
    const Contact contact = find_contact(obstacles, traits.body_at(to), player.position);
    const bool stopped = contact.touched != kNoObject && objects_block(context);

    player.speed = length(request.wanted);
    player.moved = 0;
    player.slide = 0;
    player.last_move = {};
    if (move) {
        player.blocked_frames = 0;
    } else if (!stopped && player.blocked_frames < kFramesBeforeOtherFan) {
        ++player.blocked_frames;
    }
    if (stopped && player.vehicle == vehicle::kRagnarok) {
        player.velocity = 0;
    }
    if (stopped || !move) {
        return contact;
    }

    if (may_travel(context)) {
        const bool eases = player.vehicle == vehicle::kGarden;
        player.position = eases ? garden_destination(player, to, move->ground, context, obstacles) : to;
    }
    block.set_was_on_trigger(player.ground.is_trigger());
    player.ground = move->ground;
    player.slides_left = to_left;
    player.slide = move->slide;
    player.last_move = request.wanted;
    player.moved = player.speed;
    return contact;
}

}  // namespace psx::world
