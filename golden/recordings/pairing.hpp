// Pairs the primitives of two frames, to say which were added, removed, moved or recolored.
//
//     FrameCapture capture(gpu);
//     gpu.observe(&capture);  ...draw...  const auto before = capture.take();
//     for (const PrimitiveChange& change : pair_primitives(before, after)) { print(change.text()); }
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "golden/recordings/command_observer.hpp"

namespace psx::golden {

/// A command that can write to VRAM: a polygon, line, rectangle, fill, copy or upload.
struct Primitive {
    SentCommand command;
    /// For an upload, a hash of the pixels that it left in VRAM.
    std::uint64_t pixels_hash = 0;
};

/// Collects the primitives that a GPU is sent.
class FrameCapture final : public CommandObserver {
public:
    /// Primitives past this many are left out, and overflowed() says so.
    static constexpr std::size_t kMostPrimitives = 200'000;

    explicit FrameCapture(const gpu::Gpu& gpu) : gpu_(gpu) {}

    /// The primitives since the last call.
    std::vector<Primitive> take();
    bool overflowed() const { return overflowed_; }

private:
    void on_watched_command(const gpu::ObservedCommand& command) override;
    void hash_last_upload();

    const gpu::Gpu& gpu_;
    std::vector<Primitive> primitives_;
    bool upload_unhashed_ = false;
    bool overflowed_ = false;
};

/// It points into the two frames that were paired.
struct PrimitiveChange {
    /// `before` is null for a primitive that was added, and `after` for one that was removed.
    const Primitive* before = nullptr;
    const Primitive* after = nullptr;
    /// Positions count from the corner of the drawing area, so drawing into the other buffer moves nothing.
    bool moved = false;
    bool recolored = false;
    bool retextured = false;
    /// Such as its blend mode, dither, mask or drawing area.
    bool other_settings = false;
    /// It is drawn at another point of the order.
    bool reordered = false;

    /// Such as "removed", or "moved by (3, 0), recolored".
    std::string summary() const;
    /// A few lines: the summary and the primitive's name, and the primitive decoded.
    std::string text() const;
};

/// The changes, in the order of drawing. Primitives that are the same in both frames are left out.
std::vector<PrimitiveChange> pair_primitives(std::span<const Primitive> before, std::span<const Primitive> after);

/// A line that counts the changes by kind, and then the text of the first `most` of them, indented.
std::string describe_changes(std::span<const PrimitiveChange> changes, std::size_t most);

}  // namespace psx::golden
