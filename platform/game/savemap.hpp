// The 5028 bytes that are a save, whatever holds them. Every span here has at least that many.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "world/data/bytes.hpp"
#include "world/data/save_data.hpp"

namespace psx::game {

inline constexpr std::size_t kSavemapBytes = 5028;

enum class SaveLayout : std::uint8_t {
    kUsual,
    /// One French PC release pads the end of the world's block. Nothing in the file shows it.
    kFrenchPc,
};

/// What tells saves apart, beyond the world's own data.
struct SavePreview {
    std::uint32_t seconds_played = 0;
    int disc = 0;
    bool on_world_map = false;
};

/// CRC-16 with polynomial 0x1021, and the game's own mistake in its table.
std::uint16_t save_checksum(world::Bytes bytes);

bool has_savemap_magic(world::Bytes savemap);
/// Why the game would refuse it; empty if it would not.
std::string savemap_fault(world::Bytes savemap);

world::SaveData read_savemap(world::Bytes savemap, SaveLayout layout);
SavePreview preview_savemap(world::Bytes savemap);

/// Changes only the bytes that a SaveData stands for, the copies of its gil, and the checksums. A save that was taken
/// in a field becomes a save on the world map.
void write_savemap(std::span<std::uint8_t> savemap, const world::SaveData& save, SaveLayout layout);
/// Makes zeros into a valid save on the world map.
void format_savemap(std::span<std::uint8_t> savemap);

}  // namespace psx::game
