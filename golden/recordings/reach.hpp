// The part of VRAM that a command can write. A tool that looks for one pixel's writers can pass over all other
// commands.
#pragma once

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/commands.hpp>

namespace psx::golden {

/// It may be larger than what is written, or empty. It wraps round the edges of VRAM.
gpu::Transfer reach_of(const Step& step, const gpu::DrawRegisters& registers);
/// For one whole GP0 command, or one segment of a polyline in the layout of a line.
gpu::Transfer reach_of(std::span<const std::uint32_t> words, const gpu::DrawRegisters& registers);

bool covers(const gpu::Transfer& area, int x, int y);

}  // namespace psx::golden
