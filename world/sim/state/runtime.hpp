#pragma once

#include "world/data/game_data.hpp"
#include "world/sim/state/events.hpp"
#include "world/sim/state/state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// What a world runs on, as opposed to its State: nothing here changes what happens. It is about 600 KiB.
struct Runtime {
    Runtime(const GameData& game_data, Storage& game_storage, Reporter& game_reporter)
        : data(game_data), storage(game_storage), reporter(game_reporter), segments(data, storage, reporter) {}

    Terrain terrain(const State& state) { return {segments, state.variants}; }
    PartReporter on(Section section) const { return {reporter, GameFile::kWmset, static_cast<std::int32_t>(section)}; }

    const GameData& data;
    Storage& storage;
    Reporter& reporter;
    /// Of the frame that is running, or ran last.
    Events events;
    SegmentCache segments;
};

}  // namespace psx::world
