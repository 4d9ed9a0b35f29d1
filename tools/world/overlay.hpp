#pragma once

#include <string_view>

#include <psxworld/golden/session.hpp>

namespace psx::cli {

/// Draws the keys and a status line over the frame that the session is showing. The next frame is not affected.
void draw_overlay(golden::Session& session, bool help, std::string_view status);

}  // namespace psx::cli
