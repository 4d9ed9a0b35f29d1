#include "world/draw/projection.hpp"

#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

/// The loaded map is sure to fill the width of the view from this far behind the focus...
constexpr std::int32_t kSureBehind = 4096;
/// ...to this far beyond the view's center, which is ahead of the focus.
constexpr std::int32_t kSureBeyond = 9500, kCenterAhead = 6144;
constexpr std::int32_t kShortestRim = 1536, kDipLength = 1536;

constexpr std::uint32_t pack_point(std::int32_t x, std::int32_t y) {
    return static_cast<std::uint16_t>(x) | static_cast<std::uint32_t>(y) << 16;
}

}  // namespace

gte::Vector eye_offset(const View& view) {
    return gte::apply_matrix_lv(gte::transpose(view.rotation), view.translation);
}

Projection::Projection(const Camera& camera)
    : rotation_(camera.view.rotation),
      translation_(camera.view.translation),
      distance_(std::clamp<std::int32_t>(camera.params.projection, 128, 2048)),
      curvature_(camera.params.curvature) {
    for (auto& row : rotation_.rows) {
        for (std::int16_t& element : row) {
            element = static_cast<std::int16_t>(element / 2 * 2);
        }
    }

    const std::int32_t focus_depth = std::clamp<std::int32_t>(-camera.params.offset_z, 0, 16384);
    const std::int32_t level = magnitude(rotation_.rows[1][1]);
    const std::int32_t ahead = (kCenterAhead * level >> 12) + kSureBeyond;
    far_edge_ = std::clamp<std::int32_t>(footing(camera.focus.altitude, focus_depth + (ahead * level >> 12)),
                                         focus_depth + kCenterAhead, 31000);
    rim_start_ = std::min(4 * curvature_, far_edge_ - kShortestRim);
    const std::int32_t rim = far_edge_ - rim_start_;
    rim_rate_ = (gte::kOne * gte::kOne + rim - 1) / rim;
    // Steep enough that the line of sight touches the sea two thirds of the way over.
    const std::int32_t eye_height = std::clamp<std::int32_t>(-camera.view.eye.y, 256, 16384);
    rim_drop_ = rim * eye_height / far_edge_ * 3 / 4;

    const bool dips = focus_depth - kSureBehind > distance_;
    near_edge_ = dips ? focus_depth - kSureBehind : 0;
    plain_from_ = dips ? near_edge_ + kDipLength : distance_ / 2 + 1;
}

gte::Vector Projection::to_view(const gte::ShortVector& local) const {
    return gte::apply_matrix(rotation_, local) + translation_;
}

void Projection::load(gte::Gte& gte) const {
    gte.set_screen(kScreenWidth / 2, kScreenHeight / 2, distance_);
    gte.set_rotation(rotation_);
    gte.set_translation(translation_);
}

void Projection::settle(gte::ShortVector seen, std::int32_t x, std::int32_t y, ScreenVertex& out) const {
    const bool projected = seen.z > distance_ / 2;
    if (near_edge_ != 0 && seen.z < plain_from_) {
        // A slope of one in one, which leaves the bottom of the screen at the near edge.
        const std::int32_t lowest = near_edge_ * (kScreenHeight / 2 + 2) / distance_ + near_edge_ - seen.z;
        if (seen.y < lowest) {
            seen.y = static_cast<std::int16_t>(std::min<std::int32_t>(lowest, INT16_MAX));
            y = projected ? kScreenHeight / 2 + seen.y * distance_ / seen.z : y;
        }
    }
    out.depth = seen.z;
    if (projected && in_guard_band(x, y)) {
        out.point = pack_point(x, y);
        out.outside = sides(x, y);
        return;
    }
    // The view's four planes, which hold behind the eye too.
    const std::int32_t across = seen.x * distance_, half_width = seen.z * (kScreenWidth / 2 + 1);
    const std::int32_t down = seen.y * distance_, half_height = seen.z * (kScreenHeight / 2 + 1);
    out.point = pack_point(seen.x, seen.y);
    out.outside = static_cast<std::uint8_t>(
        outside::kNeedsClip | (across < -half_width ? outside::kLeft : 0) |
        (across > half_width ? outside::kRight : 0) | (down < -half_height ? outside::kAbove : 0) |
        (down > half_height ? outside::kBelow : 0) | (seen.z < kNearPlane ? outside::kBehind : 0));
}

}  // namespace psx::world
