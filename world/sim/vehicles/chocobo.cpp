#include "world/sim/vehicles/chocobo.hpp"

#include "world/sim/vehicles/travel.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {
namespace {

/// False when the bird has gone.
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
    // A signed sum, as in the game: a waypoint to the north or west counts as reached at once.
    if (const gte::Vector left = goal - to; left.x - left.z < kReached) {
        ++run.next;
    }
    return true;
}

}  // namespace

void play_dismount(State& state, std::int32_t time) {
    constexpr std::int32_t kRunsOffAt = 400, kLastTime = 799;
    const auto at = static_cast<std::uint16_t>(std::min(time, kLastTime));
    ChocoboRun& run = state.chocobo;
    state.player.clip = {leader_clip::kDismount, at};
    if (run.phase != ChocoboRun::Phase::kSearching && run.phase != ChocoboRun::Phase::kFound) {
        return;
    }
    if (Instance* bird = state.objects.in(Slot::kChocobo)) {
        bird->play({chocobo_clip::kDismount, at});
    }
    run.phase = time >= kRunsOffAt ? ChocoboRun::Phase::kRunning : run.phase;
}

void advance_chocobo(State& state, Runtime& runtime) {
    constexpr int kStepsPerFrame = 16;
    ChocoboRun& run = state.chocobo;
    const Terrain terrain = runtime.terrain(state);
    if (run.phase == ChocoboRun::Phase::kSearching) {
        for (int step = 0; step < kStepsPerFrame && search_step(state, terrain); ++step) {
        }
    }
    if (run.phase != ChocoboRun::Phase::kRunning) {
        return;
    }
    Instance* bird = state.objects.in(Slot::kChocobo);
    if (bird != nullptr && run_off(run, *bird, terrain)) {
        bird->play(loop_clip({bird->clip, bird->clip_time}, chocobo_clip::kRun, runtime.data.character(bird->model)));
    } else if (state.context != TravelState::kChocoboDismount) {
        run = {};
    }
}

void follow_trail(State& state, const GameData& data) {
    constexpr std::int32_t kLowest = 64;
    constexpr std::uint8_t kRestingGap = 3;
    Trail& trail = state.trail;
    const auto ahead = [&trail](int index, int by) {
        return static_cast<std::uint8_t>((index + by) & (trail.poses.size() - 1));
    };
    const Instance* bird = state.objects.in(Slot::kChocobo);
    const bool running_off = state.chocobo.phase == ChocoboRun::Phase::kRunning && bird != nullptr;
    const Trail::Pose leader = running_off ? Trail::Pose{bird->position(), bird->heading()}
                                           : Trail::Pose{state.player.position, state.player.heading};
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
    if (Instance* chick = state.objects.in(Slot::kChicobo)) {
        const Trail::Pose& pose = trail.poses[trail.read];
        chick->move_to(pose.position.at_altitude(std::min(pose.position.altitude, kLowest)));
        chick->face(pose.heading);
        chick->play(loop_clip({chick->clip, chick->clip_time}, behind ? chocobo_clip::kRun : chocobo_clip::kStand,
                              data.character(chick->model)));
    }
}

}  // namespace psx::world
