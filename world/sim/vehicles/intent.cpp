#include "world/sim/vehicles/intent.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kFull = 127, kDiagonal = 90;

/// The value of an axis that two buttons drive: `amount` for the first, minus `amount` for the second. The first button
/// wins when both are held.
constexpr std::int32_t choose(bool first, bool second, std::int32_t amount) {
    return first ? amount : second ? -amount : 0;
}

constexpr std::int32_t deflection(std::int32_t axis) {
    return magnitude(axis) > kStickDeadZone ? std::max(axis, -kFull) : 0;
}

constexpr std::int32_t stick_or(std::int32_t stick, std::int32_t buttons) { return stick != 0 ? stick : buttons; }

}  // namespace

Intent read_intent(const Input& input) {
    const std::int32_t stick_right = deflection(input.pad.left_x);
    const std::int32_t stick_up = -deflection(input.pad.left_y);
    const std::int32_t right = choose(input.held(button::kLeft), input.held(button::kRight), -1);
    const std::int32_t up = choose(input.held(button::kDown), input.held(button::kUp), -1);
    const std::int32_t stride = right != 0 && up != 0 ? kDiagonal : kFull;
    return {
        .right = stick_or(stick_right, right * stride),
        .ahead = stick_or(stick_up, up * stride),
        .steer = -stick_or(stick_right, right * kFull),
        .throttle = stick_or(-deflection(input.pad.right_y),
                             choose(input.held(button::kTriangle), input.held(button::kSquare), -kFull)),
        .dive = stick_or(stick_up, choose(input.held(button::kUp), input.held(button::kDown), kFull)),
        .look = (input.held(button::kR1) ? 1 : 0) - (input.held(button::kL1) ? 1 : 0),
        .holds_camera = input.held(button::kSquare),
        .toggles_camera = input.pressed(button::kR2),
    };
}

}  // namespace psx::world
