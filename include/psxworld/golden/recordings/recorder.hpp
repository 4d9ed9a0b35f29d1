// Records all that a GPU is sent, from now on.
//
//     Recorder recorder(gpu, "intro.psxgpu.zst");
//     ...                                          // draw, and call gpu.vblank() after each frame
//     recorder.finish();
//
// It is the GPU's observer while it lives. A failure to write does not disturb the drawing: finish() throws it, as
// files::InputError.
#pragma once

#include <exception>
#include <filesystem>
#include <memory>

#include <psxworld/golden/recordings/writer.hpp>
#include <psxworld/gpu/gpu.hpp>

namespace psx::golden {

class Recorder final : private gpu::Observer {
public:
    /// The recording opens with what it takes to bring a new GPU to this one's state. Throws std::invalid_argument if
    /// the GPU is in the middle of a command. The name decides the format, as for create_recording().
    Recorder(gpu::Gpu& gpu, const std::filesystem::path& path, DumpMagic magic = DumpMagic::kStandard);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() override;

    /// Records the GPU's whole state. That happens by itself after Gpu::restore(), Gpu::power_on() and an assignment;
    /// this call then only throws at once what finish() would throw later.
    void record_state();

    /// Stops recording and puts the file in its place. Without this the old file stays; see Writer::finish().
    void finish();

private:
    void write_state(bool from_new);

    Writer& traffic();

    void on_gp0(std::span<const std::uint32_t> words) override;
    void on_list_packet(std::uint32_t link) override { link_ = link; }
    void on_gp1(std::uint32_t word) override { traffic().gp1(word); }
    void on_read(std::uint32_t word) override { traffic().read(word); }
    void on_vblank() override { traffic().vblank(); }
    void on_state_replaced() override;

    gpu::Gpu& gpu_;
    std::unique_ptr<Writer> writer_;
    std::optional<std::uint32_t> link_;   ///< of the packet whose words come next
    std::optional<bool> odd_rows_shown_;  ///< as last recorded
    bool state_just_recorded_ = false;
    std::exception_ptr failure_;  ///< why a replaced state could not be recorded
};

}  // namespace psx::golden
