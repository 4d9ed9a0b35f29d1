#include "platform/fbdev/fbdev.hpp"

#include <list>

#include "platform/fbdev/console_lease.hpp"
#include "platform/fbdev/event_device.hpp"
#include "platform/fbdev/screen.hpp"
#include "platform/fbdev/terminal_keys.hpp"

namespace psx::fbdev {
namespace {

class FramebufferDisplay final : public display::Display {
public:
    FramebufferDisplay(const Options& options, const display::KeyBindings& bindings)
        : screen_(options.device, options.layout),
          devices_(options.inputs.begin(), options.inputs.end()),
          terminal_(options.terminal),
          keyboard_(bindings),
          lease_(options.terminal, screen_.framebuffer().memory, screen_.is_device()) {}

    void show(const gpu::Gpu& gpu) override {
        if (lease_.in_front()) {
            gpu::scan_out(gpu, screen_.framebuffer(), gpu::kScaleToFit);
        }
    }

    display::Controls poll() override {
        lease_.answer_switches();
        std::vector<world::Pad> pads;
        for (EventDevice& device : devices_) {
            pads.push_back(device.poll(keyboard_));
            if (device.has_typed()) {
                terminal_.mute();
            }
        }
        terminal_.poll(keyboard_);
        display::Controls controls = keyboard_.take();
        for (const world::Pad& pad : pads) {
            controls.add_game_pad(pad);
        }
        if (!lease_.in_front()) {
            // Event devices go on reporting what the user types on another console.
            keyboard_.release_all();
            return {};
        }
        return controls;
    }

private:
    Screen screen_;
    std::list<EventDevice> devices_;
    TerminalKeys terminal_;
    display::Keyboard keyboard_;
    ConsoleLease lease_;
};

}  // namespace

std::unique_ptr<display::Display> open(const Options& options, const display::KeyBindings& bindings) {
    return std::make_unique<FramebufferDisplay>(options, bindings);
}

}  // namespace psx::fbdev
