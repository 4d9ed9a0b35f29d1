#pragma once

#include <cstdint>
#include <string>

#include <psxworld/gpu/vram.hpp>

namespace psx::golden {

/// zlib's CRC-32 of all rows, in order.
std::uint32_t vram_crc(const gpu::Vram& vram);

/// The line that ends `gpu replay` and `run`, such as "60 frames, VRAM CRC-32 a41d85a2".
std::string frames_and_crc_line(std::int64_t frames, const gpu::Vram& vram);

}  // namespace psx::golden
