// The GPU's megabyte: 1024 x 512 pixels of 16 bits. Red is bits 0..4, green 5..9, blue 10..14, and bit 15 is the mask.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace psx::gpu {

inline constexpr int kVramWidth = 1024;
inline constexpr int kVramHeight = 512;
inline constexpr std::uint16_t kMaskBit = 0x8000;

/// Too large for a stack. Rows are not adjacent in memory, and coordinates wrap as they do on the console.
class Vram {
public:
    /// Pixels from one row to the next. Rows exactly 2,048 bytes apart would compete for the same few cache lines.
    static constexpr int kPitch = kVramWidth + 32;

    std::uint16_t at(int x, int y) const { return row(y)[x & (kVramWidth - 1)]; }
    std::uint16_t& at(int x, int y) { return row(y)[x & (kVramWidth - 1)]; }

    std::span<const std::uint16_t, kVramWidth> row(int y) const {
        return std::span<const std::uint16_t, kVramWidth>(&pixels_[start_of(y)], kVramWidth);
    }
    std::span<std::uint16_t, kVramWidth> row(int y) {
        return std::span<std::uint16_t, kVramWidth>(&pixels_[start_of(y)], kVramWidth);
    }

    bool operator==(const Vram& other) const {
        for (int y = 0; y < kVramHeight; ++y) {
            if (!std::ranges::equal(row(y), other.row(y))) {
                return false;
            }
        }
        return true;
    }

private:
    // A vector that holds a pixel near an edge may reach past it, into the gap between two rows or before the first.
    static constexpr std::size_t kGap = kPitch - kVramWidth;

    static constexpr std::size_t start_of(int y) {
        return kGap + static_cast<std::size_t>(y & (kVramHeight - 1)) * kPitch;
    }

    alignas(64) std::array<std::uint16_t, kGap + std::size_t{kPitch} * kVramHeight> pixels_{};
};

}  // namespace psx::gpu
