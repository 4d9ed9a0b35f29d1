#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>

namespace psx::world {

/// The models of a train's two end cars and two middle cars.
struct TrainModels {
    std::uint8_t end = 0, middle = 0;
};

struct MotionTuning {
    gte::ShortVector camera_offset = {0, -341, -7168};
    gte::ShortVector garden_camera_offset = {0, -341, -8192};
    gte::ShortVector ragnarok_camera_offset = {0, -341, -14336};
    std::int16_t camera_pitch = -112;
    std::int16_t overhead_camera_pitch = -512;
    /// The terrain is drawn around the player plus this, turned with the view.
    gte::ShortVector look_ahead = {0, 0, -6144};

    /// Per frame, in anim modes 1 to 4.
    std::int16_t spin_rate = 8;
    /// Of anim mode 4.
    std::int16_t spin_pitch = 8;
    /// An object or a train this near the ground is set on it.
    std::int16_t settling_reach = 200;
    std::int16_t ragnarok_max_pitch = 128;
    std::uint8_t garden_take_off_frames = 31;
    std::uint8_t padding = 0;
    /// A car that runs dry where nobody can get out is pushed at this speed until they can.
    std::int16_t pushed_car_speed = 8;

    /// The last rail's are our choice.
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
