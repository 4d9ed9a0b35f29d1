// Our pictures for the message windows: a background, a frame, a cursor and a marker. The game takes its own from the
// system's icon sheet, which is not among the world's files. The frame's pieces lie where the game's do. [ours]
#pragma once

#include <cstdint>

#include "world/draw/sheet.hpp"

namespace psx::world {

namespace window_art {
/// A tile that repeats over the box.
inline constexpr gpu::packets::Uv kBackground = {0, 0};
inline constexpr std::int32_t kBackgroundSide = 16;
/// The top left of the frame's 3 x 3 pieces.
inline constexpr gpu::packets::Uv kFrame = {16, 0};
inline constexpr std::int32_t kPieceSide = 8;
inline constexpr gpu::packets::Uv kCursor = {40, 0}, kNextPage = {40, 8};
inline constexpr gpu::packets::Size kCursorSize = {24, 8}, kNextPageSize = {12, 12};

inline constexpr std::int32_t kFramePalette = 0, kBackgroundPalette = 1;
}  // namespace window_art

Sheet window_sheet();

}  // namespace psx::world
