// The world that `play` is running, which can move to new game files or to another place without the player quitting.
#pragma once

#include <functional>
#include <memory>

#include "tools/world/timeline.hpp"

namespace psx::cli {

/// A reload or a teleport enters the world afresh, as a return from the menu would, and so begins a new timeline.
class LiveWorld {
public:
    /// `on_timeline_ended` is called with each timeline that a reload or a teleport ends.
    LiveWorld(game::Game game, const world::Start& start, std::function<void(const Timeline&)> on_timeline_ended = {});
    LiveWorld(const LiveWorld&) = delete;
    LiveWorld& operator=(const LiveWorld&) = delete;
    ~LiveWorld();

    /// These two are replaced by each reload and teleport.
    runtime::Session& session();
    Timeline& timeline();

    /// False on a placeholder screen, on a train, and while a vehicle lands or takes off: a save has no room for those.
    bool can_reenter() const;
    /// Both need can_reenter(). If they throw files::InputError, the world goes on as it was.
    void reload(game::Game game);
    void teleport(const world::Position& position);

private:
    struct Visit;

    world::Start present_start();
    void switch_to(std::unique_ptr<Visit> visit);

    std::unique_ptr<Visit> visit_;
    std::function<void(const Timeline&)> on_timeline_ended_;
};

}  // namespace psx::cli
