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

/// The numbers of pictures in wmset section 37. [klavierworks]
namespace picture {
inline constexpr std::size_t kFarSea = 8, kClouds = 10, kMap = 11, kMapCursor = 25, kShadow = 34, kBarrier = 35;
}

/// A picture's place, and its size in texels. A picture is cut off at the edges of its texture page.
struct PicturePlace {
    SheetPlace place;
    std::int32_t width = 0, height = 0;
};

/// The clouds' place in VRAM, which the game's code takes for granted. [decomp: func_800A8868]
inline constexpr PicturePlace kGameClouds = {
    {packets::TexturePage::at({896, 0}, packets::TextureDepth::k4Bit), {0, 64}, packets::Clut::at({832, 224})},
    256,
    64};

/// Nothing if the list lacks the picture, or the picture is empty.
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
    /// The water sheet, and a palette for each 64 x 64 tile of its texture page. The sheet is only two tiles high, so
    /// the palettes of the third and fourth rows repeat those of the first two.
    SheetPlace water;
    std::array<packets::Clut, 16> water_palettes{};

    /// A half-size copy of the water sheet for the distant sea, whose palette the fog can reach. [inferred]
    std::optional<SheetPlace> far_water;
    std::optional<PicturePlace> clouds;

    VramAllocation font, window, sprites;
    std::array<std::array<VramAllocation, kMaxCharacterTextures>, kMaxCharacters> character_textures{};

    /// One white texel. A semi-transparent polygon blends it.
    SheetPlace white;
};

}  // namespace psx::world
