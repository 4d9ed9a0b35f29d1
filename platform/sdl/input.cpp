#include "platform/sdl/input.hpp"

#include <array>
#include <utility>

namespace psx::sdl {
namespace {

namespace button = world::button;
namespace key = display::key;

/// 0 for a key that does nothing.
std::uint8_t key_code(SDL_Keycode symbol) {
    constexpr auto kSpecial = std::to_array<std::pair<SDL_Keycode, std::uint8_t>>({
        {SDLK_UP, key::kUp},
        {SDLK_DOWN, key::kDown},
        {SDLK_LEFT, key::kLeft},
        {SDLK_RIGHT, key::kRight},
        {SDLK_F1, key::kF1},
        {SDLK_F12, key::kF12},
        {SDLK_KP_ENTER, key::kEnter},
    });
    for (const auto& [special, code] : kSpecial) {
        if (special == symbol) {
            return code;
        }
    }
    return symbol < 128 ? static_cast<std::uint8_t>(symbol) : 0;
}

void add_game_pad(SDL_GameController* controller, world::Pad& pad) {
    constexpr auto kButtons = std::to_array<std::pair<SDL_GameControllerButton, std::uint16_t>>({
        {SDL_CONTROLLER_BUTTON_A, button::kCross},
        {SDL_CONTROLLER_BUTTON_B, button::kCircle},
        {SDL_CONTROLLER_BUTTON_X, button::kSquare},
        {SDL_CONTROLLER_BUTTON_Y, button::kTriangle},
        {SDL_CONTROLLER_BUTTON_BACK, button::kSelect},
        {SDL_CONTROLLER_BUTTON_START, button::kStart},
        {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, button::kL1},
        {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, button::kR1},
        {SDL_CONTROLLER_BUTTON_DPAD_UP, button::kUp},
        {SDL_CONTROLLER_BUTTON_DPAD_DOWN, button::kDown},
        {SDL_CONTROLLER_BUTTON_DPAD_LEFT, button::kLeft},
        {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, button::kRight},
    });
    constexpr int kTriggerPulled = 64;
    const auto axis = [controller](SDL_GameControllerAxis which) {
        return static_cast<std::int8_t>(SDL_GameControllerGetAxis(controller, which) >> 8);
    };
    // A stick at rest trembles, which would fill a recording with noise.
    const auto tilt = [&](SDL_GameControllerAxis which, std::int8_t& value) {
        value = std::abs(axis(which)) > world::kStickDeadZone ? axis(which) : value;
    };
    const auto hold = [&pad](bool held, std::uint16_t bit) {
        pad.buttons = static_cast<std::uint16_t>(pad.buttons | (held ? bit : 0));
    };
    for (const auto& [which, bit] : kButtons) {
        hold(SDL_GameControllerGetButton(controller, which) != 0, bit);
    }
    hold(axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > kTriggerPulled, button::kL2);
    hold(axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > kTriggerPulled, button::kR2);
    tilt(SDL_CONTROLLER_AXIS_LEFTX, pad.left_x);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, pad.left_y);
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, pad.right_x);
    tilt(SDL_CONTROLLER_AXIS_RIGHTY, pad.right_y);
}

}  // namespace

void Input::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) {
        keyboard_.press(key::kEscape);
    } else if (event.type == SDL_KEYDOWN) {
        keyboard_.press(key_code(event.key.keysym.sym));
    } else if (event.type == SDL_KEYUP) {
        keyboard_.release(key_code(event.key.keysym.sym));
    } else if (event.type == SDL_CONTROLLERDEVICEADDED) {
        if (SDL_GameController* controller = SDL_GameControllerOpen(event.cdevice.which)) {
            pads_.emplace_back(controller, SDL_GameControllerClose);
        }
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        std::erase_if(pads_, [](const auto& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
    }
}

display::Controls Input::poll() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        handle(event);
    }
    display::Controls controls = keyboard_.take();
    for (const auto& pad : pads_) {
        add_game_pad(pad.get(), controls.pad);
    }
    return controls;
}

}  // namespace psx::sdl
