// The interrupt controller (psx-spx: Interrupts).
#pragma once

#include <cstdint>

namespace psx::machine::detail {

/// The bits of I_STAT and I_MASK.
enum class Irq : std::uint8_t {
    kVblank,
    kGpu,
    kCdrom,
    kDma,
    kTimer0,
    kTimer1,
    kTimer2,
    kController,
    kSerial,
    kSpu,
    kLightpen,
};

inline constexpr unsigned kIrqCount = 11;

constexpr std::uint32_t bit_of(Irq irq) { return 1U << static_cast<unsigned>(irq); }
constexpr Irq timer_irq(unsigned timer) { return static_cast<Irq>(static_cast<unsigned>(Irq::kTimer0) + timer); }

struct Interrupts {
    std::uint32_t status = 0;  ///< I_STAT
    std::uint32_t mask = 0;    ///< I_MASK

    void raise(Irq irq) { status |= bit_of(irq); }
    void acknowledge(Irq irq) { status &= ~bit_of(irq); }
    std::uint32_t pending() const { return status & mask; }
    bool is_pending(Irq irq) const { return (pending() & bit_of(irq)) != 0; }
};

}  // namespace psx::machine::detail
