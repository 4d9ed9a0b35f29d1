#include "machine/dma_transfers.hpp"

#include <algorithm>
#include <array>

#include "machine/halt.hpp"

namespace psx::machine::detail {
namespace {

constexpr std::uint32_t kLinkBits = 0xFFFFFF, kEndOfListBit = 0x800000;
/// Four times all of RAM. The registers allow two thousand times as many.
constexpr std::uint64_t kMostDmaWords = kRamBytes;

// Measured on consoles.
constexpr Clock kEmptyNodeClocks = 10, kNodeClocks = 13, kBlockClocks = 10;
constexpr Clock kCdromWordClocks = 24, kSpuWordClocks = 4;

/// Opening each row of RAM takes a clock more.
constexpr Clock ram_clocks(Clock words) { return words + words / 16; }

constexpr std::uint32_t count_or_65536(std::uint32_t field) { return ((field - 1) & 0xFFFF) + 1; }

/// Sends words from RAM to GP0, in as few pieces as the end of RAM allows.
void send_to_gpu(Console& console, std::uint32_t address, std::uint32_t count, std::optional<std::uint32_t> packet) {
    console.output.active = true;
    while (count > 0) {
        const std::span<const std::uint32_t> rest = std::span(console.memory.ram).subspan(ram_offset(address) / 4);
        const auto taken = static_cast<std::uint32_t>(std::min<std::size_t>(count, rest.size()));
        console.clock += console.gpu.write_gp0(rest.first(taken), console.clock, packet);
        address += 4 * taken;
        count -= taken;
    }
}

/// Returns false if the list never ends. Brent's method finds that out with no memory of the packets passed.
bool send_linked_list(Console& console, DmaChannel& channel) {
    std::uint32_t marker = kEndOfListBit;
    std::uint64_t next_marking = 1;
    for (std::uint64_t count = 1; (channel.address & kEndOfListBit) == 0; ++count) {
        const std::uint32_t packet = ram_offset(channel.address) & ~3U;
        if (packet == marker) {
            console.output.warn("a linked list that was sent to the GPU never ends: it returns to the packet at " +
                                hex(kKseg0 | packet));
            return false;
        }
        if (count == next_marking) {
            marker = packet;
            next_marking *= 2;
        }
        const std::uint32_t tag = console.memory.ram_word(packet);
        const std::uint32_t words = tag >> 24;
        console.clock += words == 0 ? kEmptyNodeClocks : kNodeClocks + words;
        if (words != 0) {
            send_to_gpu(console, packet + 4, words, packet);
        }
        channel.address = tag & kLinkBits;
    }
    return true;
}

void clear_ordering_table(Console& console, const DmaChannel& channel) {
    const std::uint32_t entries = count_or_65536(channel.blocks);
    std::uint32_t address = channel.address & ~3U;
    for (std::uint32_t entry = 1; entry <= entries; ++entry, address -= 4) {
        console.memory.ram_word(address) = entry == entries ? kLinkBits : (address - 4) & kLinkBits;
    }
    console.clock += ram_clocks(entries);
}

void move_word(Console& console, DmaPort port, bool from_ram, std::uint32_t address) {
    std::uint32_t& word = console.memory.ram_word(address);
    if (from_ram && port == DmaPort::kGpu) {
        send_to_gpu(console, address, 1, std::nullopt);
    } else if (from_ram && port == DmaPort::kSpu) {
        console.spu.write_ram_word(word);
    } else if (port == DmaPort::kGpu) {
        word = console.gpu.chip.read();
    } else if (!from_ram) {
        word = port == DmaPort::kSpu ? console.spu.read_ram_word() : console.cdrom.read_data_word();
    }
    if (!from_ram) {
        console.memory.note_writer(ram_offset(address), console.cpu.device_access_pc);
    }
}

void move_blocks(Console& console, DmaPort port, DmaChannel& channel) {
    const bool sliced = channel.mode() == DmaChannel::Mode::kSlice;
    const std::uint64_t blocks = sliced ? count_or_65536(channel.blocks >> 16) : 1;
    if (blocks * count_or_65536(channel.blocks) > kMostDmaWords) {
        halt_with_crash("a DMA transfer of more than four times all RAM: BCR is " + hex(channel.blocks));
    }
    const auto words = static_cast<std::uint32_t>(blocks * count_or_65536(channel.blocks));
    const std::uint32_t step = channel.backward() ? 0U - 4 : 4;
    const std::uint32_t first = channel.address & ~3U;
    if (port == DmaPort::kGpu && channel.from_ram() && !channel.backward()) {
        send_to_gpu(console, first, words, std::nullopt);
    } else {
        for (std::uint32_t i = 0; i < words; ++i) {
            move_word(console, port, channel.from_ram(), first + i * step);
        }
    }
    if (sliced) {
        channel.address = (first + words * step) & kLinkBits;
        channel.blocks &= 0xFFFF;
    }
    const Clock word_clocks = port == DmaPort::kCdrom ? kCdromWordClocks : kSpuWordClocks;
    console.clock += blocks * kBlockClocks + (port == DmaPort::kGpu ? ram_clocks(words) : words * word_clocks);
}

/// Returns false if the transfer never ends.
bool transfer(Console& console, DmaPort port, DmaChannel& channel) {
    if (port == DmaPort::kMdecIn || port == DmaPort::kMdecOut) {
        halt_for_lack_of("the MDEC (DMA channel " + std::to_string(static_cast<int>(port)) + ")");
    }
    if (port == DmaPort::kPio) {
        halt_for_lack_of("a device on the expansion port (DMA channel 5)");
    }
    if (port == DmaPort::kOtc) {
        clear_ordering_table(console, channel);
    } else if (channel.mode() < DmaChannel::Mode::kLinkedList) {
        move_blocks(console, port, channel);
    } else if (port == DmaPort::kGpu && channel.from_ram() && channel.mode() == DmaChannel::Mode::kLinkedList) {
        return send_linked_list(console, channel);
    } else {
        halt_for_lack_of("a DMA mode that only hardware tests use: channel " + std::to_string(static_cast<int>(port)) +
                         " has CHCR " + hex(channel.control));
    }
    return true;
}

}  // namespace

void start_dma_transfers(Console& console) {
    while (const std::optional<DmaPort> port = console.dma.take_start()) {
        DmaChannel& channel = console.dma.channel(*port);
        const Clock start = console.clock;
        if (transfer(console, *port, channel)) {
            channel.ends_at = std::max({console.clock, start + 1, *port == DmaPort::kGpu ? console.gpu.idle_at() : 0});
        }
        if (*port == DmaPort::kGpu) {
            console.gpu.look_for_interrupt(console.clock);
        }
    }
}

}  // namespace psx::machine::detail
