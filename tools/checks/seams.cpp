#include "tools/checks/seams.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "world/data/position.hpp"

namespace psx::checks {
namespace {

/// A smaller step is rounding, as where one block has a vertex in the middle of the other block's edge.
constexpr double kLargestStep = 8;

enum class Side { kWest, kEast, kNorth, kSouth };

/// A vertex as seen from one side of its block: `inward` is 0 on the border.
struct BorderPoint {
    int along = 0, inward = 0, altitude = 0;
};

BorderPoint seen_from(Side side, const gte::ShortVector& vertex) {
    switch (side) {
        case Side::kWest:
            return {-vertex.z, vertex.x, vertex.y};
        case Side::kEast:
            return {-vertex.z, world::kSquareSize - vertex.x, vertex.y};
        case Side::kNorth:
            return {vertex.x, -vertex.z, vertex.y};
        default:
            return {vertex.x, world::kSquareSize + vertex.z, vertex.y};
    }
}

/// The line in which a triangle meets the border, from `start` to a greater `end`.
struct Trace {
    double start = 0, end = 0;
    double start_altitude = 0, end_altitude = 0;
    int triangle = 0;
    /// It is an edge of a triangle that lies in the block, and neither a wall nor part of something that sticks out.
    bool is_ground = false;

    bool covers(double along) const { return along >= start && along <= end; }
    double altitude_at(double along) const {
        return start_altitude + (end_altitude - start_altitude) * (along - start) / (end - start);
    }
};

void add_trace(std::vector<Trace>& traces, Trace trace) {
    if (trace.start > trace.end) {
        std::swap(trace.start, trace.end);
        std::swap(trace.start_altitude, trace.end_altitude);
    }
    if (trace.start < trace.end) {
        traces.push_back(trace);
    }
}

void add_traces(std::vector<Trace>& traces, const std::array<BorderPoint, 3>& corners, int triangle) {
    std::vector<std::pair<double, double>> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const BorderPoint& from = corners[i];
        const BorderPoint& to = corners[(i + 1) % 3];
        if (from.inward == 0 && to.inward == 0) {
            add_trace(traces, {1.0 * from.along, 1.0 * to.along, 1.0 * from.altitude, 1.0 * to.altitude, triangle,
                               corners[(i + 2) % 3].inward > 0});
        } else if ((from.inward < 0) != (to.inward < 0)) {
            const double part = 1.0 * from.inward / (from.inward - to.inward);
            crossings.emplace_back(from.along + part * (to.along - from.along),
                                   from.altitude + part * (to.altitude - from.altitude));
        }
    }
    if (crossings.size() == 2) {
        add_trace(traces, {crossings[0].first, crossings[1].first, crossings[0].second, crossings[1].second, triangle});
    }
}

std::vector<Trace> traces_of(const world::Block& block, Side side) {
    std::vector<BorderPoint> points;
    points.reserve(block.vertices.size());
    for (const gte::ShortVector& vertex : block.vertices) {
        points.push_back(seen_from(side, vertex));
    }
    std::vector<Trace> traces;
    int number = 0;
    for (const world::Triangle& triangle : block.triangles) {
        const std::array corners = {points[triangle.vertices[0]], points[triangle.vertices[1]],
                                    points[triangle.vertices[2]]};
        if (corners[0].inward <= 0 || corners[1].inward <= 0 || corners[2].inward <= 0) {
            add_traces(traces, corners, number);
        }
        ++number;
    }
    return traces;
}

/// The smallest difference between a height of one block and a height of the other. Taking the smallest lets roofs,
/// bridges and treetops end at a border. Infinite if the other block does not reach that point.
double step_at(double along, const std::vector<Trace>& ours, const std::vector<Trace>& theirs) {
    double step = HUGE_VAL;
    for (const Trace& mine : ours) {
        for (const Trace& other : mine.covers(along) ? std::span(theirs) : std::span<const Trace>()) {
            if (other.covers(along)) {
                step = std::min(step, std::abs(mine.altitude_at(along) - other.altitude_at(along)));
            }
        }
    }
    return step;
}

struct Tear {
    int triangle = 0;
    double step = 0;
};

/// The first edge of `ours` that the other block does not meet.
std::optional<Tear> find_tear(const std::vector<Trace>& ours, const std::vector<Trace>& theirs) {
    for (const Trace& edge : ours) {
        // Just inside the ends, so that only the edges that run beside this edge are compared with it.
        for (const double along : {edge.start + 0.25, edge.end - 0.25}) {
            const bool counts = edge.is_ground && along > 0 && along < world::kSquareSize;
            if (const double step = counts ? step_at(along, ours, theirs) : 0; step > kLargestStep) {
                return Tear{edge.triangle, step};
            }
        }
    }
    return std::nullopt;
}

struct BlockSide {
    int segment = 0, block = 0;
    Side side = Side::kWest;
};

void check_seam(const assets::Terrain& terrain, const BlockSide& first, const BlockSide& second, Issues& issues) {
    const std::vector<Trace> first_traces = traces_of(terrain[first.segment].blocks[first.block], first.side);
    const std::vector<Trace> second_traces = traces_of(terrain[second.segment].blocks[second.block], second.side);
    const auto report = [&issues](const BlockSide& at, const BlockSide& other, const Tear& tear) {
        issues.push_back(
            {Level::kWarning,
             {world::GameFile::kWmx, at.segment, at.block, tear.triangle},
             fmt::format("the seam with block {} of segment {} is torn: {}", other.block, other.segment,
                         std::isinf(tear.step) ? "that block does not reach the border here"
                                               : fmt::format("the ground's heights differ by {:.0f}", tear.step)),
             Subject{world::GameFile::kWmx, other.segment, other.block}});
    };
    if (const std::optional<Tear> tear = find_tear(first_traces, second_traces)) {
        report(first, second, *tear);
    } else if (const std::optional<Tear> reverse = find_tear(second_traces, first_traces)) {
        report(second, first, *reverse);
    }
}

}  // namespace

void check_seams(const assets::Terrain& terrain, Issues& issues) {
    const auto check = [&](world::Square first, Side first_side, world::Square second, Side second_side) {
        const auto between = [&](int first_segment, int second_segment) {
            check_seam(terrain, {first_segment, first.block(), first_side},
                       {second_segment, second.block(), second_side}, issues);
        };
        between(first.segment(), second.segment());
        const int first_late = terrain.replacement_of(first.segment());
        const int second_late = terrain.replacement_of(second.segment());
        if (first_late != first.segment() || second_late != second.segment()) {
            between(first_late, second_late);
        }
    };
    for (int row = 0; row < world::kMapRows; ++row) {
        for (int column = 0; column < world::kMapColumns; ++column) {
            const world::Square square = world::Square::at(column, row);
            check(square, Side::kEast, world::Square::at(column + 1, row), Side::kWest);
            check(square, Side::kSouth, world::Square::at(column, row + 1), Side::kNorth);
        }
    }
}

}  // namespace psx::checks
