// The options that choose where and how a run starts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/game/save_file.hpp"
#include "platform/runtime/session.hpp"
#include "tools/cli/command.hpp"
#include "world/sim/director/start.hpp"

namespace psx::cli {

struct StartArguments {
    std::filesystem::path save, ram;
    int slot = 0;
    bool french_save = false;
    std::string place, at, vehicle, rules;
    std::optional<std::int32_t> heading;
    std::optional<std::uint16_t> story;
    bool no_encounters = false;
    std::vector<std::string> settings;

    /// This object must outlive the parsing.
    void add_to(Command& command);

    game::SaveChoice save_choice() const;
    /// `start`, or the place or save that was asked for, with the other options applied.
    world::Start applied_to(world::Start start) const;
    /// The same with no scenario to start from, in the demo or in another world.
    world::Start to_play(bool demo) const;
    /// With --ram, moves a session that has just begun with that start to the very moment of the image.
    void resume(runtime::Session& session) const;
};

}  // namespace psx::cli
