#include "machine/io_map.hpp"

#include "machine/dma_transfers.hpp"
#include "machine/expansion_port.hpp"
#include "machine/halt.hpp"

namespace psx::machine::detail {
namespace {

enum class Device : std::uint8_t {
    kNone,
    kGpu,
    kInterrupts,
    kDma,
    kTimers,
    kControllerPort,
    kSerialPort,
    kCdrom,
    kSpu,
    kMdec,
    kMemoryControl,
    kRamSize,
    kCacheControl,
    kExpansion,
};

struct DeviceRange {
    std::uint32_t first, bytes;
    Device device;
};

/// The busiest come first.
constexpr std::array<DeviceRange, 15> kIoMap = {{
    {io::kGp0, 8, Device::kGpu},
    {io::kInterruptStatus, 8, Device::kInterrupts},
    {io::kDma, DmaChannels::kRegisterBytes, Device::kDma},
    {io::kTimers, 0x30, Device::kTimers},
    {io::kControllerPort, 0x10, Device::kControllerPort},
    {io::kSerialPort, 0x10, Device::kSerialPort},
    {io::kCdrom, 4, Device::kCdrom},
    {io::kSpu, Spu::kRegisterBytes, Device::kSpu},
    {io::kMdec, 8, Device::kMdec},
    {io::kMemoryControl, 0x24, Device::kMemoryControl},
    {io::kRamSize, 4, Device::kRamSize},
    {io::kCacheControl, 4, Device::kCacheControl},
    {0x1F000000, 0x800000, Device::kExpansion},
    {0x1F802000, 0x2000, Device::kExpansion},
    {0x1FA00000, 0x200000, Device::kExpansion},
}};

struct IoPlace {
    Device device = Device::kNone;
    std::uint32_t offset = 0;
};

IoPlace locate(std::uint32_t address) {
    for (const DeviceRange& range : kIoMap) {
        if (address - range.first < range.bytes) {
            return {range.device, address - range.first};
        }
    }
    return {};
}

// Clocks on top of the load instruction's own, measured on consoles.
constexpr Clock kRegisterClocks = 4, kCdromByteClocks = 9, kSpuHalfwordClocks = 19;

Timer& updated_timer(Console& console, std::uint32_t offset) {
    Timer& timer = console.timers[offset / 16];
    timer.advance(console.device_time(), console.video, console.interrupts);
    return timer;
}

/// The devices whose registers are words. `offset` is a multiple of 4.
std::uint32_t read_word(Console& console, Device device, std::uint32_t offset) {
    constexpr std::uint32_t kMdecIdle = 0x80040000;
    switch (device) {
        case Device::kGpu:
            return offset == 0 ? console.gpu.chip.read() : console.gpu.status(console.device_time(), console.video);
        case Device::kInterrupts:
            return offset == 0 ? console.interrupts.status : console.interrupts.mask;
        case Device::kDma:
            return console.dma.read(offset);
        case Device::kTimers:
            return updated_timer(console, offset).read(offset % 16);
        case Device::kMdec:
            return offset == 0 ? 0 : kMdecIdle;
        case Device::kMemoryControl:
            return console.memory_control[offset / 4];
        case Device::kRamSize:
            return console.ram_size;
        case Device::kCacheControl:
            return console.cpu.cache_control;
        default:
            return ~0U;  // Nothing is plugged into the expansion port.
    }
}

void write_gp0_word(Console& console, std::uint32_t word) {
    constexpr std::uint32_t kInterruptCommand = 0x1F;
    console.output.active = true;
    console.clock += console.gpu.write_gp0({&word, 1}, console.clock);
    if (word >> 24 == kInterruptCommand) {
        console.gpu.look_for_interrupt(console.clock);
        console.schedule();
    }
}

void write_word(Console& console, Device device, std::uint32_t offset, std::uint32_t value) {
    constexpr std::uint32_t kIrqBits = (1 << kIrqCount) - 1;
    switch (device) {
        case Device::kGpu:
            console.output.active = true;
            console.gpu.write_gp1(value);
            break;
        case Device::kInterrupts:
            if (offset == 0) {
                console.interrupts.status &= value;
            } else {
                console.interrupts.mask = value & kIrqBits;
            }
            break;
        case Device::kDma:
            console.dma.write(offset, value, console.interrupts);
            start_dma_transfers(console);
            break;
        case Device::kTimers:
            updated_timer(console, offset).write(offset % 16, value);
            break;
        case Device::kMdec:
            // The control register at offset 4 only resets it.
            if (offset == 0) {
                halt_for_lack_of("the MDEC (command " + hex(value) + ")");
            }
            break;
        case Device::kMemoryControl:
            console.memory_control[offset / 4] = value;
            break;
        case Device::kRamSize:
            console.ram_size = value;
            break;
        default:
            console.cpu.cache_control = value;
            if ((value & Cpu::kCacheEnabled) == 0) {
                console.cpu.cache.flush();
            }
            break;
    }
}

/// Unlike the other DMA registers, BCR takes only the bytes that are stored.
std::uint32_t word_to_write(const Console& console, IoPlace place, std::uint32_t size, std::uint32_t value) {
    const std::uint32_t shift = place.offset % 4 * 8;
    const std::uint32_t offset = place.offset & ~3U;
    if (size < 4 && place.device == Device::kDma && offset < DmaChannels::kDpcr && offset % 16 == DmaChannels::kBcr) {
        const std::uint32_t stored = ((1U << 8 * size) - 1) << shift;
        return (console.dma.read(offset) & ~stored) | (value << shift & stored);
    }
    return value << shift;
}

}  // namespace

std::optional<std::uint32_t> read_io(Console& console, std::uint32_t address, std::uint32_t size) {
    const auto [device, offset] = locate(address);
    std::uint32_t value = 0;
    switch (device) {
        case Device::kNone:
            return std::nullopt;
        case Device::kCdrom:
            for (std::uint32_t byte = 0; byte < size; ++byte) {
                console.clock += kCdromByteClocks;
                value |= std::uint32_t{console.cdrom.read(offset)} << 8 * byte;
            }
            return value;
        case Device::kSpu:
            console.clock += kSpuHalfwordClocks * ((size + 1) / 2);
            value = console.spu.read(offset & ~1U) | (size == 4 ? console.spu.read(offset + 2) << 16 : 0);
            return value >> offset % 2 * 8;
        case Device::kControllerPort:
        case Device::kSerialPort:
            console.clock += kRegisterClocks;
            for (std::uint32_t half = 0; half < (size + 1) / 2; ++half) {
                const std::uint32_t at = (offset & ~1U) + 2 * half;
                value |=
                    (device == Device::kSerialPort ? console.serial_port.read(at) : console.controller_port.read(at))
                    << 16 * half;
            }
            return value >> offset % 2 * 8;
        default:
            console.clock += kRegisterClocks;
            return read_word(console, device, offset & ~3U) >> offset % 4 * 8;
    }
}

bool write_io(Console& console, std::uint32_t address, std::uint32_t size, std::uint32_t value) {
    if (address == io::kGp0) {
        write_gp0_word(console, value);
        return true;
    }
    const IoPlace place = locate(address);
    const std::uint32_t even_offset = place.offset & ~1U;
    const std::uint32_t halfword = value << place.offset % 2 * 8;
    switch (place.device) {
        case Device::kNone:
            return false;
        case Device::kCdrom:
            console.cdrom.write(place.offset, static_cast<std::uint8_t>(value), console.device_time(),
                                console.interrupts);
            break;
        case Device::kSpu:
            for (std::uint32_t half = 0; half < (size + 1) / 2 && place.offset % 2 == 0; ++half) {
                console.spu.write(place.offset + 2 * half, value >> 16 * half);
            }
            break;
        case Device::kControllerPort:
            console.controller_port.write(even_offset, halfword, console.device_time());
            break;
        case Device::kSerialPort:
            console.serial_port.write(even_offset, halfword, console.output, console.interrupts);
            break;
        case Device::kExpansion:
            write_expansion_port(console, address, value);
            break;
        default:
            if (place.device == Device::kGpu && place.offset < 4) {
                write_gp0_word(console, word_to_write(console, place, size, value));
            } else {
                write_word(console, place.device, place.offset & ~3U, word_to_write(console, place, size, value));
            }
            break;
    }
    console.schedule();
    return true;
}

Clock io_steady_until(const Console& console, std::uint32_t address) {
    const auto [device, offset] = locate(address);
    switch (device) {
        case Device::kNone:
            return 0;
        case Device::kGpu:
            return offset < 4 ? 0 : console.gpu.steady_until(console.device_time(), console.video);
        case Device::kTimers:
            if (offset % 16 < Timer::kMode) {
                return console.timers[offset / 16].steady_until(console.device_time(), console.video);
            }
            return offset % 16 < Timer::kTarget ? 0 : kNever;
        case Device::kControllerPort:
            return offset < sio::kStatus ? 0 : kNever;
        case Device::kCdrom:
            return offset == 1 || offset == 2 ? 0 : kNever;
        default:
            return kNever;
    }
}

}  // namespace psx::machine::detail
