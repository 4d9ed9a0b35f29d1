// Pictures in full color, and their reduction to a palette.
#pragma once

#include <optional>
#include <vector>

#include "tools/demo/climate.hpp"
#include "tools/writers/tim.hpp"

namespace psx::demo {

/// Nothing is transparent.
using Texel = std::optional<Rgb>;

struct Bitmap {
    int width = 0, height = 0;
    std::vector<Texel> texels;

    /// From `paint(u, v)`.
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

    /// Half as wide and half as high.
    Bitmap halved() const;
};

/// Never 0, which is transparent. The GPU blends a `translucent` one, in a primitive that asks for that.
std::uint16_t color_word(const Rgb& color, bool translucent = false);

struct IndexedBitmap {
    int width = 0;
    std::vector<std::uint8_t> indices;
    /// Entry 0 is transparent.
    std::vector<std::uint16_t> palette;
};

/// `entries` is 16 or 256.
IndexedBitmap reduce(const Bitmap& bitmap, int entries, bool translucent = false);

/// In halfwords.
struct VramPlace {
    int x = 0, y = 0;

    constexpr std::uint16_t palette_word() const { return static_cast<std::uint16_t>(x >> 4 | y << 6); }
    /// Of the 4-bit page that holds it.
    constexpr std::uint16_t page_word() const { return static_cast<std::uint16_t>(x >> 6 | y >> 8 << 4); }
};

/// It is 8-bit if an index needs that. Its palette is cut into rows.
writers::TimPicture place_picture(const IndexedBitmap& picture, VramPlace image, VramPlace palette, int palette_rows = 1);

}  // namespace psx::demo
