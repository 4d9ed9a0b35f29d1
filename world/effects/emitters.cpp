#include <psxworld/world/effects/effects.hpp>

namespace psx::world {

void advance_effects(State& /*state*/, Stage& /*stage*/) {}

}  // namespace psx::world
