// Chooses the texture of a terrain triangle. The game's routine is not decompiled; the meaning of a triangle's texture
// byte and flags is from [klavierworks].
#pragma once

#include <array>
#include <cstdint>

#include "world/draw/atlas.hpp"
#include "world/sim/scenery/scenery_state.hpp"

namespace psx::world {

/// The three words of a packet that hold its texels, its CLUT and its texture page.
struct TextureWords {
    std::uint32_t uv0_clut, uv1_page, uv2;
};

class TerrainTextures {
public:
    TerrainTextures(const GameData& data, const Atlas& atlas, const SceneryState& scenery);

    /// A `near` triangle is in front of the fog, and so may use a texture whose palette the fog cannot reach.
    [[gnu::always_inline]] TextureWords of(const Triangle& triangle, bool near) const {
        const TriangleWords& words = words_of(triangle);
        const std::uint32_t uv0 = words.normals_uv0 >> 16, uv1_uv2 = words.uv1_uv2;
        const std::uint32_t texture = words.texture_ground_flags & 255, flags = words.texture_ground_flags >> 16;
        if ((flags & (surface::kRoad | surface::kWater)) == 0) [[likely]] {
            const std::uint32_t page = texture >> 4, palette = texture & 15;
            if (const std::uint32_t detail = near ? detail_[page] : 0; detail != 0) {
                return {uv0 | ((detail & 0xFFFF0000) + (palette << 22)), (uv1_uv2 & 0xFFFF) | detail << 16,
                        uv1_uv2 >> 16};
            }
            return halved(uv0 | palette << 17, uv1_uv2, low_land_[page]);
        }
        if ((flags & surface::kRoad) != 0) {
            const RoadTexture road = texture < roads_.size() ? roads_[texture] : road_from_pictures(triangle);
            return {uv0 | std::uint32_t{road.palette} << 16, (uv1_uv2 & 0xFFFF) | std::uint32_t{road.page} << 16,
                    uv1_uv2 >> 16};
        }
        return !near && has_far_water_ ? halved(uv0, uv1_uv2, far_water_) : water(uv0, uv1_uv2 & 0xFFFF, uv1_uv2 >> 16);
    }

    /// One white texel, for the debug views.
    TextureWords white() const { return halved(0, 0, Origin::of(atlas_.white)); }

private:
    /// A picture's corner with its CLUT in the upper half, and the same corner with its texture page.
    struct Origin {
        std::uint32_t with_clut = 0, with_page = 0;

        static Origin of(const SheetPlace& place) {
            const std::uint32_t corner = std::bit_cast<std::uint16_t>(place.corner);
            return {corner | std::uint32_t{place.clut().bits} << 16, corner | std::uint32_t{place.page.bits} << 16};
        }
    };

    /// For a half-size picture. The upper half of `uv0_palette` is twice the number of the palette, counted to the
    /// right.
    [[gnu::always_inline]] static TextureWords halved(std::uint32_t uv0_palette, std::uint32_t uv1_uv2,
                                                      const Origin& origin) {
        const std::uint32_t with_page = origin.with_page;
        return {(uv0_palette >> 1 & 0xF7F7F) + origin.with_clut, (uv1_uv2 >> 1 & 0x7F7F) + with_page,
                (uv1_uv2 >> 17 & 0x7F7F) + (with_page & 0xFFFF)};
    }

    /// Water takes the palette of the tile under the triangle's middle.
    [[gnu::always_inline]] TextureWords water(std::uint32_t uv0, std::uint32_t uv1, std::uint32_t uv2) const {
        // A sum of three texel coordinates, times 171 / 32768, is their mean divided by the tile's 64 texels.
        const std::uint32_t column = ((uv0 & 255) + (uv1 & 255) + (uv2 & 255)) * 171 >> 15;
        const std::uint32_t row = ((uv0 >> 8) + (uv1 >> 8) + (uv2 >> 8)) * 171 >> 15;
        const std::uint32_t with_page = water_.with_page;
        return {((uv0 + with_page) & 0xFFFF) | std::uint32_t{water_palettes_[4 * row + column].bits} << 16,
                ((uv1 + with_page) & 0xFFFF) | (with_page & 0xFFFF0000), (uv2 + with_page) & 0xFFFF};
    }

    /// For a road that section 6 does not list: the palette of the picture under the triangle's middle.
    [[gnu::cold]] RoadTexture road_from_pictures(const Triangle& triangle) const;

    const GameData& data_;
    const Atlas& atlas_;
    std::span<const RoadTexture> roads_;
    /// For each land page: its first CLUT in the upper half and its texture page in the lower, or 0 if it is not
    /// loaded.
    std::array<std::uint32_t, 16> detail_{};
    std::array<Origin, 16> low_land_;
    Origin water_, far_water_;
    std::array<packets::Clut, 16> water_palettes_;
    bool has_far_water_;
};

}  // namespace psx::world
