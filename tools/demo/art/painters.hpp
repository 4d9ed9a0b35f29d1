// The pictures on a climate's two texture pages.
#pragma once

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/shape.hpp"

namespace psx::demo {

/// A picture, and where it goes.
struct Painting {
    Patch patch;
    Bitmap bitmap;

    /// Paints the patch by calling `paint(u, v)` for each texel, counted from the patch's corner.
    template <class Paint>
    static Painting of(const Patch& patch, Paint paint) {
        return {patch, Bitmap::painted(patch.width, patch.height, paint)};
    }
};

std::vector<Painting> paint_grounds(const Climate& climate);
std::vector<Painting> paint_plants(const Climate& climate);
std::vector<Painting> paint_buildings(const Climate& climate);

}  // namespace psx::demo
