// The demo world: an original planet, written in the game's own file formats.
//
//     const game::Game game({.path = demo::cached_world()});
//     world::begin(state, runtime, demo::start_at(*demo::find_place("ragnarok")));
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "world/data/storage.hpp"
#include "world/sim/director/start.hpp"

namespace psx::demo {

/// Where a file is in the world's folder, such as world/dat/wmx.obj.
std::filesystem::path path_of(world::GameFile file);

/// Writes the world as loose files. They are the same bytes on every machine.
void build(const std::filesystem::path& folder);

/// A folder under files::cache_folder() that holds this program's world, which is built there on first use.
std::filesystem::path cached_world();

/// Somewhere to start, beside one of the world's features.
struct Place {
    std::string_view name;
    world::Position position;
    world::Angle heading;
    std::uint8_t vehicle = 0;
    /// For a ride, as in world::Start.
    std::uint8_t landing = world::kSavedPlace, destination = world::kNone;
};

std::span<const Place> places();
/// Returns null if no place has that name. Letter case does not matter.
const Place* find_place(std::string_view name);

/// On foot outside the first town, with the vehicles parked nearby, some gil and some fuel.
world::Start new_game();
/// A new game that starts there.
world::Start start_at(const Place& place);

}  // namespace psx::demo
