// Scenarios as frame sources, whose packets can be traced to what made them.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "golden/recordings/history.hpp"
#include "platform/runtime/scenario.hpp"
#include "platform/runtime/session.hpp"

namespace psx::golden {

/// Frames count from 1. The scenario must outlive the source. `game` is called only if the scenario needs a game.
std::unique_ptr<FrameSource> open_scenario_source(const runtime::Scenario& scenario,
                                                  const std::function<const game::Game&()>& game,
                                                  const gpu::Options& options = {});

// These two draw the sessions' present states again, and call the result `frame`.

/// What happened to one pixel of the screen.
std::vector<PixelEvent> trace_world_pixel(runtime::Session& session, const world::DrawOptions& view, std::int64_t frame,
                                          Point on_screen);

/// How the primitives differ; empty if none does. Neither session may have drawn yet.
std::string describe_world_changes(runtime::Session& before, runtime::Session& after, const world::DrawOptions& view,
                                   std::int64_t frame);

}  // namespace psx::golden
