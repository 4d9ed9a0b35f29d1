// The Linux framebuffer as a display, with no window system. Keys come from evdev devices or from the terminal.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "platform/display/display.hpp"

namespace psx::fbdev {

struct Options {
    std::filesystem::path device = "/dev/fb0";
    /// Keyboards and game pads, such as /dev/input/event0. The terminal is read until a keyboard is used.
    std::vector<std::filesystem::path> inputs;
    /// WIDTHxHEIGHT:FORMAT[:PITCH], such as 640x480:rgb565:1283, for a device that cannot be asked: a plain file.
    std::string layout;
    /// The file descriptor of the terminal. A pipe does for keys too; -1 is none.
    int terminal = 0;
};

/// The screen and the terminal are put back as they were when the display is destroyed, or a signal ends or stops the
/// process. Only one such display can be open at a time. Throws files::InputError.
std::unique_ptr<display::Display> open(const Options& options,
                                       const display::KeyBindings& bindings = display::default_bindings());

}  // namespace psx::fbdev
