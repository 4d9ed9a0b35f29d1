#include "tools/assets/texels.hpp"

#include <algorithm>

namespace psx::assets {

using world::TimDepth;

golden::Rgba widen_color(std::uint16_t color) {
    const auto channel = [color](int shift) {
        const int value = color >> shift & 31;
        return static_cast<std::uint8_t>(value << 3 | value >> 2);
    };
    return {channel(0), channel(5), channel(10), static_cast<std::uint8_t>(color == 0 ? 0 : 255)};
}

int colors_per_palette(TimDepth depth) { return depth == TimDepth::k4Bit ? 16 : 256; }

Halfwords Halfwords::of(world::Storage& storage, world::GameFile file, const world::TimBlock& block) {
    Halfwords read = {block.width, block.height, std::vector<std::uint16_t>(block.bytes() / 2)};
    if (!block.empty()) {
        storage.read(file, block.offset, {reinterpret_cast<std::uint8_t*>(read.values.data()), block.bytes()});
    }
    return read;
}

void Halfwords::upload(world::Storage& storage, const world::Tim& tim) {
    for (const world::TimBlock& block : {tim.image, tim.palette}) {
        const Halfwords from = of(storage, tim.file, block);
        for (int y = 0; y < from.height; ++y) {
            for (int x = 0; x < from.width; ++x) {
                values[(block.y + y) % height * width + (block.x + x) % width] = from.at(x, y);
            }
        }
    }
}

golden::Picture decode_texels(const Halfwords& image, const TexelArea& area, std::span<const std::uint16_t> palettes,
                              const PaletteStart& start) {
    const auto color_at = [&](int u, int v) -> golden::Rgba {
        const auto byte = [&](int index) {
            return static_cast<std::uint8_t>(image.at(area.x + index / 2, area.y + v) >> index % 2 * 8);
        };
        if (area.depth == TimDepth::k24Bit) {
            return {byte(3 * u), byte(3 * u + 1), byte(3 * u + 2)};
        }
        if (area.depth == TimDepth::k16Bit) {
            return widen_color(image.at(area.x + u, area.y + v));
        }
        const std::size_t entry =
            start(u, v) + (area.depth == TimDepth::k8Bit ? byte(u) : byte(u / 2) >> u % 2 * 4 & 15);
        return widen_color(entry < palettes.size() ? palettes[entry] : 0);
    };
    // A PNG cannot be empty.
    golden::Picture picture = golden::Picture::filled(std::max(area.width, 1), std::max(area.height, 1));
    for (int v = 0; v < picture.height; ++v) {
        for (int u = 0; u < picture.width; ++u) {
            picture.at(u, v) = color_at(u, v).word();
        }
    }
    return picture;
}

int texels_across(int halfwords, TimDepth depth) {
    return depth == TimDepth::k24Bit ? halfwords * 2 / 3 : halfwords * 4 >> static_cast<int>(depth);
}

int palette_count(const world::Tim& tim) {
    const int whole = tim.palette.width * tim.palette.height / colors_per_palette(tim.depth);
    return tim.depth > TimDepth::k8Bit ? 1 : std::max(whole, 1);
}

golden::Picture decode_tim(world::Storage& storage, const world::Tim& tim, const PaletteStart& palette) {
    const TexelArea area = {tim.depth, 0, 0, texels_across(tim.image.width, tim.depth), tim.image.height};
    return decode_texels(Halfwords::of(storage, tim.file, tim.image), area,
                         Halfwords::of(storage, tim.file, tim.palette).values,
                         [&](int u, int v) { return palette(u, v) * colors_per_palette(tim.depth); });
}

golden::Picture decode_tim(world::Storage& storage, const world::Tim& tim, int palette) {
    return decode_tim(storage, tim, [palette](int, int) { return palette; });
}

golden::Picture decode_page(const Halfwords& vram, std::uint16_t page, std::uint16_t palette) {
    const TexelArea area = {static_cast<TimDepth>(std::min(page >> 7 & 3, 2)), (page & 15) * 64, (page >> 4 & 1) * 256,
                            256, 256};
    const std::size_t start = (palette >> 6 & 511) * vram.width + (palette & 63) * 16;
    return decode_texels(vram, area, vram.values, [start](int, int) { return start; });
}

Halfwords resident_vram(const world::GameData& data, world::Storage& storage) {
    Halfwords vram = Halfwords::vram();
    for (const world::Pictures* pictures : {&data.world_pictures, &data.road_pictures}) {
        for (const world::Tim& tim : *pictures) {
            vram.upload(storage, tim);
        }
    }
    return vram;
}

std::pair<int, int> joint_corner(std::span<const world::Tim> pictures) {
    std::pair corner = {kVramWidth, kVramHeight};
    for (const world::Tim& tim : pictures) {
        if (!tim.image.empty()) {
            corner = {std::min<int>(corner.first, tim.image.x), std::min<int>(corner.second, tim.image.y)};
        }
    }
    return corner;
}

std::optional<std::size_t> picture_under(const world::TextureAnimation& animation, const world::GameData& data) {
    for (std::size_t i = 0; i < data.world_pictures.size(); ++i) {
        const world::TimBlock& image = data.world_pictures[i].image;
        if (animation.x >= image.x && animation.x < image.x + image.width && animation.y >= image.y &&
            animation.y < image.y + image.height) {
            return i;
        }
    }
    return std::nullopt;
}

bool is_far_picture(const world::Tim& tim) {
    return tim.depth == TimDepth::k4Bit && texels_across(tim.image.width, tim.depth) == 2 * kFarPageSide &&
           tim.image.height == kFarPageSide && tim.palette.width * tim.palette.height == 2 * kCellsPerPage * 16;
}

std::optional<FarPage> far_page_of(std::uint32_t slot, const world::GameData& data) {
    // Slots 16 to 19 replace pages 4 to 7 early in the story. Section 39 then replaces the far pages 4 and 5.
    constexpr std::uint32_t kFirstVariantSlot = 16, kSlotToPage = 12;
    const bool variant = slot >= kFirstVariantSlot;
    const world::Pictures& pictures = variant ? data.variant_pictures : data.world_pictures;
    const std::size_t picture = (variant ? slot - kFirstVariantSlot : slot) / 2;
    if (picture >= pictures.size() || !is_far_picture(pictures[picture])) {
        return std::nullopt;
    }
    return FarPage{variant ? world::Section::kVariantPictures : world::Section::kWorldPictures, picture,
                   pictures[picture], static_cast<int>(variant ? slot - kSlotToPage : slot)};
}

}  // namespace psx::assets
