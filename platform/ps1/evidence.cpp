#include "platform/ps1/evidence.hpp"

#include <algorithm>

#include "platform/ps1/gpu_chip.hpp"
#include "platform/ps1/host_link.hpp"

namespace psx::ps1 {

void Evidence::add(std::span<const std::uint32_t> words) {
    digest_.add(words);
    if (in_full_) {
        send(Report::kData, words);
    }
}

void Evidence::add_vram(gpu::packets::Area area) {
    std::array<std::uint32_t, 1024> buffer;
    gpu_chip::begin_read(area);
    for (std::size_t left = area.size.width * area.size.height / 2; left != 0;) {
        const std::span<std::uint32_t> piece(buffer.data(), std::min(left, buffer.size()));
        gpu_chip::read_pixels(piece);
        add(piece);
        left -= piece.size();
    }
}

void Evidence::send_digest() const { send(Report::kDigest, {digest_.low, digest_.high}); }

}  // namespace psx::ps1
