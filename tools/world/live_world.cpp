#include "tools/world/live_world.hpp"

#include <utility>

#include "world/sim/director/transitions.hpp"

namespace psx::cli {

struct LiveWorld::Visit {
    Visit(std::shared_ptr<const game::Game> opened, const world::Start& start)
        : game(std::move(opened)), session(*game, start), timeline(session, start) {}

    std::shared_ptr<const game::Game> game;
    runtime::Session session;
    Timeline timeline;
};

LiveWorld::LiveWorld(game::Game game, const world::Start& start, std::function<void(const Timeline&)> on_timeline_ended)
    : visit_(std::make_unique<Visit>(std::make_shared<const game::Game>(std::move(game)), start)),
      on_timeline_ended_(std::move(on_timeline_ended)) {}

LiveWorld::~LiveWorld() = default;

runtime::Session& LiveWorld::session() { return visit_->session; }
Timeline& LiveWorld::timeline() { return visit_->timeline; }

bool LiveWorld::can_reenter() const {
    const world::State& state = visit_->session.state();
    const bool docking =
        state.context >= world::TravelState::kRagnarokLands && state.context <= world::TravelState::kGardenTakesOff;
    return state.director.shows_world() && !world::is_on_rails(state.context) && !docking;
}

void LiveWorld::reload(game::Game game) {
    const auto shared = std::make_shared<const game::Game>(std::move(game));
    const world::Player& before = session().state().player;
    world::Start start = present_start();
    auto visit = std::make_unique<Visit>(shared, start);
    // The save's pose keeps the camera's direction too, but only a placed start looks for ground that has moved.
    const world::Player& after = visit->session.state().player;
    if (after.position.x != before.position.x || after.position.y != before.position.y ||
        (after.ground.floor() != before.ground.floor() && after.position.altitude != after.ground.floor())) {
        start.placed = true;
        visit = std::make_unique<Visit>(shared, start);
    }
    switch_to(std::move(visit));
}

void LiveWorld::teleport(const world::Position& position) {
    world::Start start = present_start();
    start.placed = true;
    start.position = position;
    switch_to(std::make_unique<Visit>(visit_->game, start));
}

world::Start LiveWorld::present_start() {
    world::State state = session().state();
    world::leave_for_menu(state, session().runtime());
    world::Start start = world::return_start(state, world::EntryMode::kFromMenu);
    start.position = state.player.position;
    start.heading = state.player.heading;
    return start;
}

void LiveWorld::switch_to(std::unique_ptr<Visit> visit) {
    // Skips the fade from black. Drawing once finds any damaged picture while the old world is still there.
    for (int frame = 0; frame < world::kMenuEntryLock; ++frame) {
        visit->timeline.advance({});
    }
    visit->session.draw();
    if (on_timeline_ended_) {
        on_timeline_ended_(visit_->timeline);
    }
    visit_ = std::move(visit);
}

}  // namespace psx::cli
