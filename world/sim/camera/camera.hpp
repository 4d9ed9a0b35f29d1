// The chase camera.
#pragma once

#include <cstdint>

#include "world/sim/state/runtime.hpp"
#include "world/sim/vehicles/intent.hpp"

namespace psx::world {

/// The lens that a vehicle settles on. `altitude` matters to the Ragnarok alone.
Lens lens_for(VehicleClass vehicle, std::uint8_t mode, std::int32_t altitude, const MotionTuning& choices);

/// Puts the camera straight where it belongs. Its yaw and mode stay.
void reset_camera(State& state, Runtime& runtime);

/// One frame of following the player, then the view. `turning` is Steering::turning.
void move_camera(State& state, Runtime& runtime, const Intent& intent, bool turning);

/// The parts of that.
Position follow_focus(const Position& focus, const Player& player);
void follow_yaw(Camera& camera, const Player& player, const Intent& intent, bool turning);
View build_view(const Camera& camera, const Player& player, TravelState context, const MotionTuning& choices);

/// One frame of the Ragnarok's take-off or landing.
void film_ragnarok_docking(State& state, const MotionTuning& choices);

/// Picks one of the tracks that film the ride from that entry, drawing from generator A. With none, the camera chases.
void start_ride_camera(State& state, const GameData& data, std::uint8_t entry);
/// False if no track is filming.
bool film_ride(State& state, const GameData& data);

}  // namespace psx::world
