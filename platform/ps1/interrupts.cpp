#include "platform/ps1/interrupts.hpp"

#include <array>

#include "platform/ps1/host_link.hpp"
#include "platform/ps1/io.hpp"

namespace psx::ps1 {
namespace {

struct Handler {
    std::uint32_t mask;
    void (*function)(void*);
    void* context;
};

std::array<Handler, 8> handlers;
std::size_t handler_count;
std::uint32_t vblank_count;
std::uint32_t timer_wraps;

void count(void* counter) { ++*static_cast<std::uint32_t*>(counter); }

constexpr bool is_gte_command(std::uint32_t instruction) { return instruction >> 25 == 0x25; }

}  // namespace

void start_interrupts() {
    constexpr std::uint16_t kEighthsRepeatingAtTarget = 0x258;
    constexpr std::uint32_t kGteAndInterruptsOn = 0x40000401;
    io::kIMask.write(0);
    io::kDicr.write(0);
    io::kTimer2Target.write(0xFFFF);
    io::kTimer2Mode.write(kEighthsRepeatingAtTarget);
    io::kIStat.write(0);
    on_interrupt(Interrupt::kVblank, count, &vblank_count);
    on_interrupt(Interrupt::kTimer2, count, &timer_wraps);
    CriticalSection::set_status(kGteAndInterruptsOn);
}

void on_interrupt(Interrupt source, void (*handler)(void*), void* context) {
    if (handler_count == handlers.size()) {
        fail("there are too many interrupt handlers");
    }
    const CriticalSection section;
    const std::uint32_t mask = 1U << static_cast<unsigned>(source);
    handlers[handler_count++] = {mask, handler, context};
    io::kIMask.write(io::kIMask.read() | mask);
}

std::uint32_t vblanks() {
    memory_barrier();
    return vblank_count;
}

std::uint32_t cycles() {
    while (true) {
        memory_barrier();
        const std::uint32_t wraps = timer_wraps;
        const std::uint32_t eighths = io::kTimer2Value.read();
        memory_barrier();
        // Near the moment when the timer wraps, its count may have wrapped before its interrupt was handled, or after.
        if (wraps == timer_wraps && eighths > 2 && eighths < 0xFFFE) {
            return (wraps << 16 | eighths) * 8;
        }
    }
}

/// Called by exe_start.S. Returns the address to resume at.
extern "C" [[gnu::used]] const std::uint32_t* psx_on_exception(std::uint32_t cause, const std::uint32_t* epc,
                                                               std::uint32_t bad_address) {
    if ((cause & 0x7C) != 0) {
        psx_crash(cause, epc, bad_address);
    }
    const std::uint32_t pending = io::kIStat.read() & io::kIMask.read();
    io::kIStat.write(~pending);
    for (std::size_t i = 0; i < handler_count; ++i) {
        if ((pending & handlers[i].mask) != 0) {
            handlers[i].function(handlers[i].context);
        }
    }
    // A GTE command at the interrupted address has already run, so it must not run again.
    return is_gte_command(*epc) ? epc + 1 : epc;
}

}  // namespace psx::ps1
