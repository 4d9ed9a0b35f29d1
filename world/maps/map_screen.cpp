#include <psxworld/world/maps/map_screen.hpp>

namespace psx::world {

void update_map(State& /*state*/, Stage& /*stage*/) {}

}  // namespace psx::world
