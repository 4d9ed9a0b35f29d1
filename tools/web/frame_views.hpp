// What there is to see in a stored frame: a part of VRAM after any command, the commands, and a pixel's history.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include "golden/recordings/history.hpp"
#include "tools/web/frame_store.hpp"

namespace psx::web {

enum class View : std::uint8_t { kScreen, kDrawingArea, kVram };

/// A part of VRAM as a screen would show it, in 8-bit color. An empty area gives one black pixel.
golden::Picture picture_of(const gpu::Vram& vram, const gpu::DisplayArea& area);

struct ListedCommand {
    /// Its place in the frame's list. Unlike the number that messages give it, this counts each segment of a polyline.
    std::int64_t index = 0;
    golden::SentCommand sent;
    bool is_gp1 = false;

    std::string description() const;
};

struct Moment {
    std::int64_t frame = 0;
    /// Just after the command with this index; or else at the end of the frame.
    std::optional<std::int64_t> command;
    View view = View::kScreen;
};

struct Sight {
    /// How many commands are listed before the chosen command, and after it.
    static constexpr std::int64_t kNeighbors = 40;

    gpu::DisplayArea area;
    golden::Picture picture;
    /// The halfword behind the pixel that was asked for.
    std::optional<std::uint16_t> halfword;
    std::int64_t command_count = 0;
    std::vector<ListedCommand> commands;
};

/// The store must have the frame. `pixel` is a point of the view.
Sight look_at(const FrameStore& store, const Moment& moment, std::optional<golden::Point> pixel = std::nullopt);

/// What happened to a pixel of VRAM up to the end of this frame, back to the last frame that wrote it. Oldest first.
std::vector<golden::PixelEvent> pixel_history(const FrameStore& store, std::int64_t frame, golden::Point in_vram);

/// The index in its frame's list of the command that messages give this number.
std::int64_t index_of_command(const FrameStore& store, std::int64_t frame, std::int64_t number);

}  // namespace psx::web
