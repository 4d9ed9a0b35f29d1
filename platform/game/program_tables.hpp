// The tables in the USA release's programs that the engine can use, and how each is read. The addresses are from the
// decompilation. Nobody has checked the readings against a disc, so each reader also says whether it found its table
// plausible.
#pragma once

#include <cstdint>
#include <span>

#include "world/data/tuning.hpp"

namespace psx::game {

/// Where the world program is loaded in the console's memory.
inline constexpr std::uint32_t kOverlayAddress = 0x80098000;

struct ProgramTable {
    const char* name;
    std::uint32_t address;
    std::size_t size;
    /// `table` has `size` bytes. It changes `into` even if it returns false.
    bool (*read)(world::Bytes table, world::Tuning& into);
};

std::span<const ProgramTable> overlay_tables();
std::span<const ProgramTable> main_program_tables();

}  // namespace psx::game
