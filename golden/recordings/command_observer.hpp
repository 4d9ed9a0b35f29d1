// The base of the tools that watch a GPU's commands. It follows the labels, counts the commands of each frame, and can
// say of the running command where it stands and what made it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "golden/recordings/frame_source.hpp"

namespace psx::golden {

/// Puts labels together from their words. See <psxworld/gpu/packets/label.hpp>.
class LabelReader {
public:
    /// Takes the first word of any GP0 command. Returns whether it is part of a label.
    bool take(std::uint32_t word);
    /// The label that is in force, safe to print. Empty if there is none.
    std::string text() const;
    void clear() { bytes_.clear(); }

private:
    std::string bytes_;
};

/// A GP0 command as it was sent, with all that names it.
struct SentCommand {
    /// Without an upload's pixels. A segment of a polyline is laid out as a line.
    std::vector<std::uint32_t> words;
    /// The settings that it ran with.
    gpu::DrawRegisters registers;
    std::int64_t frame = 0;
    /// How many GP0 and GP1 commands of its frame came before it.
    std::int64_t number = 0;
    /// Where it stands in a recording.
    std::optional<Place> place;
    /// The address of its packet, if it came from a linked list.
    std::optional<std::uint32_t> link;
    std::string label;
    /// See FrameSource::origin_of.
    std::string origin;

    /// Such as `frame 3, command 12 (line 80), packet 01F2A0, "player"`.
    std::string name() const;
    /// The decoded command.
    std::string description() const;
};

/// Frame numbers, both ends included.
struct FrameRange {
    static constexpr std::int64_t kEnd = std::numeric_limits<std::int64_t>::max() - 1;
    std::int64_t first = 0, last = kEnd;
};

/// An observer can also be handed to Gpu::observe directly. It then knows of no origins, and frames count from 0.
class CommandObserver : public gpu::Observer {
public:
    enum class SetUp : std::uint8_t { kWatched, kSkipped };

    CommandObserver() = default;
    CommandObserver(const CommandObserver&) = delete;
    CommandObserver& operator=(const CommandObserver&) = delete;
    ~CommandObserver() override { stop_watching(); }

    /// Runs a fresh source to the end of the range, and observes the frames of the range. `frame_ended` is called after
    /// each of those. Returns the number of the frame that would come next.
    std::int64_t watch(FrameSource& source, FrameRange frames, SetUp set_up = SetUp::kWatched,
                       const std::function<void(std::int64_t frame)>& frame_ended = nullptr);

    /// Instead of watch(), for a caller that runs several sources side by side. The source must outlive this object.
    void start_watching(FrameSource& source, std::int64_t first_frame, SetUp set_up);
    /// Returns false at the end of the source.
    bool watch_frame();

protected:
    /// A GP0 command of a watched frame is about to run. The words of labels are left out.
    virtual void on_watched_command(const gpu::ObservedCommand& command) = 0;
    virtual void on_label_word() {}
    virtual void on_watched_gp1(std::uint32_t /*word*/) {}
    /// Asked after on_watched_command, if watches_pixels(). The commands that nobody asks for are drawn by SIMD.
    virtual bool needs_pixels_of(const gpu::ObservedCommand& /*command*/) { return true; }

    /// Only for use during on_watched_command.
    SentCommand name_command(const gpu::ObservedCommand& command) const;
    std::string label() const { return labels_.text(); }
    std::int64_t frame() const { return frame_; }
    std::int64_t command_number() const { return commands_ - 1; }
    /// Null if the observer was handed to a GPU directly.
    FrameSource* source() const { return source_; }
    bool watching() const { return watching_; }
    /// For the destructor of an observer that owns its source.
    void stop_watching();

    void on_state_replaced() override { labels_.clear(); }

private:
    void on_command(const gpu::ObservedCommand& command) final;
    void on_gp1(std::uint32_t word) final;
    bool wants_pixels_of(const gpu::ObservedCommand& command) final;

    FrameSource* source_ = nullptr;
    LabelReader labels_;
    bool watching_ = true;
    std::int64_t frame_ = 0, commands_ = 0;
};

}  // namespace psx::golden
