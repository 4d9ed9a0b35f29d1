// While a recording is written, it lies beside its place under another name, and each finished frame is on disk. If
// the program crashes, that file stays: its frames can be replayed, and a golden set sees that the recording is old.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "golden/recordings/compression.hpp"

namespace psx::golden {

/// intro.unfinished.psxgpu.zst for intro.psxgpu.zst.
std::filesystem::path unfinished_name(const std::filesystem::path& recording);

bool named_as_unfinished(const std::filesystem::path& path);

/// The file of a recording that is being written. Its name decides the compression.
class RecordingSink {
public:
    /// With `state_size`, a .zst file says in its header how long its content is, which takes a second pass at the end.
    explicit RecordingSink(const std::filesystem::path& path, bool state_size = false);

    void write(std::span<const std::byte> bytes) {
        size_ += bytes.size();
        sink_->write(bytes);
    }
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    /// Hands all that has been written to the operating system.
    void end_frame() { sink_->flush(); }
    void commit();

private:
    std::filesystem::path path_;
    bool state_size_;
    std::unique_ptr<ByteSink> sink_;
    std::uint64_t size_ = 0;
};

}  // namespace psx::golden
