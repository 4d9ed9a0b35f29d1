// Which pixels a primitive covers, in the order in which the chip visits them, and what is interpolated across them.
// The reference rasterizer, the texture cache's bookkeeping and the count of drawing time all walk these shapes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {

/// One attribute, such as red or u, as a function of the pixel. It has kFractionBits, and wraps at 256.
struct Plane {
    std::int64_t origin = 0, step_x = 0, step_y = 0;

    constexpr int at(int x, int y) const {
        return static_cast<int>((origin + step_x * x + step_y * y) >> kFractionBits & 255);
    }
};

/// The pixels of row `y` from `left` up to but not including `right`. There are none if `right` is not above `left`.
struct Row {
    int y = 0, left = 0, right = 0;
};

using Corners = std::array<Vertex, 3>;

/// A quad is the triangles 0-1-2 and 1-2-3.
constexpr Corners triangle_of(const Polygon& polygon, int index) {
    return {polygon.vertices[index], polygon.vertices[index + 1], polygon.vertices[index + 2]};
}

/// The order of a triangle's rows matters only if the triangle draws over its own texels, or for the texture cache.
enum class RowOrder : std::uint8_t { kAwayFromAnchor, kTopDown };

class TriangleShape {
public:
    TriangleShape(const Corners& sent, DrawOffset offset, RowOrder order = RowOrder::kAwayFromAnchor)
        : v_(sent), order_(order) {
        const auto [min_x, max_x] = std::minmax({v_[0].x, v_[1].x, v_[2].x});
        const auto [min_y, max_y] = std::minmax({v_[0].y, v_[1].y, v_[2].y});
        const int move_x = offset.x() + wrap_shift(min_x + offset.x());
        const int move_y = offset.y() + wrap_shift(min_y + offset.y());
        for (Vertex& vertex : v_) {
            vertex.x += move_x;
            vertex.y += move_y;
        }
        bounds_ = {min_x + move_x, min_y + move_y, max_x + move_x, max_y + move_y};
        area_ = (v_[1].x - v_[0].x) * (v_[2].y - v_[0].y) - (v_[2].x - v_[0].x) * (v_[1].y - v_[0].y);
    }

    /// If so, the chip drops the triangle whole. for_each_row() still gives the rows that it would have had.
    bool too_large() const { return bounds_.width() >= kTooWide || bounds_.height() >= kTooTall; }
    bool dropped() const { return too_large() || area_ == 0; }
    Box bounds() const { return bounds_; }

    /// The steps are cut toward zero, so the plane is exact only at the anchor. The triangle must not be dropped.
    Plane plane(int Vertex::*attribute) const {
        const int first = v_[1].*attribute - v_[0].*attribute;
        const int second = v_[2].*attribute - v_[0].*attribute;
        const Vertex& from = v_[anchor()];
        const std::int64_t step_x = kOne * (first * (v_[2].y - v_[0].y) - second * (v_[1].y - v_[0].y)) / area_;
        const std::int64_t step_y = kOne * ((v_[1].x - v_[0].x) * second - (v_[2].x - v_[0].x) * first) / area_;
        return {kOne * from.*attribute + kOne / 2 - step_x * from.x - step_y * from.y, step_x, step_y};
    }

    /// Calls visit(Row) for each row whose y is inside `area`, clipped to the area.
    template <class Visit>
    void for_each_row(const Box& area, Visit visit) const {
        std::array<int, 3> by_y{0, 1, 2};
        for (const int upper : {1, 0, 1}) {
            if (v_[by_y[upper + 1]].y < v_[by_y[upper]].y) {
                std::swap(by_y[upper], by_y[upper + 1]);
            }
        }
        const Vertex &top = v_[by_y[0]], &middle = v_[by_y[1]], &bottom = v_[by_y[2]];
        const auto visit_row = [&](int y) {
            const int long_side = crossing(top, bottom, y);
            const int short_side = y < middle.y ? crossing(top, middle, y) : crossing(middle, bottom, y);
            visit(Row{y, std::max(std::min(long_side, short_side), area.left),
                      std::min(std::max(long_side, short_side), area.right)});
        };
        // The chip draws from the anchor's row down to the bottom, and then from the row above the anchor to the top.
        const int start = order_ == RowOrder::kTopDown ? top.y : v_[anchor()].y;
        for (int y = std::max(start, area.top); y < std::min(bottom.y, area.bottom); ++y) {
            visit_row(y);
        }
        for (int y = std::min(start, area.bottom) - 1; y >= std::max(top.y, area.top); --y) {
            visit_row(y);
        }
    }

private:
    /// The vertex that interpolation starts from: the leftmost. In a tie, 1 wins over 0, 2 over 1, and 0 over 2.
    int anchor() const {
        if (v_[1].x <= v_[0].x) {
            return v_[2].x <= v_[1].x ? 2 : 1;
        }
        return v_[2].x < v_[0].x ? 2 : 0;
    }

