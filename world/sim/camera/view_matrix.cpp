#include "world/sim/camera/view_matrix.hpp"

#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

gte::Matrix camera_rotation(const Camera& camera, Angle yaw) {
    return gte::rot_matrix_yxz({Angle(camera.params.pitch), yaw, Angle()});
}

}  // namespace

gte::Vector view_focus(const Position& focus, const Player& player) {
    constexpr std::int32_t kGardenLowest = -128;
    gte::Vector local = focus - player.position.square().corner();
    local.y = player.vehicle == vehicle::kGarden ? std::min(local.y, kGardenLowest) : local.y;
    return local;
}

View build_view(const Camera& camera, const Player& player, TravelState context, const MotionTuning& tuning) {
    constexpr std::int32_t kLooksIntoTurn = 576;
    const gte::Matrix rotation = camera_rotation(camera, camera.yaw);
    View view = {.origin = player.position.square(), .rotation = gte::transpose(rotation)};
    view.eye = gte::apply_matrix(rotation, gte::narrow({0, camera.params.offset_y, camera.params.offset_z})) +
               view_focus(camera.focus, player);
    view.translation = -gte::apply_matrix_lv(view.rotation, view.eye);

    // A turning Ragnarok has its terrain drawn further into the turn. [decomp: func_800ACD38]
    const std::int32_t lag = gte::turn(player.heading, camera.yaw);
    const bool into_turn = player.vehicle == vehicle::kRagnarok && context == TravelState::kFree && camera.mode == 0 &&
                           magnitude(lag) <= kLooksIntoTurn;
    const gte::Vector ahead =
        gte::apply_matrix(into_turn ? gte::transpose(camera_rotation(camera, camera.yaw + (lag >> 1))) : view.rotation,
                          tuning.look_ahead);
    // The game turns the offset by the view's rotation, not by the camera's, and adds its z to the map's y, which
    // points the other way. The two reversals cancel.
    view.center = Position::at(player.position.x + ahead.x, player.position.y + ahead.z);
    return view;
}

}  // namespace psx::world
