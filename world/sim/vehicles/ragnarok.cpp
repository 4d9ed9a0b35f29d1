#include "world/sim/vehicles/ragnarok.hpp"

#include "world/sim/vehicles/driving.hpp"
#include "world/sim/vehicles/traits.hpp"
#include "world/sim/vehicles/travel.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kFlightSpeed = traits_of(VehicleClass::kRagnarok).top_speed;

constexpr std::int32_t lean(std::int32_t angle, std::int32_t input, std::int32_t limit) {
    constexpr std::int32_t kRecovery = 32;
    return input == 0 ? approach(angle, 0, kRecovery) : std::clamp(angle + (input >> 1), -limit, limit);
}

void turn_and_lean(Player& player, const Intent& intent, const Camera& camera, const MotionTuning& choices) {
    constexpr std::int32_t kMaxBank = 256;
    turn_vehicle(player, intent, camera);
    player.bank = lean(player.bank, intent.steer, kMaxBank);
    player.pitch = lean(player.pitch, intent.dive, choices.ragnarok_max_pitch);
}

}  // namespace

gte::Vector fly(Player& player, const Intent& intent, const Camera& camera, const MotionTuning& choices) {
    turn_and_lean(player, intent, camera, choices);
    const std::int32_t lag = camera.mode == 0 ? magnitude(gte::turn(player.heading, camera.yaw)) >> 3 : 0;
    gte::Vector wanted = accelerate(player, intent.throttle, kFlightSpeed - lag);
    wanted.y = (120 * intent.dive) >> 8;
    return wanted;
}

Intent fly_autopilot(State& state, bool cancel, const MotionTuning& choices, gte::Vector& wanted) {
    constexpr std::int32_t kFarSquares = 15, kArrivedX = 3072, kArrivedZ = 2048, kOnCourse = 32, kFullInput = 127;
    Player& player = state.player;
    Autopilot& pilot = state.autopilot;
    const gte::Vector to_go = pilot.target - player.position;
    const gte::Vector squares = {pilot.target.square().columns_from(player.position.square()), 0,
                                 -pilot.target.square().rows_from(player.position.square())};
    const bool far = magnitude(squares.x) >= kFarSquares || magnitude(squares.z) >= kFarSquares;
    pilot.stopping = pilot.stopping || cancel || (magnitude(to_go.x) < kArrivedX && magnitude(to_go.z) < kArrivedZ);

    const std::int32_t error = pilot.stopping ? 0 : gte::turn(bearing(far ? squares : to_go), player.heading);
    const Intent forged = {.steer = magnitude(error) < kOnCourse ? 0 : std::clamp(-16 * error, -kFullInput, kFullInput),
                           .throttle = far || pilot.stopping
                                           ? kFullInput
                                           : std::min((magnitude(to_go.x) + magnitude(to_go.z)) >> 5, kFullInput)};
    turn_and_lean(player, forged, state.camera, choices);
    wanted = accelerate(player, forged.throttle, kFlightSpeed - magnitude(error >> 3));
    return forged;
}

std::int32_t ragnarok_altitude(std::int32_t altitude, const Ground& ground) {
    constexpr std::int32_t kLowest = 200;
    return altitude < kRagnarokCeiling ? kRagnarokCeiling : std::min(altitude, ground.altitude - kLowest);
}

void start_autopilot(State& state, const Position& target) {
    state.autopilot = {Position::at(target.x, target.y)};
    state.context = TravelState::kAutopilot;
}

}  // namespace psx::world
