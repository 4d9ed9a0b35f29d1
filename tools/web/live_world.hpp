// The page's "Play": the world, played a frame at a time.
#pragma once

#include <memory>
#include <optional>

#include "tools/web/frame_store.hpp"
#include "tools/web/replies.hpp"
#include "tools/world/timeline.hpp"

namespace psx::web {

class LiveWorld {
public:
    /// If `scripted`, the scenario's input plays before the player's. Throws files::InputError.
    LiveWorld(std::shared_ptr<const game::Game> game, runtime::Scenario scenario, bool scripted);

    /// Runs a frame, or takes one back if the request is to `rewind`.
    Reply run_frame(const Json& request);
    /// What the menu saved in the last frame, if it did.
    std::optional<world::SaveData> saved_from_menu() const;
    runtime::Session& session() { return session_; }
    /// The last frames, which are run again.
    FrameFeed recent_frames() const;

private:
    std::shared_ptr<const game::Game> game_;
    runtime::Scenario scenario_;
    std::uint32_t scripted_frames_;
    runtime::Session session_;
    cli::Timeline timeline_;
    world::DrawOptions view_;
    world::Events events_;
};

}  // namespace psx::web
