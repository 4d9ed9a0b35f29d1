#include "tools/world/live_play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/display/frame_pacer.hpp"
#include "platform/display/quit_signals.hpp"
#include "platform/files/terminal.hpp"
#include "tools/world/inspector.hpp"
#include "tools/world/overlay.hpp"
#include "world/draw/debug_views.hpp"

namespace psx::cli {
namespace {

using display::Hotkey;

constexpr int kOpeningHelpFrames = 240, kNoticeFrames = 75;

class LivePlay {
public:
    LivePlay(LiveWorld& world, GameWatcher& watcher, const KeyHelp& help, const PlayOptions& options)
        : world_(world), watcher_(watcher), help_(help), options_(options) {}

    /// False when it is time to quit.
    bool frame(display::Display& display) {
        const display::Controls controls = display.poll();
        if (std::ranges::find(controls.hotkeys, Hotkey::kQuit) != controls.hotkeys.end()) {
            return false;
        }
        take_reopened_game();
        try {
            run_frame(controls);
        } catch (const files::InputError& error) {
            // Some damage shows only when the world reaches it. A modder can mend that without quitting.
            if (!watcher_.is_watching()) {
                throw;
            }
            show_error(error.what());
            stopped_ = true;
        }
        overlay_.draw(session(), panels(controls.rewinding));
        display.show(session().gpu());
        return true;
    }

private:
    static constexpr int kUntilDismissed = -1;

    runtime::Session& session() { return world_.session(); }

    void run_frame(const display::Controls& controls) {
        if (stopped_) {
            return;
        }
        bool steps = !paused_;
        for (const Hotkey hotkey : controls.hotkeys) {
            steps = steps || hotkey == Hotkey::kStep;
            act_on(hotkey);
        }
        if (controls.rewinding) {
            world_.timeline().rewind();
        } else if (steps) {
            world_.timeline().advance(controls.pad);
            act_on_events();
        }
        if (controls.pad != world::Pad()) {
            uses_game_pad_ = controls.game_pad_used;
        }
        if (help_frames_ > 0) {
            help_frames_ = controls.pad == world::Pad() ? help_frames_ - 1 : 0;
        }
        notice_frames_ = std::max(notice_frames_ - 1, 0);
        session().label_buttons(uses_game_pad_ ? world::ButtonLabels() : key_labels());
        session().draw(view());
    }

    world::ButtonLabels key_labels() const {
        world::ButtonLabels labels;
        std::ranges::copy(help_.button_keys, labels.begin());
        return labels;
    }

    world::DrawOptions view() const {
        world::DrawOptions options = runtime::views()[view_].options;
        options.object_page = object_page_;
        return options;
    }

    OverlayPanels panels(bool rewinding) {
        const std::uint32_t frame = world_.timeline().frame();
        const bool on_map = session().state().context == world::TravelState::kFullMap;
        OverlayPanels panels = {.error = error_, .help = help_frames_ != 0 ? &help_ : nullptr, .help_page = help_page_};
        if (stopped_) {
            panels.status = "Stopped until a file is saved";
        } else if (rewinding) {
            panels.status = fmt::format("Rewinding: frame {}", frame);
        } else if (watcher_.is_reopening()) {
            panels.status = "Reloading...";
        } else if (waiting_game_) {
            panels.status = "Reloads once you can move freely";
        } else if (notice_frames_ > 0) {
            panels.status = notice_;
        } else if (paused_) {
            panels.status = fmt::format("Paused: frame {}", frame);
        } else if (inspecting_ && on_map) {
            panels.status = fmt::format("{}: teleport to the cursor", help_.teleport_key);
        }
        if (inspecting_ && !stopped_) {
            panels.inspector = inspector_lines(session());
        }
        return panels;
    }

    void act_on(Hotkey hotkey) {
        switch (hotkey) {
            case Hotkey::kHelp:
                help_frames_ = help_frames_ != 0 ? 0 : kUntilDismissed;
                help_page_ = 0;
                break;
            case Hotkey::kPause:
            case Hotkey::kStep:
                paused_ = !paused_ || hotkey == Hotkey::kStep;
                break;
            case Hotkey::kNextView:
                next_view();
                break;
            case Hotkey::kNextPage:
            case Hotkey::kPreviousPage:
                turn_page(hotkey == Hotkey::kNextPage ? 1 : -1);
                break;
            case Hotkey::kScreenshot:
                write_file([this] { return screenshot(); });
                break;
            case Hotkey::kSave:
                save();
                break;
            case Hotkey::kInspector:
                toggle_inspector();
                break;
            case Hotkey::kTeleport:
                teleport();
                break;
            case Hotkey::kNone:
            case Hotkey::kQuit:
            case Hotkey::kRewind:
                break;
        }
    }

    void next_view() {
        view_ = (view_ + 1) % runtime::views().size();
        object_page_ = 0;
        help_frames_ = std::min(help_frames_, 0);
        const bool paged = view().object_table && world::object_table_pages(session().state().objects) > 1;
        notify(fmt::format("View: {}{}", runtime::views()[view_].name,
                           paged ? fmt::format(". {}: next page", help_.next_page_key) : ""));
    }

