#include "machine/spu.hpp"

namespace psx::machine::detail {
namespace {

constexpr std::uint32_t kSpuEndFlags = 0x19C, kSpuTransferAddress = 0x1A6, kSpuTransferFifo = 0x1A8;
constexpr std::uint32_t kSpuControl = 0x1AA, kSpuStatus = 0x1AE;
constexpr std::uint32_t kSpuRamHalfwords = 256 << 10;

}  // namespace

std::uint32_t Spu::read(std::uint32_t offset) const {
    if (offset == kSpuStatus) {
        // The mode bits follow SPUCNT, and in the two DMA modes the SPU is always ready for more.
        constexpr std::array<std::uint32_t, 4> kDmaRequests = {0, 0, 0x180, 0x280};
        const std::uint32_t control = registers_[kSpuControl / 2];
        return (control & 0x3F) | kDmaRequests[control >> 4 & 3];
    }
    // Every one of the 24 voices has ended, so that a program that waits for a sound goes on.
    if (offset == kSpuEndFlags || offset == kSpuEndFlags + 2) {
        return offset == kSpuEndFlags ? 0xFFFF : 0xFF;
    }
    return registers_[offset / 2];
}

void Spu::write(std::uint32_t offset, std::uint32_t value) {
    const auto halfword = static_cast<std::uint16_t>(value);
    registers_[offset / 2] = halfword;
    if (offset == kSpuTransferAddress) {
        transfer_position_ = halfword * 4U;
    } else if (offset == kSpuTransferFifo) {
        next_ram_halfword() = halfword;
    }
}

bool Spu::has_interrupt_enabled() const {
    constexpr std::uint32_t kOnWithInterrupt = 0x8040;
    return (registers_[kSpuControl / 2] & kOnWithInterrupt) == kOnWithInterrupt;
}

std::uint16_t& Spu::next_ram_halfword() {
    ram_.resize(kSpuRamHalfwords);
    return ram_[transfer_position_++ % kSpuRamHalfwords];
}

std::uint32_t Spu::read_ram_word() {
    const std::uint32_t low = next_ram_halfword();
    return low | std::uint32_t{next_ram_halfword()} << 16;
}

void Spu::write_ram_word(std::uint32_t word) {
    next_ram_halfword() = static_cast<std::uint16_t>(word);
    next_ram_halfword() = static_cast<std::uint16_t>(word >> 16);
}

}  // namespace psx::machine::detail
