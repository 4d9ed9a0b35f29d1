#include "world/draw/atlas.hpp"

#include "world/data/texl.hpp"
#include "world/draw/font.hpp"
#include "world/draw/sprites.hpp"
#include "world/draw/window_art.hpp"

namespace psx::world {
namespace {

constexpr packets::TextureDepth texture_depth(TimDepth depth) {
    return static_cast<packets::TextureDepth>(std::min(depth, TimDepth::k16Bit));
}

constexpr std::int32_t texels_per_word(packets::TextureDepth depth) { return 4 >> static_cast<int>(depth); }

constexpr SheetPlace place_at(packets::Point image, packets::Point palette, packets::TextureDepth depth) {
    return {packets::TexturePage::at(image, depth),
            {(image.x & 63) * texels_per_word(depth), image.y & 255},
            packets::Clut::at(palette)};
}

/// Tracks which parts of VRAM are taken, in cells of 8 words by 16 rows.
class VramPlan {
public:
    void occupy(std::int32_t x, std::int32_t y, std::int32_t width, std::int32_t height) {
        for_each_cell(x, y, width, height, [](std::uint8_t& page, std::uint8_t bit) { page |= bit; });
    }
    void occupy(const TimBlock& block) { occupy(block.x, block.y, block.width, block.height); }

    VramAllocation allocate(std::int32_t width, std::int32_t height, std::int32_t colors, packets::TextureDepth depth) {
        const std::optional<packets::Point> image =
            width <= kPageWidth ? find(width, height, kCellWidth) : std::nullopt;
        const std::optional<packets::Point> palette = image ? find_palette(colors) : std::nullopt;
        return image && palette ? VramAllocation{*image, *palette, place_at(*image, *palette, depth), true}
                                : VramAllocation();
    }

    /// Finds room for a sheet, at the place given if that is free.
    VramAllocation allocate(const Sheet& sheet, packets::Point wanted_image = {}, packets::Point wanted_palettes = {}) {
        const auto claim = [this](packets::Point wanted, std::int32_t width, std::int32_t height,
                                  std::int32_t alignment) {
            if (!is_free(wanted.x, wanted.y, width, height)) {
                return find(width, height, alignment);
            }
            occupy(wanted.x, wanted.y, width, height);
            return std::optional(wanted);
        };
        const std::optional<packets::Point> image = claim(wanted_image, sheet.width / 4, sheet.height, kCellWidth);
        const std::optional<packets::Point> palettes =
            claim(wanted_palettes, 16, static_cast<std::int32_t>(sheet.palettes.size()), 16);
        return image && palettes
                   ? VramAllocation{*image, *palettes, place_at(*image, *palettes, packets::TextureDepth::k4Bit), true}
                   : VramAllocation();
    }

private:
    static constexpr std::int32_t kCellWidth = 8, kCellHeight = 16, kPageWidth = 64, kPageHeight = 256;

    template <class Each>
    void for_each_cell(std::int32_t x, std::int32_t y, std::int32_t width, std::int32_t height, Each each) {
        for (std::int32_t row = y / kCellHeight; width > 0 && height > 0 && row * kCellHeight < y + height; ++row) {
            for (std::int32_t column = x / kCellWidth; column * kCellWidth < x + width; ++column) {
                each(cells_[row % 32][column / 8 % 16], static_cast<std::uint8_t>(1U << column % 8));
            }
        }
    }

    /// Searches from the right, where the game's files put the fewest pictures. A picture that fits in a texture page
    /// is never placed across two.
    std::optional<packets::Point> find(std::int32_t width, std::int32_t height, std::int32_t alignment) {
        for (std::int32_t x = (1024 - width) / alignment * alignment; x >= 0; x -= alignment) {
            if (width <= kPageWidth && x % kPageWidth + width > kPageWidth) {
                continue;
            }
            for (std::int32_t y = 0; y < 2 * kPageHeight; y += kCellHeight) {
                if (y % kPageHeight + height <= kPageHeight && is_free(x, y, width, height)) {
                    occupy(x, y, width, height);
                    return packets::Point(x, y);
                }
            }
        }
        return std::nullopt;
    }

    bool is_free(std::int32_t x, std::int32_t y, std::int32_t width, std::int32_t height) {
        unsigned taken = 0;
        const auto look = [&taken](const std::uint8_t& page, std::uint8_t bit) { taken |= page & bit; };
        for_each_cell(x, y, 1, 1, look);
        if (taken == 0) {
            for_each_cell(x, y, width, height, look);
        }
        return taken == 0;
    }

    /// Small palettes share a block that is one cell high, with a row for each.
    std::optional<packets::Point> find_palette(std::int32_t colors) {
        constexpr std::int32_t kShelfWidth = 32;
        if (colors > kShelfWidth) {
            return find(std::min<std::int32_t>(colors, 256), 1, 16);
        }
        if (!shelf_ || shelf_rows_ == kCellHeight) {
            shelf_ = find(kShelfWidth, kCellHeight, 16);
            shelf_rows_ = 0;
        }
        return shelf_ ? std::optional(packets::Point(shelf_->x, shelf_->y + shelf_rows_++)) : std::nullopt;
    }

