// From the world to the screen.
//
// The terrain ends where the loaded map does, and two things keep that from showing. Over the rim, the last stretch
// before the far edge, the land flattens and drops behind the horizon. In the dip, just past the near edge, whatever
// would stand in the view is pressed down to the bottom of the screen.
#pragma once

#include <cstdint>

#include <psxworld/gte/gte.hpp>
#include "world/sim/camera/camera_state.hpp"

namespace psx::world {

/// The world's curvature: what becomes of height `y` at this depth. `start` is CameraParams::curvature.
constexpr std::int32_t curved_height(std::int32_t y, std::int32_t depth, std::int32_t start) {
    const std::int32_t past = std::clamp<std::int32_t>(depth, 0, 0xFFFF) / 4 - start;
    return past < 0 ? y : y * (gte::kOne - past) / gte::kOne + (past >> 6) * (past >> 6);
}

/// What makes a point of the view's own square relative to the eye.
gte::Vector eye_offset(const View& view);

/// Bits of ScreenVertex::outside. A polygon whose corners share one is not seen.
namespace outside {
inline constexpr std::uint8_t kLeft = 0x01, kRight = 0x02, kAbove = 0x04, kBelow = 0x08, kBeyond = 0x10, kBehind = 0x20;
inline constexpr std::uint8_t kAnySide = 0x3F;
/// Too near for the GTE or too far out for the GPU, so its polygons must be clipped.
inline constexpr std::uint8_t kNeedsClip = 0x40;
}  // namespace outside

struct ScreenVertex {
    static constexpr std::uint8_t kUnlit = 0xFF;

    /// The GTE's SXY. For a wild vertex, its x and y in view space. Once the terrain is done with that, it keeps the
    /// vertex's color here, which lets 128 of these fit the console's scratchpad.
    std::uint32_t point;
    std::int16_t depth;
    std::uint8_t outside;
    /// The normal that the color was worked out for.
    std::uint8_t normal;
};
static_assert(sizeof(ScreenVertex) == 8);

class Projection {
public:
    /// Nothing nearer is drawn.
    static constexpr std::int32_t kNearPlane = 64;

    explicit Projection(const Camera& camera);

    /// The view's, with even elements. A square's offset then turns without rounding, so each block can have its own
    /// translation and still meet its neighbors exactly.
    const gte::Matrix& rotation() const { return rotation_; }
    /// The GTE's H.
    std::int32_t distance() const { return distance_; }
    /// `local` counts from the corner of View::origin.
    gte::Vector to_view(const gte::ShortVector& local) const;
    /// Has the GTE take such points.
    void load(gte::Gte& gte) const;

    /// Nothing is seen nearer than this, and nothing that stands on a point of sea level that is deeper than that.
    std::int32_t near_edge() const { return near_edge_; }
    std::int32_t far_edge() const { return far_edge_; }
    /// Up to this depth heights stay as they are.
    std::int32_t bend_start() const { return std::min(4 * curvature_, rim_start_); }

    /// The depth of sea level under a point.
    std::int32_t footing(std::int32_t y, std::int32_t depth) const { return depth - (y * rotation_.rows[2][1] >> 12); }
    /// How far over the rim that is, in 0..4096.
    std::int32_t over_rim(std::int32_t footing) const {
        return (std::clamp(footing, rim_start_, far_edge_) - rim_start_) * rim_rate_ >> 12;
    }
    /// The height at which a point is drawn: the curvature, then the rim.
    [[gnu::always_inline]] std::int32_t bend(std::int32_t y, std::int32_t depth) const {
        const std::int32_t curved = curved_height(y, depth, curvature_);
        const std::int32_t over = over_rim(footing(y, depth));
        const std::int32_t lost = (std::min<std::int32_t>(curved, 0) * over) >> 12;
        return std::clamp<std::int32_t>(curved - lost + ((over * over >> 12) * rim_drop_ >> 12), INT16_MIN, INT16_MAX);
    }

    /// Projects a point by the GTE's present matrix.
    [[gnu::always_inline]] void project(gte::Gte& gte, const gte::ShortVector& point, ScreenVertex& out) const {
        const auto word = std::bit_cast<std::uint32_t>(gte.rtps(point));
        const std::int32_t depth = gte.depth();
        const std::int32_t x = static_cast<std::int16_t>(word);
        const std::int32_t y = static_cast<std::int32_t>(word) >> 16;
        out.normal = ScreenVertex::kUnlit;
        const bool on_screen =
            static_cast<std::uint32_t>(x) < kScreenWidth && static_cast<std::uint32_t>(y) < kScreenHeight;
        if (depth < plain_from_ || depth > INT16_MAX || (!on_screen && !in_guard_band(x, y))) [[unlikely]] {
            settle(gte.ir(), x, y, out);
            return;
        }
        out.point = word;
        out.depth = static_cast<std::int16_t>(depth);
        out.outside = on_screen ? 0 : sides(x, y);
    }
    /// The same for a point of the world, whose y is its height, with the bend.
    [[gnu::always_inline]] void project_bent(gte::Gte& gte, const gte::ShortVector& point, ScreenVertex& out) const {
        const std::int32_t depth = gte.transform(point).z;
        const std::int32_t under = footing(point.y, depth);
        gte::ShortVector bent = point;
        if (std::max(depth, under) > bend_start()) {
            bent.y = static_cast<std::int16_t>(bend(point.y, depth));
        }
        project(gte, bent, out);
        if (under > far_edge_) {
            out.outside |= outside::kBeyond;
        }
    }

private:
    /// Any polygon of such points is smaller than the 1024 x 512 that the GPU accepts.
    static constexpr bool in_guard_band(std::int32_t x, std::int32_t y) {
        return static_cast<std::uint32_t>(x + 351) < 1023 && static_cast<std::uint32_t>(y + 143) < 511;
    }
    static constexpr std::uint8_t sides(std::int32_t x, std::int32_t y) {
        return static_cast<std::uint8_t>(int{x < 0} | int{x >= kScreenWidth} << 1 | int{y < 0} << 2 |
                                         int{y >= kScreenHeight} << 3);
    }
    /// For a point that is in the dip or wild.
    void settle(gte::ShortVector seen, std::int32_t x, std::int32_t y, ScreenVertex& out) const;

    gte::Matrix rotation_;
    gte::Vector translation_;
    std::int32_t distance_, curvature_;
    std::int32_t near_edge_ = 0, far_edge_ = 0;
    /// From this depth on, what the GTE gives needs no more work.
    std::int32_t plain_from_ = 0;
    std::int32_t rim_start_ = 0, rim_rate_ = 0, rim_drop_ = 0;
};

}  // namespace psx::world
