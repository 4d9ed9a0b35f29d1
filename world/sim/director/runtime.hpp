#pragma once

#include "world/data/game_data.hpp"
#include "world/sim/core/events.hpp"
#include "world/sim/core/reporting.hpp"
#include "world/sim/director/state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// What a world needs besides its State: the game's files, and a cache of their terrain. A snapshot leaves the Runtime
/// out, because nothing that changes in it affects what happens. It takes about 600 KiB.
struct Runtime {
    Runtime(const GameData& game_data, Storage& game_storage, Reporter& game_reporter)
        : data(game_data), storage(game_storage), reporter(game_reporter), segments(data, storage, reporter) {}

    Terrain terrain(const State& state) { return {segments, state.variants}; }

    const GameData& data;
    Storage& storage;
    Reporter& reporter;
    /// The events of the frame that is running, or that ran last.
    Events events;
    SegmentCache segments;
};

}  // namespace psx::world
