// The options of every command that shows live frames and reads keys and pads.
//
//     const display::KeyBindings bindings = arguments.bindings();
//     const display::QuitSignals signals;
//     const std::unique_ptr<display::Display> display = arguments.open(bindings, 320, 240);
//     for (display::FramePacer pacer; signals.received() == 0; pacer.wait(display::kNtscField)) {
//         run_one_field(display->poll().pad);
//         display->show(gpu);
//     }
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "platform/display/display.hpp"
#include "platform/fbdev/fbdev.hpp"
#include "tools/cli/command.hpp"

namespace psx::cli {

struct DisplayArguments {
    std::string kind = "sdl";
    int scale = 3;
    bool fullscreen = false;
    fbdev::Options framebuffer;
    std::filesystem::path key_file;

    /// Adds --display, --keys, and the options of each kind of display. This object must outlive the parsing.
    void add_to(Command& command);

    /// Reads the key file.
    display::KeyBindings bindings() const;
    /// `width` and `height` are of the picture. A window is at first `scale` times as large.
    std::unique_ptr<display::Display> open(const display::KeyBindings& bindings, int width, int height) const;
};

}  // namespace psx::cli
