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
class InputFixture {
public:
    explicit InputFixture(const display::KeyBindings& bindings = display::default_bindings()) {
        screen_.options.terminal = terminal.descriptor();
        screen_.options.inputs = {screen_.beside("events")};
        REQUIRE(mkfifo(screen_.beside("events").c_str(), 0600) == 0);
        display_ = fbdev::open(screen_.options, bindings);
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
    CHECK(InputFixture().poll().pad == world::Pad{});
    CHECK(InputFixture().type("\x1B[A\x1BOD \r").pad.buttons ==
          (button::kUp | button::kLeft | button::kCross | button::kStart));
    CHECK(InputFixture().type("\x7F").rewinding);
    CHECK(InputFixture().type("\x1B[[A").hotkeys == Hotkeys{Hotkey::kHelp});
    CHECK(InputFixture().type("\x1B[24~").hotkeys == Hotkeys{Hotkey::kScreenshot});
    CHECK(InputFixture().type("\x03").hotkeys == Hotkeys{Hotkey::kQuit});
    CHECK(InputFixture().type("\x1B\x1B").hotkeys == Hotkeys{Hotkey::kQuit});

    // Keys that mean nothing here: Ctrl with an arrow, Insert, Alt with a letter, and a letter with an accent.
    const InputFixture input;
    const display::Controls others = input.type("\x1B[1;5C\x1B[2~\x1Bw\xC2\x80");
    CHECK(others.pad == world::Pad{});
    CHECK(others.hotkeys.empty());
    CHECK(input.poll().hotkeys.empty());
}

TEST_CASE("Escape quits only if no sequence follows it") {
    const InputFixture input;
    CHECK(input.type("\x1B").hotkeys.empty());
    const display::Controls arrow = input.type("[B");
    CHECK(arrow.pad.buttons == button::kDown);
    CHECK(arrow.hotkeys.empty());
    CHECK(input.type("\x1B").hotkeys.empty());
    CHECK(input.poll().hotkeys == Hotkeys{Hotkey::kQuit});
}

TEST_CASE("a typed key is held for a while, and a capital until it is typed again") {
    const InputFixture input;
    CHECK(input.type("qW").pad.buttons == (button::kL1 | button::kSquare));
    for (int poll = 1; poll < fbdev::TerminalKeys::kHoldPolls; ++poll) {
        CHECK(input.poll().pad.buttons == (button::kL1 | button::kSquare));
    }
    CHECK(input.poll().pad.buttons == button::kSquare);
    input.type("W");
    CHECK(input.poll().pad.buttons == 0);

    CHECK(input.type("n").hotkeys == Hotkeys{Hotkey::kStep});
    CHECK(input.poll().hotkeys.empty());
    CHECK(input.type("n").hotkeys == Hotkeys{Hotkey::kStep});
}

TEST_CASE("an evdev key is held until its release, and then the terminal's copy of it does not count") {
    const InputFixture input;
    input.send(EV_KEY, KEY_W, 1);
    input.send(EV_KEY, KEY_LEFT, 1, 0, 5);
    CHECK(input.type("w").pad.buttons == button::kSquare);
    input.send(EV_KEY, KEY_LEFT, 1, 5);
    for (int poll = 0; poll < 20; ++poll) {
        CHECK(input.poll().pad.buttons == (button::kSquare | button::kLeft));
    }
    input.send(EV_KEY, KEY_W, 0);
    input.send(EV_KEY, KEY_P, 1);
    const display::Controls controls = input.type("wp");
    CHECK(controls.pad.buttons == button::kLeft);
    CHECK(controls.hotkeys == Hotkeys{Hotkey::kPause});
    input.send(EV_KEY, KEY_P, 2);
    CHECK(input.poll().hotkeys.empty());
    CHECK(input.type("\x03").hotkeys == Hotkeys{Hotkey::kQuit});

    input.send(EV_SYN, SYN_DROPPED, 0);
    CHECK(input.poll().pad.buttons == 0);
}

TEST_CASE("an evdev game pad gives buttons and sticks, beside the terminal's keys") {
    const InputFixture input;
    input.send(EV_KEY, BTN_SOUTH, 1);
    input.send(EV_KEY, BTN_SOUTH, 0);
    input.send(EV_ABS, ABS_HAT0Y, -1);
    input.send(EV_ABS, ABS_RZ, 30000);
    input.send(EV_ABS, ABS_X, -32768);
    input.send(EV_ABS, ABS_Y, 0);
    input.send(EV_ABS, ABS_RX, 16384);
    input.send(EV_ABS, ABS_RY, 0x7FFFFFFF);
    input.send(EV_ABS, 0xFFFF, 1);
    input.send(EV_KEY, 0xFFFF, 1);
    CHECK(input.poll().pad == world::Pad{button::kCross | button::kUp | button::kR2, -128, 0, 64, 127});
    input.send(EV_ABS, ABS_HAT0Y, 0);
    CHECK(input.type("q").pad.buttons == (button::kR2 | button::kL1));
}

TEST_CASE("an evdev stick at rest gives nothing") {
    const InputFixture input;
    input.send(EV_ABS, ABS_X, 4000);
    input.send(EV_ABS, ABS_RY, -11000);
    CHECK(input.poll().pad == world::Pad{});
}

TEST_CASE("Russian and Greek letters from the terminal count by their position") {
    CHECK(InputFixture().type("цЙ").pad.buttons == (button::kSquare | button::kL1));
    CHECK(InputFixture().type("σε").pad.buttons == (button::kTriangle | button::kR1));
}

TEST_CASE("rebound keys work from the terminal and from evdev, and Ctrl-C still quits") {
    constexpr display::Key kSemicolon = 0x33, kKeypadPeriod = 0x63, kRightAlt = 0xE6;  // from USB's usage tables
    const InputFixture input({{"cross", button::kCross, Hotkey::kNone, {kSemicolon}},
                              {"l1", button::kL1, Hotkey::kNone, {kKeypadPeriod}},
                              {"r1", button::kR1, Hotkey::kNone, {kRightAlt}}});
    CHECK(input.type("; w").pad.buttons == button::kCross);
    input.send(EV_KEY, KEY_KPDOT, 1);
    input.send(EV_KEY, KEY_RIGHTALT, 1);
    CHECK(input.poll().pad.buttons == (button::kCross | button::kL1 | button::kR1));
    CHECK(input.type("\x03").hotkeys == Hotkeys{Hotkey::kQuit});
}

}  // namespace psx::test