    /// The first column at or to the right of where the edge crosses row y.
    static int crossing(const Vertex& upper, const Vertex& lower, int y) {
        const int run = (lower.x - upper.x) * (y - upper.y);
        const int rise = lower.y - upper.y;
        return upper.x + run / rise + (run % rise > 0 ? 1 : 0);
    }

    Corners v_;
    RowOrder order_;
    Box bounds_;
    int area_ = 0;  ///< doubled, and signed
};

/// Has the same calls as TriangleShape.
class RectangleShape {
public:
    RectangleShape(const Rectangle& rectangle, DrawOffset offset, DrawMode mode)
        : corner_(rectangle.corner), mode_(mode) {
        const int left = signed_11(corner_.x + offset.x());
        const int top = signed_11(corner_.y + offset.y());
        bounds_ = {left, top, left + rectangle.width, top + rectangle.height};
    }

    bool dropped() const { return bounds_.empty(); }
    Box bounds() const { return bounds_; }

    Plane plane(int Vertex::*attribute) const {
        if (attribute == &Vertex::u) {
            return mode_.flip_x() ? Plane{kOne * ((corner_.u | 1) + bounds_.left), -kOne, 0}
                                  : Plane{kOne * (corner_.u - bounds_.left), kOne, 0};
        }
        if (attribute == &Vertex::v) {
            return mode_.flip_y() ? Plane{kOne * (corner_.v + bounds_.top), 0, -kOne}
                                  : Plane{kOne * (corner_.v - bounds_.top), 0, kOne};
        }
        return {kOne * corner_.*attribute};
    }

    template <class Visit>
    void for_each_row(const Box& area, Visit visit) const {
        const Box clipped = bounds_.within(area);
        for (int y = clipped.top; y < clipped.bottom; ++y) {
            visit(Row{y, clipped.left, clipped.right});
        }
    }

private:
    Vertex corner_;
    DrawMode mode_;
    Box bounds_;
};

class LineShape {
public:
    LineShape(const Line& line, DrawOffset offset)
        : from_(line.from),
          to_(line.to),
          offset_(offset),
          steps_(std::max(std::abs(to_.x - from_.x), std::abs(to_.y - from_.y))) {
        if (from_.x >= to_.x && steps_ > 0) {
            std::swap(from_, to_);
        }
    }

    /// If so, the chip drops the line whole.
    bool too_large() const { return std::abs(to_.x - from_.x) >= kTooWide || std::abs(to_.y - from_.y) >= kTooTall; }
    /// The line has one pixel more than this.
    int steps() const { return steps_; }

    /// The position and color of a pixel, from 0 to steps(), before clipping.
    Vertex pixel(int step) const {
        constexpr int kNudge = 1024;
        return {signed_11(position(from_.x, to_.x, kNudge, step) + offset_.x()),
                signed_11(position(from_.y, to_.y, to_.y < from_.y ? kNudge : 0, step) + offset_.y()),
                color(from_.r, to_.r, step), color(from_.g, to_.g, step), color(from_.b, to_.b, step)};
    }

private:
    /// A position has 32 fraction bits, starts `nudge` short of the pixel's center, and its step is rounded away from
    /// 0.
    int position(int first, int last, int nudge, int step) const {
        const std::int64_t distance = std::int64_t{last - first} << 32;
        const std::int64_t stride = steps_ == 0 ? 0 : (distance + (distance < 0 ? 1 - steps_ : steps_ - 1)) / steps_;
        return first + static_cast<int>(((std::int64_t{1} << 31) - nudge + stride * step) >> 32);
    }

    int color(int first, int last, int step) const {
        const std::int64_t stride = steps_ == 0 ? 0 : kOne * (last - first) / steps_;
        return first + static_cast<int>((kOne / 2 + stride * step) >> kFractionBits);
    }

    Vertex from_, to_;
    DrawOffset offset_;
    int steps_;
};

/// Calls visit(entry, tag) for the lines of the texture cache that a textured shape reads, in the chip's order.
/// Consecutive reads of the same line are reported once.
template <class Shape, class Visit>
void for_each_line_read(const Shape& shape, const DrawSettings& settings, Visit visit) {
    const Plane u = shape.plane(&Vertex::u), v = shape.plane(&Vertex::v);
    const TexturePlacement texture(settings.draw.mode, settings.draw.window);
    const TextureDepth depth = settings.draw.mode.depth();
    std::uint32_t last_tag = TextureCache::kEmpty;
    shape.for_each_row(drawing_area(settings.draw), [&](const Row& row) {
        if (settings.skips(row.y)) {
            return;
        }
        for (int x = row.left; x < row.right; ++x) {
            const int column = texture.x_of(u.at(x, row.y)), y = texture.y_of(v.at(x, row.y));
            if (const std::uint32_t tag = TextureCache::tag_of(column, y); tag != last_tag) {
                visit(TextureCache::entry_for(depth, column, y), tag);
                last_tag = tag;
            }
        }
    });
}

}  // namespace psx::gpu::detail
