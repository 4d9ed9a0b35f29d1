// wmset sections 16 (pictures, for surf) and 40 (palettes, for the sea). [decomp: func_800A7B38, func_800A7CD0]
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/bytes.hpp"
#include "world/data/tim.hpp"

namespace psx::world {

enum class AnimationKind : std::uint8_t { kPixels, kPalette };

struct TextureAnimation {
    struct Frame {
        std::uint16_t width = 0, height = 0;  ///< in VRAM halfwords
        Bytes pixels;
    };

    std::uint8_t phase = 0;
    std::uint8_t ticks_per_frame = 1;  ///< never 0
    std::uint8_t frame_count = 1;      ///< never 0
    bool ping_pong = false;
    std::uint16_t x = 0, y = 0;              ///< the place in VRAM that the frames are shown at
    std::uint16_t store_x = 0, store_y = 0;  ///< palettes only: frame f is kept in VRAM at row store_y + f
    Bytes table;

    /// Empty if the frame is damaged, which read_texture_animation() rules out.
    Frame frame(std::size_t index) const;
};

std::optional<TextureAnimation> read_texture_animation(Bytes record, AnimationKind kind);

}  // namespace psx::world
