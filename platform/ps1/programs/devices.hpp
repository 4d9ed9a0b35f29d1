// The console's devices, behind the interfaces that the world asks for.
#pragma once

#include "platform/ps1/directory.hpp"
#include "platform/ps1/gpu_chip.hpp"
#include "platform/ps1/host_link.hpp"
#include "platform/ps1/interrupts.hpp"
#include "platform/ps1/loading_bar.hpp"
#include "platform/ps1/pad_port.hpp"
#include "platform/ps1/protocol/world_job.hpp"
#include "world/data/diagnostic.hpp"
#include "world/draw/gpu_port.hpp"

namespace psx::ps1 {

class DiscStorage final : public world::Storage {
public:
    DiscStorage() {
        drive_.use_interrupts();
        const RootDirectory root(drive_);
        for (const world::GameFile file : world::kGameFiles) {
            files_[static_cast<std::size_t>(file)] = root.find(name_on_disc(file)).value_or(DiscFile());
        }
    }

    std::uint32_t size(world::GameFile file) const override { return on_disc(file).size; }

    void request(world::GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) override {
        drive_.request(on_disc(file).position + offset, into);
    }

    void wait(const std::uint8_t* into) override {
        const std::uint32_t before = cycles();
        drive_.wait(into);
        cycles_waited_ += cycles() - before;
        if (loading_bar_ != nullptr) {
            loading_bar_->show(drive_.bytes_read());
        }
    }

    /// Moves the bar after each read from now on. Null stops that.
    void report_to(LoadingBar* bar) { loading_bar_ = bar; }

    std::uint32_t cycles_waited() const { return cycles_waited_; }
    std::uint32_t retries() const { return drive_.retries(); }

private:
    const DiscFile& on_disc(world::GameFile file) const { return files_[static_cast<std::size_t>(file)]; }

    CdDrive drive_;
    std::array<DiscFile, world::kGameFiles.size()> files_;
    std::uint32_t cycles_waited_ = 0;
    LoadingBar* loading_bar_ = nullptr;
};

class ChipPort final : public world::GpuPort {
public:
    ChipPort() { gpu_chip::reset(); }

    void write_gp0(std::span<const std::uint32_t> words) override {
        finish_list();
        gpu_chip::write_words(words);
    }
    void write_gp1(std::uint32_t word) override {
        finish_list();
        gpu_chip::write_gp1(word);
    }
    void submit(const gpu::packets::DrawList& list) override {
        gpu_chip::submit(list);
        drawing_ = true;
    }

    void finish_list() {
        if (drawing_) {
            gpu_chip::wait_until_idle();
            drawing_ = false;
        }
    }

private:
    bool drawing_ = false;
};

/// Keeps only the last error. Warnings are dropped, because the host printed them when it wrote the disc.
class ErrorKeeper final : public world::Reporter {
public:
    void report(const world::Diagnostic& diagnostic) override {
        if (diagnostic.severity == world::Severity::kError) {
            last_error = diagnostic.cause;
        }
    }

    const char* last_error = "";
};

inline world::Pad read_world_pad() {
    constexpr std::uint16_t kStickButtons = 0x0600;
    const PadReading reading = read_pad();
    return {.buttons = static_cast<std::uint16_t>(reading.buttons & ~kStickButtons),
            .left_x = reading.sticks[2],
            .left_y = reading.sticks[3],
            .right_x = reading.sticks[0],
            .right_y = reading.sticks[1]};
}

}  // namespace psx::ps1
