#include "platform/fbdev/event_device.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace psx::fbdev {
namespace {

namespace button = world::button;

// clang-format off
/// The kernel's codes for the keys from display::key::kA on, and for those from kLeftCtrl on.
constexpr auto kKeyCodes = std::to_array<int>({
    KEY_A, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M, KEY_N, KEY_O, KEY_P,
    KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z, KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6,
    KEY_7, KEY_8, KEY_9, KEY_0, KEY_ENTER, KEY_ESC, KEY_BACKSPACE, KEY_TAB, KEY_SPACE, KEY_MINUS, KEY_EQUAL,
    KEY_LEFTBRACE, KEY_RIGHTBRACE, KEY_BACKSLASH, KEY_BACKSLASH, KEY_SEMICOLON, KEY_APOSTROPHE, KEY_GRAVE, KEY_COMMA,
    KEY_DOT, KEY_SLASH, KEY_CAPSLOCK, KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10,
    KEY_F11, KEY_F12, KEY_SYSRQ, KEY_SCROLLLOCK, KEY_PAUSE, KEY_INSERT, KEY_HOME, KEY_PAGEUP, KEY_DELETE, KEY_END,
    KEY_PAGEDOWN, KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_NUMLOCK, KEY_KPSLASH, KEY_KPASTERISK, KEY_KPMINUS,
    KEY_KPPLUS, KEY_KPENTER, KEY_KP1, KEY_KP2, KEY_KP3, KEY_KP4, KEY_KP5, KEY_KP6, KEY_KP7, KEY_KP8, KEY_KP9, KEY_KP0,
    KEY_KPDOT});
constexpr auto kModifierCodes = std::to_array<int>({
    KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_LEFTALT, KEY_LEFTMETA, KEY_RIGHTCTRL, KEY_RIGHTSHIFT, KEY_RIGHTALT});
// clang-format on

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

std::optional<display::Key> key_of(int code) {
    if (const auto found = std::ranges::find(kKeyCodes, code); found != kKeyCodes.end()) {
        return static_cast<display::Key>(display::key::kA + (found - kKeyCodes.begin()));
    }
    if (const auto found = std::ranges::find(kModifierCodes, code); found != kModifierCodes.end()) {
        return static_cast<display::Key>(display::key::kLeftCtrl + (found - kModifierCodes.begin()));
    }
    return std::nullopt;
}

/// Whether the device's bit mask of keys or axes has `code`.
bool reports_code(int device, int type, int code) {
    std::array<std::uint8_t, KEY_CNT / 8> bits{};
    return ioctl(device, EVIOCGBIT(type, bits.size()), bits.data()) >= 0 && (bits[code / 8] >> code % 8 & 1) != 0;
}

/// The kernel's standard names face buttons by position, but the drivers of Xbox and Steam pads name them by their
/// letters, X on the left and Y on top, and BTN_X is the same code as BTN_NORTH. Other makers' pads that use the Xbox
/// driver are known by having analog triggers with no trigger buttons.
bool uses_xbox_codes(int device) {
    constexpr int kMicrosoft = 0x045E, kValve = 0x28DE, kSony = 0x054C, kNintendo = 0x057E;
    input_id id{};
    if (ioctl(device, EVIOCGID, &id) != 0 || id.vendor == kSony || id.vendor == kNintendo) {
        return false;
    }
    return id.vendor == kMicrosoft || id.vendor == kValve ||
           (reports_code(device, EV_ABS, ABS_Z) && !reports_code(device, EV_KEY, BTN_TL2));
}

/// In -128..127.
std::int8_t centered(int value, const input_absinfo& range) {
    const std::int64_t travel = std::int64_t{std::clamp(value, range.minimum, range.maximum)} - range.minimum;
    return static_cast<std::int8_t>(travel * 256 / (std::int64_t{range.maximum} - range.minimum + 1) - 128);
}

}  // namespace

EventDevice::EventDevice(const std::filesystem::path& path)
    : device_(path, O_RDONLY, "input"), has_xbox_codes_(uses_xbox_codes(device_.number())) {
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

world::Pad EventDevice::poll(display::Keyboard& keyboard) {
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

    world::Pad pad = held_;
    pad.buttons |= std::exchange(tapped_, 0);
    return pad;
}

void EventDevice::apply(const input_event& event, display::Keyboard& keyboard) {
    if (event.type == EV_SYN && event.code == SYN_DROPPED) {
        let_go(keyboard);  // A release may have been lost.
    } else if (event.type == EV_ABS) {
        move_axis(event.code, event.value);
    } else if (event.type == EV_KEY) {
        if (const std::optional<display::Key> code = key_of(event.code)) {
            // The Enter that started the program is released after it has started.
            has_typed_ = has_typed_ || event.value != 0;
            event.value != 0 ? keyboard.press(*code) : keyboard.release(*code);
        }
        const bool swapped = has_xbox_codes_ && (event.code == BTN_NORTH || event.code == BTN_WEST);
        const int standard_code = swapped ? BTN_NORTH + BTN_WEST - event.code : event.code;
        for (const auto& [code, bit] : kPadButtons) {
            if (standard_code == code) {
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
