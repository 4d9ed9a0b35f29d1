#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/data/footprint.hpp"

namespace psx::world {

/// The models of a train's two end cars and two middle cars.
struct TrainModels {
    std::uint8_t end = 0, middle = 0;
};

/// Numbers for vehicles, objects and the camera that the game keeps in its program, or that no source gives.
struct MotionTuning {
    /// Where the eye is from the camera's focus, before the camera's rotation. [klavierworks] [wiki] for the Garden's
    gte::ShortVector camera_offset = {0, -341, -7168};
    gte::ShortVector garden_camera_offset = {0, -341, -8192};
    gte::ShortVector ragnarok_camera_offset = {0, -341, -14336};
    /// The pitch in camera mode 0, and the pitch from which mode 1 looks down on a walker. [klavierworks]
    std::int16_t camera_pitch = -112;
    std::int16_t overhead_camera_pitch = -512;
    /// The terrain is drawn around the player plus this offset, turned with the view. [ours]
    gte::ShortVector look_ahead = {0, 0, -6144};

    /// How far anim modes 1 to 4 turn an object in a frame. [klavierworks] for mode 2, [ours] for the others
    std::int16_t spin_rate = 8;
    /// The tilt that anim mode 4 holds. [ours]
    std::int16_t spin_pitch = 8;
    /// An object or a train that is nearer to the ground than this is set on the ground. [ours]
    std::int16_t settling_reach = 200;
    /// How far the Ragnarok's nose dips in a dive. [ours]
    std::int16_t ragnarok_max_pitch = 128;
    /// How long the Garden's take-off lasts. [ours]
    std::uint8_t garden_take_off_frames = 31;
    std::uint8_t padding = 0;
    /// A car that runs dry where nobody can get out is pushed at this speed until they can. [ours]
    std::int16_t pushed_car_speed = 8;

    Footprints footprints = kDefaultFootprints;

    /// By rail. [klavierworks] [ours] for the last rail
    std::array<TrainModels, 14> train_models = {{{70, 71},
                                                 {70, 71},
                                                 {70, 71},
                                                 {70, 71},
                                                 {68, 69},
                                                 {68, 69},
                                                 {66, 67},
                                                 {70, 71},
                                                 {70, 71},
                                                 {66, 67},
                                                 {66, 67},
                                                 {66, 67},
                                                 {66, 67},
                                                 {70, 71}}};
};

}  // namespace psx::world
