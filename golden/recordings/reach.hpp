// The part of VRAM that a step can write. Those who look for one pixel's writers need watch no other step.
#pragma once

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/commands.hpp>

namespace psx::golden {

/// It may be larger than what is written, or empty. It wraps round the edges of VRAM.
gpu::Transfer reach_of(const Step& step, const gpu::DrawRegisters& registers);

bool covers(const gpu::Transfer& area, int x, int y);

}  // namespace psx::golden
