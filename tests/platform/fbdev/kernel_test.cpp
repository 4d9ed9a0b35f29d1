// What only the kernel's drivers would answer. This file replaces ioctl() for the whole test program, and passes on
// every request that it is not imitating.
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <sys/syscall.h>

#include <cstdarg>
#include <cstring>

#include "platform/fbdev/console_lease.hpp"
#include "platform/fbdev/event_device.hpp"

#include "tests/platform/fbdev/stand_ins.hpp"

namespace psx::test {
namespace {

struct ImitatedConsole {
    int descriptor = -1;
    long mode = KD_TEXT;
    vt_mode switching{};
    std::vector<long> answers;
};

struct ImitatedPad {
    std::uint16_t vendor = 0;
    bool trigger_axes = false, trigger_buttons = false;
};

ImitatedConsole* imitated_console = nullptr;
const ImitatedPad* imitated_pad = nullptr;

bool answer_as_console(ImitatedConsole& console, unsigned long request, void* argument) {
    switch (request) {
        case KDGETMODE:
            *static_cast<int*>(argument) = static_cast<int>(console.mode);
            return true;
        case KDSETMODE:
            console.mode = static_cast<int>(reinterpret_cast<long>(argument));
            return true;
        case VT_GETMODE:
            *static_cast<vt_mode*>(argument) = console.switching;
            return true;
        case VT_SETMODE:
            console.switching = *static_cast<vt_mode*>(argument);
            return true;
        case VT_RELDISP:
            console.answers.push_back(reinterpret_cast<long>(argument));
            return true;
        default:
            return false;
    }
}

bool answer_as_pad(const ImitatedPad& pad, unsigned long request, void* argument) {
    const auto set_bit = [argument](int code, bool set) {
        static_cast<std::uint8_t*>(argument)[code / 8] = static_cast<std::uint8_t>(set ? 1 << code % 8 : 0);
    };
    if (request == EVIOCGID) {
        static_cast<input_id*>(argument)->vendor = pad.vendor;
    } else if (request == EVIOCGBIT(EV_ABS, KEY_CNT / 8)) {
        set_bit(ABS_Z, pad.trigger_axes);
    } else if (request == EVIOCGBIT(EV_KEY, KEY_CNT / 8)) {
        set_bit(BTN_TL2, pad.trigger_buttons);
    } else {
        return false;
    }
    return true;
}

}  // namespace

extern "C" int ioctl(int descriptor, unsigned long request, ...) noexcept {  // NOLINT(readability-inconsistent-*)
    va_list arguments;
    va_start(arguments, request);
    void* const argument = va_arg(arguments, void*);
    va_end(arguments);
    if ((imitated_console != nullptr && descriptor == imitated_console->descriptor &&
         answer_as_console(*imitated_console, request, argument)) ||
        (imitated_pad != nullptr && answer_as_pad(*imitated_pad, request, argument))) {
        return 0;
    }
    return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
}

TEST_CASE("the left face button is Square on every maker's pad") {
    // What each driver sends for that button.
    const auto [name, pad, code] = GENERATE(table<std::string, ImitatedPad, int>({
        {"Xbox 360", {0x045E, true, false}, BTN_X},
        {"Logitech F310, on the Xbox driver", {0x046D, true, false}, BTN_X},
        {"Steam Controller", {0x28DE, false, true}, BTN_X},
        {"DualShock 4", {0x054C, true, true}, BTN_WEST},
        {"Switch Pro", {0x057E, false, true}, BTN_WEST},
        {"buttons on GPIO pins", {0x0001, false, false}, BTN_WEST},
    }));
    const TempDir folder;
    const input_event press{.type = EV_KEY, .code = static_cast<std::uint16_t>(code), .value = 1};
    files::write_file(folder / "events", std::string_view(reinterpret_cast<const char*>(&press), sizeof press));
    imitated_pad = &pad;
    fbdev::EventDevice device(folder / "events");
    imitated_pad = nullptr;
    display::Keyboard keyboard;
    INFO(name);
    CHECK(device.poll(keyboard).buttons == world::button::kSquare);
}

TEST_CASE("the user can switch consoles, and another console's screen is left alone") {
    const StandInTerminal terminal;
    ImitatedConsole console = {.descriptor = terminal.descriptor()};
    imitated_console = &console;
    std::array<std::byte, 4> screen{};
    {
        fbdev::ConsoleLease lease(terminal.descriptor(), screen, true);
        CHECK(console.mode == KD_GRAPHICS);
        CHECK(console.switching.mode == VT_PROCESS);
        const auto ask = [&](int signal) {
            std::raise(signal);
            lease.answer_switches();
            return lease.in_front();
        };
        CHECK_FALSE(ask(console.switching.relsig));
        CHECK(ask(console.switching.acqsig));
        CHECK_FALSE(ask(console.switching.relsig));
        screen[0] = std::byte{7};  // as the other console draws
    }
    imitated_console = nullptr;
    CHECK(console.answers == std::vector<long>{1, VT_ACKACQ, 1});
    CHECK(screen[0] == std::byte{7});
    CHECK(console.mode == KD_TEXT);
    CHECK(console.switching.mode == VT_AUTO);
}

}  // namespace psx::test
