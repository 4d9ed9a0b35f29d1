// All that a GPU remembers, as one plain value. A copy of it is a snapshot, valid between any two words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/registers.hpp>
#include <psxworld/gpu/vram.hpp>

namespace psx::gpu {

/// Textures are colored from this copy of the palette, which writes to VRAM do not change.
struct PaletteCache {
    PaletteAddress address;
    int count = 0;  ///< How many colors are loaded: 0, 16 or 256.
    std::array<std::uint16_t, 256> colors{};

    /// Whether a primitive with this palette and this many colors leaves the cache as it is.
    constexpr bool holds(PaletteAddress wanted, int wanted_count) const {
        return address == wanted && count >= wanted_count;
    }
};

/// An upload or a download that is under way.
struct TransferProgress {
    Transfer area;
    int done = 0;  ///< pixels

    constexpr int remaining() const { return area.width * area.height - done; }
};

/// The words that have arrived of a command that is not yet whole.
struct PartialCommand {
    std::array<std::uint32_t, kLongestCommand> words{};
    std::size_t count = 0;
    /// The first two words are the last vertex of a polyline, standing as the start of its next segment.
    bool in_polyline = false;
};

struct State {
    Vram vram;
    DrawRegisters draw;
    DisplayRegisters display;
    PaletteCache palette;
    PartialCommand partial;
    TransferProgress upload;
    TransferProgress download;
    std::uint32_t read_latch = 0;  ///< GPUREAD, when there is no download.
    bool interrupt = false;
    bool odd_field = false;
};

}  // namespace psx::gpu
