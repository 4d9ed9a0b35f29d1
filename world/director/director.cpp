#include <psxworld/world/director/director.hpp>

#include <psxworld/world/objects/objects.hpp>
#include <psxworld/world/vehicles/travel.hpp>

namespace psx::world {

void begin(State& state, Stage& stage, const Start& start) {
    state = {};
    state.save = start.save;
    Arrival arrival =
        saved_arrival(start.save.world, start.vehicle != kNone ? start.vehicle : start.save.world.transfer.vehicle);
    if (start.placed) {
        arrival = {start.position, start.heading, start.heading, arrival.vehicle};
    }
    arrive(state, stage, arrival);
}

void step(State& state, Stage& stage, Pad pad) {
    stage.events.clear();
    state.input.sample(pad);
    ++state.frame;
    state.clock += state.vblanks();
    const Steering steering = steer(state, stage, true);
    advance_trains(state, stage);
    advance_chocobo(state, stage);
    place_objects(state, stage);
    handle_boarding(state, stage);
    move_player(state, stage, steering);
    follow_player(state, stage);
    advance_docking(state, stage);
}

}  // namespace psx::world
