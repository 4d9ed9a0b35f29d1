// psx-spx: BIOS GPU Functions.
#include <psxworld/gpu/packets/ports.hpp>
#include "machine/io_map.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

using gpu::packets::DmaDirection;
using gpu::packets::Gp1;

constexpr std::uint32_t kGpuDmaChannel = io::kDma + 16 * static_cast<std::uint32_t>(DmaPort::kGpu);
constexpr std::uint32_t kSendBlocks = 0x01000201, kSendList = 0x01000401;

void set_dma_direction(Call& call, DmaDirection direction) {
    call.write_device(io::kGp1, gp1_word(Gp1::kDmaDirection, static_cast<std::uint32_t>(direction)));
}

std::uint32_t wait_for_gpu(Call& call) {
    call.console.clock = std::max(call.console.clock, call.console.gpu.idle_at());
    if (static_cast<DmaDirection>(call.console.gpu.chip.display_registers().dma_direction) != DmaDirection::kOff) {
        set_dma_direction(call, DmaDirection::kOff);
    }
    return 0;
}

void send_words(Call& call, std::uint32_t address, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        call.write_device(io::kGp0, call.word(address + 4 * i));
    }
}

void start_gpu_dma(Call& call, std::uint32_t address, std::uint32_t blocks, std::uint32_t control) {
    constexpr std::uint32_t kDpcr = io::kDma + DmaChannels::kDpcr, kEnableGpuChannel = 0x800;
    set_dma_direction(call, DmaDirection::kToGpu);
    call.write_device(kDpcr, call.read_device(kDpcr) | kEnableGpuChannel);
    call.write_device(kGpuDmaChannel + DmaChannels::kMadr, address);
    call.write_device(kGpuDmaChannel + DmaChannels::kBcr, blocks);
    call.write_device(kGpuDmaChannel + DmaChannels::kChcr, control);
}

/// The arguments are x, y, width, height and the pixels. Returns the number of whole words of pixels.
std::uint32_t begin_upload(Call& call) {
    constexpr std::uint32_t kUploadCommand = 0xA0000000;
    const auto pair = [&call](std::uint32_t first) {
        return (call.argument(first) & 0xFFFF) | call.argument(first + 1) << 16;
    };
    wait_for_gpu(call);
    for (const std::uint32_t word : {kUploadCommand, pair(0), pair(2)}) {
        call.write_device(io::kGp0, word);
    }
    return call.argument(2) * call.argument(3) / 2;
}

std::uint32_t upload_by_cpu(Call& call) {
    const std::uint32_t words = begin_upload(call);
    send_words(call, call.argument(4), words);
    return call.argument(4) + 4 * words;
}

std::uint32_t upload_by_dma(Call& call) {
    constexpr std::uint32_t kBlockWords = 16;
    const std::uint32_t blocks = begin_upload(call) / kBlockWords;
    start_gpu_dma(call, call.argument(4), blocks << 16 | kBlockWords, kSendBlocks);
    return io::kGp0;
}

std::uint32_t abort_gpu_dma(Call& call) {
    constexpr std::uint32_t kBusy = 1 << 24;
    call.write_device(kGpuDmaChannel + DmaChannels::kChcr, kSendList & ~kBusy);
    for (const Gp1 command : {Gp1::kDmaDirection, Gp1::kAcknowledgeInterrupt, Gp1::kResetCommandBuffer}) {
        call.write_device(io::kGp1, gp1_word(command));
    }
    return io::kGp1;
}

}  // namespace

Routines gpu_routines() {
    return {
        {kA + 0x46, "GPU_dw", upload_by_cpu},
        {kA + 0x47, "gpu_send_dma", upload_by_dma},
        {kA + 0x48, "SendGP1Command",
         [](Call& call) {
             call.write_device(io::kGp1, call.argument(0));
             return call.no_result();
         }},
        {kA + 0x49, "GPU_cw",
         [](Call& call) {
             wait_for_gpu(call);
             call.write_device(io::kGp0, call.argument(0));
             return 0U;
         }},
        {kA + 0x4A, "GPU_cwp",
         [](Call& call) {
             wait_for_gpu(call);
             send_words(call, call.argument(0), call.argument(1));
             return 0U;
         }},
        {kA + 0x4B, "send_gpu_linked_list",
         [](Call& call) {
             wait_for_gpu(call);
             start_gpu_dma(call, call.argument(0), 0, kSendList);
             return call.no_result();
         }},
        {kA + 0x4C, "gpu_abort_dma", abort_gpu_dma},
        {kA + 0x4D, "GetGPUStatus", [](Call& call) { return call.read_device(io::kGp1); }},
        {kA + 0x4E, "gpu_sync", wait_for_gpu},
    };
}

}  // namespace psx::machine::detail::kernel
