#include "world/draw/window_art.hpp"

#include <algorithm>

#include "world/data/position.hpp"

namespace psx::world {
namespace {

/// The colors of the frame's palette.
enum FrameColor : std::uint8_t { kClear, kLitEdge, kShadedEdge, kDarkLine, kGold };

constexpr std::uint16_t gray_entry(std::int32_t level) { return static_cast<std::uint16_t>(level * 0x421); }

constexpr std::array<Palette, 2> kWindowPalettes = {{
    {0, gray_entry(27), gray_entry(19), gray_entry(3), 31 | 29 << 5 | 16 << 10},
    {gray_entry(11), gray_entry(12)},
}};

/// A light line with a dark line inside it, lit from the top left.
std::uint8_t frame_texel(std::int32_t x, std::int32_t y) {
    constexpr std::int32_t kLast = 3 * window_art::kPieceSide - 1;
    const std::int32_t from_edge = std::min({x, y, kLast - x, kLast - y});
    if (from_edge == 0) {
        return x == kLast || y == kLast ? kShadedEdge : kLitEdge;
    }
    return from_edge == 1 ? kDarkLine : kClear;
}

/// An arrowhead, `along` from its base and `aside` from its axis, with a dark outline on its slanting sides.
std::uint8_t arrow_texel(std::int32_t along, std::int32_t aside, std::int32_t length) {
    const std::int32_t inside = along < 0 ? -2 : length - along - 2 * magnitude(aside);
    return inside > 0 ? kGold : inside > -2 ? kDarkLine : kClear;
}

std::uint8_t window_texel(std::int32_t u, std::int32_t v) {
    using namespace window_art;
    if (u < kFrame.u) {
        // A fine diagonal weave.
        return (u + v) % 4 == 0 ? 1 : 0;
    }
    if (u < kCursor.u) {
        return v < 3 * kPieceSide ? frame_texel(u - kFrame.u, v) : std::uint8_t{kClear};
    }
    return v < kNextPage.v ? arrow_texel(u - kCursor.u - 14, v - 3, 8)
                           : arrow_texel(v - kNextPage.v - 4, u - kNextPage.u - 6, 7);
}

}  // namespace

Sheet window_sheet() { return {64, 24, window_texel, kWindowPalettes}; }

}  // namespace psx::world
