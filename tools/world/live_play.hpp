// The loop of psxworld play: pacing, hotkeys, reloading, and what they show.
#pragma once

#include <filesystem>
#include <functional>

#include "platform/display/display.hpp"
#include "tools/world/game_watcher.hpp"
#include "tools/world/key_help.hpp"
#include "tools/world/live_world.hpp"

namespace psx::cli {

struct PlayOptions {
    /// The folder for screenshots.
    std::filesystem::path shots = ".";
    /// Quits after this many frames on the display; 0 for never.
    std::uint32_t frames = 0;
    /// Writes a new save file, and returns its path.
    std::function<std::filesystem::path(const world::SaveData&)> write_save;
};

/// Returns when the player quits, or when display::QuitSignals has received a signal.
void play_live(LiveWorld& world, GameWatcher& watcher, display::Display& display, const KeyHelp& help,
               const PlayOptions& options);

}  // namespace psx::cli
