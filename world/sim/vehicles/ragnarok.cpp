#include "world/sim/vehicles/ragnarok.hpp"

#include "world/sim/vehicles/driving.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kFlightSpeed = traits_of(VehicleClass::kRagnarok).top_speed;

/// The bank or pitch after one frame of this input. The pitch copies the rule of the bank [ours].
constexpr std::int32_t lean(std::int32_t angle, std::int32_t input, std::int32_t limit) {
    constexpr std::int32_t kRecovery = 32;
    return input == 0 ? approach(angle, 0, kRecovery) : std::clamp(angle + (input >> 1), -limit, limit);
}

void turn_and_lean(Player& player, const Intent& intent, CameraBearing camera, const MotionTuning& tuning) {
    constexpr std::int32_t kMaxBank = 256;
    turn_vehicle(player, intent, camera);
    player.bank = lean(player.bank, intent.steer, kMaxBank);
    player.pitch = lean(player.pitch, intent.dive, tuning.ragnarok_max_pitch);
}

}  // namespace

gte::Vector fly(Player& player, const Intent& intent, CameraBearing camera, const MotionTuning& tuning) {
    turn_and_lean(player, intent, camera, tuning);
    const std::int32_t lag = camera.follows_heading ? magnitude(gte::turn(player.heading, camera.yaw)) >> 3 : 0;
    gte::Vector wanted = accelerate(player, intent.throttle, kFlightSpeed - lag);
    constexpr std::int32_t kDiveRate = 120;  // in 256ths [decomp: func_8009F6EC]
    wanted.y = (kDiveRate * intent.dive) >> 8;
    return wanted;
}

AutopilotFrame fly_autopilot(Player& player, Autopilot& pilot, bool cancel, CameraBearing camera,
                             const MotionTuning& tuning) {
    constexpr std::int32_t kFarSquares = 15, kArrivedX = 3072, kArrivedZ = 2048, kOnCourse = 32, kFullInput = 127;
    constexpr std::int32_t kSteeringGain = 16;
    const gte::Vector to_go = pilot.target - player.position;
    const gte::Vector squares = {pilot.target.square().columns_from(player.position.square()), 0,
                                 -pilot.target.square().rows_from(player.position.square())};
    const bool far = magnitude(squares.x) >= kFarSquares || magnitude(squares.z) >= kFarSquares;
    pilot.stopping = pilot.stopping || cancel || (magnitude(to_go.x) < kArrivedX && magnitude(to_go.z) < kArrivedZ);

    const std::int32_t error = pilot.stopping ? 0 : gte::turn(bearing(far ? squares : to_go), player.heading);
    const Intent forged = {
        .steer = magnitude(error) < kOnCourse ? 0 : std::clamp(-kSteeringGain * error, -kFullInput, kFullInput),
        .throttle =
            far || pilot.stopping ? kFullInput : std::min((magnitude(to_go.x) + magnitude(to_go.z)) >> 5, kFullInput)};
    turn_and_lean(player, forged, camera, tuning);
    return {forged, accelerate(player, forged.throttle, kFlightSpeed - magnitude(error >> 3))};
}

std::int32_t ragnarok_altitude(std::int32_t altitude, const Ground& ground) {
    constexpr std::int32_t kLowest = 200;
    return altitude < kRagnarokCeiling ? kRagnarokCeiling : std::min(altitude, ground.altitude - kLowest);
}

void start_autopilot(Autopilot& pilot, TravelState& context, const Position& target) {
    pilot = {Position::at(target.x, target.y)};
    context = TravelState::kAutopilot;
}

}  // namespace psx::world
