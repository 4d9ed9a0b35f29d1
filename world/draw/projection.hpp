// From the world to the screen.
//
// The game bends distant land downward (the curvature). A world with an extension section gets two more bends, which
// hide the edges of the loaded map. Over the rim, the last stretch before the far edge, the land flattens and drops
// behind the horizon. In the dip, just beyond the near edge, whatever would block the view is pressed down to the
// bottom of the screen. [ours]
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <psxworld/gte/gte.hpp>
#include "world/sim/camera/camera_state.hpp"

namespace psx::world {

/// The world's curvature: the height at which a point of height `y` is drawn at this depth. `start` is
/// CameraParams::curvature. [klavierworks]
constexpr std::int32_t curved_height(std::int32_t y, std::int32_t depth, std::int32_t start) {
    const std::int32_t past = std::clamp<std::int32_t>(depth, 0, 0xFFFF) / 4 - start;
    return past < 0 ? y : y * (gte::kOne - past) / gte::kOne + (past >> 6) * (past >> 6);
}

/// Added to a point that counts from the corner of View::origin, this makes the point count from the eye.
/// [decomp: func_800AC468]
gte::Vector eye_offset(const View& view);

/// Bits of ScreenVertex::outside. A polygon is not seen if all its corners share one of the first six.
namespace outside {
inline constexpr std::uint8_t kLeft = 0x01, kRight = 0x02, kAbove = 0x04, kBelow = 0x08, kBeyond = 0x10, kBehind = 0x20;
inline constexpr std::uint8_t kAnySide = 0x3F;
/// The vertex is too near for the GTE or too far off the screen for the GPU, so its polygons must be clipped.
inline constexpr std::uint8_t kNeedsClip = 0x40;
}  // namespace outside

/// A projected vertex. The console's scratchpad holds 128 of these.
struct ScreenVertex {
    static constexpr std::uint8_t kUnlit = 0xFF;

    /// The GTE's SXY word. For a vertex that needs clipping, its x and y in view space instead.
    std::uint32_t point;
    std::int16_t depth;
    std::uint8_t outside;
    /// For the terrain: the number of the normal that the vertex was last lit with.
    std::uint8_t normal;
};
static_assert(sizeof(ScreenVertex) == 8);

/// A gte::ShortVector as the two words that the GTE's registers take. A loop that changes each vertex on its way to
/// the GTE keeps these in the CPU's registers, because the console has no data cache.
struct VertexWords {
    std::uint32_t xy, z;

    static constexpr VertexWords of(std::int32_t x, std::int32_t y, std::int32_t z) {
        return {(static_cast<std::uint32_t>(x) & 0xFFFF) | static_cast<std::uint32_t>(y) << 16,
                static_cast<std::uint32_t>(z)};
    }
    [[gnu::always_inline]] static VertexWords of(const gte::ShortVector& vertex) {
        // Unless it is told of the alignment, GCC reads each word in two parts.
        const auto* bytes = static_cast<const std::byte*>(__builtin_assume_aligned(&vertex, 4));
        std::uint32_t xy, z;
        __builtin_memcpy(&xy, bytes, 4);
        __builtin_memcpy(&z, bytes + 4, 4);
        return {xy, z};
    }

    constexpr std::int32_t y() const { return static_cast<std::int32_t>(xy) >> 16; }
    constexpr VertexWords with_y(std::int32_t y) const {
        return {(xy & 0xFFFF) | static_cast<std::uint32_t>(y) << 16, z};
    }
    /// Each component wraps in 16 bits.
    constexpr VertexWords operator+(const VertexWords& other) const {
        return {((xy + other.xy) & 0xFFFF) | ((xy & 0xFFFF0000) + (other.xy & 0xFFFF0000)), z + other.z};
    }
};

/// A point that is ready for the GTE, and the `outside` bits that it has wherever it lands.
struct PlacedPoint {
    VertexWords words;
    std::uint8_t outside = 0;
};

/// The curvature and the rim, which change the heights of distant points.
struct Bend {
    /// As `rim_start` and `far_edge`: there is no rim.
    static constexpr std::int32_t kNever = 1 << 20;

