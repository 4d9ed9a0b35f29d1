// Reads a recording one event at a time, in constant memory: a .gpu stream or a .psxgpu dump, plain or compressed.
//
//     const auto reader = open_recording("intro.psxgpu.zst");
//     while (const std::optional<Event> event = reader->next()) { ... }
//
// Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace psx::golden {

/// Where in its file something stands: on a line of a stream, or at an offset of a dump's uncompressed bytes.
struct Place {
    enum class Unit : std::uint8_t { kLine, kOffset };
    Unit unit = Unit::kLine;
    std::uint64_t number = 0;

    /// The place of a later word of the same event.
    Place after(std::size_t words) const { return {unit, unit == Unit::kLine ? number : number + 4 * words}; }
    std::string text() const { return (unit == Unit::kLine ? "line " : "offset ") + std::to_string(number); }
};

struct Event {
    /// Each with what `words` or `text` holds.
    enum class Kind : std::uint8_t {
        kGp0,           ///< words for GP0, which may stop anywhere in a command
        kGp1,           ///< one word for GP1
        kRead,          ///< how many words to read from GPUREAD
        kFrame,         ///< a vertical blank, which ends a frame
        kSetUpBlank,    ///< a vertical blank before kStart, which ends none
        kStart,         ///< what came before only set the GPU up
        kModel,         ///< the GPU that was recorded: 1 the first, 2 the second, 3 the second with 2 MiB
        kNote,          ///< text: a serial number, a video standard or a comment
        kCase,          ///< text: its name. The GPU and VRAM start afresh
        kExpectPixel,   ///< x, y, halfword
        kExpectStatus,  ///< mask, value
        kExpectRead,    ///< the next word of GPUREAD
        kIgnore,        ///< x, y, width, height of a part of VRAM that a picture check leaves out
    };

    Kind kind = Kind::kGp0;
    Place place;
    /// These two last until the next event is read.
    std::span<const std::uint32_t> words;
    std::string_view text;

    /// For kGp0 words that were sent from a linked list: their packet's address, and whether they are its first words.
    std::optional<std::uint32_t> link;
    bool starts_packet = false;
    /// For kGp0, if the recording says so: whether the odd rows were on the screen, in a mode with 480 lines.
    std::optional<bool> odd_rows_shown;
};

class Reader {
public:
    virtual ~Reader() = default;
    /// Nothing at the end of the file.
    virtual std::optional<Event> next() = 0;
    /// Whether it is a dump with the magic that DuckStation writes.
    virtual bool from_duckstation() const { return false; }
};

/// The file's content, not its name, decides the format. A file that is named as a dump must be one.
std::unique_ptr<Reader> open_recording(const std::filesystem::path& path);

/// Whether the name ends in .gpu or .psxgpu, with or without .zst or .xz.
bool named_as_recording(const std::filesystem::path& path);

}  // namespace psx::golden
