#include "world/sim/vehicles/following.hpp"

#include "world/sim/objects/contact.hpp"
#include "world/sim/vehicles/car.hpp"
#include "world/sim/vehicles/chocobo.hpp"
#include "world/sim/vehicles/travel.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {

void copy_pose_to_slots(State& state) {
    const Player& player = state.player;
    const VehicleClass riding = player.vehicle_class();
    const bool running_off = state.chocobo.phase == ChocoboRun::Phase::kRunning;
    const bool mounted = riding == VehicleClass::kChocobo;
    const auto follow = [&](Slot slot, bool follows, bool shown = true) {
        Instance* instance = state.objects.in(slot);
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
    follow(Slot::kLeader, true, mounted || riding == VehicleClass::kFoot);
    follow(Slot::kChocobo, mounted && !running_off, mounted || running_off);
    follow(Slot::kChicobo, !running_off, mounted || running_off);
    follow(Slot::kRagnarok, riding == VehicleClass::kRagnarok);
    follow(Slot::kCar, riding == VehicleClass::kCar && !is_on_rails(state.context));
    follow(Slot::kGarden, riding == VehicleClass::kGarden);
    follow(Slot::kGardenRing, riding == VehicleClass::kGarden);

    if (Instance* leader = state.objects.in(Slot::kLeader)) {
        leader->play(player.clip);
    }
    if (Instance* ship = state.objects.in(Slot::kRagnarok); ship != nullptr && riding == VehicleClass::kRagnarok) {
        ship->rotation.x = Angle(player.pitch);
        ship->rotation.z = Angle(player.bank);
    }
}

void follow_player(State& state, Runtime& runtime) {
    animate_walker(state, runtime.data);
    copy_pose_to_slots(state);
    follow_trail(state, runtime.data);
    burn_fuel(state, runtime);
}

}  // namespace psx::world
