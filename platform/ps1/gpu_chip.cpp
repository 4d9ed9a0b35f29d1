#include "platform/ps1/gpu_chip.hpp"

#include <psxworld/gpu/packets/transfers.hpp>
#include "platform/ps1/io.hpp"

namespace psx::ps1::gpu_chip {
namespace {

constexpr std::uint32_t kFifoWords = 16;
constexpr std::uint32_t kReadyForCommand = 1U << 26, kReadyToSend = 1U << 27, kReadyForBlock = 1U << 28;
constexpr std::uint32_t kDmaToGpu = 0x04000002, kDmaFromGpu = 0x04000003;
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
    io::kGp1.write(0);
    // A fill is at most 1023 x 511.
    for (const std::uint32_t corner : {0U, 512U, 256U << 16, 256U << 16 | 512U}) {
        write_command(std::array<std::uint32_t, 3>{0x02000000, corner, 256 << 16 | 512});
    }
    write_command(gpu::packets::words_of(gpu::packets::ClearCache()));
}

bool idle() { return !kGpuDma.busy() && (io::kGpuStat.read() & kReadyForCommand) != 0; }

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
    wait_for_status(kReadyForBlock);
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
    wait_for_status(kReadyToSend);
}

void read_pixels(std::span<std::uint32_t> words) {
    transfer_blocks(words.data(), words.size() / kFifoWords, kBlocksToRam);
}

}  // namespace psx::ps1::gpu_chip
