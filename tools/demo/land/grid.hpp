// A value at every corner of the terrain's cells.
#pragma once

#include <vector>

#include "tools/demo/layout.hpp"

namespace psx::demo {

inline constexpr int kGridColumns = world::kMapWidth / kCell, kGridRows = world::kMapHeight / kCell;

/// A corner of the grid, or the cell to its south-east. It may lie past the map's seams.
struct GridPoint {
    int column = 0, row = 0;

    static constexpr GridPoint containing(const Point& point) {
        return {floor_div(point.x + world::kMapWidth / 2, kCell), floor_div(point.y + world::kMapHeight / 2, kCell)};
    }
    constexpr Point point() const {
        return {column * kCell - world::kMapWidth / 2, row * kCell - world::kMapHeight / 2};
    }
    constexpr GridPoint moved(int columns, int rows) const { return {column + columns, row + rows}; }
    constexpr int index() const {
        return world::wrap(column, 0, kGridColumns) + kGridColumns * world::wrap(row, 0, kGridRows);
    }
    constexpr Real chance(int seed) const { return demo::chance(index(), 0, seed); }
};

inline Noise noise_at(const Point& point) { return {point.x, point.y, world::kMapWidth, world::kMapHeight}; }

template <class Each>
void for_each_grid_point(Each each) {
    for (int row = 0; row < kGridRows; ++row) {
        for (int column = 0; column < kGridColumns; ++column) {
            each(GridPoint{column, row});
        }
    }
}

/// Visits the grid points within `margin` of the rectangle between two points.
template <class Each>
void for_each_grid_point_near(const Point& a, const Point& b, int margin, Each each) {
    const GridPoint first = GridPoint::containing({std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin});
    const GridPoint last = GridPoint::containing({std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin});
    for (int row = first.row; row <= last.row + 1; ++row) {
        for (int column = first.column; column <= last.column + 1; ++column) {
            each(GridPoint{column, row});
        }
    }
}

template <class Value>
class Grid {
public:
    explicit Grid(const Value& value = {}) : values_(kGridColumns * kGridRows, value) {}

    Value& operator[](const GridPoint& at) { return values_[at.index()]; }
    const Value& operator[](const GridPoint& at) const { return values_[at.index()]; }

private:
    std::vector<Value> values_;
};

/// Describes a region by the distance from its edge, which is positive inside the region and negative outside.
using DistanceField = Grid<int>;

/// A DistanceField holds no greater distance than this.
inline constexpr int kFar = 6000;

/// The value at any point, interpolated between the four grid points around it.
int sample(const Grid<int>& field, const Point& point);

/// The region that the strokes cover.
DistanceField field_of(const Strokes& strokes);

/// Takes any values that are positive inside a region, and replaces them with true distances from the region's edge.
void measure_distances(DistanceField& field);

/// A straight piece of a path. It measures where a point lies along it and to one side of it.
class Line {
public:
    Line(const Point& from, const Point& to);

    int length() const { return length_; }
    int along(const Point& point) const;
    /// Positive on the right.
    int aside(const Point& point) const;
    int distance(const Point& point) const;

private:
    Point from_;
    int length_;
    Real east_, south_;
};

}  // namespace psx::demo
