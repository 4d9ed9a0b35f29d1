// Coming into the world map, and leaving it for a field, a battle or the menu.
#pragma once

#include <cstdint>

#include "world/sim/director/runtime.hpp"

namespace psx::world {

/// For how many frames after an entry the picture fades in and the pad is ignored. [decomp: func_800987D8]
inline constexpr std::uint8_t kEntryLock = 24, kMenuEntryLock = 8;

/// The field entrances that the menu button leads to in the Ragnarok and in the Garden. [decomp: func_800987D8]
inline constexpr std::uint8_t kRagnarokInterior = 44, kGardenInterior = 65;

/// Which replacement segments the story has put in place. [decomp: func_800BD540]
std::uint16_t variants_of(const SaveData& save);

/// The same as begin(), but keeps this frame's events. `start` must not be a part of `state`.
void enter(State& state, Runtime& runtime, const Start& start);
/// The Start for a return from a placeholder screen: the state's own save, and seeds from the time played.
Start return_start(const State& state, EntryMode mode);
/// The same as enter(), but keeps the checkpoint and whatever else lasts from one visit to the next.
void reenter(State& state, Runtime& runtime, const Start& start);
/// Comes back from the menu, under which the world has stayed as it was. [decomp: func_800987D8]
void resume_from_menu(State& state);

/// Each exit writes the world into the save, closes the windows, and emits its event. [decomp: func_8009C294]
void leave_for_field(State& state, Runtime& runtime, std::uint16_t entrance);
/// The exit to a field at the end of a ride, which leaves the scripts' variables alone. [decomp: func_800987D8]
void end_ride(State& state, Runtime& runtime, std::uint8_t entrance);
/// [decomp: func_8009D44C]
void leave_for_battle(State& state, Runtime& runtime, std::uint16_t scene);
/// The event comes later, when the picture has faded. [decomp: func_8009D3F4]
void leave_for_menu(State& state, Runtime& runtime);

/// Shows a placeholder screen, with the cursor on its first option.
void show_placeholder(State& state, Phase phase);

}  // namespace psx::world
