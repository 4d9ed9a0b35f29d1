#include "golden/recordings/vram_crc.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace psx::golden {

std::uint32_t vram_crc(const gpu::Vram& vram) {
    unsigned long crc = 0;
    for (int y = 0; y < gpu::kVramHeight; ++y) {
        crc = crc32_z(crc, reinterpret_cast<const Bytef*>(vram.row(y).data()), vram.row(y).size_bytes());
    }
    return static_cast<std::uint32_t>(crc);
}

std::string frames_and_crc_line(std::int64_t frames, const gpu::Vram& vram) {
    return fmt::format("{} {}, VRAM CRC-32 {:08x}\n", frames, frames == 1 ? "frame" : "frames", vram_crc(vram));
}

}  // namespace psx::golden
