// The packets of one frame of the world, each with what made it. Both functions draw the session's state again.
#pragma once

#include <string>
#include <vector>

#include "golden/recordings/history.hpp"
#include "platform/runtime/session.hpp"

namespace psx::golden {

/// The writes to one pixel of the screen.
std::vector<PixelWrite> trace_world_pixel(runtime::Session& session, const world::DrawOptions& view, Point on_screen);

/// A line for each command of the ordering table.
std::vector<std::string> list_world_packets(runtime::Session& session, const world::DrawOptions& view);

}  // namespace psx::golden
