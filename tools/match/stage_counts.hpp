// Pairs the commands of our frame with those of the game's, and counts the outcomes for each stage of the picture.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>

#include "tools/match/table_commands.hpp"
#include "world/draw/scene.hpp"

namespace psx::match {

enum class Stage : std::uint8_t { kSky, kFog, kTerrain, kObjects, kParticles, kMap, kWindows, kFade };
inline constexpr std::array kStageNames = {"sky", "fog", "terrain", "objects", "particles", "map", "windows", "fade"};

enum class Outcome : std::uint8_t {
    kEqual,
    kMissing,     ///< only the game has the command
    kExtra,       ///< only we have it
    kMoved,       ///< the same kind and texture, with corners up to kFarthestMove pixels away
    kRecolored,   ///< the same kind and corners, with another color or texture
    kOtherDepth,  ///< the same words, in another slot
};
inline constexpr std::array kOutcomeNames = {"equal", "missing", "extra", "moved", "recolored", "other depth"};

inline constexpr int kFarthestMove = 32;

struct StagedCommand : TableCommand {
    Stage stage = Stage::kSky;
};

/// The stage of one of our commands, by what made it.
Stage stage_of(world::PacketOrigin::Kind origin, std::int32_t otz);
/// The stage of one of the game's commands, by its slot, its kind and the pool that it lies in.
Stage stage_in_game(const TableCommand& command);

struct StageCounts {
    std::array<std::array<std::size_t, kOutcomeNames.size()>, kStageNames.size()> counts{};

    std::size_t total(Outcome outcome) const;
    bool all_equal() const;
    /// A table with a row for each stage and a row of totals.
    std::string text() const;
};

/// A pair counts under the stage of our command.
StageCounts count_outcomes(std::span<const StagedCommand> ours, std::span<const StagedCommand> games);

}  // namespace psx::match
