// Fog by palette. Two bands of VRAM hold the palettes of the distant world, and packets in five slots of the ordering
// table rewrite them while the frame is being drawn.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/data/render_tuning.hpp"
#include "world/draw/scene.hpp"

namespace psx::world {

/// Both bands, one above the other.
inline constexpr packets::Area kFogBands = {{0, 224}, {256, 32}};

class FogBands {
public:
    explicit FogBands(const RenderTuning& tuning);

    /// Forgets what the bands held.
    void clear() { clear_entries_ = {}; }
    /// For each row of pixels that goes to VRAM: stores the plain and the two fogged versions of its part in the bands.
    void store(GpuPort& port, packets::Point at, std::span<const std::uint16_t> row);

    /// Links the five changes ahead of all else in their slots. They leave the bands plain.
    void link(SceneBuilder& builder, const FogSlots& slots, packets::Area frame) const;

private:
    void store_strip(GpuPort& port, packets::Point at, std::span<const std::uint16_t> entries) const;
    void gray_out(Layer& layer, int times, packets::Area frame) const;

    /// By version and channel: what each level becomes, in its place in an entry.
    std::array<std::array<std::array<std::uint16_t, 32>, 3>, 2> levels_{};
    /// By row, a bit for each 16-color palette that starts with a transparent entry.
    std::array<std::uint16_t, kFogBands.size.height> clear_entries_{};
};

}  // namespace psx::world
