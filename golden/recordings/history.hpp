// Which commands wrote a pixel of VRAM.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <psxworld/gpu/scan_out.hpp>

namespace psx::golden {

struct Point {
    int x = 0, y = 0;
};

/// The halfword behind a pixel of the screen. In the 24-bit mode, the first of the two.
Point point_in_vram(const gpu::DisplayArea& area, Point on_screen);

struct PixelWrite {
    /// The GP0 command, less an upload's pixels. Empty where a stream's `case` cleared VRAM.
    std::vector<std::uint32_t> command;
    /// The settings that it ran with.
    gpu::DrawRegisters registers;
    /// Of its packet, if it came from an ordering table.
    std::optional<std::uint32_t> link;
    std::uint16_t before = 0, after = 0;

    /// Where it stands, or what made it. The watcher leaves these two to its user.
    std::string source;
    std::int64_t frame = 0;

    /// A few lines: the source and the two values, the command decoded, its settings and its words.
    std::string text() const;
};

/// Give it to Gpu::observe(). Drawing is slower while it watches.
class PixelWatcher final : public gpu::Observer {
public:
    explicit PixelWatcher(Point point) : point_(point) {}

    /// One for each command that wrote the pixel since the last call, even if it changed nothing.
    std::vector<PixelWrite> take_writes();

private:
    bool watches_pixels() const override { return true; }
    void on_command(const gpu::ObservedCommand& command) override;
    void on_pixel(int x, int y, std::uint16_t before, std::uint16_t after) override;

    Point point_;
    PixelWrite running_;
    bool running_has_written_ = false;
    std::vector<PixelWrite> writes_;
};

/// Plays a recording until `frames` frames or the file have ended, and reports each write to the pixel. Returns its
/// last value. Throws files::InputError.
std::uint16_t trace_pixel(const std::filesystem::path& recording, Point point, std::int64_t frames,
                          const std::function<void(const PixelWrite&)>& report);

}  // namespace psx::golden
