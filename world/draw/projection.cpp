#include "world/draw/projection.hpp"

#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

/// The loaded map is sure to fill the width of the view from kSureBehind behind the camera's focus to kSureBeyond
/// beyond the view's center. The view's center is kCenterAhead ahead of the focus.
constexpr std::int32_t kSureBehind = 4096, kSureBeyond = 9500, kCenterAhead = 6144;
/// The far edge stays short of the 32767 that the GTE's depths end at.
constexpr std::int32_t kDeepestFarEdge = 31000;
constexpr std::int32_t kShortestRim = 1536, kDipLength = 1536;

constexpr std::uint32_t pack_point(std::int32_t x, std::int32_t y) {
    return static_cast<std::uint16_t>(x) | static_cast<std::uint32_t>(y) << 16;
}

}  // namespace

gte::Vector eye_offset(const View& view) {
    return gte::apply_matrix_lv(gte::transpose(view.rotation), view.translation);
}

Projection::Projection(const Camera& camera, bool extended)
    : rotation_(camera.view.rotation),
      translation_(camera.view.translation),
      distance_(std::clamp<std::int32_t>(camera.params.projection, 128, 2048)),
      bend_{camera.params.curvature, rotation_.rows[2][1]},
      // The GTE's division overflows for a point that is no deeper than half of H.
      plain_from_(distance_ / 2 + 1) {
    if (!extended) {
        return;
    }
    const std::int32_t focus_depth = std::clamp<std::int32_t>(-camera.params.offset_z, 0, 16384);
    const std::int32_t pitch_cosine = magnitude(rotation_.rows[1][1]);
    const std::int32_t ahead = (kCenterAhead * pitch_cosine >> 12) + kSureBeyond;
    bend_.far_edge = std::clamp(bend_.ground_depth(camera.focus.altitude, focus_depth + (ahead * pitch_cosine >> 12)),
                                focus_depth + kCenterAhead, kDeepestFarEdge);
    bend_.rim_start = std::min(4 * bend_.curvature, bend_.far_edge - kShortestRim);
    const std::int32_t rim = bend_.far_edge - bend_.rim_start;
    bend_.rim_rate = (gte::kOne * gte::kOne + rim - 1) / rim;
    // The rim is made steep enough that the line of sight touches the sea two thirds of the way across it.
    const std::int32_t eye_height = std::clamp<std::int32_t>(-camera.view.eye.y, 256, 16384);
    bend_.rim_drop = rim * eye_height / bend_.far_edge * 3 / 4;

    if (focus_depth - kSureBehind > distance_) {
        near_edge_ = focus_depth - kSureBehind;
        plain_from_ = near_edge_ + kDipLength;
    }
}

gte::Vector Projection::to_view(const gte::ShortVector& local) const {
    return gte::apply_matrix(rotation_, local) + translation_;
}

void Projection::load(gte::Gte& gte) const {
    gte.set_screen(kScreenWidth / 2, kScreenHeight / 2, distance_);
    gte.set_rotation(rotation_);
    gte.set_translation(translation_);
}

void Projection::project(gte::Gte& gte, VertexWords point, ScreenVertex& out) const {
    start_projecting(gte, point);
    const auto screen = gte.screen<2, std::uint32_t>();
    if (!store_if_plain(screen, gte.depth(), plain_from_, out)) {
        store_near_or_far_out(gte, out);
    }
}

#ifndef PSXWORLD_CONSOLE
[[gnu::noinline]] std::uint32_t Projection::project_array(gte::Gte& gte, std::span<const gte::ShortVector> points,
                                                          ScreenVertex* out) const {
    std::array<gte::Projected, kMostInArray> results;
    gte.rtps_all(points, results.data());
    std::uint32_t shared = outside::kAnySide;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::uint8_t known = out[i].outside;
        if (!store_if_plain(std::bit_cast<std::uint32_t>(results[i].point), results[i].depth, plain_from_, out[i])) {
            project(gte, VertexWords::of(points[i]), out[i]);  // An array does not give the place in view space.
        }
        shared &= out[i].outside |= known;
    }
    return shared;
}
#endif

[[gnu::noinline]] std::uint32_t Projection::project_all_bent(gte::Gte& gte, std::span<const gte::ShortVector> points,
                                                             const gte::ShortVector& offset, ScreenVertex* out) const {
    // Copies, so that they can stay in registers.
    const Bend bend = bend_;
    const VertexWords offset_words = VertexWords::of(offset);
    return project_all(
        gte, points, out, [&](VertexWords point) __attribute__((always_inline)) {
            const VertexWords moved = point + offset_words;
            set_point(gte, moved);
            gte.backend()
                .command<gte::mvmva_word(gte::MatrixOperand::kRotation, gte::VectorOperand::kV0,
                                         gte::OffsetOperand::kTranslation, gte::Shift::kFraction,
                                         gte::Limit::kSigned)>();
            const auto depth = static_cast<std::int32_t>(gte.backend().read<gte::Register::kMac3>());
            const std::int32_t ground = bend.ground_depth(point.y(), depth);
            return PlacedPoint{moved.with_y(saturate16(bend.height(point.y(), depth, ground) + offset_words.y())),
                               ground > bend.far_edge ? outside::kBeyond : std::uint8_t{0}};
        });
}

[[gnu::noinline]] void Projection::store_near_or_far_out(const gte::Gte& gte, ScreenVertex& out) const {
    gte::ShortVector seen = gte.ir();
    const gte::ScreenPoint screen = gte.screen();
    const std::int32_t x = screen.x;
    std::int32_t y = screen.y;
    const bool projected = seen.z > distance_ / 2;
    if (near_edge_ != 0 && seen.z < plain_from_) {
        // The dip is a slope of 45 degrees, which passes the bottom of the screen at the near edge.
        const std::int32_t lowest = near_edge_ * (kScreenHeight / 2 + 2) / distance_ + near_edge_ - seen.z;
        if (seen.y < lowest) {
            seen.y = static_cast<std::int16_t>(std::min<std::int32_t>(lowest, INT16_MAX));
            y = projected ? kScreenHeight / 2 + seen.y * distance_ / seen.z : y;
        }
    }
    out.depth = seen.z;
    out.normal = ScreenVertex::kUnlit;
    if (projected && in_guard_band(x, y)) {
        out.point = pack_point(x, y);
        out.outside = sides(x, y);
        return;
    }
    // The point is tested against the view's four side planes, which also works for a point behind the eye.
    const std::int32_t across = seen.x * distance_, half_width = seen.z * (kScreenWidth / 2 + 1);
    const std::int32_t down = seen.y * distance_, half_height = seen.z * (kScreenHeight / 2 + 1);
    out.point = pack_point(seen.x, seen.y);
    out.outside = static_cast<std::uint8_t>(
        outside::kNeedsClip | (across < -half_width ? outside::kLeft : 0) |
        (across > half_width ? outside::kRight : 0) | (down < -half_height ? outside::kAbove : 0) |
        (down > half_height ? outside::kBelow : 0) | (seen.z < kNearPlane ? outside::kBehind : 0));
}

}  // namespace psx::world
