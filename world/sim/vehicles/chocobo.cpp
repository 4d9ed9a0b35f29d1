#include "world/sim/vehicles/chocobo.hpp"

#include "world/sim/vehicles/walker.hpp"

namespace psx::world {
namespace {

/// Moves the bird toward its next waypoint. Returns false once the bird is off the screen or at the path's end.
bool run_off(ChocoboRun& run, Instance& bird, const Terrain& terrain) {
    constexpr std::int32_t kPace = 48, kReached = 200, kUnderCanopy = 80;
    if (!bird.visible || run.next + 1 >= run.best.count) {
        return false;
    }
    const ChocoboPath::Waypoint waypoint = run.best.points[run.next];
    const Position goal = run.origin + gte::Vector{waypoint.x, 0, waypoint.z};
    const Angle heading = bearing(goal - bird.position());
    Position to = bird.position() + polar(heading, kPace);
    if (const std::optional<Ground> ground = terrain.top_ground_at(to)) {
        to = to.at_altitude(ground->altitude + (ground->is_forest() ? kUnderCanopy : 0));
    }
    bird.move_to(to);
    bird.face(heading);
    // The game adds the distances east and south with their signs, so a waypoint to the north or west counts as reached
    // at once.
    if (const gte::Vector left = goal - to; left.x - left.z < kReached) {
        ++run.next;
    }
    return true;
}

}  // namespace

void play_dismount(ChocoboRun& run, Player& player, Objects& objects, std::int32_t time) {
    constexpr std::int32_t kRunsOffAt = 400, kLastTime = 799;
    const auto at = static_cast<std::uint16_t>(std::min(time, kLastTime));
    player.clip = {leader_clip::kDismount, at};
    if (run.phase != ChocoboRun::Phase::kSearching && run.phase != ChocoboRun::Phase::kFound) {
        return;
    }
    if (Instance* bird = objects.in(Role::kChocobo)) {
        bird->play({chocobo_clip::kDismount, at});
    }
    run.phase = time >= kRunsOffAt ? ChocoboRun::Phase::kRunning : run.phase;
}

void advance_chocobo_run(ChocoboRun& run, Objects& objects, TravelState context, const Terrain& terrain,
                         const GameData& data) {
    if (run.phase != ChocoboRun::Phase::kRunning) {
        return;
    }
    Instance* bird = objects.in(Role::kChocobo);
    if (bird != nullptr && run_off(run, *bird, terrain)) {
        bird->play(loop_clip({bird->clip, bird->clip_time}, chocobo_clip::kRun, data.character(bird->model)));
    } else if (context != TravelState::kChocoboDismount) {
        run = {};
    }
}

void advance_trail(Trail& trail, Objects& objects, const Player& player, const ChocoboRun& run, const GameData& data) {
    constexpr std::int32_t kLowest = 64;
    constexpr std::uint8_t kRestingGap = 3;
    const auto ahead = [&trail](int index, int by) {
        return static_cast<std::uint8_t>((index + by) & (trail.poses.size() - 1));
    };
    const Instance* bird = objects.in(Role::kChocobo);
    const bool running_off = run.phase == ChocoboRun::Phase::kRunning && bird != nullptr;
    const Trail::Pose leader =
        running_off ? Trail::Pose{bird->position(), bird->heading()} : Trail::Pose{player.position, player.heading};
    const bool moved = level(leader.position - trail.poses[ahead(trail.write, -1)].position) != gte::Vector();
    if (moved) {
        trail.poses[trail.write] = leader;
        trail.write = ahead(trail.write, 1);
    }
    const bool behind = running_off || trail.read != ahead(trail.write, -kRestingGap);
    const bool catches_up = (running_off || !moved) && trail.read != ahead(trail.write, -kRestingGap);
    if (catches_up || trail.read == ahead(trail.write, 1)) {
        trail.read = ahead(trail.read, 1);
    }
    if (Instance* chick = objects.in(Role::kChicobo)) {
        const Trail::Pose& pose = trail.poses[trail.read];
        chick->move_to(pose.position.at_altitude(std::min(pose.position.altitude, kLowest)));
        chick->face(pose.heading);
        chick->play(loop_clip({chick->clip, chick->clip_time}, behind ? chocobo_clip::kRun : chocobo_clip::kStand,
                              data.character(chick->model)));
    }
}

}  // namespace psx::world
