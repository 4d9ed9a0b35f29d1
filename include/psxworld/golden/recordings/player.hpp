// Plays a recording on a GPU of its own, in constant memory.
//
//     Player player("intro.psxgpu.zst");
//     while (player.run_frame()) { use(display_picture(player.gpu())); }
//
// Failures throw files::InputError.
#pragma once

#include <filesystem>

#include <psxworld/golden/pictures/picture.hpp>
#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/gpu.hpp>

namespace psx::golden {

class Player {
public:
    explicit Player(const std::filesystem::path& path, const gpu::Options& options = {});

    /// Runs up to and including the next end of a frame. False if the file ends first.
    bool run_frame();
    /// Runs until that many frames have ended. False if the file ends first.
    bool run_frames_until(std::int64_t frames);

    /// To go a step at a time: next() reads one, or gives null at the end, and run() carries it out.
    const Step* next() { return steps_.next(); }
    void run(const Step& step);

    gpu::Gpu& gpu() { return gpu_; }
    const StepReader& steps() const { return steps_; }

private:
    StepReader steps_;
    gpu::Gpu gpu_;
};

/// All 1024 x 512 halfwords.
Picture vram_picture(const gpu::Vram& vram);

/// What is on the screen: halfwords, or 8-bit color in the 24-bit mode. Black while the display is off, and one black
/// pixel if its range is empty.
Picture display_picture(const gpu::Gpu& gpu);

}  // namespace psx::golden
