#include "platform/ps1/gpu_chip.hpp"

#include <psxworld/gpu/packets/ports.hpp>
#include <psxworld/gpu/packets/transfers.hpp>
#include "platform/ps1/io.hpp"

namespace psx::ps1::gpu_chip {
namespace {

namespace packets = gpu::packets;

constexpr std::uint32_t kFifoWords = 16;

constexpr std::uint32_t dma_direction_word(packets::DmaDirection direction) {
    return packets::gp1_word(packets::Gp1::kDmaDirection, static_cast<std::uint32_t>(direction));
}

constexpr std::uint32_t kDmaToGpu = dma_direction_word(packets::DmaDirection::kToGpu);
constexpr std::uint32_t kDmaFromGpu = dma_direction_word(packets::DmaDirection::kFromGpu);
/// Values of the DMA channel's control register.
constexpr std::uint32_t kBlocksToRam = 0x01000200, kBlocksFromRam = 0x01000201, kLinkedList = 0x01000401;

void wait_for_status(std::uint32_t bit) {
    while ((io::kGpuStat.read() & bit) == 0) {
        relax();
    }
}

void transfer_blocks(const std::uint32_t* words, std::uint32_t blocks, std::uint32_t mode) {
    kGpuDma.start(reinterpret_cast<std::uintptr_t>(words), blocks << 16 | kFifoWords, mode);
    kGpuDma.wait();
}

}  // namespace

void reset() {
    kGpuDma.enable();
    io::kGp1.write(packets::gp1_word(packets::Gp1::kReset));
    // A fill is at most 1023 x 511.
    for (std::int32_t quarter = 0; quarter < 4; ++quarter) {
        write_command(
            packets::words_of(packets::Fill{{0, 0, 0}, {{quarter % 2 * 512, quarter / 2 * 256}, {512, 256}}}));
    }
    write_command(gpu::packets::words_of(gpu::packets::ClearCache()));
}

bool idle() { return !kGpuDma.busy() && (io::kGpuStat.read() & packets::gpustat::kReadyForCommand) != 0; }

void wait_until_idle() {
    while (!idle()) {
        relax();
    }
}

void write_command(std::span<const std::uint32_t> words) {
    wait_until_idle();
    for (const std::uint32_t word : words) {
        io::kGp0.write(word);
    }
}

void write_words(std::span<const std::uint32_t> words) {
    if (words.size() >= kFifoWords) {
        io::kGp1.write(kDmaToGpu);
        transfer_blocks(words.data(), words.size() / kFifoWords, kBlocksFromRam);
    }
    wait_for_status(packets::gpustat::kReadyForDmaBlock);
    for (const std::uint32_t word : words.last(words.size() % kFifoWords)) {
        io::kGp0.write(word);
    }
}

void write_gp1(std::uint32_t word) {
    wait_until_idle();
    io::kGp1.write(word);
}

void submit(gpu::packets::DrawList list) {
    write_gp1(kDmaToGpu);
    kGpuDma.start(list.first_link, 0, kLinkedList);
}

void begin_read(gpu::packets::Area area) {
    write_command(gpu::packets::words_of(gpu::packets::ReadBack{.area = area}));
    io::kGp1.write(kDmaFromGpu);
    wait_for_status(packets::gpustat::kReadyToSendVram);
}

void read_pixels(std::span<std::uint32_t> words) {
    transfer_blocks(words.data(), words.size() / kFifoWords, kBlocksToRam);
}

}  // namespace psx::ps1::gpu_chip
