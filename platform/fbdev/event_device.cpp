#include "platform/fbdev/event_device.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

namespace psx::fbdev {
namespace {

namespace button = world::button;

/// Letters are found by their place on a US keyboard.
constexpr auto kLetterRows =
    std::to_array<std::pair<int, std::string_view>>({{KEY_Q, "qwertyuiop"}, {KEY_A, "asdfghjkl"}, {KEY_Z, "zxcvbnm"}});

constexpr auto kNamedKeys = std::to_array<std::pair<int, std::uint8_t>>({
    {KEY_UP, display::key::kUp},
    {KEY_DOWN, display::key::kDown},
    {KEY_LEFT, display::key::kLeft},
    {KEY_RIGHT, display::key::kRight},
    {KEY_SPACE, ' '},
    {KEY_ENTER, display::key::kEnter},
    {KEY_KPENTER, display::key::kEnter},
    {KEY_TAB, display::key::kTab},
    {KEY_BACKSPACE, display::key::kBackspace},
    {KEY_ESC, display::key::kEscape},
    {KEY_F1, display::key::kF1},
    {KEY_F12, display::key::kF12},
});

constexpr auto kPadButtons = std::to_array<std::pair<int, std::uint16_t>>({
    {BTN_SOUTH, button::kCross},
    {BTN_EAST, button::kCircle},
    {BTN_WEST, button::kSquare},
    {BTN_NORTH, button::kTriangle},
    {BTN_TL, button::kL1},
    {BTN_TR, button::kR1},
    {BTN_TL2, button::kL2},
    {BTN_TR2, button::kR2},
    {BTN_SELECT, button::kSelect},
    {BTN_START, button::kStart},
    {BTN_DPAD_UP, button::kUp},
    {BTN_DPAD_DOWN, button::kDown},
    {BTN_DPAD_LEFT, button::kLeft},
    {BTN_DPAD_RIGHT, button::kRight},
});

std::optional<std::uint8_t> key_of(int code) {
    for (const auto& [first, letters] : kLetterRows) {
        if (code >= first && code < first + std::ssize(letters)) {
            return letters[code - first];
        }
    }
    for (const auto& [named, key_code] : kNamedKeys) {
        if (code == named) {
            return key_code;
        }
    }
    return std::nullopt;
}

/// In -128..127.
std::int8_t centered(int value, const input_absinfo& range) {
    const std::int64_t travel = std::int64_t{std::clamp(value, range.minimum, range.maximum)} - range.minimum;
    return static_cast<std::int8_t>(travel * 256 / (std::int64_t{range.maximum} - range.minimum + 1) - 128);
}

}  // namespace

EventDevice::EventDevice(const std::filesystem::path& path) : device_(path, O_RDONLY, "input") {
    struct stat status {};
    int version = 0;
    const bool stands_in =
        fstat(device_.number(), &status) == 0 && (S_ISREG(status.st_mode) || S_ISFIFO(status.st_mode));
    if (!stands_in && ioctl(device_.number(), EVIOCGVERSION, &version) != 0) {
        throw files::InputError(path.string(), "it is not an event device, such as /dev/input/event0");
    }
    for (unsigned axis = 0; axis < ranges_.size(); ++axis) {
        input_absinfo& range = ranges_[axis];
        if (stands_in || ioctl(device_.number(), EVIOCGABS(axis), &range) != 0 || range.minimum >= range.maximum) {
            range = {.minimum = -32768, .maximum = 32767};
        }
    }
}

void EventDevice::poll(display::Keyboard& keyboard, world::Pad& pad) {
    const ssize_t count = unplugged_ ? 0 : read(device_.number(), &buffer_[buffered_], buffer_.size() - buffered_);
    if (count < 0 && errno == ENODEV) {
        unplugged_ = true;
        let_go(keyboard);
    }
    buffered_ += std::max<ssize_t>(count, 0);
    std::size_t used = 0;
    for (input_event event{}; used + sizeof event <= buffered_; used += sizeof event) {
        std::memcpy(&event, &buffer_[used], sizeof event);
        apply(event, keyboard);
    }
    buffered_ -= used;
    std::memmove(buffer_.data(), buffer_.data() + used, buffered_);

    pad.buttons |= held_.buttons;
    pad.buttons |= std::exchange(tapped_, 0);
    for (const auto stick : {&world::Pad::left_x, &world::Pad::left_y, &world::Pad::right_x, &world::Pad::right_y}) {
        if (std::abs(held_.*stick) > std::abs(pad.*stick)) {
            pad.*stick = held_.*stick;
        }
    }
}

void EventDevice::apply(const input_event& event, display::Keyboard& keyboard) {
    if (event.type == EV_SYN && event.code == SYN_DROPPED) {
        let_go(keyboard);  // A release may have been lost.
    } else if (event.type == EV_ABS) {
        move_axis(event.code, event.value);
    } else if (event.type == EV_KEY) {
        if (const std::optional<std::uint8_t> code = key_of(event.code)) {
            // The Enter that started the program is released after it has started.
            has_typed_ = has_typed_ || event.value != 0;
            event.value != 0 ? keyboard.press(*code) : keyboard.release(*code);
        }
        for (const auto& [code, bit] : kPadButtons) {
            if (event.code == code) {
                set_buttons(bit, event.value != 0);
            }
        }
    }
}

void EventDevice::move_axis(int axis, int value) {
    switch (axis) {
        case ABS_X:
            held_.left_x = centered(value, ranges_[axis]);
            break;
        case ABS_Y:
            held_.left_y = centered(value, ranges_[axis]);
            break;
        case ABS_RX:
            held_.right_x = centered(value, ranges_[axis]);
            break;
        case ABS_RY:
            held_.right_y = centered(value, ranges_[axis]);
            break;
        case ABS_Z:
        case ABS_RZ:
            set_buttons(axis == ABS_Z ? button::kL2 : button::kR2, centered(value, ranges_[axis]) > 32);
            break;
        case ABS_HAT0X:
            set_buttons(button::kLeft, value < 0);
            set_buttons(button::kRight, value > 0);
            break;
        case ABS_HAT0Y:
            set_buttons(button::kUp, value < 0);
            set_buttons(button::kDown, value > 0);
            break;
        default:
            break;
    }
}

void EventDevice::set_buttons(std::uint16_t buttons, bool down) {
    tapped_ |= down ? buttons : std::uint16_t{0};
    held_.buttons = static_cast<std::uint16_t>(down ? held_.buttons | buttons : held_.buttons & ~buttons);
}

void EventDevice::let_go(display::Keyboard& keyboard) {
    held_ = {};
    keyboard.release_all();
}

}  // namespace psx::fbdev
