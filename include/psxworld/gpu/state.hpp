// All that a GPU remembers, as one plain value. A copy of it is a snapshot, valid between any two words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/draw_time.hpp>
#include <psxworld/gpu/registers.hpp>
#include <psxworld/gpu/vram.hpp>

namespace psx::gpu {

/// Textures are colored from this copy of the palette, which writes to VRAM do not change. It has two addresses: a
/// 4-bit primitive replaces only colors 0 to 15, and colors 16 to 255 stay valid for the palette that they came from.
struct PaletteCache {
    PaletteAddress address;  ///< where colors 0 to 15 came from
    int count = 0;           ///< How many colors came from `address`: 0, 16 or 256.
    std::array<std::uint16_t, 256> colors{};
    /// While `count` is 16: whether colors 16 to 255 are still those of an earlier palette, and that palette's address.
    bool keeps_high = false;
    PaletteAddress kept_address;

    /// Where colors 16 to 255 came from.
    constexpr std::optional<PaletteAddress> high_address() const {
        if (count == 256) {
            return address;
        }
        return count == 16 && keeps_high ? std::optional(kept_address) : std::nullopt;
    }

    /// Whether a primitive with this palette and this many colors leaves the cache as it is.
    constexpr bool holds(PaletteAddress wanted, int wanted_count) const {
        return address == wanted && count >= wanted_count;
    }

    /// How many colors, counted from the first, such a primitive loads: 0, 16 or 256.
    constexpr int colors_to_load(PaletteAddress wanted, int wanted_count) const {
        if (wanted_count == 0 || holds(wanted, wanted_count)) {
            return 0;
        }
        return wanted_count == 256 && high_address() != wanted ? 256 : 16;
    }

    /// Sets the addresses as they are after the first 16 or 256 colors have been loaded.
    constexpr void note_load(PaletteAddress from, int loaded) {
        const std::optional<PaletteAddress> high = loaded == 256 ? from : high_address();
        address = from;
        count = high == from ? 256 : 16;
        keeps_high = high && count == 16;
        kept_address = keeps_high ? high.value_or(from) : PaletteAddress{};
    }

    /// The colors are cleared too, so that both rasterizers leave the same bytes in a snapshot.
    constexpr void forget() { *this = {}; }
};

/// Texels are read through this cache, which drawing and fills do not update. Each entry can hold one line: four
/// halfwords of a row of VRAM, from an x that is a multiple of 4.
struct TextureCache {
    static constexpr std::size_t kEntries = 256;
    static constexpr int kLineWidth = 4;
    static constexpr std::uint32_t kEmpty = 0;

    struct Entry {
        std::uint32_t tag = kEmpty;  ///< or the line's tag_of()
        std::array<std::uint16_t, kLineWidth> halfwords{};

        /// Where in VRAM the line starts. The entry must not be empty.
        constexpr int x() const { return static_cast<int>((tag - 1) & 255) * kLineWidth; }
        constexpr int y() const { return static_cast<int>((tag - 1) >> 8); }
        constexpr bool operator==(const Entry&) const = default;
    };

    std::array<Entry, kEntries> entries{};

    /// Names the line that holds this halfword of VRAM.
    static constexpr std::uint32_t tag_of(int x, int y) { return 1 + static_cast<std::uint32_t>(y << 8 | x >> 2); }

    /// The only entry that can hold that line. The cache so covers 64 x 64 texels at 4 bits, 64 x 32 at 8 bits and
    /// 32 x 32 at 15 bits.
    static constexpr std::size_t entry_for(TextureDepth depth, int x, int y) {
        return static_cast<std::size_t>(depth == TextureDepth::k4Bit ? (y & 63) * 4 + (x >> 2 & 3)
                                                                     : (y & 31) * 8 + (x >> 2 & 7));
    }

    constexpr bool operator==(const TextureCache&) const = default;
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
    /// The command is a quad whose first triangle has been drawn.
    bool first_triangle_drawn = false;

    /// Whether the command is a quad of which the first three vertices have arrived.
    constexpr bool has_first_triangle() const {
        const Opcode opcode = Opcode::of(words[0]);
        return count > 0 && opcode.quad() && count >= opcode.as_triangle().length();
    }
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
    TextureCache texture_cache;
    DrawTime time;  ///< see Gpu::count_time
    /// The ticks of the last command's drawing, behind which the next triangle can be set up.
    std::int64_t still_drawing = 0;
};

}  // namespace psx::gpu
