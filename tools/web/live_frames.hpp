// What the page's live world and live program have in common.
#pragma once

#include <chrono>
#include <cstdint>

#include <psxworld/gpu/gpu.hpp>
#include "tools/web/replies.hpp"
#include "world/sim/core/pad.hpp"

namespace psx::web {

/// Pausing a run keeps at least this many of its last frames to look inside.
inline constexpr std::uint32_t kFramesKept = 120;

/// The request's `pad`, which is written as in a scenario.
world::Pad pad_of(const Json& request);

/// The screen, which is to stay for `duration`. `scripted_frames` is the length of the scenario that is playing, or 0.
Reply frame_reply(const gpu::Gpu& gpu, std::uint32_t frame, std::uint32_t scripted_frames,
                  std::chrono::microseconds duration);

}  // namespace psx::web
