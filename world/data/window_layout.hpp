// Where each of the 13 message windows appears, and how fast text is typed.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/wmset.hpp"

namespace psx::world {

inline constexpr int kWindowSlots = 13;

/// Which point of a window's box lies at the layout's anchor.
enum class Alignment : std::uint16_t { kTopLeft, kTopRight, kTopCenter, kBottomRight };

/// [decomp: func_8009B358]
struct WindowLayout {
    struct Anchor {
        std::int16_t x = 0, y = 0;
    };

    Alignment alignment = Alignment::kTopLeft;
    /// A window replaces any other of the same channel.
    std::uint16_t channel = 0;
    Anchor anchor;
    /// Tints the background in a world with an extension section. The game's windows have no color. [ours]
    PaddedColor color;
    /// Where windows overlap, the one of the higher layer is in front. [inferred]
    std::int32_t layer = 0;
};

struct WindowTuning {
    /// A USA disc replaces all but the colors. The anchors of windows 3, 8 and 9 are the game's [wiki]; all else is
    /// [ours].
    std::array<WindowLayout, kWindowSlots> layouts = {{
        {Alignment::kTopCenter, 0, {160, 88}, {32, 88, 80}},
        {Alignment::kTopRight, 1, {304, 16}, {112, 72, 24}},
        {Alignment::kTopLeft, 2, {16, 56}, {32, 88, 80}},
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
    /// For each of the save's five message speeds, the glyphs typed in one vertical blank, in 4096ths
    /// [decomp: getCurrentFieldMusic]. The values are [ours].
    std::array<std::uint16_t, 5> typing_speeds = {4096, 3072, 2048, 1536, 1024};
    std::uint16_t padding = 0;
};

}  // namespace psx::world
