#include "tools/display_options/display_options.hpp"

#include <stdexcept>

#include "platform/files/user_folders.hpp"
#include "platform/runtime/key_file.hpp"

#ifdef PSXWORLD_HAS_SDL
#include "platform/sdl/window.hpp"
#endif

namespace psx::cli {

void DisplayArguments::add_to(Command& command) {
    command.option("--display", kind, "A window, or the Linux framebuffer").one_of({"sdl", "fbdev"});
    command
        .input("--keys", key_file,
               "Rebind keys (default: " + std::string(files::kUsualSettingsFolder) + "keys.toml, if it exists)")
        .value_name("FILE");
    command.option("--scale", scale, "sdl: how many times larger than the picture the window is").between(1, 16);
    command.flag("--fullscreen", fullscreen, "sdl: fill the screen");
    command.input("--fb", framebuffer.device, "fbdev: the device").value_name("FILE");
    command.option("--fb-layout", framebuffer.layout, "fbdev: for a device that cannot be asked")
        .value_name("WxH:FORMAT[:PITCH]");
    command.input("--input", framebuffer.inputs, "fbdev: an evdev keyboard or pad").value_name("FILE");
}

display::KeyBindings DisplayArguments::bindings() const { return runtime::load_key_bindings(key_file); }

std::unique_ptr<display::Display> DisplayArguments::open([[maybe_unused]] const display::KeyBindings& bindings,
                                                         [[maybe_unused]] int width,
                                                         [[maybe_unused]] int height) const {
    if (kind == "fbdev") {
#ifdef PSXWORLD_HAS_FBDEV
        return fbdev::open(framebuffer, bindings);
#else
        throw std::runtime_error("--display fbdev needs Linux: use the window");
#endif
    }
#ifdef PSXWORLD_HAS_SDL
    return sdl::open_window({width, height, scale, fullscreen}, bindings);
#else
    throw std::runtime_error("this build has no SDL2 window: use --display fbdev, or install SDL2 and build again");
#endif
}

}  // namespace psx::cli
