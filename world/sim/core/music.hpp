// Which music plays. The world only names a track, in an event; the host may play it.
#pragma once

#include <cstdint>

#include "world/sim/core/events.hpp"
#include "world/sim/core/vehicle_code.hpp"

namespace psx::world {

/// Track N is the game's file musicN.
namespace track {
inline constexpr std::uint8_t kOverland = 0, kChocobo = 2, kFirstSpecial = 3, kSecondSpecial = 4, kRagnarok = 5;
}

/// Starts another track, with an event, if the vehicle and the song that the save requests call for a change.
/// `playing` is the present track, or kNone. [decomp: pickAudioTransition]
void update_music(std::uint8_t& playing, Events& events, VehicleClass riding, std::uint8_t requested_song);

}  // namespace psx::world
