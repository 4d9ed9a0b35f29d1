#include "world/sim/objects/placing.hpp"

#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

/// What each mode turns is from [wiki]. That the barrier turns too is from [klavierworks].
void apply_anim_mode(Instance& instance, std::uint32_t frame, const MotionTuning& tuning) {
    const Angle by_frame(static_cast<std::int32_t>(frame % Angle::kTurn) * tuning.spin_rate);
    switch (instance.anim_mode) {
        case AnimMode::kPitchedSpinZ:
            instance.rotation.x = Angle(tuning.spin_pitch);
            [[fallthrough]];
        case AnimMode::kSpinZ:
            instance.rotation.z += tuning.spin_rate;
            break;
        case AnimMode::kSetY:
            instance.rotation.y = by_frame;
            break;
        case AnimMode::kSpinY:
            instance.rotation.y += tuning.spin_rate;
            break;
        case AnimMode::kStill:
            break;
    }
    if (instance.model == model::kBarrier && instance.anim_mode != AnimMode::kSpinZ) {
        instance.rotation.y = by_frame;
    }
}

/// An object that is far from the ground hovers on purpose, and stays there. Altitude 0 means that the file leaves the
/// altitude to the terrain. [ours]
void set_on_ground(Instance& instance, const Terrain& terrain, std::int32_t reach) {
    const std::optional<Ground> ground = terrain.nearest_ground_at(instance.position());
    if (ground && (instance.altitude == 0 || magnitude(ground->floor() - instance.altitude) < reach)) {
        instance.move_to(instance.position().at_altitude(ground->floor()));
    }
}

/// The game's own test is not known. [ours]
bool projects_near_screen(const PlacingInputs& inputs, const gte::ShortVector& point) {
    constexpr std::int32_t kMargin = 64, kFarthest = 32768;
    const gte::Vector seen = gte::apply_matrix(inputs.view.rotation, point) + inputs.view.translation;
    return seen.z > 0 && seen.z < kFarthest &&
           magnitude(seen.x) * inputs.projection <= (kScreenWidth / 2 + kMargin) * seen.z &&
           magnitude(seen.y) * inputs.projection <= (kScreenHeight / 2 + kMargin) * seen.z;
}

}  // namespace

void place_objects(Objects& objects, const PlacingInputs& inputs, const Terrain& terrain, const MotionTuning& tuning) {
    const SquareBox box = SquareBox::around(inputs.view.center, kDrawReach);
    const auto place = [&](Instance& instance, bool settles) {
        apply_anim_mode(instance, inputs.frame, tuning);
        const bool in_range = box.contains(instance.position().square());
        if (in_range && !instance.in_range && settles) {
            set_on_ground(instance, terrain, tuning.settling_reach);
        }
        instance.in_range = in_range;
        instance.relative = in_range ? gte::narrow(inputs.view.to_local(instance.position())) : gte::ShortVector();
        instance.visible = in_range && instance.shown && projects_near_screen(inputs, instance.relative);
    };
    for (int i = 0; i < objects.count; ++i) {
        place(objects.table[i], !inputs.with_player.contains(i));
    }
    for (Instance& instance : objects.extras()) {
        place(instance, false);
    }
}

}  // namespace psx::world
