#include "world/sim/vehicles/following.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {

ObjectSet party_objects(const Objects& objects, VehicleClass riding) {
    ObjectSet party;
    const auto add = [&](Role role, bool belongs) { party.add(belongs ? objects.index_of(role) : kNoObject); };
    add(Role::kLeader, true);
    add(Role::kChocobo, true);
    add(Role::kChicobo, true);
    add(Role::kRagnarok, riding == VehicleClass::kRagnarok);
    add(Role::kCar, riding == VehicleClass::kCar);
    add(Role::kGarden, riding == VehicleClass::kGarden);
    add(Role::kGardenRing, riding == VehicleClass::kGarden);
    return party;
}

void pose_party_objects(Objects& objects, const Player& player, TravelState context, const ChocoboRun& chocobo) {
    const VehicleClass riding = player.vehicle_class();
    const bool running_off = chocobo.phase == ChocoboRun::Phase::kRunning;
    const bool mounted = riding == VehicleClass::kChocobo;
    const auto follow = [&](Role role, bool follows, bool shown = true) {
        Instance* instance = objects.in(role);
        if (instance == nullptr) {
            return;
        }
        instance->shown = shown;
        if (follows) {
            instance->move_to(player.position);
            if (instance->anim_mode != AnimMode::kSetY) {
                instance->face(player.heading);
            }
        }
    };
    follow(Role::kLeader, true, traits_of(riding).walks());
    follow(Role::kChocobo, mounted && !running_off, mounted || running_off);
    follow(Role::kChicobo, !running_off, mounted || running_off);
    follow(Role::kRagnarok, riding == VehicleClass::kRagnarok);
    // On a scripted ride, the line has a body of its own for the car.
    follow(Role::kCar, riding == VehicleClass::kCar, riding != VehicleClass::kCar || !is_on_rails(context));
    follow(Role::kGarden, riding == VehicleClass::kGarden);
    follow(Role::kGardenRing, riding == VehicleClass::kGarden);

    if (Instance* leader = objects.in(Role::kLeader)) {
        leader->play(player.clip);
    }
    if (Instance* ship = objects.in(Role::kRagnarok); ship != nullptr && riding == VehicleClass::kRagnarok) {
        ship->rotation.x = Angle(player.pitch);
        ship->rotation.z = Angle(player.bank);
    }
}

}  // namespace psx::world
