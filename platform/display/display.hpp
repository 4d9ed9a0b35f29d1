// Where a live world or program is shown and played: a window, or a bare framebuffer.
#pragma once

#include <string>

#include "platform/display/controls.hpp"

namespace psx::gpu {
class Gpu;
}

namespace psx::display {

/// A display that cannot be opened throws std::runtime_error from its constructor.
class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    /// Shows what the GPU is scanning out, centered and scaled by a whole number. It does not wait: the caller paces.
    virtual void show(const gpu::Gpu& gpu) = 0;
    /// What the player has done since the last call.
    virtual Controls poll() = 0;
    /// What is printed on the key in the player's layout, as far as the display knows, in ASCII.
    virtual std::string label_of(Key key) const { return std::string(key_name(key)); }
};

}  // namespace psx::display
