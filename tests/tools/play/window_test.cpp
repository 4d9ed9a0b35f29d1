#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#ifdef PSXWORLD_HAS_SDL
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "platform/sdl/window.hpp"

namespace psx::test {

TEST_CASE("the window takes keys and face buttons by position, and a dense screen's own pixels", "[unsanitized]") {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    const std::unique_ptr<display::Display> window = sdl::open_window({}, display::default_bindings());
    const auto tap = [&](SDL_Scancode position, SDL_Keycode typed) {
        for (const std::uint32_t type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event = {.key = {.type = type, .keysym = {position, typed}}};
            REQUIRE(SDL_PushEvent(&event) == 1);
        }
        return window->poll().pad.buttons;
    };
    constexpr SDL_Keycode kCyrillicTse = 0x446, kGreekSigma = 0x3C3;
    CHECK(tap(SDL_SCANCODE_W, kCyrillicTse) == world::button::kSquare);
    CHECK(tap(SDL_SCANCODE_S, kGreekSigma) == world::button::kTriangle);
    // On AZERTY, Z is above S, and W is in the bottom row.
    CHECK(tap(SDL_SCANCODE_W, SDLK_z) == world::button::kSquare);
    CHECK(tap(SDL_SCANCODE_Z, SDLK_w) == 0);
    CHECK(tap(SDL_SCANCODE_AC_HOME, SDLK_AC_HOME) == 0);

    CHECK(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE) == SDL_FALSE);
    CHECK((SDL_GetWindowFlags(SDL_GetWindowFromID(1)) & SDL_WINDOW_ALLOW_HIGHDPI) != 0);
    unsetenv("SDL_VIDEODRIVER");
}

}  // namespace psx::test
#endif
