// The rails, and the cameras that film a ride on them.
#pragma once

#include "tools/demo/land/geography.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/rail.hpp"

namespace psx::demo {

/// Rails 0 and 1 carry the trains that run by themselves. A field starts a ride on any other rail by passing the rail's
/// number as its entry.
inline constexpr std::uint8_t kFerryRail = 2, kBusRail = 3, kExpressRail = 4;

/// The vehicle code of the bus, which the game draws with the van's model.
inline constexpr std::uint8_t kBusVehicle = 33;

/// The entry that rides the rail from its end to its start.
constexpr std::uint8_t backward(std::uint8_t rail) { return rail + world::kRetailRails; }

/// rail.obj.
writers::Bytes write_rails(const Geography& geography);
/// Section 17.
writers::Bytes ride_cameras();

}  // namespace psx::demo
