// From the console's packed texels and palettes to pictures.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "world/data/game_data.hpp"

namespace psx::exports {

/// A rectangle of VRAM halfwords, or all of VRAM. It is 0 outside.
struct Halfwords {
    int width = 0, height = 0;
    std::vector<std::uint16_t> values;

    static Halfwords vram() { return {1024, 512, std::vector<std::uint16_t>(1024 * 512)}; }
    static Halfwords of(world::Storage& storage, world::GameFile file, const world::TimBlock& block);

    std::uint16_t at(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y < height ? values[y * width + x] : 0;
    }
    /// Puts a TIM's image and palettes where its header says.
    void upload(world::Storage& storage, const world::Tim& tim);
};

/// A window of texels. `x` is in halfwords.
struct TexelArea {
    world::TimDepth depth = world::TimDepth::k4Bit;
    int x = 0, y = 0;
    int width = 0, height = 0;
};

/// Gives the place in `palettes` of the first color for a texel.
using PaletteStart = std::function<std::size_t(int u, int v)>;

/// Color 0x0000 becomes transparent.
golden::Picture decode_texels(const Halfwords& image, const TexelArea& area, std::span<const std::uint16_t> palettes,
                              const PaletteStart& start);

int texels_across(int halfwords, world::TimDepth depth);
int palette_count(const world::Tim& tim);
/// `palette` gives the number of the palette for a texel.
golden::Picture decode_tim(world::Storage& storage, const world::Tim& tim, const PaletteStart& palette);
golden::Picture decode_tim(world::Storage& storage, const world::Tim& tim, int palette = 0);
/// The 256 x 256 texels that a packet with these page and palette words would use.
golden::Picture decode_page(const Halfwords& vram, std::uint16_t page, std::uint16_t palette);

/// VRAM with the world's and the roads' pictures in it.
Halfwords resident_vram(const world::GameData& data, world::Storage& storage);

/// A land page is 4 x 4 tiles, and each usually has a palette of its own.
constexpr int tile_palette(int u, int v) { return 4 * (v / 64) + u / 64; }

}  // namespace psx::exports
