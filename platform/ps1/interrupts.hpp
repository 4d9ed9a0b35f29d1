// Interrupts, and the two clocks that they keep.
#pragma once

#include <cstdint>

namespace psx::ps1 {

/// Bits of I_STAT and I_MASK.
enum class Interrupt : std::uint8_t { kVblank = 0, kCdrom = 2, kTimer2 = 6 };

/// Turns interrupts off for as long as it lives.
class CriticalSection {
public:
    CriticalSection() {
        asm volatile("mfc0 %0, $12" : "=r"(status_));
        set_status(status_ & ~1U);
    }
    CriticalSection(const CriticalSection&) = delete;
    CriticalSection& operator=(const CriticalSection&) = delete;
    ~CriticalSection() { set_status(status_); }

    static void set_status(std::uint32_t status) { asm volatile("mtc0 %0, $12\nnop\nnop" : : "r"(status) : "memory"); }

private:
    std::uint32_t status_;
};

/// Masks every source, starts the clocks, and turns interrupts on.
void start_interrupts();

/// There is room for six handlers in all, and none can be removed.
void on_interrupt(Interrupt source, void (*handler)(void*), void* context);

template <auto Method, class Object>
void on_interrupt(Interrupt source, Object& object) {
    on_interrupt(
        source, [](void* context) { (static_cast<Object*>(context)->*Method)(); }, &object);
}

/// Both count from the program's start. cycles() advances in steps of eight, and wraps after two minutes.
std::uint32_t vblanks();
std::uint32_t cycles();

}  // namespace psx::ps1
