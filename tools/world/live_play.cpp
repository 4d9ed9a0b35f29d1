#include "tools/world/live_play.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "tools/world/overlay.hpp"
#include "world/sim/director/transitions.hpp"

namespace psx::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// An NTSC field.
constexpr std::chrono::microseconds kField(16683);
constexpr int kOpeningHelpFrames = 240, kNoticeFrames = 75;

class LivePlay {
public:
    LivePlay(runtime::Session& session, Timeline& timeline, const PlayOptions& options)
        : session_(session), timeline_(timeline), options_(options) {}

    /// False when it is time to quit.
    bool frame(display::Display& display) {
        const display::Controls controls = display.poll();
        bool steps = !paused_;
        for (const display::Hotkey hotkey : controls.hotkeys) {
            if (hotkey == display::Hotkey::kQuit) {
                return false;
            }
            steps = steps || hotkey == display::Hotkey::kStep;
            act_on(hotkey);
        }
        if (controls.rewinding) {
            timeline_.rewind();
        } else if (steps) {
            timeline_.advance(controls.pad);
            act_on_events();
        }
        if (help_frames_ > 0) {
            help_frames_ = controls.pad == world::Pad() ? help_frames_ - 1 : 0;
        }
        notice_frames_ = std::max(notice_frames_ - 1, 0);

        session_.draw(runtime::views()[view_].options);
        const std::string status = controls.rewinding   ? fmt::format("Rewinding: frame {}", timeline_.frame())
                                   : notice_frames_ > 0 ? notice_
                                   : paused_            ? fmt::format("Paused: frame {}", timeline_.frame())
                                                        : "";
        overlay_.draw(session_, help_frames_ != 0, status);
        display.show(session_.gpu());
        return true;
    }

private:
    static constexpr int kUntilDismissed = -1;

    void act_on(display::Hotkey hotkey) {
        switch (hotkey) {
            case display::Hotkey::kHelp:
                help_frames_ = help_frames_ != 0 ? 0 : kUntilDismissed;
                break;
            case display::Hotkey::kPause:
            case display::Hotkey::kStep:
                paused_ = !paused_ || hotkey == display::Hotkey::kStep;
                break;
            case display::Hotkey::kNextView:
                view_ = (view_ + 1) % runtime::views().size();
                notify(fmt::format("View: {}", runtime::views()[view_].name));
                break;
            case display::Hotkey::kScreenshot:
                write_file([this] { return screenshot(); });
                break;
            case display::Hotkey::kSave:
                save();
                break;
            case display::Hotkey::kQuit:
                break;
        }
    }

    std::filesystem::path screenshot() {
        std::filesystem::path path;
        for (int number = 1; path.empty() || std::filesystem::exists(path); ++number) {
            path = options_.shots / fmt::format("psxworld-{:03}.png", number);
        }
        // Again, for a picture with no overlay.
        session_.draw(runtime::views()[view_].options);
        golden::write_png(path, golden::display_picture(session_.gpu()));
        timeline_.mark_shot();
        return path;
    }

    void save() {
        world::State state = session_.state();
        if (!state.director.shows_world() || state.context != world::TravelState::kFree) {
            notify("Cannot save just now");
            return;
        }
        // As the menu would, but on a copy.
        world::leave_for_menu(state, session_.runtime());
        write_file([&] { return options_.write_save(state.save); });
    }

    /// A file that cannot be written does not end the game.
    void write_file(auto write) {
        try {
            const std::filesystem::path path = write();
            fmt::print("wrote {}\n", path.string());
            notify("Wrote " + path.filename().string());
        } catch (const files::InputError& error) {
            fmt::print(stderr, "psxworld: {}\n", error.what());
            notify("Could not write the file");
        }
    }

    void act_on_events() {
        for (const world::Event& event : session_.events()) {
            fmt::print("frame {}: {} {}\n", timeline_.frame(), world::name_of(event.kind), event.value);
            if (event.kind == world::EventKind::kSave) {
                write_file([this] { return options_.write_save(session_.state().director.checkpoint.save); });
            }
        }
    }

    void notify(std::string text) {
        notice_ = std::move(text);
        notice_frames_ = kNoticeFrames;
    }

    runtime::Session& session_;
    Timeline& timeline_;
    const PlayOptions& options_;
    Overlay overlay_;
    bool paused_ = false;
    std::size_t view_ = 0;
    int help_frames_ = kOpeningHelpFrames;
    std::string notice_;
    int notice_frames_ = 0;
};

}  // namespace

void play_live(runtime::Session& session, Timeline& timeline, display::Display& display, const PlayOptions& options) {
    LivePlay play(session, timeline, options);
    Clock::time_point due = Clock::now();
    for (std::uint32_t shown = 0; (options.frames == 0 || shown < options.frames) && play.frame(display); ++shown) {
        // Each frame is due a fixed time after the last was due, so that sleeping late does not add up. After a long
        // stall it carries on from now rather than racing to catch up.
        due = std::max(due + kField * session.state().vblanks(), Clock::now() - 2 * kField);
        std::this_thread::sleep_until(due);
    }
}

}  // namespace psx::cli
