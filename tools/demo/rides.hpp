// The rails, and the cameras that film a ride on them.
#pragma once

#include "tools/demo/land/geography.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/rail.hpp"

namespace psx::demo {

/// Rails 0 and 1 are the regular lines. A scripted ride's entry is the number of its rail.
inline constexpr std::uint8_t kFerryRail = 2, kBusRail = 3, kExpressRail = 4;

/// The entry of the ride the other way.
constexpr std::uint8_t backward(std::uint8_t rail) { return rail + world::kRetailRails; }

/// rail.obj.
writers::Bytes write_rails(const Geography& geography);
/// Section 17.
writers::Bytes ride_cameras();

}  // namespace psx::demo
