#include "world/sim/encounters/cactuar.hpp"

namespace psx::world {

void bury_cactuar(Encounters& encounters, Objects& objects) {
    for (std::int8_t i = 0; i < objects.count && encounters.cactus == kNoObject; ++i) {
        if (Instance& object = objects.table[i]; object.model == model::kJumboCactuar) {
            encounters.cactus = i;
            encounters.cactus_home = object.position();
            object.shown = false;
        }
    }
}

bool advance_cactuar(Encounters& encounters, Objects& objects, Generator generator_a, const Player& player,
                     const Terrain& terrain, const SquareBox& drawn, const DirectorTuning& tuning) {
    constexpr std::int32_t kReach = 200, kStride = 16;
    Instance* cactuar = objects.at(encounters.cactus);
    if (cactuar == nullptr) {
        return false;
    }
    if (++encounters.cactus_clock == tuning.cactus_hidden_frames) {
        const std::int32_t east = kStride * generator_a.next();
        const std::int32_t south = kStride * generator_a.next();
        const Position spot = encounters.cactus_home + gte::Vector{east, 0, -south};
        const std::optional<Ground> found = drawn.contains(spot.square()) ? terrain.ground_at(spot) : std::nullopt;
        if (found && found->type == ground::kDesert) {
            cactuar->move_to(spot.at_altitude(found->altitude));
            cactuar->shown = true;
        }
    } else if (encounters.cactus_clock >= tuning.cactus_hidden_frames + tuning.cactus_standing_frames) {
        encounters.cactus_clock = 0;
        cactuar->shown = false;
    }
    const gte::Vector d = cactuar->position() - player.position;
    return cactuar->shown && player.vehicle_class() == VehicleClass::kFoot &&
           std::max(magnitude(d.x), magnitude(d.z)) < kReach && d.x * d.x + d.z * d.z < kReach * kReach;
}

}  // namespace psx::world
