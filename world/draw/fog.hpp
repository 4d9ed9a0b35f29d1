// Fog by palette. Two bands of VRAM hold the palettes of the distant world. Packets in five slots of the ordering table
// rewrite the bands while the frame is being drawn, so that nearer polygons see less and less gray.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/data/render_tuning.hpp"
#include "world/draw/scene.hpp"

namespace psx::world {

/// Both bands, one above the other. [decomp: func_800A64DC]
inline constexpr packets::Area kFogBands = {{0, 224}, {256, 32}};

/// Mixes palette entries with two amounts of the fog's color. [decomp: func_800A688C, func_800ABDD8]
class FogMix {
public:
    /// Each weight is a share of the fog's color, in 4096ths.
    FogMix(PaddedColor fog, std::int32_t first_weight, std::int32_t second_weight);

    /// The first mix is in the lower half of the result, and the second in the upper. Black becomes transparent. Any
    /// other color keeps its semi-transparency bit.
    std::uint32_t operator()(std::uint32_t entry) const {
        return (entry & 0x7FFF) == 0 ? 0
                                     : (entry & 0x8000) * 0x10001 | levels_[0][entry & 31] |
                                           levels_[1][entry >> 5 & 31] | levels_[2][entry >> 10 & 31];
    }

private:
    /// For each channel, what each of its 32 levels becomes, already shifted to the channel's places in a result.
    std::array<std::array<std::uint32_t, 32>, 3> levels_{};
};

using TransparentEntries = FixedList<VramPoint, 64>;

/// Keeps the three versions of the bands that are stored in VRAM: plain, and with two amounts of fog.
class FogStore {
public:
    explicit FogStore(const RenderTuning& tuning);

    /// Forgets which entries are transparent.
    void clear() { transparent_ = {}; }
    /// Call this for a row of pixels that goes to VRAM. It stores the three versions of the part that is in the bands.
    void store(GpuPort& port, packets::Point at, std::span<const std::uint16_t> row);

    /// The first entry of each 16-color palette that starts with a transparent entry, up to 64 of them. A world with
    /// an extension section uses these in place of the game's fixed list. [ours]
    TransparentEntries find_transparent_entries() const;

private:
    void store_strip(GpuPort& port, packets::Point at, std::span<const std::uint16_t> entries) const;

    FogMix mix_;
    /// For each row of the bands, a bit for each palette that starts with a transparent entry.
    std::array<std::uint16_t, kFogBands.size.height> transparent_{};
};

/// The entries of the game's list that apply. [decomp: func_800A7590]
TransparentEntries listed_transparent_entries(const RenderTuning& tuning, bool has_rival_garden);

/// Links the five changes of the bands, each ahead of all that is in its slot already. The last change to be drawn
/// leaves the bands plain. `frame` is the buffer that is being drawn.
/// [decomp: func_800A7590, func_800A735C, func_800A6A74]
void link_fog(SceneBuilder& builder, const FogSlots& slots, packets::Area frame, const TransparentEntries& transparent);

}  // namespace psx::world
