#include <psxworld/gte/matrix.hpp>
#include "world/sim/camera/camera.hpp"

namespace psx::world {
namespace {

gte::Matrix camera_rotation(const Camera& camera, Angle yaw) {
    return gte::rot_matrix_yxz({Angle(camera.lens.pitch), yaw, Angle()});
}

}  // namespace

View build_view(const Camera& camera, const Player& player, TravelState context, const MotionTuning& choices) {
    constexpr std::int32_t kLooksIntoTurn = 576;
    const gte::Matrix rotation = camera_rotation(camera, camera.yaw);
    View view = {.origin = player.position.square(), .rotation = gte::transpose(rotation)};
    view.eye = gte::apply_matrix(rotation, gte::narrow({0, camera.lens.offset_y, camera.lens.offset_z})) +
               view.to_local(camera.focus);
    view.translation = -gte::apply_matrix_lv(view.rotation, view.eye);

    const std::int32_t lag = gte::turn(player.heading, camera.yaw);
    const bool into_turn = player.vehicle == vehicle::kRagnarok && context == TravelState::kFree && camera.mode == 0 &&
                           magnitude(lag) <= kLooksIntoTurn;
    const gte::Vector ahead = gte::apply_matrix(
        into_turn ? gte::transpose(camera_rotation(camera, camera.yaw + lag / 2)) : view.rotation, choices.look_ahead);
    view.center = Position::at(player.position.x + ahead.x, player.position.y + ahead.z);
    return view;
}

}  // namespace psx::world