    void turn_page(int step) {
        if (view().object_table) {
            const int pages = world::object_table_pages(session().state().objects);
            object_page_ = static_cast<std::uint8_t>((object_page_ + pages + step) % pages);
        } else {
            help_page_ += step;
        }
    }

    void toggle_inspector() {
        inspecting_ = !inspecting_;
        help_frames_ = std::min(help_frames_, 0);
        if (inspecting_) {
            // Also where it can be copied from.
            files::print_lines(fmt::format("{}\n", fmt::join(inspector_lines(session()), "; ")));
        }
    }

    void teleport() {
        if (session().state().context != world::TravelState::kFullMap) {
            notify(fmt::format("To teleport, first open the full map with {}", help_.select_key));
            return;
        }
        world_.teleport(teleport_target(session()));
        const world::Position& at = session().state().player.position;
        files::print_lines(fmt::format("teleported to {},{}\n", at.x, at.y));
        notify(fmt::format("Teleported to {}, {}", at.x, at.y));
        act_on_events();
    }

    void take_reopened_game() {
        if (std::optional<ReopenedGame> reopened = watcher_.take()) {
            waiting_game_ = std::move(reopened->game);
            if (!waiting_game_) {
                show_error(reopened->error);
            }
        }
        if (!waiting_game_ || !(world_.can_reenter() || stopped_)) {
            return;
        }
        game::Game game = std::move(*waiting_game_);
        waiting_game_.reset();
        try {
            const std::size_t warnings = game.findings().all().size();
            world_.reload(std::move(game));
            error_.clear();
            stopped_ = false;
            const world::Position& at = session().state().player.position;
            files::print_lines(fmt::format("reloaded at {},{}\n", at.x, at.y));
            notify(warnings == 0 ? "Reloaded" : fmt::format("Reloaded. Warnings in the terminal: {}", warnings));
            act_on_events();
        } catch (const files::InputError& error) {
            show_error(error.what());
        }
    }

    /// The error stays until a reload succeeds.
    void show_error(const std::string& message) {
        files::print_error(message);
        error_ = message;
    }

    std::filesystem::path screenshot() {
        std::filesystem::path path;
        for (int number = 1; path.empty() || std::filesystem::exists(path); ++number) {
            path = options_.shots / fmt::format("psxworld-{:03}.png", number);
        }
        // Drawn again, without the overlay or the keyboard's labels, so that a replay gives the same picture.
        session().label_buttons({});
        session().draw(view());
        golden::write_png(path, golden::display_picture(session().gpu()));
        world_.timeline().mark_shot();
        return path;
    }

    void save() {
        if (const std::optional<world::SaveData> data = session().save_as_from_menu()) {
            write_file([&] { return options_.write_save(*data); });
        } else {
            notify("Cannot save just now");
        }
    }

    /// A file that cannot be written does not end the game.
    void write_file(auto write) {
        try {
            const std::filesystem::path path = write();
            files::print_lines(fmt::format("wrote {}\n", path.string()));
            notify("Wrote " + path.filename().string());
        } catch (const files::InputError& error) {
            files::print_error(error.what());
            notify("Could not write the file");
        }
    }

    void act_on_events() {
        for (const world::Event& event : session().events()) {
            files::print_lines(
                fmt::format("frame {}: {} {}\n", world_.timeline().frame(), world::name_of(event.kind), event.value));
            if (event.kind == world::EventKind::kSave) {
                write_file([this] { return options_.write_save(session().state().director.checkpoint.save); });
            }
        }
    }

    void notify(std::string text) {
        notice_ = std::move(text);
        notice_frames_ = kNoticeFrames;
    }

    LiveWorld& world_;
    GameWatcher& watcher_;
    const KeyHelp& help_;
    const PlayOptions& options_;
    Overlay overlay_;
    /// A reopened game that waits for LiveWorld::can_reenter().
    std::optional<game::Game> waiting_game_;
    bool paused_ = false, inspecting_ = false, uses_game_pad_ = false;
    /// The running world met damage in its files.
    bool stopped_ = false;
    std::size_t view_ = 0;
    std::uint8_t object_page_ = 0;
    unsigned help_page_ = 0;
    int help_frames_ = kOpeningHelpFrames;
    std::string notice_, error_;
    int notice_frames_ = 0;
};

}  // namespace

void play_live(LiveWorld& world, GameWatcher& watcher, display::Display& display, const KeyHelp& help,
               const PlayOptions& options) {
    LivePlay play(world, watcher, help, options);
    display::FramePacer pacer;
    for (std::uint32_t shown = 0; options.frames == 0 || shown < options.frames; ++shown) {
        if (display::QuitSignals::received() != 0 || !play.frame(display)) {
            return;
        }
        pacer.wait(display::kNtscField * world.session().state().vblanks());
    }
}

}  // namespace psx::cli
