// From the console's packed texels and palettes to pictures.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "world/data/game_data.hpp"

namespace psx::assets {

inline constexpr int kVramWidth = 1024, kVramHeight = 512;

/// A rectangle of VRAM halfwords, or all of VRAM. It is 0 outside.
struct Halfwords {
    int width = 0, height = 0;
    std::vector<std::uint16_t> values;

    static Halfwords vram() { return {kVramWidth, kVramHeight, std::vector<std::uint16_t>(kVramWidth * kVramHeight)}; }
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

/// Each channel is stretched from 5 bits to 8, and color 0x0000 becomes transparent.
golden::Rgba widen_color(std::uint16_t color);

golden::Picture decode_texels(const Halfwords& image, const TexelArea& area, std::span<const std::uint16_t> palettes,
                              const PaletteStart& start);

int texels_across(int halfwords, world::TimDepth depth);
int colors_per_palette(world::TimDepth depth);
int palette_count(const world::Tim& tim);
/// `palette` gives the number of the palette for a texel.
golden::Picture decode_tim(world::Storage& storage, const world::Tim& tim, const PaletteStart& palette);
golden::Picture decode_tim(world::Storage& storage, const world::Tim& tim, int palette = 0);
/// The 256 x 256 texels that a packet with these page and palette words would use.
golden::Picture decode_page(const Halfwords& vram, std::uint16_t page, std::uint16_t palette);

/// VRAM with the world's and the roads' pictures in it.
Halfwords resident_vram(const world::GameData& data, world::Storage& storage);

/// The top left corner, in VRAM, of the smallest rectangle that holds the pictures' images.
std::pair<int, int> joint_corner(std::span<const world::Tim> pictures);

/// The picture of section 37 that an animation's frames are drawn over, or nothing.
std::optional<std::size_t> picture_under(const world::TextureAnimation& animation, const world::GameData& data);

/// What a terrain triangle's UVs address.
enum class Sheet { kLand, kWater, kRoad };

constexpr Sheet sheet_of(const world::Triangle& triangle) {
    if ((triangle.flags & world::surface::kRoad) != 0) {
        return Sheet::kRoad;
    }
    return (triangle.flags & world::surface::kWater) != 0 ? Sheet::kWater : Sheet::kLand;
}

/// Of section 37: the first pictures are the far pages, in pairs, and eight others make up the water sheet.
inline constexpr std::size_t kFarPictures = 8, kFirstWaterPicture = 16, kWaterPictures = 8;

/// A near page is 4 x 4 cells, and each cell has a palette of its own.
inline constexpr int kCellSide = 64, kCellsPerPage = 16;
constexpr int cell_at(int u, int v) { return 4 * (v / kCellSide) + u / kCellSide; }
constexpr int cell_under(const world::Triangle& triangle) {
    return cell_at((triangle.uv[0].u + triangle.uv[1].u + triangle.uv[2].u) / 3,
                   (triangle.uv[0].v + triangle.uv[1].v + triangle.uv[2].v) / 3);
}

/// A far picture is two pages of half the size, side by side, with 16 palettes each.
inline constexpr int kFarPageSide = 128;
bool is_far_picture(const world::Tim& tim);
constexpr int far_palette_at(int u, int v) {
    return u / kFarPageSide * kCellsPerPage + cell_at(u % kFarPageSide * 2, v * 2);
}

/// The small copy of a near page, which is always in VRAM.
struct FarPage {
    world::Section section{};
    std::size_t picture = 0;
    world::Tim tim;
    /// The page number in the triangles that show it.
    int page = 0;

    int left() const { return page % 2 * kFarPageSide; }
};
/// Nothing if the texl slot has no far page of its own, or if that picture has the wrong form.
std::optional<FarPage> far_page_of(std::uint32_t slot, const world::GameData& data);

}  // namespace psx::assets
