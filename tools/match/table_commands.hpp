// The GP0 commands of a world's ordering table, whether the table is the game's or ours.
#pragma once

#include <cstdint>
#include <vector>

#include "world/data/bytes.hpp"

namespace psx::match {

struct TableCommand {
    /// The slot of the ordering table that the command is in.
    std::int32_t otz = 0;
    /// Where the command's packet is in the table's memory.
    std::uint32_t packet_at = 0;
    /// The bits that the GPU ignores are 0. An upload comes without its pixels.
    std::vector<std::uint32_t> words;

    std::uint8_t code() const { return static_cast<std::uint8_t>(words[0] >> 24); }
};

/// The game's pools hold about 4,000 packets in all.
inline constexpr std::size_t kMostTableCommands = 32768;

/// Follows the links from slot 4095 of the table at `table_at`, and returns the commands in the order of drawing.
/// Throws std::runtime_error, with the cause, if the links do not lead through the table to an end, or past the limit.
std::vector<TableCommand> read_table(world::Bytes memory, std::uint32_t table_at);

}  // namespace psx::match
