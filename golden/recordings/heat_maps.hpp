// Pictures of where a frame's drawing time goes.
#pragma once

#include <cstdint>

#include <psxworld/golden/pictures/picture.hpp>
#include "golden/recordings/frame_source.hpp"

namespace psx::golden {

struct HeatMaps {
    /// The part of VRAM that both pictures show: the box round all that the frame drew.
    gpu::Transfer area;
    /// How often primitives and fills visited each pixel, transparent and masked ones too: black for never, then blue,
    /// green, yellow, orange and red, and white for six times or more.
    Picture overdraw;
    /// What the frame drew, in dark gray. A pixel at which the texture cache missed is red, or yellow for more than
    /// once.
    Picture misses;
    std::int64_t visits = 0, pixels_visited = 0;
};

/// Runs a fresh source to the end of this frame.
HeatMaps draw_heat_maps(FrameSource& source, std::int64_t frame);

}  // namespace psx::golden
