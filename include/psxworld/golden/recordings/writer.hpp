// Writes a recording. To record a GPU as it runs, see recorder.hpp. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace psx::golden {

/// How a .psxgpu file starts. Both are read.
enum class DumpMagic : std::uint8_t {
    kStandard,     ///< the 16 bytes of the format's definition
    kDuckStation,  ///< the 14 bytes that DuckStation writes, and the only ones that it opens
};

class Writer {
public:
    virtual ~Writer() = default;

    virtual void gp0(std::span<const std::uint32_t> words) = 0;
    virtual void gp1(std::uint32_t word) = 0;
    /// GPUREAD was read, and gave `word`.
    virtual void read(std::uint32_t word) = 0;
    /// A vertical blank. After start() it ends a frame.
    virtual void vblank() = 0;
    /// What came before only set the GPU up. Call it once.
    virtual void start() = 0;
    /// Until this is called, any old file of that name stays as it was. Meanwhile the frames so far are in a file such
    /// as NAME.unfinished.psxgpu, which stays if the program crashes and is removed if the writer is destroyed.
    virtual void finish() = 0;

    /// The words of one packet of a linked list, with its address.
    virtual void list_packet(std::uint32_t /*link*/, std::span<const std::uint32_t> words) { gp0(words); }
    /// In a mode with 480 lines: which rows are on the screen, from now until the next call.
    virtual void show_rows(bool /*odd*/) {}
};

/// A name that ends in .gpu gives a text stream, any other a dump. A further .zst or .xz compresses it.
std::unique_ptr<Writer> create_recording(const std::filesystem::path& path, DumpMagic magic = DumpMagic::kStandard);

}  // namespace psx::golden