    std::int32_t curvature = 0;
    /// How much deeper a point gets for each unit that it is lower, in 4096ths.
    std::int32_t depth_per_height = 0;
    /// The ground depths between which the rim lies. Nothing beyond the far edge is drawn.
    std::int32_t rim_start = kNever, far_edge = kNever;
    /// 4096 * 4096 divided by the rim's length, and how far the land has dropped at the far edge.
    std::int32_t rim_rate = 0, rim_drop = 0;

    /// Up to this depth heights stay as they are.
    constexpr std::int32_t start() const { return std::min(4 * curvature, rim_start); }
    /// The depth of the point at sea level that lies under a point of height `y` and depth `depth`.
    constexpr std::int32_t ground_depth(std::int32_t y, std::int32_t depth) const {
        return depth - (y * depth_per_height >> 12);
    }
    /// How far across the rim a ground depth is, in 0..4096.
    constexpr std::int32_t over_rim(std::int32_t ground) const {
        return (std::min(std::max(ground, rim_start), far_edge) - rim_start) * rim_rate >> 12;
    }
    /// The height at which a point is drawn. `ground` is its ground_depth().
    [[gnu::always_inline]] constexpr std::int32_t height(std::int32_t y, std::int32_t depth,
                                                         std::int32_t ground) const {
        const std::int32_t curved = curved_height(y, depth, curvature);
        if (ground <= rim_start) {
            return curved;
        }
        const std::int32_t over = over_rim(ground);
        return curved - (std::min<std::int32_t>(curved, 0) * over >> 12) + ((over * over >> 12) * rim_drop >> 12);
    }
};

constexpr std::int16_t saturate16(std::int32_t value) {
    return static_cast<std::int16_t>(std::clamp<std::int32_t>(value, INT16_MIN, INT16_MAX));
}

class Projection {
public:
    /// Nothing nearer than this is drawn. [ours]
    static constexpr std::int32_t kNearPlane = 64;

    /// `extended` adds the rim and the dip.
    Projection(const Camera& camera, bool extended);

    const gte::Matrix& rotation() const { return rotation_; }
    /// The GTE's H.
    std::int32_t distance() const { return distance_; }
    /// Where a point is in view space. `local` counts from the corner of View::origin.
    gte::Vector to_view(const gte::ShortVector& local) const;
    /// Gives the GTE the screen's settings, and the matrix for points that count from the corner of View::origin.
    void load(gte::Gte& gte) const;

    /// The dip keeps everything nearer than this off the screen. 0 if there is no dip.
    std::int32_t near_edge() const { return near_edge_; }
    const Bend& bend() const { return bend_; }
    /// The height at which a point of height `y` is drawn at this depth.
    std::int16_t bent_height(std::int32_t y, std::int32_t depth) const {
        return saturate16(bend_.height(y, depth, bend_.ground_depth(y, depth)));
    }

    /// Projects a point with the GTE's present matrix.
    void project(gte::Gte& gte, VertexWords point, ScreenVertex& out) const;

    /// Projects `place(point)`, a PlacedPoint, for every point with the GTE's present matrix. Returns the `outside`
    /// bits that all the results share. `place` may run commands of the GTE.
    template <class Place>
    [[gnu::always_inline]] std::uint32_t project_all(gte::Gte& gte, std::span<const gte::ShortVector> points,
                                                     ScreenVertex* out, Place place) const {
#ifndef PSXWORLD_CONSOLE
        if (points.size() >= kFewestInArray) {
            return project_in_arrays(gte, points, out, place);
        }
#endif
        std::uint32_t shared = outside::kAnySide;
        if (points.empty()) {
            return shared;
        }
        const std::int32_t plain_from = plain_from_;
        const gte::ShortVector* const end = points.data() + points.size();
        VertexWords next = VertexWords::of(points.front());
        for (const gte::ShortVector* point = points.data(); point != end; ++out) {
            const PlacedPoint placed = place(next);
            start_projecting(gte, placed.words);
            // Reading the next point from RAM takes the console about as long as RTPS does.
            if (++point != end) [[likely]] {
                next = VertexWords::of(*point);
            }
            const auto screen = gte.screen<2, std::uint32_t>();
            if (!store_if_plain(screen, gte.depth(), plain_from, *out)) [[unlikely]] {
                store_near_or_far_out(gte, *out);
            }
            shared &= out->outside |= placed.outside;
        }
        return shared;
    }

