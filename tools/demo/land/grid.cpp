#include "tools/demo/land/grid.hpp"

#include <cstdlib>

namespace psx::demo {
namespace {

/// The distance to the region's edge, if the edge passes between this point and a neighbor. Otherwise kFar.
int distance_to_adjacent_edge(const DistanceField& field, const GridPoint& at) {
    const int here = field[at];
    int nearest = kFar;
    for (const GridPoint& next : {at.moved(-1, 0), at.moved(1, 0), at.moved(0, -1), at.moved(0, 1)}) {
        if ((field[next] > 0) != (here > 0)) {
            nearest = std::min(nearest, scaled(kCell, fraction(here, here - field[next])));
        }
    }
    if (nearest == kFar) {
        return kFar;
    }
    const int slope =
        hypotenuse(field[at.moved(1, 0)] - field[at.moved(-1, 0)], field[at.moved(0, 1)] - field[at.moved(0, -1)]);
    const int size = std::abs(here);
    return 2 * size >= slope ? nearest : std::min(nearest, scaled(2 * kCell, fraction(size, slope)));
}

/// One pass of a chamfer distance transform: from the north-west if `step` is 1, and from the south-east if it is -1.
/// The pass runs on past the edges of the map, to carry distances across the seams.
void spread_distances(DistanceField& distances, int step) {
    constexpr int kDiagonal = 724, kOverlap = kFar / kCell + 1;
    for (int row = 0; row < kGridRows + kOverlap; ++row) {
        for (int column = 0; column < kGridColumns + kOverlap; ++column) {
            const GridPoint at = step > 0 ? GridPoint{column, row} : GridPoint{kGridColumns - column, kGridRows - row};
            const int straight = std::min(distances[at.moved(-step, 0)], distances[at.moved(0, -step)]);
            const int slanted = std::min(distances[at.moved(-1, -step)], distances[at.moved(1, -step)]);
            distances[at] = std::min({distances[at], straight + kCell, slanted + kDiagonal});
        }
    }
}

}  // namespace

int sample(const Grid<int>& field, const Point& point) {
    const GridPoint at = GridPoint::containing(point);
    const Point inside = point - at.point();
    if (inside.x == 0 && inside.y == 0) {
        return field[at];
    }
    const Real across = {inside.x * (fix16_one / kCell)};
    return lerp(lerp(field[at], field[at.moved(1, 0)], across),
                lerp(field[at.moved(0, 1)], field[at.moved(1, 1)], across), Real{inside.y * (fix16_one / kCell)});
}

DistanceField field_of(const Strokes& strokes) {
    constexpr int kReach = 3000;
    DistanceField field(-kReach);
    for (const Stroke& stroke : strokes) {
        for (std::size_t i = 0; i == 0 || i + 1 < stroke.path.size(); ++i) {
            const Point& from = stroke.path[i];
            const Point& to = stroke.path[std::min(i + 1, stroke.path.size() - 1)];
            const Line line(from, to);
            for_each_grid_point_near(from, to, stroke.radius + kReach, [&](const GridPoint& at) {
                field[at] = std::max(field[at], stroke.radius - line.distance(at.point()));
            });
        }
    }
    return field;
}

void measure_distances(DistanceField& field) {
    DistanceField distances;
    for_each_grid_point([&](const GridPoint& at) { distances[at] = distance_to_adjacent_edge(field, at); });
    spread_distances(distances, 1);
    spread_distances(distances, -1);
    for_each_grid_point([&](const GridPoint& at) { field[at] = field[at] > 0 ? distances[at] : -distances[at]; });
}

Line::Line(const Point& from, const Point& to)
    : from_(from),
      length_(hypotenuse(to.x - from.x, to.y - from.y)),
      east_(length_ == 0 ? 1_r : fraction(to.x - from.x, length_)),
      south_(length_ == 0 ? 0_r : fraction(to.y - from.y, length_)) {}

int Line::along(const Point& point) const {
    return scaled(point.x - from_.x, east_) + scaled(point.y - from_.y, south_);
}

int Line::aside(const Point& point) const {
    return scaled(point.y - from_.y, east_) - scaled(point.x - from_.x, south_);
}

int Line::distance(const Point& point) const {
    const int at = along(point);
    return hypotenuse(aside(point), at - std::clamp(at, 0, length_));
}

}  // namespace psx::demo
