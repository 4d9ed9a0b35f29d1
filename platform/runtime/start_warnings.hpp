#pragma once

#include <string>
#include <vector>

#include "world/sim/director/start.hpp"

namespace psx::world {
struct State;
}

namespace psx::runtime {

/// Why a start will not go as its author probably expects: a value that means nothing, a vehicle that could not be
/// boarded, or ground that cannot be left. `begun` is the state before the first frame.
std::vector<std::string> start_warnings(const world::Start& start, const world::State& begun);

}  // namespace psx::runtime
