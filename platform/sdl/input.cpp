#include "platform/sdl/input.hpp"

#include <array>
#include <utility>

namespace psx::sdl {
namespace {

namespace button = world::button;

world::Pad read_game_pad(SDL_GameController* controller) {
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
    world::Pad pad = {.left_x = axis(SDL_CONTROLLER_AXIS_LEFTX),
                      .left_y = axis(SDL_CONTROLLER_AXIS_LEFTY),
                      .right_x = axis(SDL_CONTROLLER_AXIS_RIGHTX),
                      .right_y = axis(SDL_CONTROLLER_AXIS_RIGHTY)};
    const auto hold = [&pad](bool held, std::uint16_t bit) {
        pad.buttons = static_cast<std::uint16_t>(pad.buttons | (held ? bit : 0));
    };
    for (const auto& [which, bit] : kButtons) {
        hold(SDL_GameControllerGetButton(controller, which) != 0, bit);
    }
    hold(axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > kTriggerPulled, button::kL2);
    hold(axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > kTriggerPulled, button::kR2);
    return pad;
}

}  // namespace

void Input::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) {
        keyboard_.ask_to_quit();
    } else if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.keysym.scancode <= UINT8_MAX) {
        const auto key = static_cast<display::Key>(event.key.keysym.scancode);
        event.type == SDL_KEYDOWN ? keyboard_.press(key) : keyboard_.release(key);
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
        controls.add_game_pad(read_game_pad(pad.get()));
    }
    return controls;
}

}  // namespace psx::sdl
