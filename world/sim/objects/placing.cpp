#include "world/sim/objects/objects.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/sim/objects/contact.hpp"

namespace psx::world {
namespace {

void apply_anim_mode(Instance& instance, std::uint32_t frame, const MotionTuning& choices) {
    const Angle by_frame(static_cast<std::int32_t>(frame % Angle::kTurn) * choices.spin_rate);
    switch (instance.anim_mode) {
        case AnimMode::kPitchedSpinZ:
            instance.rotation.x = Angle(choices.spin_pitch);
            [[fallthrough]];
        case AnimMode::kSpinZ:
            instance.rotation.z += choices.spin_rate;
            break;
        case AnimMode::kSetY:
            instance.rotation.y = by_frame;
            break;
        case AnimMode::kSpinY:
            instance.rotation.y += choices.spin_rate;
            break;
        case AnimMode::kStill:
            break;
    }
    if (instance.model == model::kBarrier && instance.anim_mode != AnimMode::kSpinZ) {
        instance.rotation.y = by_frame;
    }
}

/// One that is far from the ground hovers on purpose. Altitude 0 is what a file says when it leaves it to us.
void settle(Instance& instance, const Terrain& terrain, std::int32_t reach) {
    const std::optional<Ground> ground = terrain.nearest_ground_at(instance.position());
    if (ground && (instance.altitude == 0 || magnitude(ground->floor() - instance.altitude) < reach)) {
        instance.move_to(instance.position().at_altitude(ground->floor()));
    }
}

bool projects_near_screen(const Camera& camera, const gte::ShortVector& point) {
    constexpr std::int32_t kMargin = 64, kFarthest = 32768;
    const gte::Vector seen = gte::apply_matrix(camera.view.rotation, point) + camera.view.translation;
    return seen.z > 0 && seen.z < kFarthest &&
           magnitude(seen.x) * camera.lens.projection <= (kScreenWidth / 2 + kMargin) * seen.z &&
           magnitude(seen.y) * camera.lens.projection <= (kScreenHeight / 2 + kMargin) * seen.z;
}

}  // namespace

void place_objects(State& state, Runtime& runtime) {
    const MotionTuning& choices = runtime.data.tuning.motion;
    const SquareBox box = SquareBox::around(state.camera.view.center, kDrawReach);
    const auto place = [&](Instance& instance, bool settles) {
        apply_anim_mode(instance, state.frame, choices);
        const bool in_range = box.contains(instance.position().square());
        if (in_range && !instance.in_range && settles) {
            settle(instance, runtime.terrain(state), choices.settling_reach);
        }
        instance.in_range = in_range;
        instance.relative =
            in_range ? gte::narrow(state.camera.view.to_local(instance.position())) : gte::ShortVector();
        instance.visible = in_range && instance.shown && projects_near_screen(state.camera, instance.relative);
    };
    for (int i = 0; i < state.objects.count; ++i) {
        place(state.objects.table[i], !travels_with_player(state, i));
    }
    for (Instance& instance : state.objects.extras()) {
        place(instance, false);
    }
}

}  // namespace psx::world
