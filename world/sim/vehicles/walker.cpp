#include "world/sim/vehicles/walker.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

std::int32_t clip_length(const Character* character, std::uint8_t clip) {
    constexpr std::int32_t kMostKeys = 4095;
    const bool known = character != nullptr && clip < character->clips.size();
    return ClipTime::kPerKey * (known ? std::min<std::int32_t>(character->clips[clip].key_count, kMostKeys) : 1);
}

bool at_last_key(ClipTime at, const Character* character) {
    return at.time + ClipTime::kPerKey >= clip_length(character, at.clip);
}

ClipTime stand_about(ClipTime at, const Character* character, Generator generator_a) {
    constexpr std::uint8_t kStartChance = 2, kEndChance = 4;  // in 256
    const bool gesturing = at.clip == leader_clip::kGesture || at.clip == leader_clip::kGestureEnd;
    if (gesturing && !at_last_key(at, character)) {
        return loop_clip(at, at.clip, character);
    }
    if (at.clip == leader_clip::kGesture) {
        return generator_a.next() < kEndChance ? ClipTime{leader_clip::kGestureEnd} : at;
    }
    return generator_a.next() < kStartChance ? ClipTime{leader_clip::kGesture}
                                             : loop_clip(at, leader_clip::kStand, character);
}

/// The bird's clip leads, and the rider's follows it key for key.
void animate_ride(ClipTime& rider, Instance* bird, Generator generator_a, const GameData& data, bool running) {
    constexpr std::uint8_t kGestureChance = 4;  // in 256
    if (bird == nullptr) {
        return;
    }
    const Character* character = data.character(bird->model);
    ClipTime at = {bird->clip, bird->clip_time};
    if (running) {
        at = loop_clip(at, chocobo_clip::kRun, character);
    } else if (at.clip == chocobo_clip::kGesture && !at_last_key(at, character)) {
        at = loop_clip(at, at.clip, character);
    } else {
        at = generator_a.next() < kGestureChance ? ClipTime{chocobo_clip::kGesture}
                                                 : loop_clip(at, chocobo_clip::kStand, character);
    }
    bird->play(at);
    const bool gesturing = at.clip == chocobo_clip::kGesture;
    rider = {running ? leader_clip::kRide : gesturing ? leader_clip::kRidingGesture : leader_clip::kSit, at.time};
}

}  // namespace

Steering steer_walker(Player& player, const Intent& intent, Angle camera_yaw) {
    constexpr std::int32_t kSnap = 256, kTurnStep = 512;
    if (intent.right == 0 && intent.ahead == 0) {
        return {};
    }
    const int shift = traits_of(player.vehicle_class()).pace_shift;
    const gte::Vector wanted = turned({(16 * intent.right) >> shift, 0, (16 * intent.ahead) >> shift}, camera_yaw);
    const Angle goal = gte::ratan2(-wanted.z, wanted.x) + Angle::kQuarterTurn + (player.slide >> 1);
    const std::int32_t to_go = gte::turn(goal, player.heading);
    const bool turning = magnitude(to_go) > kSnap;
    player.heading += !turning ? to_go : to_go > 0 ? kTurnStep : -kTurnStep;
    return {wanted, turning};
}

std::int32_t chocobo_altitude(const Player& player, const Ground& ground) {
    constexpr std::int32_t kBob = 4, kDeepest = 128;
    if (!ground::is_water(ground.type)) {
        return ground.floor();
    }
    return std::clamp(player.position.altitude + (player.speed != 0 ? -kBob : kBob), ground.altitude,
                      ground.altitude + kDeepest);
}

ClipTime loop_clip(ClipTime at, std::uint8_t clip, const Character* character) {
    if (at.clip != clip || at_last_key(at, character)) {
        return {clip};
    }
    return {clip, static_cast<std::uint16_t>(at.time + ClipTime::kPerKey)};
}

void animate_walker(Player& player, Objects& objects, Generator generator_a, TravelState context,
                    const GameData& data) {
    const Instance* leader = objects.in(Role::kLeader);
    const Character* character = leader != nullptr ? data.character(leader->model) : nullptr;
    const bool running = player.speed != 0;
    if (player.vehicle_class() == VehicleClass::kFoot || player.vehicle_class() == VehicleClass::kOther) {
        player.clip = running ? loop_clip(player.clip, leader_clip::kRun, character)
                              : stand_about(player.clip, character, generator_a);
    } else if (player.vehicle_class() == VehicleClass::kChocobo && context != TravelState::kChocoboDismount) {
        animate_ride(player.clip, objects.in(Role::kChocobo), generator_a, data, running);
    }
}

}  // namespace psx::world
