// The message windows, in the game's geometry and our own art.
#pragma once

#include <cstdint>

#include "world/draw/text_drawing.hpp"

namespace psx::world {

/// Where font_sheet() and window_sheet() are in VRAM.
struct InterfaceArt {
    SheetPlace font, window;
};

/// The room that a question's answers leave for the cursor. [decomp: func_8009B550]
inline constexpr std::int32_t kCursorRoom = 32;

/// The size of a fully open window. [decomp: func_8009B358, func_8009B550]
packets::Size box_size(const Wording& wording, bool question);

/// The background and the frame of a box. `full` is the box when it is fully open, and `scaled` is the box as it is
/// now. A `tint` of 128 leaves the background gray. It leaves the window's texture page selected.
void draw_box(Layer& layer, const SheetPlace& art, packets::Area full, packets::Area scaled, packets::Color tint);

/// Points at a line of text whose top is at `line_top`, in a box whose left side is at `box_left`.
void draw_cursor(Layer& layer, const SheetPlace& art, std::int32_t box_left, std::int32_t line_top);

/// What the windows' text depends on, besides the windows' own state and the game's files.
struct WindowContext {
    const SavedText& saved;
    const ButtonLabels& button_labels;
    /// Vertical blanks, which make the marker and some colors blink.
    std::uint32_t clock = 0;
};

void draw_windows(Layer& layer, const InterfaceArt& art, const WindowsState& windows, const GameData& data,
                  const WindowContext& context);

}  // namespace psx::world
