// The two frame buffers, and the GPU settings that go with each. [decomp: initWorldDoubleBuffer]
#pragma once

#include <cstddef>

#include <psxworld/gpu/packets/environments.hpp>
#include "world/draw/gpu_port.hpp"
#include "world/sim/camera/camera_state.hpp"

namespace psx::world {

/// Where buffer 0 or 1 is in VRAM. The first frame is drawn in buffer 0.
constexpr packets::Area frame_area_of(std::size_t buffer) {
    return {{buffer == 0 ? 384 : 0, 0}, {kScreenWidth, kScreenHeight}};
}

/// The settings for drawing into `target`. The texture page is PsyQ's default, which no primitive of ours relies on.
/// [psyq: SetDefDrawEnv]
constexpr packets::DrawEnvironment draw_environment(packets::Area target) {
    packets::DrawEnvironment environment(target);
    environment.mode = packets::DrawMode(packets::TexturePage::at({640, 0}, packets::TextureDepth::k4Bit),
                                         {.dither = true, .draw_to_display = true});
    return environment;
}

/// What is on the screen while `buffer` is being drawn: the other buffer.
constexpr packets::DisplayEnvironment display_while_drawing(std::size_t buffer) { return {frame_area_of(buffer ^ 1)}; }

}  // namespace psx::world
