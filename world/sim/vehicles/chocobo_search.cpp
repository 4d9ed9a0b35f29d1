#include "world/sim/vehicles/chocobo_search.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

constexpr std::uint8_t kAttempts = 8;

struct Exit {
    Position midpoint;
    Angle bearing;
};

/// The best and the second best of the triangle's edges to leave by.
std::array<Exit, 2> ranked_exits(const Block& block, TriangleId id, Angle direction) {
    std::array<gte::Vector, 3> corners{};
    for (std::size_t i = 0; i < 3; ++i) {
        corners[i] = gte::widen(block.vertices[block.triangles[id.index].vertices[i]]);
    }
    const gte::Vector sum = corners[0] + corners[1] + corners[2];
    const gte::Vector centroid = {sum.x / 3, 0, sum.z / 3};
    std::array<gte::Vector, 3> midpoints{}, to_midpoints{};
    for (std::size_t i = 0; i < 3; ++i) {
        const gte::Vector ends = corners[i] + corners[(i + 1) % 3];
        midpoints[i] = {ends.x / 2, ends.y / 2, ends.z / 2};
        to_midpoints[i] = midpoints[i] - centroid;
    }
    const auto exit_by = [&](std::size_t edge) {
        return Exit{id.square.corner() + midpoints[edge], bearing(to_midpoints[edge])};
    };
    const EdgeRanking ranking = rank_edges(to_midpoints, direction);
    // Where the game leaves the second edge unset, we take the edge after the best. [ours]
    return {exit_by(ranking.best), exit_by(ranking.second.value_or((ranking.best + 1) % 3))};
}

/// The triangle beyond the exit, if the bird may go there.
std::optional<TriangleId> look_beyond(const ChocoboRun& run, const Surroundings& around, const SquareBox& drawn,
                                      const Exit& exit) {
    constexpr std::int32_t kLookAhead = 24;
    const VehicleTraits& traits = traits_of(VehicleClass::kChocobo);
    const Position point = exit.midpoint + polar(run.direction, kLookAhead);
    if (!drawn.contains(point.square())) {
        return std::nullopt;
    }
    const std::optional<Ground> ground = around.terrain.top_ground_at(point);
    if (!ground || ground->triangle == run.current || !traits.may_enter(*ground) ||
        first_obstacle(around.obstacles, {.position = point, .corners = diamond(1), .ignores_height = true}) !=
            kNoObject) {
        return std::nullopt;
    }
    return ground->triangle;
}

/// Turns the search to its next direction. An attempt that has found the best path so far hands its first waypoint on.
void next_attempt(ChocoboRun& run) {
    ++run.attempt;
    run.direction = run.heading + run.attempt * (Angle::kTurn / kAttempts);
    run.current = run.improved ? run.after_first : run.start;
    run.path.count = run.improved ? 1 : 0;
    run.turned_aside = false;
    run.improved = false;
}

/// Returns false when the search is over for this frame.
bool take_search_step(ChocoboRun& run, const Surroundings& around, const SquareBox& drawn) {
    const Block& block = around.terrain.block(run.current.square);
    if (run.current.index >= block.triangles.size() || run.path.count == run.path.points.size()) {
        run.phase = ChocoboRun::Phase::kFound;
        return false;
    }
    const std::array<Exit, 2> exits = ranked_exits(block, run.current, run.direction);
    if (const std::optional<TriangleId> next = look_beyond(run, around, drawn, exits[0])) {
        const gte::ShortVector offset = gte::narrow(exits[0].midpoint - run.origin);
        run.path.points[run.path.count++] = {offset.x, offset.z};
        run.current = *next;
        run.after_first = run.path.count == 1 ? *next : run.after_first;
        if (run.path.count > run.best.count) {
            run.best = run.path;
            run.improved = true;
        }
        return true;
    }
    if (run.attempt >= kAttempts) {
        run.phase = ChocoboRun::Phase::kFound;
        return false;
    }
    if (run.path.count != 0 && !run.turned_aside) {
        run.turned_aside = true;
        run.direction = exits[1].bearing;
        return true;
    }
    const bool goes_on = run.improved;
    next_attempt(run);
    return goes_on;
}

}  // namespace

EdgeRanking rank_edges(const std::array<gte::Vector, 3>& to_midpoints, Angle direction) {
    std::array<std::int32_t, 3> off_course{};
    for (std::size_t i = 0; i < off_course.size(); ++i) {
        off_course[i] = magnitude(gte::turn(direction, bearing(to_midpoints[i])));
    }
    const auto [least, greatest] = std::minmax({off_course[0], off_course[1], off_course[2]});
    EdgeRanking ranking;
    for (std::size_t i = 0; i < off_course.size(); ++i) {
        if (off_course[i] == least) {
            ranking.best = i;
        } else if (off_course[i] != greatest) {
            ranking.second = i;
        }
    }
    return ranking;
}

void start_path_search(ChocoboRun& run, const Player& player) {
    run = {.phase = ChocoboRun::Phase::kSearching,
           .origin = player.position,
           .heading = player.heading,
           .direction = player.heading,
           .start = player.ground.triangle,
           .current = player.ground.triangle};
}

void advance_path_search(ChocoboRun& run, const Surroundings& around, const SquareBox& drawn) {
    constexpr int kStepsPerFrame = 16;
    if (run.phase != ChocoboRun::Phase::kSearching) {
        return;
    }
    for (int step = 0; step < kStepsPerFrame && take_search_step(run, around, drawn); ++step) {
    }
}

}  // namespace psx::world
