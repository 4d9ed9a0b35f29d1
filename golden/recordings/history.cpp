#include "golden/recordings/history.hpp"

#include <fmt/format.h>
#include <deque>
#include <utility>

#include "golden/recordings/describe.hpp"
#include "golden/recordings/reach.hpp"

namespace psx::golden {

Point point_in_vram(const gpu::DisplayArea& area, Point on_screen) {
    const int column = area.true_color ? on_screen.x * 3 / 2 : on_screen.x;
    return {(area.x + column) % gpu::kVramWidth, (area.y + on_screen.y) % gpu::kVramHeight};
}

std::string PixelEvent::text() const {
    constexpr std::string_view kNextLine = "\n    ";
    const std::string change =
        not_drawn ? "not drawn: " + not_drawn->reason : fmt::format("{:04X} -> {:04X}", before, after);
    if (command.words.empty()) {
        return fmt::format("frame {} ({}): {}{}a new case clears VRAM", command.frame,
                           command.place.value_or(Place{}).text(), change, kNextLine);
    }
    std::string text = fmt::format("{}: {}{}{}", command.name(), change, kNextLine, command.description());
    if (const std::string settings = describe_settings(command.words, command.registers); !settings.empty()) {
        text += fmt::format("{}with {}", kNextLine, settings);
    }
    for (const std::string& line : stale) {
        text += fmt::format("{}{}", kNextLine, line);
    }
    return fmt::format("{}{}words {}", text, kNextLine, describe_words(command.words));
}

std::int64_t PixelWatcher::trace(FrameSource& source, FrameRange frames) {
    const std::int64_t next = watch(source, frames, SetUp::kWatched, [&source](std::int64_t /*frame*/) {
        source.gpu().vram();  // A quad that the source's end cuts short still draws its first triangle.
    });
    report_running();
    return next;
}

void PixelWatcher::report_running() {
    if (running_ && (running_has_written_ || running_->not_drawn)) {
        if (running_has_written_) {
            running_->not_drawn.reset();
        }
        report_(*running_);
    }
    running_.reset();
    running_has_written_ = false;
}

void PixelWatcher::on_watched_command(const gpu::ObservedCommand& command) {
    report_running();
    std::optional<NotDrawn> not_drawn = why_not_reached(command, point_);
    if (not_drawn || covers(reach_of(command.words, command.registers), point_.x, point_.y)) {
        running_ = {.command = name_command(command), .not_drawn = std::move(not_drawn)};
    }
}

void PixelWatcher::on_texel_read(const gpu::ObservedTexel& texel) {
    if (!running_ || !is_point(texel.x, texel.y)) {
        return;
    }
    running_->stale.clear();
    if (texel.value != texel.value_in_vram) {
        running_->stale.push_back("stale texel: " + describe_stale_texel(texel));
    }
    if (texel.color != texel.color_in_vram) {
        running_->stale.push_back("stale palette: " + describe_stale_color(texel));
    }
    if (texel.color == 0) {
        running_->not_drawn = {
            fmt::format("transparent texel: the texel in the halfword at ({}, {}) has the color 0000", texel.source_x,
                        texel.source_y)};
    }
}

void PixelWatcher::on_masked_pixel(int x, int y) {
    if (running_ && is_point(x, y)) {
        running_->not_drawn = {"the pixel's mask bit is set, and GP0(E6) has the mask checked"};
    }
}

void PixelWatcher::on_pixel(int x, int y, std::uint16_t before, std::uint16_t after) {
    if (!running_ || !is_point(x, y)) {
        return;
    }
    if (!std::exchange(running_has_written_, true)) {
        running_->before = before;
    }
    running_->after = last_written_ = after;
}

void PixelWatcher::on_state_replaced() {
    report_running();
    CommandObserver::on_state_replaced();
    const Step* const step = source() != nullptr ? source()->step() : nullptr;
    if (const std::uint16_t before = std::exchange(last_written_, 0); before != 0 && step != nullptr) {
        report_({.command = {.frame = frame(), .place = step->place}, .before = before});
    }
}

std::vector<PixelEvent> last_events_at(FrameSource& source, FrameRange frames, Point point, std::size_t most) {
    std::deque<PixelEvent> events;
    PixelWatcher watcher(point, [&](const PixelEvent& event) {
        if (event.not_drawn && event.not_drawn->far_fetched) {
            return;
        }
        while (!events.empty() && (events.front().command.frame != event.command.frame || events.size() == most)) {
            events.pop_front();
        }
        events.push_back(event);
    });
    watcher.trace(source, frames);
    return {events.begin(), events.end()};
}

}  // namespace psx::golden
