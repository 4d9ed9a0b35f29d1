#include "platform/sdl/window.hpp"

#include <stdexcept>
#include <string>

#include <psxworld/gpu/scan_out.hpp>
#include "platform/sdl/input.hpp"

namespace psx::sdl {
namespace {

void require(bool worked) {
    if (!worked) {
        throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError() +
                                 ". With no desktop, use render, or play --display fbdev");
    }
}

struct Library {
    Library() { require(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0); }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { SDL_Quit(); }
};

/// Scales with the GPU's own scan-out. On X11 no graphics driver is loaded, which would take more
/// memory than all the rest.
class Window final : public display::Display {
public:
    Window(const WindowOptions& options, const display::KeyBindings& bindings)
        : window_(SDL_CreateWindow("psxworld", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   options.width * options.scale, options.height * options.scale,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                       (options.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0)),
                  SDL_DestroyWindow),
          input_(bindings) {
        require(window_ != nullptr);
        SDL_SetWindowMinimumSize(window_.get(), options.width, options.height);
        SDL_StopTextInput();  // Otherwise an input method takes the letter keys, and dead keys wait for another.
    }

    void show(const gpu::Gpu& gpu) override {
        SDL_Surface* screen = SDL_GetWindowSurface(window_.get());
        require(screen != nullptr);
        if (!picture_ || picture_->w != screen->w || picture_->h != screen->h) {
            picture_.reset(SDL_CreateRGBSurfaceWithFormat(0, screen->w, screen->h, 32, SDL_PIXELFORMAT_RGB888));
            require(picture_ != nullptr);
        }
        const auto pitch = static_cast<std::size_t>(picture_->pitch);
        const std::span memory(static_cast<std::byte*>(picture_->pixels), pitch * picture_->h);
        gpu::scan_out(gpu, {memory, picture_->w, picture_->h, pitch, gpu::PixelFormat::kXrgb8888}, gpu::kScaleToFit);
        SDL_BlitSurface(picture_.get(), nullptr, screen, nullptr);
        SDL_UpdateWindowSurface(window_.get());
    }

    display::Controls poll() override { return input_.poll(); }

    /// Keyboards for other alphabets also carry the US letters, and AZERTY's top row also carries the digits.
    std::string label_of(display::Key key) const override {
        const SDL_Keycode typed = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
        const bool is_digit = key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0;
        if (typed <= ' ' || typed > '~' || is_digit) {
            return Display::label_of(key);
        }
        // By name where there is one, since a bare comma would be lost in a list of keys.
        const std::optional<display::Key> us_key = display::key_typing(typed);
        return us_key ? Display::label_of(*us_key) : std::string(1, static_cast<char>(typed));
    }

private:
    Library library_;
    Owned<SDL_Window> window_;
    Owned<SDL_Surface> picture_{nullptr, SDL_FreeSurface};
    Input input_;
};

}  // namespace

std::unique_ptr<display::Display> open_window(const WindowOptions& options, const display::KeyBindings& bindings) {
    // Left alone, SDL goes on with a window that nobody can see. SDL_VIDEODRIVER still has the last word.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland,kmsdrm,cocoa,windows");
    // Face buttons go by position, so that the bottom button is Cross on Nintendo's pads too.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    // Windows would otherwise stretch the window, and blur it, on a dense screen.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    const bool on_x11 = SDL_getenv("DISPLAY") != nullptr && SDL_getenv("SDL_VIDEODRIVER") == nullptr;
    if (on_x11) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    return std::make_unique<Window>(options, bindings);
}

}  // namespace psx::sdl
