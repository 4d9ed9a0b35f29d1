// A model's texture, drawn in letters.
//
//     const Patch door = texture.draw({"PPPP",
//                                     "PccP"});
#pragma once

#include <string_view>

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/shape.hpp"

namespace psx::demo {

/// A letter is a color, and a capital is a darker one: k black, g G gray, l silver, w white, m cream, r R red,
/// o orange, y Y yellow, t tan, n N brown, s skin, e E green, c glass, a aqua, b B blue. P and Q are the color given to
/// the constructor, plain and dark. A space is transparent. A model may use 15 colors.
class ModelTexture {
public:
    static constexpr int kWidth = 64, kHeight = 32;

    explicit ModelTexture(int paint = 0) : paint_(rgb(paint)) {}

    /// Patches and colors take their places in the order of the calls. Make at most one call among a function's
    /// arguments, which compilers evaluate in different orders.
    Patch draw(const std::vector<std::string_view>& rows);
    Patch plain(char letter) { return draw({std::string_view(&letter, 1)}); }

    /// The whole texture, with one palette for each of `shades`.
    IndexedBitmap picture(const std::vector<Real>& shades, bool translucent = false) const;

private:
    std::uint8_t index_of(char letter);

    Rgb paint_;
    std::string letters_ = " ";
    std::vector<std::uint8_t> indices_ = std::vector<std::uint8_t>(kWidth * kHeight);
    /// Where the next patch goes. Patches are packed in rows.
    int next_u_ = 0, row_v_ = 0, next_row_v_ = 0;
};

struct Model {
    ModelTexture texture;
    Shape shape;
};

/// The engine does not light models, so their shading is painted in. This gives a face's share: from 0 for a face that
/// looks down to 1 for a face that looks up.
Real brightness(const Face& face);

}  // namespace psx::demo
