// Keeping the objects up to date with the view.
#pragma once

#include <cstdint>

#include "world/data/motion_tuning.hpp"
#include "world/sim/core/view.hpp"
#include "world/sim/objects/instance.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// What placing the objects depends on.
struct PlacingInputs {
    const View& view;
    /// The GTE's H.
    std::int32_t projection = 0;
    std::uint32_t frame = 0;
    /// These objects take their altitude from the player, so they are never set on the ground.
    ObjectSet with_player;
};

/// Once a frame, after the view is built: turns the objects by their anim modes, and works out which are in range and
/// visible and where to draw them. An object that has just come into range is set on the ground. [wiki]
void place_objects(Objects& objects, const PlacingInputs& inputs, const Terrain& terrain, const MotionTuning& tuning);

}  // namespace psx::world
