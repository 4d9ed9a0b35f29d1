#include <linux/input.h>
#include <sys/stat.h>

#include <memory>

#include "platform/fbdev/descriptor.hpp"
#include "platform/fbdev/terminal_keys.hpp"

#include "tests/platform/fbdev/stand_ins.hpp"

namespace psx::test {
namespace {

namespace button = world::button;
using display::Hotkey;
using Hotkeys = std::vector<Hotkey>;

/// A display with a terminal, and a pipe for an event device.
class Desk {
public:
    Desk() {
        screen_.options.terminal = terminal.descriptor();
        screen_.options.inputs = {screen_.beside("events")};
        REQUIRE(mkfifo(screen_.beside("events").c_str(), 0600) == 0);
        display_ = fbdev::open(screen_.options);
        events_ = std::make_unique<fbdev::Descriptor>(screen_.beside("events"), O_WRONLY, "");
    }

    display::Controls poll() const { return display_->poll(); }

    display::Controls type(std::string_view bytes) const {
        terminal.type(bytes);
        return poll();
    }

    /// Sends the bytes of one event from `from` up to `to`.
    void send(std::uint16_t type, std::uint16_t code, int value, std::size_t from = 0,
              std::size_t to = sizeof(input_event)) const {
        const input_event event{.type = type, .code = code, .value = value};
        REQUIRE(write(events_->number(), reinterpret_cast<const char*>(&event) + from, to - from) > 0);
    }

    StandInTerminal terminal;

private:
    StandInScreen screen_;
    std::unique_ptr<display::Display> display_;
    std::unique_ptr<fbdev::Descriptor> events_;
};

}  // namespace

TEST_CASE("typed keys and escape sequences become controls") {
    CHECK(Desk().poll().pad == world::Pad{});
    CHECK(Desk().type("\x1B[A\x1BOD \r").pad.buttons ==
          (button::kUp | button::kLeft | button::kCross | button::kStart));
    CHECK(Desk().type("\x7F").rewinding);
    CHECK(Desk().type("\x1B[[A").hotkeys == Hotkeys{Hotkey::kHelp});
    CHECK(Desk().type("\x1B[24~").hotkeys == Hotkeys{Hotkey::kScreenshot});
    CHECK(Desk().type("\x03").hotkeys == Hotkeys{Hotkey::kQuit});
    CHECK(Desk().type("\x1B\x1B").hotkeys == Hotkeys{Hotkey::kQuit});

    // Keys that mean nothing here: Ctrl with an arrow, Page Up, Alt with a letter, and a letter with an accent.
    const Desk desk;
    const display::Controls others = desk.type("\x1B[1;5C\x1B[5~\x1Bw\xC2\x80");
    CHECK(others.pad == world::Pad{});
    CHECK(others.hotkeys.empty());
    CHECK(desk.poll().hotkeys.empty());
}

TEST_CASE("Escape quits only if no sequence follows it") {
    const Desk desk;
    CHECK(desk.type("\x1B").hotkeys.empty());
    const display::Controls arrow = desk.type("[B");
    CHECK(arrow.pad.buttons == button::kDown);
    CHECK(arrow.hotkeys.empty());
    CHECK(desk.type("\x1B").hotkeys.empty());
    CHECK(desk.poll().hotkeys == Hotkeys{Hotkey::kQuit});
}

TEST_CASE("a typed key is held for a while, and a capital until it is typed again") {
    const Desk desk;
    CHECK(desk.type("qW").pad.buttons == (button::kL1 | button::kSquare));
    for (int poll = 1; poll < fbdev::TerminalKeys::kHoldPolls; ++poll) {
        CHECK(desk.poll().pad.buttons == (button::kL1 | button::kSquare));
    }
    CHECK(desk.poll().pad.buttons == button::kSquare);
    desk.type("W");
    CHECK(desk.poll().pad.buttons == 0);

    CHECK(desk.type("n").hotkeys == Hotkeys{Hotkey::kStep});
    CHECK(desk.poll().hotkeys.empty());
    CHECK(desk.type("n").hotkeys == Hotkeys{Hotkey::kStep});
}

TEST_CASE("an evdev key is held until its release, and then the terminal's copy of it does not count") {
    const Desk desk;
    desk.send(EV_KEY, KEY_W, 1);
    desk.send(EV_KEY, KEY_LEFT, 1, 0, 5);
    CHECK(desk.type("w").pad.buttons == button::kSquare);
    desk.send(EV_KEY, KEY_LEFT, 1, 5);
    for (int poll = 0; poll < 20; ++poll) {
        CHECK(desk.poll().pad.buttons == (button::kSquare | button::kLeft));
    }
    desk.send(EV_KEY, KEY_W, 0);
    desk.send(EV_KEY, KEY_P, 1);
    const display::Controls controls = desk.type("wp");
    CHECK(controls.pad.buttons == button::kLeft);
    CHECK(controls.hotkeys == Hotkeys{Hotkey::kPause});
    desk.send(EV_KEY, KEY_P, 2);
    CHECK(desk.poll().hotkeys.empty());
    CHECK(desk.type("\x03").hotkeys == Hotkeys{Hotkey::kQuit});

    desk.send(EV_SYN, SYN_DROPPED, 0);
    CHECK(desk.poll().pad.buttons == 0);
}

TEST_CASE("an evdev game pad gives buttons and sticks, beside the terminal's keys") {
    const Desk desk;
    desk.send(EV_KEY, BTN_SOUTH, 1);
    desk.send(EV_KEY, BTN_SOUTH, 0);
    desk.send(EV_ABS, ABS_HAT0Y, -1);
    desk.send(EV_ABS, ABS_RZ, 30000);
    desk.send(EV_ABS, ABS_X, -32768);
    desk.send(EV_ABS, ABS_Y, 0);
    desk.send(EV_ABS, ABS_RX, 16384);
    desk.send(EV_ABS, ABS_RY, 0x7FFFFFFF);
    desk.send(EV_ABS, 0xFFFF, 1);
    desk.send(EV_KEY, 0xFFFF, 1);
    CHECK(desk.poll().pad == world::Pad{button::kCross | button::kUp | button::kR2, -128, 0, 64, 127});
    desk.send(EV_ABS, ABS_HAT0Y, 0);
    CHECK(desk.type("q").pad.buttons == (button::kR2 | button::kL1));
}

}  // namespace psx::test
