// From the pad to what the player wants.
#pragma once

#include <cstdint>

#include "world/data/position.hpp"
#include "world/sim/core/pad.hpp"

namespace psx::world {

/// What the pad asks for. The four amounts run from -127 to 127. All zero asks for nothing.
struct Intent {
    std::int32_t right = 0, ahead = 0;  ///< on foot, relative to the camera
    std::int32_t steer = 0;             ///< positive to the left
    std::int32_t throttle = 0;
    std::int32_t dive = 0;
    /// -1 for L1 alone, 1 for R1 alone.
    std::int32_t look = 0;
    /// Keeps the camera from swinging round behind a walker.
    bool holds_camera = false;
    bool toggles_camera = false;
};

/// A stick that is pushed replaces the buttons of its axis. [klavierworks]
Intent read_intent(const Input& input);

/// All that steering knows of the camera.
struct CameraBearing {
    Angle yaw;
    /// True in camera mode 0, in which the camera swings round behind the player.
    bool follows_heading = true;
};

/// What one frame's steering comes to.
struct Steering {
    /// The move that the player would make if nothing stood in the way.
    gte::Vector wanted;
    /// The walker is in the middle of turning round.
    bool turning = false;
};

}  // namespace psx::world
