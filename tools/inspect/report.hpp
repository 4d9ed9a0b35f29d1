// What inspect says. It is built once, as JSON, and the text for people is a view of that.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "platform/game/game.hpp"
#include "platform/game/save_file.hpp"

namespace psx::inspect {

using Json = nlohmann::ordered_json;

/// These add their members to `report`, and what is wrong to `findings`.
void describe_game(const game::Game& game, Json& report, game::Findings& findings);
void describe_save(const game::Source& source, Json& report, game::Findings& findings);

/// A line for each value, and a table for each list of objects.
std::string as_text(const Json& report);

}  // namespace psx::inspect
