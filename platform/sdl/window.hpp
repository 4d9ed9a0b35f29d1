// A desktop window as a display, with the keyboard and any game pads.
#pragma once

#include <memory>

#include "platform/display/display.hpp"

namespace psx::sdl {

struct WindowOptions {
    /// Of the picture.
    int width = 320, height = 240;
    /// Of the window at first. It can be resized, and the picture takes the largest whole scale that fits.
    int scale = 3;
    bool fullscreen = false;
};

/// Throws std::runtime_error if there is no desktop.
std::unique_ptr<display::Display> open_window(const WindowOptions& options, const display::KeyBindings& bindings);

}  // namespace psx::sdl
