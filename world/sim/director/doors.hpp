// Coming into the world, and leaving it.
#pragma once

#include <cstdint>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// Frames of darkness and no input after an entry.
inline constexpr std::uint8_t kEntryLock = 24, kMenuEntryLock = 8;

/// The entrances that the menu button leads to in the two great vehicles.
inline constexpr std::uint8_t kRagnarokInterior = 44, kGardenInterior = 65;

/// Which replacement segments the story has put in place.
std::uint16_t variants_of(const SaveData& save);

/// begin(), keeping this frame's events. `start` is no part of `state`.
void enter(State& state, Runtime& runtime, const Start& start);
/// A return from a card: the state's own save, and generators seeded by the time played.
Start way_back(const State& state, EntryMode mode);
/// enter(), keeping the checkpoint and what else lasts from one visit to the next.
void come_back(State& state, Runtime& runtime, const Start& start);
/// The world has stayed as it was under the menu.
void resume_from_menu(State& state);

void leave_for_field(State& state, Runtime& runtime, std::uint16_t entrance);
void end_ride(State& state, Runtime& runtime, std::uint8_t entrance);
void leave_for_battle(State& state, Runtime& runtime, std::uint16_t scene);
/// The event comes when the picture has faded.
void leave_for_menu(State& state, Runtime& runtime);

/// Shows a card, with the cursor on its first line.
void show_card(State& state, Phase phase);

}  // namespace psx::world
