// Where each of the 13 message windows appears, and how fast text is typed.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/wmset.hpp"

namespace psx::world {

inline constexpr int kWindowSlots = 13;

/// Which point of a window's box lies at the layout's anchor.
enum class Alignment : std::uint16_t { kTopLeft, kTopRight, kTopCenter, kBottomRight };

struct WindowLayout {
    struct Anchor {
        std::int16_t x = 0, y = 0;
    };

    Alignment alignment = Alignment::kTopLeft;
    /// A window replaces any other of the same channel.
    std::uint16_t channel = 0;
    Anchor anchor;
    PaddedColor color;
};

struct WindowTuning {
    /// The anchors of windows 3, 8 and 9 are the game's [wiki]; all else is [ours].
    std::array<WindowLayout, kWindowSlots> layouts = {{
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
};

}  // namespace psx::world
