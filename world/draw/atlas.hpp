// Where every texture is in VRAM. The files' pictures go where their headers say; the skeletal models' textures and the
// program's own sheets go in the room that those leave.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "world/data/game_data.hpp"
#include "world/draw/gpu_port.hpp"
#include "world/draw/sheet.hpp"

namespace psx::world {

/// Pictures of wmset section 37.
namespace picture {
inline constexpr std::size_t kClouds = 10, kMap = 11, kMapCursor = 25, kShadow = 34, kBarrier = 35;
}

/// The four detail pages, and their palettes.
constexpr packets::Point detail_image_at(std::int32_t place) { return {256 + 128 * place, 256}; }
constexpr packets::Point detail_palettes_at(std::int32_t place) {
    return {320 + place / 2 * 256, 224 + place % 2 * 16};
}

/// A picture's place and its size in texels, at most up to the edges of its page.
struct PicturePlace {
    SheetPlace place;
    std::int32_t width = 0, height = 0;
};

/// Nothing if the list lacks the picture, or it is empty.
std::optional<PicturePlace> find_picture(const Pictures& pictures, std::size_t index);

/// Room in VRAM that was found for a picture.
struct VramAllocation {
    packets::Point image, palette;
    SheetPlace place;
    bool found = false;
};

struct Atlas {
    /// Warns of a texture that there is no room for.
    Atlas(const GameData& data, Reporter& reporter);

    /// The half-size land pages. Each has 16 palettes side by side.
    std::array<SheetPlace, 16> low_land{};
    /// The water sheet, and the palettes of its 4 x 4 tiles. Those of the two rows that it lacks repeat the others.
    SheetPlace water;
    std::array<packets::Clut, 16> water_palettes{};

    VramAllocation font, sprites;
    std::array<std::array<VramAllocation, kMaxCharacterTextures>, kMaxCharacters> character_textures{};

    /// One white texel, which is semi-transparent in a polygon that is.
    SheetPlace white;
};

}  // namespace psx::world
