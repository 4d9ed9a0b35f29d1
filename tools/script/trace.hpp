// Runs a section once, and says what each instruction did.
#pragma once

#include <functional>
#include <string>

#include "tools/script/script_file.hpp"
#include "world/sim/director/state.hpp"

namespace psx::script {

struct TraceOutput {
    std::function<void(const std::string&)> line, fault;
};

/// The rules are the state's. With `wildcard`, entrances are asked what the player's square could lead to. Returns
/// "none", "field N", "battle N", "station N" or "spawn N", for N objects.
std::string trace(const ScriptFile& file, Section section, world::State& state, bool wildcard,
                  const TraceOutput& output);

}  // namespace psx::script
