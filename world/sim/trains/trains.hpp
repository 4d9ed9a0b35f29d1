// How the lines move. The decompilation lacks most of this. [klavierworks]
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/trains/train_lines.hpp"

namespace psx::world {

/// What the lines take notice of.
struct RailTraffic {
    const Player& player;
    TravelState context = TravelState::kFree;
    /// The story holds the trains at the ends of their rails.
    bool held = false;
};

/// The field entrance that a rider of this regular train leaves for at the end of the rail. Rail 0 has none going
/// backward. [decomp: func_800BEB84]
std::optional<std::uint8_t> terminal_entrance(const TrainLine& line);

/// Turns a line round where it stands, so that its last car leads. [decomp: func_800B73A4]
void reverse_in_place(TrainLine& line, const GameData& data);

/// One frame of both lines, and of the objects that show them. Returns the field entrance to leave for, if the
/// player's ride has reached its end.
std::optional<std::uint8_t> advance_trains(Trains& trains, Objects& objects, const RailTraffic& traffic,
                                           const RailBed& bed, const GameData& data);

}  // namespace psx::world
