// Pictures in full color, and their reduction to a palette.
#pragma once

#include <optional>
#include <vector>

#include "tools/demo/climate.hpp"
#include "tools/writers/tim.hpp"

namespace psx::demo {

/// A texel without a color is transparent.
using Texel = std::optional<Rgb>;

struct Bitmap {
    int width = 0, height = 0;
    std::vector<Texel> texels;

    static Bitmap blank(int width, int height) { return {width, height, std::vector<Texel>(width * height)}; }

    /// Makes a bitmap by calling `paint(u, v)` for each texel.
    template <class Paint>
    static Bitmap painted(int width, int height, Paint paint) {
        Bitmap bitmap = {width, height, {}};
        bitmap.texels.reserve(width * height);
        for (int v = 0; v < height; ++v) {
            for (int u = 0; u < width; ++u) {
                bitmap.texels.emplace_back(paint(u, v));
            }
        }
        return bitmap;
    }

    bool is_opaque() const;
    /// Copies `other` into this bitmap, with its top left corner at (u, v).
    void paste(const Bitmap& other, int u, int v);
    /// Averages each 2 x 2 texels into one, which is transparent unless at least two of the four are opaque.
    Bitmap halved() const;
};

/// The 15-bit color for VRAM. It is never 0, which the GPU takes as transparent. `translucent` sets bit 15, so that the
/// GPU blends the color in a semi-transparent primitive.
std::uint16_t color_word(const Rgb& color, bool translucent = false);

struct IndexedBitmap {
    int width = 0;
    std::vector<std::uint8_t> indices;
    /// Entry 0 is transparent if any texel is. An opaque picture has no such entry, because heavy fog has to write each
    /// transparent entry again in every frame.
    std::vector<std::uint16_t> palette;

    /// The picture in full color again. Texels whose palette entry is 0 are transparent.
    Bitmap expanded() const;
};

/// Reduces the bitmap to a palette of 16 or 256 `entries`, by splitting its colors into ever smaller boxes.
IndexedBitmap reduce(const Bitmap& bitmap, int entries, bool translucent = false);

/// A position in VRAM, with x in halfwords.
struct VramPlace {
    int x = 0, y = 0;

    constexpr std::uint16_t palette_word() const { return static_cast<std::uint16_t>(x >> 4 | y << 6); }
    /// The word that selects the 4-bit texture page in which this position lies.
    constexpr std::uint16_t page_word() const { return static_cast<std::uint16_t>(x >> 6 | y >> 8 << 4); }
};

/// Makes a TIM that goes to the given places in VRAM. The palette is cut into `palette_rows`.
writers::TimPicture place_picture(const IndexedBitmap& picture, VramPlace image, VramPlace palette,
                                  world::TimDepth depth = world::TimDepth::k4Bit, int palette_rows = 1);

}  // namespace psx::demo
