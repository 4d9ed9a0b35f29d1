// Which commands wrote a pixel of VRAM, and which covered it and drew nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <psxworld/gpu/scan_out.hpp>
#include "golden/recordings/command_observer.hpp"
#include "golden/recordings/coverage.hpp"

namespace psx::golden {

/// The halfword behind a pixel of the screen. In the 24-bit mode, the first of the two.
Point point_in_vram(const gpu::DisplayArea& area, Point on_screen);

/// What one command did to the pixel.
struct PixelEvent {
    /// It has no words where a stream's `case` cleared VRAM.
    SentCommand command;
    std::uint16_t before = 0, after = 0;
    /// Set if the command did not write the pixel.
    std::optional<NotDrawn> not_drawn;
    /// A line each for a stale texel and a stale palette.
    std::vector<std::string> stale;

    /// A few lines: the command's name and what happened, the command decoded, its settings and its words.
    std::string text() const;
};

class PixelWatcher final : public CommandObserver {
public:
    /// `report` is called once for each command that covered the pixel, even if its write changed nothing.
    PixelWatcher(Point point, std::function<void(const PixelEvent&)> report)
        : point_(point), report_(std::move(report)) {}

    /// Runs a fresh source to the end of the range, and returns the number of the frame that would come next.
    std::int64_t trace(FrameSource& source, FrameRange frames);

private:
    bool watches_pixels() const override { return true; }
    bool needs_pixels_of(const gpu::ObservedCommand& /*command*/) override { return running_.has_value(); }
    void on_watched_command(const gpu::ObservedCommand& command) override;
    void on_texel_read(const gpu::ObservedTexel& texel) override;
    void on_masked_pixel(int x, int y) override;
    void on_pixel(int x, int y, std::uint16_t before, std::uint16_t after) override;
    void on_state_replaced() override;

    bool is_point(int x, int y) const { return running_ && x == point_.x && y == point_.y; }
    void report_running();

    Point point_;
    std::function<void(const PixelEvent&)> report_;
    /// The last command, if it comes near the pixel.
    std::optional<PixelEvent> running_;
    bool running_has_written_ = false;
    std::uint16_t last_written_ = 0;
};

/// The events, oldest first and at most `most` of them, of the last frame of the range that covered the pixel.
std::vector<PixelEvent> last_events_at(FrameSource& source, FrameRange frames, Point point, std::size_t most);

}  // namespace psx::golden
