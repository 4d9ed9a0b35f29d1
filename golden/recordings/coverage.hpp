// Which pixels a command covers, and why it may leave them undrawn. All is worked out from its words and its settings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/observer.hpp>

namespace psx::golden {

struct Point {
    int x = 0, y = 0;
};

struct NotDrawn {
    std::string reason;
    /// The command is aimed at another part of VRAM, as every command for the other buffer of a double buffer is. That
    /// is worth mentioning only if nothing else explains the pixel.
    bool far_fetched = false;
};

/// If the command covers this pixel of VRAM, or would but for its size or the offset, yet cannot reach it: the reason.
/// Transparent texels and the mask are not considered, since those depend on VRAM.
std::optional<NotDrawn> why_not_reached(const gpu::ObservedCommand& command, Point pixel);

/// Why the GPU drops the command, or a triangle of it, for its size. Empty if it does not.
std::string why_dropped(const gpu::ObservedCommand& command);

/// Whether a primitive or a fill reaches any pixel of `area`, which may wrap round the edges of VRAM.
bool draws_inside(const gpu::ObservedCommand& command, const gpu::Transfer& area);

}  // namespace psx::golden
