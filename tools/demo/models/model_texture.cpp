#include "tools/demo/models/model_texture.hpp"

#include <map>

namespace psx::demo {

Patch ModelTexture::draw(const std::vector<std::string_view>& rows) {
    // A face's far corners lie just past its picture, so the last row and column are repeated.
    const int width = static_cast<int>(rows[0].size()) + 1;
    const int height = static_cast<int>(rows.size()) + 1;
    if (next_u_ + width > kWidth) {
        next_u_ = 0;
        row_v_ = next_row_v_;
    }
    next_row_v_ = std::max(next_row_v_, row_v_ + height);
    writers::counted<int>(next_row_v_, "rows of a model's texture", kHeight);
    const Patch patch = {next_u_, row_v_, width, height};
    next_u_ += width;
    for (int v = 0; v < height; ++v) {
        for (int u = 0; u < width; ++u) {
            indices_[(patch.v + v) * kWidth + patch.u + u] =
                index_of(rows[std::min(v, height - 2)].at(std::min(u, width - 2)));
        }
    }
    return patch;
}

std::uint8_t ModelTexture::index_of(char letter) {
    if (letters_.find(letter) == std::string::npos) {
        letters_ += letter;
    }
    return writers::counted<std::uint8_t>(letters_.find(letter), "colors in a model", 15);
}

IndexedBitmap ModelTexture::picture(const std::vector<Real>& shades, bool translucent) const {
    static const std::map<char, int> colors = {
        {'k', 0x181820}, {'G', 0x484C58}, {'g', 0x888C98}, {'l', 0xC4C8D0}, {'w', 0xF8F8F8}, {'m', 0xF0E2BC},
        {'r', 0xE03830}, {'R', 0x982428}, {'o', 0xF48828}, {'y', 0xF8D850}, {'Y', 0xC09830}, {'t', 0xC8A068},
        {'n', 0x8C5830}, {'N', 0x50301C}, {'s', 0xF8C8A0}, {'e', 0x58A840}, {'E', 0x2C6C30}, {'c', 0x9CD8F0},
        {'a', 0x38B0B8}, {'b', 0x3C6CC8}, {'B', 0x243468}};
    IndexedBitmap picture = {kWidth, indices_, std::vector<std::uint16_t>(16 * shades.size())};
    for (std::size_t i = 1; i < letters_.size(); ++i) {
        const char letter = letters_[i];
        const Rgb color = letter == 'P' ? paint_ : letter == 'Q' ? lit(paint_, 0.68_r) : rgb(colors.at(letter));
        for (std::size_t shade = 0; shade < shades.size(); ++shade) {
            picture.palette[16 * shade + i] = color_word(lit(color, shades[shade]), translucent);
        }
    }
    return picture;
}

Real brightness(const Face& face) {
    if (face.sheet || face.patch.glows) {
        return 0.8_r;
    }
    const Point3 normal = face.normal();
    return saturate(0.5_r + fraction(normal.y, 7000) + fraction(-normal.x - normal.z / 3, 22000));
}

}  // namespace psx::demo
