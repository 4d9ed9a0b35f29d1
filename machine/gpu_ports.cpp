#include "machine/gpu_ports.hpp"

#include <algorithm>
#include <utility>

#include <psxworld/gpu/packets/ports.hpp>

namespace psx::machine::detail {
namespace {

namespace gpustat = gpu::packets::gpustat;

gpu::Options with_time_counted(gpu::Options options, bool timed) {
    options.count_time = options.count_time || timed;
    return options;
}

}  // namespace

GpuPorts::GpuPorts(gpu::Options options, bool timed)
    : chip(with_time_counted(std::move(options), timed)), timed_(timed) {}

Clock GpuPorts::write_gp0(std::span<const std::uint32_t> words, Clock now,
                          std::optional<std::uint32_t> packet_address) {
    if (timed_ && now > idle_at_) {
        chip.go_idle();
    }
    if (packet_address) {
        chip.write_packet(*packet_address, words);
    } else {
        chip.write_gp0(words);
    }
    if (timed_) {
        const Clock total = std::max(counted_, static_cast<Clock>(chip.time().clocks()));
        idle_at_ = std::max(idle_at_, now) + total - std::exchange(counted_, total);
    }
    return brake_.add(words, chip.draw_registers());
}

void GpuPorts::write_gp1(std::uint32_t word) {
    using gpu::packets::Gp1;
    chip.write_gp1(word);
    const Gp1 command = gpu::packets::gp1_command(word);
    if (command == Gp1::kReset || command == Gp1::kResetCommandBuffer) {
        brake_.abandon_command();
    }
    if (command == Gp1::kReset || command == Gp1::kAcknowledgeInterrupt) {
        interrupt_seen_ = false;
        interrupt_at_ = kNever;
    }
}

void GpuPorts::look_for_interrupt(Clock now) {
    if (!interrupt_seen_ && (chip.status() & gpustat::kInterrupt) != 0) {
        interrupt_seen_ = true;
        interrupt_at_ = std::max(idle_at_, now + 1);
    }
}

std::uint32_t GpuPorts::status(Clock now, const GpuTimings& video) const {
    using gpu::packets::DmaDirection;
    std::uint32_t hidden = interrupt_at_ != kNever ? gpustat::kInterrupt : 0;
    if (now < idle_at_) {
        const bool takes_dma =
            static_cast<DmaDirection>(chip.display_registers().dma_direction) == DmaDirection::kToGpu;
        hidden |= gpustat::kReadyForCommand | gpustat::kReadyForDmaBlock | (takes_dma ? gpustat::kDmaRequest : 0);
    }
    return chip.status({static_cast<int>(video.line_at(now)), video.in_vblank(now)}) & ~hidden;
}

Clock GpuPorts::steady_until(Clock now, const GpuTimings& video) const {
    Clock beam = video.start_of_line(video.line_at(now) + 1);
    if (video.in_vblank(now)) {
        beam = video.vblank_end();
    } else if (chip.display_registers().mode.double_height()) {
        beam = video.field_end();
    }
    return std::min(beam, now < idle_at_ ? idle_at_ : kNever);
}

void GpuPorts::advance(Clock now, Interrupts& interrupts) {
    if (now >= interrupt_at_) {
        interrupt_at_ = kNever;
        interrupts.raise(Irq::kGpu);
    }
}

Clock GpuPorts::end_field(Clock now) {
    chip.vblank();
    brake_.end_field();
    const Clock still_to_draw = std::min(idle_at_ - std::min(idle_at_, now), counted_ - reported_);
    const Clock drawn = counted_ - still_to_draw;
    return drawn - std::exchange(reported_, drawn);
}

}  // namespace psx::machine::detail
