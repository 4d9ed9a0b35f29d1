#pragma once

#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>

namespace psx::world {

/// Which point of a window's box is at its slot's place.
enum class Alignment : std::uint16_t { kTopLeft, kTopRight, kTopCenter, kBottomRight };

struct WindowLayout {
    Alignment alignment = Alignment::kTopLeft;
    /// A window replaces any other of the same channel.
    std::uint16_t channel = 0;
    gpu::packets::Point place;
    gpu::packets::Color color;

    constexpr gpu::packets::Point corner(gpu::packets::Size box) const {
        const std::int32_t left = alignment == Alignment::kTopLeft     ? 0
                                  : alignment == Alignment::kTopCenter ? box.width >> 1
                                                                       : box.width;
        return {place.x - left, place.y - (alignment == Alignment::kBottomRight ? box.height : 0)};
    }
};

}  // namespace psx::world
