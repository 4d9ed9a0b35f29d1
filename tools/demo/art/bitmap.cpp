#include "tools/demo/art/bitmap.hpp"

#include <array>
#include <map>

namespace psx::demo {
namespace {

/// Colors that will share a palette entry, and how often each is used.
struct ColorBox {
    std::vector<std::pair<std::uint16_t, int>> colors;
    /// For red, green and blue: the mean level, in 16ths of a 5-bit step, and the sum of squared distances from it.
    std::array<std::int64_t, 3> mean{};
    std::array<std::int64_t, 3> error{};

    static std::int64_t channel(std::uint16_t word, std::size_t which) { return 16 * (word >> 5 * which & 31); }

    void measure() {
        for (std::size_t which = 0; which < 3; ++which) {
            std::int64_t sum = 0;
            std::int64_t uses = 0;
            for (const auto& [word, count] : colors) {
                sum += channel(word, which) * count;
                uses += count;
            }
            mean[which] = sum / std::max<std::int64_t>(uses, 1);
            error[which] = 0;
            for (const auto& [word, count] : colors) {
                error[which] += (channel(word, which) - mean[which]) * (channel(word, which) - mean[which]) * count;
            }
        }
    }

    std::int64_t worst() const { return *std::max_element(error.begin(), error.end()); }

    /// Moves the colors above the mean of the channel that varies most into a new box, and returns that box.
    ColorBox split() {
        const auto which = static_cast<std::size_t>(std::max_element(error.begin(), error.end()) - error.begin());
        const auto upper = std::stable_partition(colors.begin(), colors.end(), [&](const auto& color) {
            return channel(color.first, which) <= mean[which];
        });
        ColorBox other = {{upper, colors.end()}};
        colors.erase(upper, colors.end());
        measure();
        other.measure();
        return other;
    }
};

}  // namespace

bool Bitmap::is_opaque() const {
    return std::all_of(texels.begin(), texels.end(), [](const Texel& texel) { return texel.has_value(); });
}

void Bitmap::paste(const Bitmap& other, int u, int v) {
    for (int row = 0; row < other.height; ++row) {
        std::copy_n(other.texels.begin() + row * other.width, other.width, texels.begin() + (v + row) * width + u);
    }
}

Bitmap Bitmap::halved() const {
    return painted(width / 2, height / 2, [this](int u, int v) -> Texel {
        Rgb sum;
        int count = 0;
        for (const int offset : {0, 1, width, width + 1}) {
            if (const Texel& texel = texels[2 * (v * width + u) + offset]) {
                sum = {sum.r + texel->r, sum.g + texel->g, sum.b + texel->b};
                ++count;
            }
        }
        return count < 2 ? Texel() : Rgb{sum.r / count, sum.g / count, sum.b / count};
    });
}

Bitmap IndexedBitmap::expanded() const {
    return Bitmap::painted(width, static_cast<int>(indices.size()) / width, [this](int u, int v) -> Texel {
        const int word = palette[indices[v * width + u]];
        return word == 0 ? Texel() : Rgb{8 * (word & 31), 8 * (word >> 5 & 31), 8 * (word >> 10 & 31)};
    });
}

std::uint16_t color_word(const Rgb& color, bool translucent) {
    constexpr int kDarkestBlue = 1 << 10, kBlends = 1 << 15;
    const auto five_bits = [](int channel) { return std::clamp((channel + 4) >> 3, 0, 31); };
    const int word = five_bits(color.r) | five_bits(color.g) << 5 | five_bits(color.b) << 10;
    return static_cast<std::uint16_t>((word == 0 ? kDarkestBlue : word) | (translucent ? kBlends : 0));
}

IndexedBitmap reduce(const Bitmap& bitmap, int entries, bool translucent) {
    std::map<std::uint16_t, int> uses;
    for (const Texel& texel : bitmap.texels) {
        if (texel) {
            ++uses[color_word(*texel)];
        }
    }
    const int first_color = bitmap.is_opaque() ? 0 : 1;
    std::vector<ColorBox> boxes = {{{uses.begin(), uses.end()}}};
    boxes[0].measure();
    while (static_cast<int>(boxes.size()) < entries - first_color) {
        const auto worst = std::max_element(boxes.begin(), boxes.end(),
                                            [](const ColorBox& a, const ColorBox& b) { return a.worst() < b.worst(); });
        if (worst->worst() == 0) {
            break;
        }
        boxes.push_back(worst->split());
    }

    IndexedBitmap picture = {bitmap.width, {}, std::vector<std::uint16_t>(entries)};
    std::map<std::uint16_t, std::uint8_t> index_of;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const auto level = [&](std::size_t which) { return static_cast<int>(boxes[i].mean[which] / 2); };
        picture.palette[i + first_color] = color_word({level(0), level(1), level(2)}, translucent);
        for (const auto& color : boxes[i].colors) {
            index_of[color.first] = static_cast<std::uint8_t>(i + first_color);
        }
    }
    for (const Texel& texel : bitmap.texels) {
        picture.indices.push_back(texel ? index_of[color_word(*texel)] : std::uint8_t{0});
    }
    return picture;
}

writers::TimPicture place_picture(const IndexedBitmap& picture, VramPlace image, VramPlace palette,
                                  world::TimDepth depth, int palette_rows) {
    const auto half = [](auto value) { return static_cast<std::uint16_t>(value); };
    return {depth,
            {half(palette.x), half(palette.y), half(picture.palette.size() / palette_rows), half(palette_rows),
             picture.palette},
            writers::pack_indices(picture.indices, picture.width, depth, image.x, image.y)};
}

}  // namespace psx::demo
