#include "world/sim/vehicles/probing.hpp"

#include "world/data/fixed_list.hpp"
#include "world/sim/vehicles/garden.hpp"

namespace psx::world {
namespace {

/// What the recent triangles say about a point.
struct RecentAnswer {
    /// One of them counted, so the square's block is not searched.
    bool decided = false;
    std::optional<Ground> ground;
};

/// Most vehicles take the newest triangle that holds the point. A flier goes through them all, and takes each that is
/// higher than all before it and that it may enter. The flier's altitude is then that of the highest, even if the
/// highest is a triangle that it may not enter.
RecentAnswer ask_recent_triangles(const Block& block, const Player& player, const VehicleTraits& traits,
                                  const Position& point) {
    const Square square = point.square();
    RecentAnswer answer;
    std::int32_t top = INT32_MAX;
    for (std::size_t i = 0; i < player.recent.count && (traits.flies || !answer.decided); ++i) {
        const TriangleId recent = player.recent.triangles[i];
        const std::optional<Ground> found =
            recent.square == square ? ground_on(block, recent.index, point) : std::nullopt;
        if (!found || (player.vehicle == vehicle::kGarden && !garden_reaches(player.position.altitude, *found))) {
            continue;
        }
        answer.decided = true;
        if (found->altitude < top) {
            top = found->altitude;
            answer.ground = traits.may_enter(*found) ? found : answer.ground;
        }
    }
    if (answer.ground) {
        answer.ground->altitude = top;
    }
    return answer;
}

constexpr std::size_t kCandidatesPerFan = 8, kProbesPerCandidate = 5;
constexpr std::uint8_t kAllProbes = (1U << kProbesPerCandidate) - 1;

struct Candidate {
    Move move;
    std::array<Position, kProbesPerCandidate> points;
    /// A bit for each point that has not been decided yet, and for each that has passed.
    std::uint8_t waiting = kAllProbes, passed = 0;
};
using Fan = std::array<Candidate, kCandidatesPerFan>;

void lay_out_fan(Fan& fan, const Position& from, const VehicleTraits& traits, const gte::Vector& wanted, bool to_left) {
    constexpr std::int32_t kTurnPerCandidate = 160;
    std::int32_t slide = 0;
    for (Candidate& candidate : fan) {
        candidate.move = {turned(wanted, Angle(slide)), slide};
        candidate.points = traits.probes_at(from + level(candidate.move.step));
        slide += to_left ? -kTurnPerCandidate : kTurnPerCandidate;
    }
}

/// Probes the fan's waiting points in one square, up to the first candidate whose points have all passed. Returns the
/// square of the first waiting point that it met elsewhere.
std::optional<Square> probe_in_square(Fan& fan, Square square, const Terrain& terrain, Player& player,
                                      const VehicleTraits& traits) {
    std::optional<Square> elsewhere;
    for (Candidate& candidate : fan) {
        for (std::size_t i = 0; i < kProbesPerCandidate; ++i) {
            const auto bit = static_cast<std::uint8_t>(1U << i);
            if ((candidate.waiting & bit) == 0) {
                continue;
            }
            if (const Square own = candidate.points[i].square(); own != square) {
                elsewhere = elsewhere.value_or(own);
                continue;
            }
            candidate.waiting ^= bit;
            if (const std::optional<Ground> ground = probe_ground(terrain, player, traits, candidate.points[i])) {
                candidate.passed |= bit;
                candidate.move.ground = i == 0 ? *ground : candidate.move.ground;
            }
        }
        if (candidate.passed == kAllProbes) {
            break;
        }
    }
    return elsewhere;
}

/// The game visits a square once, so a point there that is still waiting can no longer pass.
void fail_rest_in_square(Fan& fan, Square square) {
    for (Candidate& candidate : fan) {
        for (std::size_t i = 0; i < kProbesPerCandidate; ++i) {
            if (candidate.points[i].square() == square) {
                candidate.waiting &= static_cast<std::uint8_t>(~(1U << i));
            }
        }
    }
}

std::optional<Move> first_that_passed(const Fan& fan) {
    for (const Candidate& candidate : fan) {
        if (candidate.passed == kAllProbes) {
            return candidate.move;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Ground> find_new_ground(const Terrain& terrain, const Player& player, const Position& point) {
    const bool flies = traits_of(player.vehicle_class()).flies;
    const std::int32_t own_level = player.position.altitude - (player.ground.is_forest() ? ground::kCanopyHeight : 0);
    const auto in_reach = [&](const Ground& found) {
        if (found.is_forest() || player.ground.is_forest() || player.vehicle == vehicle::kRagnarok) {
            return true;
        }
        return flies ? garden_reaches(player.position.altitude, found)
                     : magnitude(found.altitude - own_level) < kMaxStep;
    };
    const auto cost = [&](const Ground& found) {
        return flies ? found.altitude : magnitude(found.altitude - own_level);
    };
    std::optional<Ground> best;
    terrain.for_each_ground(point, [&](const Ground& found) {
        if (in_reach(found) && (!best || cost(found) < cost(*best))) {
            best = found;
        }
    });
    return best;
}

std::optional<Ground> probe_ground(const Terrain& terrain, Player& player, const VehicleTraits& traits,
                                   const Position& point) {
    const RecentAnswer recent = ask_recent_triangles(terrain.block(point.square()), player, traits, point);
    if (recent.decided) {
        return recent.ground;
    }
    const std::optional<Ground> found = find_new_ground(terrain, player, point);
    if (!found) {
        return std::nullopt;
    }
    player.recent.add(found->triangle);
    return traits.may_enter(*found) ? found : std::nullopt;
}

FanResults probe_fans(const Terrain& terrain, Player& player, const VehicleTraits& traits, const gte::Vector& wanted) {
    constexpr std::size_t kLongestQueue = 10;
    Fan left, right;
    lay_out_fan(left, player.position, traits, wanted, true);
    lay_out_fan(right, player.position, traits, wanted, false);
    const std::array<Fan*, 2> fans = {player.slides_left ? &left : &right, player.slides_left ? &right : &left};

    FixedList<Square, kLongestQueue> queue;
    queue.push_back(left[0].points[0].square());
    for (std::size_t next = 0; next < queue.size();) {
        const Square square = queue[next++];
        for (Fan* fan : fans) {
            const std::optional<Square> other = probe_in_square(*fan, square, terrain, player, traits);
            if (other && std::find(queue.begin() + next, queue.end(), *other) == queue.end()) {
                queue.push_back(*other);
            }
        }
        // After the last square nothing asks about waiting points any more.
        if (next < queue.size()) {
            fail_rest_in_square(left, square);
            fail_rest_in_square(right, square);
        }
    }
    return {first_that_passed(left), first_that_passed(right)};
}

}  // namespace psx::world