    /// The same for points of the world, whose heights are bent. `offset` is added to each point after that.
    std::uint32_t project_all_bent(gte::Gte& gte, std::span<const gte::ShortVector> points,
                                   const gte::ShortVector& offset, ScreenVertex* out) const;
    void project_bent(gte::Gte& gte, const gte::ShortVector& point, ScreenVertex& out) const {
        project_all_bent(gte, {&point, 1}, {}, &out);
    }

private:
#ifndef PSXWORLD_CONSOLE
    /// A PC projects an array eight points at a time. That does not pay for a few.
    static constexpr std::size_t kFewestInArray = 16, kMostInArray = 64;

    template <class Place>
    std::uint32_t project_in_arrays(gte::Gte& gte, std::span<const gte::ShortVector> points, ScreenVertex* out,
                                    Place place) const {
        std::uint32_t shared = outside::kAnySide;
        std::array<gte::ShortVector, kMostInArray> placed;
        for (std::size_t first = 0; first < points.size(); first += placed.size()) {
            const std::size_t count = std::min(placed.size(), points.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                const PlacedPoint point = place(VertexWords::of(points[first + i]));
                placed[i] = std::bit_cast<gte::ShortVector>(point.words);
                out[first + i].outside = point.outside;
            }
            shared &= project_array(gte, {placed.data(), count}, out + first);
        }
        return shared;
    }
    /// For at most kMostInArray points. Each result keeps the `outside` bits that it has beforehand.
    std::uint32_t project_array(gte::Gte& gte, std::span<const gte::ShortVector> points, ScreenVertex* out) const;
#endif

    /// Any polygon whose corners are in the guard band is smaller than the 1024 x 512 pixels that the GPU accepts.
    static constexpr bool in_guard_band(std::int32_t x, std::int32_t y) {
        constexpr std::int32_t kWidth = 1023, kHeight = 511;
        return static_cast<std::uint32_t>(x + (kWidth - kScreenWidth) / 2) < kWidth &&
               static_cast<std::uint32_t>(y + (kHeight - kScreenHeight) / 2) < kHeight;
    }
    static constexpr std::uint8_t sides(std::int32_t x, std::int32_t y) {
        return static_cast<std::uint8_t>(int{x < 0} | int{x >= kScreenWidth} << 1 | int{y < 0} << 2 |
                                         int{y >= kScreenHeight} << 3);
    }

    [[gnu::always_inline]] static void set_point(gte::Gte& gte, VertexWords point) {
        gte.backend().write<gte::Register::kVxy0>(point.xy);
        gte.backend().write<gte::Register::kVz0>(point.z);
    }
    /// Starts RTPS, and does not wait for its result.
    [[gnu::always_inline]] static void start_projecting(gte::Gte& gte, VertexWords point) {
        set_point(gte, point);
        gte.backend().command<gte::command_word(gte::Opcode::kRtps, gte::Shift::kFraction, gte::Limit::kSigned)>();
    }

    /// Stores a result of the GTE, unless the point is in the dip or needs clipping.
    [[gnu::always_inline]] static bool store_if_plain(std::uint32_t screen, std::int32_t depth, std::int32_t plain_from,
                                                      ScreenVertex& out) {
        const std::int32_t x = static_cast<std::int16_t>(screen), y = static_cast<std::int32_t>(screen) >> 16;
        if (depth < plain_from || depth > INT16_MAX) {
            return false;
        }
        out = {screen, static_cast<std::int16_t>(depth), 0, ScreenVertex::kUnlit};
        if (static_cast<std::uint32_t>(x) < kScreenWidth && static_cast<std::uint32_t>(y) < kScreenHeight) {
            return true;
        }
        out.outside = sides(x, y);
        return in_guard_band(x, y);
    }
    /// Stores the GTE's last result, for a point that is in the dip or needs clipping.
    void store_near_or_far_out(const gte::Gte& gte, ScreenVertex& out) const;

    gte::Matrix rotation_;
    gte::Vector translation_;
    std::int32_t distance_;
    Bend bend_;
    std::int32_t near_edge_ = 0;
    /// From this depth on, the GTE's result needs no more work.
    std::int32_t plain_from_;
};

}  // namespace psx::world
