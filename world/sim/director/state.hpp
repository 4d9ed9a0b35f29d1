// The whole state of the world. Only the director, in this folder, sees all of it. Each of the other folders of
// world/sim declares its own part, and its functions take just the parts that they read and write.
#pragma once

#include <cstdint>
#include <type_traits>

#include "world/data/fields.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/core/pad.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/director/director_state.hpp"
#include "world/sim/effects/effects_state.hpp"
#include "world/sim/maps/map_state.hpp"
#include "world/sim/objects/instance.hpp"
#include "world/sim/scenery/scenery_state.hpp"
#include "world/sim/trains/trains_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// All that the next frame depends on, besides the pad and the game's files. A copy is a snapshot.
struct State {
    /// Frames, and vertical blanks, since the world was entered.
    std::uint32_t frame = 0, clock = 0;
    TravelState context = TravelState::kFree;
    /// Which of the story's replacement segments are in place.
    std::uint16_t variants = 0;
    /// The N of the file musicN that is playing.
    std::uint8_t music = kNone;
    /// Generator A serves scripts, encounters, gestures and particles. Generator B picks battle scenes.
    Random random_a, random_b;
    Input input;

    Player player;
    Camera camera;
    Objects objects;
    Docking docking;
    Autopilot autopilot;
    Trains trains;
    ChocoboRun chocobo;
    Trail trail;

    DirectorState director;
    WindowsState windows;
    EffectsState effects;
    MapState map;
    SceneryState scenery;
    SaveData save;

    /// How many vertical blanks this frame lasts. [decomp: func_800A01DC]
    constexpr std::uint32_t vblanks() const {
        return player.vehicle == vehicle::kRagnarok && context != TravelState::kFullMap ? 3 : 2;
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("frame", self.frame);
        field("clock", self.clock);
        field("context", self.context);
        field("variants", self.variants);
        field("music", self.music);
        field("random_a", self.random_a);
        field("random_b", self.random_b);
        field("input", self.input);
        field("player", self.player);
        field("camera", self.camera);
        field("objects", self.objects);
        field("docking", self.docking);
        field("autopilot", self.autopilot);
        field("trains", self.trains);
        field("chocobo", self.chocobo);
        field("trail", self.trail);
        field("director", self.director);
        field("windows", self.windows);
        field("effects", self.effects);
        field("map", self.map);
        field("scenery", self.scenery);
        field("save", self.save);
    }
};
static_assert(std::is_trivially_copyable_v<State>);

}  // namespace psx::world
