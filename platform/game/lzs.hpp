// The game's LZS: a ring of 4096 bytes, and matches of 3 to 18 bytes. These are bare streams, without a length word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "platform/files/file_io.hpp"

namespace psx::game {

/// Stops at the end of the stream or after `limit` bytes. Every stream is valid.
files::Bytes unpack_lzs(std::span<const std::uint8_t> stream, std::size_t limit);

files::Bytes pack_lzs(std::span<const std::uint8_t> bytes);

/// The longest stream that `size` bytes can pack to, which is when all of them are literals.
constexpr std::uint64_t longest_lzs_stream(std::uint64_t size) { return size + size / 8 + 2; }

}  // namespace psx::game
