#pragma once

#include <cstdint>

namespace psx::world {

/// How the last battle ended, in the game's own numbers. [wiki]
enum class BattleResult : std::uint8_t { kNoBattle = 0, kLost = 1, kEscaped = 2, kWon = 4 };

}  // namespace psx::world
