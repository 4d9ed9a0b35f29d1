#include "tests/support/catch.hpp"

#include <psxworld/platform/files/input_error.hpp>
#include "platform/display/controls.hpp"
#include "platform/runtime/key_file.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

display::Controls controls_for(const std::string& key_file, display::Key key) {
    display::Keyboard keyboard(runtime::parse_key_file(key_file, "keys.toml"));
    keyboard.press(key);
    return keyboard.take();
}

std::string key_file_error(const std::string& text) {
    try {
        runtime::parse_key_file(text, "keys.toml");
    } catch (const files::InputError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace

TEST_CASE("a key file rebinds the actions that it names, and leaves the others") {
    using display::key::letter;
    const std::string file =
        "version = 1\r\n[Keys]\r\nUp = ['w', 'keypad 8']\r\nsquare = 'Left-Shift'\r\nnext_page = ']'\r\nquit = []\r\n";
    constexpr display::Key kKeypad8 = 0x60, kLeftShift = 0xE1, kRightBracket = 0x30;  // from USB's usage tables
    CHECK(controls_for(file, letter('w')).pad.buttons == world::button::kUp);
    CHECK(controls_for(file, kKeypad8).pad.buttons == world::button::kUp);
    CHECK(controls_for(file, kLeftShift).pad.buttons == world::button::kSquare);
    CHECK(controls_for(file, kRightBracket).hotkeys == std::vector{display::Hotkey::kNextPage});
    CHECK(controls_for(file, display::key::kUp).pad.buttons == 0);
    CHECK(controls_for(file, display::key::kEscape).hotkeys.empty());
    CHECK(controls_for(file, letter('s')).pad.buttons == world::button::kTriangle);
    // A key that the file gives away stops doing its usual job.
    CHECK(controls_for("keys.l2 = 'X'", letter('x')).pad.buttons == world::button::kL2);
}

TEST_CASE("a key file's mistakes are named with their line") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"[keys]\njump = 'J'", "keys.toml: line 2: there is no action"},
        {"[keys]\n\nup = 'Spcae'", "did you mean 'Space'"},
        {"[keys]\nup = 5", "line 2: up needs a key's name in quotes"},
        {"[keys]\ndown = 'J'\nup = 'j'", "the key J is given to both down and up"},
        {"[keys]\nup = 'J'\nUP = 'K'", "up is given twice"},
        {"up = 'J'", "under [keys]"},
        {"version = 2\nanything = 1", "version 2 needs a newer psxworld"},
        {"version = '1'", "without quotes"},
        {"[keys]\nup = W", "line 2, column"},
    }));
    INFO(key_file_error(text));
    CHECK(contains(key_file_error(text), message));
}

TEST_CASE("every key's name leads back to that key") {
    for (const std::string& name : display::key_names()) {
        CHECK(display::key_name(display::key_named(name).value_or(0)) == name);
    }
}

}  // namespace psx::test
