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
    explicit FramebufferDisplay(const Options& options)
        : screen_(options.device, options.layout),
          devices_(options.inputs.begin(), options.inputs.end()),
          terminal_(options.terminal),
          lease_(options.terminal, screen_.framebuffer().memory, screen_.is_device()) {}

    void show(const gpu::Gpu& gpu) override { gpu::scan_out(gpu, screen_.framebuffer(), gpu::kScaleToFit); }

    display::Controls poll() override {
        world::Pad pad;
        for (EventDevice& device : devices_) {
            device.poll(keyboard_, pad);
            if (device.has_typed()) {
                terminal_.mute();
            }
        }
        terminal_.poll(keyboard_);
        display::Controls controls = keyboard_.take();
        pad.buttons |= controls.pad.buttons;
        controls.pad = pad;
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

std::unique_ptr<display::Display> open(const Options& options) { return std::make_unique<FramebufferDisplay>(options); }

}  // namespace psx::fbdev
