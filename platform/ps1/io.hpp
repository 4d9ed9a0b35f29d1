// The console's I/O registers and DMA channels, by the names in the psx-spx hardware reference.
#pragma once

#include <cstdint>

namespace psx::ps1 {

template <class Value>
struct IoRegister {
    std::uint32_t offset;

    Value read() const { return *address(); }
    void write(Value value) const { *address() = value; }

private:
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the hardware fixes the address
    volatile Value* address() const { return reinterpret_cast<volatile Value*>(0xBF801000 + offset); }
};

namespace io {
inline constexpr IoRegister<std::uint32_t> kCdromDelay{0x018}, kComDelay{0x020};
inline constexpr IoRegister<std::uint8_t> kJoyData{0x040};
inline constexpr IoRegister<std::uint16_t> kJoyStat{0x044}, kJoyMode{0x048}, kJoyCtrl{0x04A}, kJoyBaud{0x04E};
inline constexpr IoRegister<std::uint32_t> kIStat{0x070}, kIMask{0x074};
inline constexpr IoRegister<std::uint32_t> kDpcr{0x0F0}, kDicr{0x0F4};
inline constexpr IoRegister<std::uint16_t> kTimer2Value{0x120}, kTimer2Mode{0x124}, kTimer2Target{0x128};
inline constexpr IoRegister<std::uint32_t> kGp0{0x810}, kGpuRead{0x810}, kGp1{0x814}, kGpuStat{0x814};
}  // namespace io

/// Makes the compiler finish its stores, and forget what it has loaded: DMA or an interrupt handler shares the memory.
inline void memory_barrier() { asm volatile("" : : : "memory"); }

/// The body of a waiting loop. The CPU stalls on a division for 36 cycles, in which it leaves the bus to DMA, and
/// which an emulator passes over in one step.
inline void relax() {
    asm volatile(".set push\n.set noreorder\n.rept 4\ndivu $0, $0, $0\nmflo $0\nnop\nnop\n.endr\n.set pop"
                 :
                 :
                 : "hi", "lo", "memory");
}

class DmaChannel {
public:
    constexpr explicit DmaChannel(std::uint32_t number) : number_(number) {}

    void enable() const {
        control().write(0);
        io::kDpcr.write(io::kDpcr.read() | 8U << 4 * number_);
    }

    void start(std::uintptr_t address, std::uint32_t blocks, std::uint32_t mode) const {
        memory_barrier();
        IoRegister<std::uint32_t>{0x080 + 16 * number_}.write(address & 0xFFFFFF);
        IoRegister<std::uint32_t>{0x084 + 16 * number_}.write(blocks);
        control().write(mode);
    }

    bool busy() const { return (control().read() & 1U << 24) != 0; }

    void wait() const {
        while (busy()) {
            relax();
        }
        memory_barrier();
    }

private:
    constexpr IoRegister<std::uint32_t> control() const { return {0x088 + 16 * number_}; }

    std::uint32_t number_;
};

inline constexpr DmaChannel kGpuDma{2}, kCdDma{3};

}  // namespace psx::ps1
