#pragma once

#include <SDL.h>

#include <memory>
#include <vector>

#include "platform/display/controls.hpp"

namespace psx::sdl {

/// Owns an SDL object, with the function that frees it.
template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

/// Turns SDL's events into controls. Game pads may come and go, and all of them play.
class Input {
public:
    explicit Input(const display::KeyBindings& bindings) : keyboard_(bindings) {}

    display::Controls poll();

private:
    void handle(const SDL_Event& event);

    display::Keyboard keyboard_;
    std::vector<Owned<SDL_GameController>> pads_;
};

}  // namespace psx::sdl
