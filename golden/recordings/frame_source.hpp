// Something that drives a GPU frame by frame and can say where a packet came from: a recording, the world, or a
// program. `gpu explain`, `dis`, `diff`, `profile` and `lint` all work on a FrameSource, by observing its GPU.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/gpu.hpp>

namespace psx::golden {

/// Its functions throw files::InputError.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    virtual gpu::Gpu& gpu() = 0;
    /// Runs the next frame, with the vertical blank that ends it. Returns false if there are no more frames.
    virtual bool run_frame() = 0;
    /// What made the packet at this address, such as "object 3", or empty if that is not known. It is called only while
    /// the packet's command is being observed.
    virtual std::string origin_of(std::optional<std::uint32_t> packet_address) = 0;

    /// The number of the first frame.
    virtual std::int64_t first_frame() const { return 1; }
    /// Gets past the first `count` frames, which nobody will look at. Returns how many of them there were.
    virtual std::int64_t skip_frames(std::int64_t count);
    /// Runs the commands that only bring a new GPU to the state in which a recording began.
    virtual void run_set_up() {}
    /// For a recording, the step that is being run.
    virtual const Step* step() const { return nullptr; }
};

/// Opens the same source afresh each time, for work that needs more than one pass.
using SourceOpener = std::function<std::unique_ptr<FrameSource>()>;

/// Frames count from 0. Commands after the last vertical blank count as one more frame.
std::unique_ptr<FrameSource> open_recording_source(const std::filesystem::path& path, const gpu::Options& options = {});

}  // namespace psx::golden
