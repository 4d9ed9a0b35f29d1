// The NAME=VALUE settings of `script trace`.
#pragma once

#include <string>
#include <string_view>

#include "world/sim/director/state.hpp"

namespace psx::script {

/// Throws std::invalid_argument for an unknown name or a value that it cannot have.
void apply_setting(world::State& state, std::string_view setting);

/// For the help.
std::string setting_names();

}  // namespace psx::script