    std::array<std::array<std::uint8_t, 16>, 32> cells_{};
    std::optional<packets::Point> shelf_;
    std::int32_t shelf_rows_ = 0;
};

VramPlan plan_of_files(const GameData& data) {
    VramPlan plan;
    plan.occupy(0, 0, 768, 192);     // the frame buffers and the stored fog bands
    plan.occupy(0, 192, 320, 32);    // the rest of the left frame buffer
    plan.occupy(384, 192, 320, 32);  // the rest of the right frame buffer
    plan.occupy(0, 224, 256, 32);    // the fog bands
    plan.occupy(856, 96, 16, 32);    // the barrier
    plan.occupy(864, 256, 16, 64);   // the end of the road sheet, which the story clears
    if (!data.scenery.extended) {
        plan.occupy(896, 64, 64, 64);  // the clouds
        plan.occupy(832, 224, 16, 1);  // their palette
    }
    for (std::size_t place = 0; place < data.tuning.render.detail_images.size(); ++place) {
        const Tim page = texl_page(0);
        const VramPoint image = data.tuning.render.detail_images[place],
                        palettes = data.tuning.render.detail_palettes[place];
        plan.occupy(image.x, image.y, page.image.width, page.image.height);
        plan.occupy(palettes.x, palettes.y, page.palette.width, page.palette.height);
    }
    for (const Pictures* list :
         {&data.world_pictures, &data.road_pictures, &data.variant_pictures, &data.model_pictures}) {
        for (const Tim& tim : *list) {
            plan.occupy(tim.image);
            plan.occupy(tim.palette);
        }
    }
    for (const TextureAnimation& animation : data.pixel_animations) {
        for (std::size_t i = 0; i < animation.frame_count; ++i) {
            plan.occupy(animation.x, animation.y, animation.frame(i).width, animation.frame(i).height);
        }
    }
    for (const TextureAnimation& animation : data.palette_animations) {
        plan.occupy(animation.x, animation.y, 256, 1);
        plan.occupy(animation.store_x, animation.store_y, 256, animation.frame_count);
    }
    return plan;
}

/// Each of pictures 0 to 7 holds two half-size pages, side by side. [klavierworks]
SheetPlace low_land_page(const Pictures& pictures, std::int32_t page) {
    packets::Point image(page / 4 * 64, 256 + page / 2 % 2 * 128);
    packets::Point palettes(0, 224 + page);
    if (const auto index = static_cast<std::size_t>(page / 2);
        index < pictures.size() && !pictures[index].image.empty()) {
        const Tim& tim = pictures[index];
        image = {tim.image.x, tim.image.y};
        if (tim.palette.width == 256 && tim.palette.height == 2) {
            palettes = {tim.palette.x, tim.palette.y + page % 2};
        }
    }
    return place_at({image.x + page % 2 * 32, image.y}, palettes, packets::TextureDepth::k4Bit);
}

}  // namespace

std::optional<PicturePlace> find_picture(const Pictures& pictures, std::size_t index) {
    if (index >= pictures.size() || pictures[index].image.empty()) {
        return std::nullopt;
    }
    const Tim& tim = pictures[index];
    const packets::TextureDepth depth = texture_depth(tim.depth);
    const SheetPlace place = place_at({tim.image.x, tim.image.y}, {tim.palette.x, tim.palette.y}, depth);
    return PicturePlace{place, std::min<std::int32_t>(tim.image.width * texels_per_word(depth), 256 - place.corner.u),
                        std::min<std::int32_t>(tim.image.height, 256 - place.corner.v)};
}

Atlas::Atlas(const GameData& data, Reporter& reporter) {
    for (std::size_t page = 0; page < low_land.size(); ++page) {
        low_land[page] = low_land_page(data.world_pictures, static_cast<std::int32_t>(page));
    }

    // The pictures that make up the water sheet, row by row. [klavierworks]
    constexpr std::array<std::size_t, 8> kWaterTiles = {23, 16, 21, 22, 17, 18, 19, 20};
    water = place_at({768, 384}, {}, packets::TextureDepth::k8Bit);
    for (std::size_t tile = 0; tile < water_palettes.size(); ++tile) {
        if (const std::optional<PicturePlace> found = find_picture(data.world_pictures, kWaterTiles[tile % 8])) {
            water_palettes[tile] = found->place.clut();
            water = tile == 0 ? found->place : water;
        }
    }

    const std::optional<PicturePlace> sea = find_picture(data.world_pictures, picture::kFarSea);
    if (!data.scenery.extended && sea && data.world_pictures[picture::kFarSea].depth == TimDepth::k4Bit &&
        sea->width >= 128 && sea->height >= 64) {
        far_water = sea->place;
    }
    clouds = data.scenery.extended ? find_picture(data.world_pictures, picture::kClouds) : kGameClouds;

    // The font and the windows' art go where the game has its own, if the world's pictures leave those places free.
    VramPlan plan = plan_of_files(data);
    font = plan.allocate(font_sheet(), {960, 256}, {288, 224});
    window = plan.allocate(window_sheet(), {896, 256}, {256, 224});
    sprites = plan.allocate(sprite_sheet());
    if (!font.found || !window.found || !sprites.found) {
        PartReporter{reporter, GameFile::kWmset}.warn(0, "the pictures leave no room in VRAM for text and particles");
    }
    white = sprites.place;
    white.corner = white.uv(sprite::kSolid.u + 8, sprite::kSolid.v + 8);

    for (std::size_t model = 0; model < data.characters.size(); ++model) {
        for (std::size_t i = 0; i < data.characters[model].textures.size(); ++i) {
            const Tim& tim = data.characters[model].textures[i];
            VramAllocation& allocation = character_textures[model][i];
            allocation = plan.allocate(tim.image.width, tim.image.height, tim.depth == TimDepth::k8Bit ? 256 : 16,
                                       texture_depth(tim.depth));
            if (!allocation.found) {
                PartReporter{reporter, GameFile::kChara, static_cast<std::int32_t>(model)}.warn(
                    0, "there is no room in VRAM for one of its textures");
            }
        }
    }
}

}  // namespace psx::world
