// A run's GPU traffic, held in memory so that it can be replayed from any frame. A recording can only be read from its
// start, and a program can only run forward; scrubbing through either needs this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "golden/recordings/frame_source.hpp"

namespace psx::web {

/// A fresh source, of which the frames from `first_frame` on are wanted.
struct FrameFeed {
    /// Keeps alive whatever the source refers to.
    std::shared_ptr<const void> owner;
    std::unique_ptr<golden::FrameSource> source;
    std::int64_t first_frame = 0;
};

struct FrameSummary {
    /// On a console.
    gpu::DrawTime time;
    std::int64_t field_clocks = 0;
    /// Of the screen at the end of the frame, as in a golden set's hashes.txt.
    std::uint64_t picture_hash = 0;
};

class FrameStore {
public:
    /// The compressed traffic may take this much. That is several minutes of a busy game.
    static constexpr std::size_t kMostBytes = 384 << 20;
    static constexpr std::size_t kMostFrames = 100'000;
    /// Before compression. Uploading all of VRAM takes 1 MiB.
    static constexpr std::size_t kMostBytesInAFrame = 64 << 20;

    explicit FrameStore(FrameFeed feed);
    FrameStore(const FrameStore&) = delete;
    FrameStore& operator=(const FrameStore&) = delete;
    ~FrameStore();

    /// Takes in the feed's next frame. If the feed is damaged or passes a limit, this throws and reading ends, but the
    /// frames so far can still be replayed.
    void read_frame();
    bool is_reading() const { return reader_ != nullptr; }

    std::int64_t first_frame() const { return first_frame_; }
    /// Of the frames that have been read.
    std::span<const FrameSummary> summaries() const { return summaries_; }

    /// Replays the frames that have been read, and skips any number of them quickly. It must not outlive the store.
    std::unique_ptr<golden::FrameSource> open() const;

private:
    struct Frame;
    struct Start;
    class Reader;
    class Replay;

    std::unique_ptr<Reader> reader_;
    std::int64_t first_frame_;
    std::vector<Frame> frames_;
    std::vector<FrameSummary> summaries_;
    std::size_t bytes_ = 0;
    /// The start of the frame that was last skipped to, because the next skip is likely to go there or just after.
    mutable std::unique_ptr<Start> last_start_;
};

}  // namespace psx::web
