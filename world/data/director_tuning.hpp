#pragma once

#include <array>
#include <cstdint>

#include "world/data/window_layout.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

struct DirectorTuning {
    /// The places of slots 3, 8 and 9 are the game's.
    std::array<WindowLayout, kWindowSlots> windows = {{
        {Alignment::kTopCenter, 0, {160, 56}, {32, 88, 80}},
        {Alignment::kTopRight, 1, {304, 16}, {112, 72, 24}},
        {Alignment::kTopLeft, 2, {16, 16}, {32, 88, 80}},
        {Alignment::kTopCenter, 3, {160, 32}, {40, 56, 112}},
        {Alignment::kTopCenter, 0, {160, 72}, {80, 48, 112}},
        {Alignment::kTopLeft, 1, {24, 136}, {112, 40, 40}},
        {Alignment::kTopCenter, 1, {160, 136}, {112, 40, 40}},
        {Alignment::kTopRight, 1, {296, 136}, {112, 40, 40}},
        {Alignment::kBottomRight, 2, {288, 208}, {40, 56, 112}},
        {Alignment::kTopLeft, 0, {32, 16}, {40, 56, 112}},
        {Alignment::kTopRight, 1, {304, 16}, {32, 88, 56}},
        {Alignment::kTopCenter, 3, {160, 144}, {40, 56, 112}},
        {Alignment::kTopCenter, 2, {160, 16}, {96, 48, 72}},
    }};
    /// Text prints at this many vertical blanks a glyph.
    std::uint32_t ticks_per_glyph = 1;

    /// The giant cactus hides, and then stands, for this many frames.
    std::uint16_t cactus_hidden_frames = 150, cactus_standing_frames = 150;
};

}  // namespace psx::world
