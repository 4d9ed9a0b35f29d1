#include "world/sim/core/music.hpp"

#include "world/data/save_data.hpp"

namespace psx::world {
namespace {

std::uint8_t track_for(VehicleClass riding, std::uint8_t requested_song) {
    constexpr std::uint8_t kNoSong = 0, kFirstSpecialSong = 35, kSecondSpecialSong = 59;
    if (requested_song == kNoSong) {
        return kNone;
    }
    if (riding == VehicleClass::kChocobo) {
        return track::kChocobo;
    }
    if (requested_song == kFirstSpecialSong || requested_song == kSecondSpecialSong) {
        return requested_song == kFirstSpecialSong ? track::kFirstSpecial : track::kSecondSpecial;
    }
    if (riding == VehicleClass::kBoat || riding == VehicleClass::kOther) {
        return kNone;
    }
    return riding == VehicleClass::kRagnarok ? track::kRagnarok : track::kOverland;
}

}  // namespace

void update_music(std::uint8_t& playing, Events& events, VehicleClass riding, std::uint8_t requested_song) {
    const std::uint8_t wanted = track_for(riding, requested_song);
    // The chocobo's track starts again even while it is playing.
    if (wanted != kNone && (wanted != playing || wanted == track::kChocobo)) {
        playing = wanted;
        events.push_back({EventKind::kMusic, wanted});
    }
}

}  // namespace psx::world
