// The loop of psxworld play: pacing, hotkeys and what they show.
#pragma once

#include <filesystem>
#include <functional>

#include "platform/display/display.hpp"
#include "tools/world/timeline.hpp"

namespace psx::cli {

struct PlayOptions {
    /// The folder for screenshots.
    std::filesystem::path shots = ".";
    /// Quits after this many frames on the display; 0 for never.
    std::uint32_t frames = 0;
    /// Writes a new save file, and returns its path.
    std::function<std::filesystem::path(const world::SaveData&)> write_save;
};

/// Returns when the player quits.
void play_live(runtime::Session& session, Timeline& timeline, display::Display& display, const PlayOptions& options);

}  // namespace psx::cli
