// psx-spx: BIOS Timer Functions. Timers 0 to 2 are the hardware's, and 3 stands for the vertical blank.
#include "machine/io_map.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

bool names_hardware_timer(Call& call) { return call.argument(0) < 3; }
std::uint32_t timer_register(Call& call, std::uint32_t offset) { return io::kTimers + 16 * call.argument(0) + offset; }

std::uint32_t timer_irq_bit(Call& call) {
    return bit_of(names_hardware_timer(call) ? timer_irq(call.argument(0)) : Irq::kVblank);
}

std::uint32_t init_timer(Call& call) {
    constexpr std::uint32_t kWantsSystemClock = 0x1, kWantsSynchronization = 0x10, kWantsInterrupt = 0x1000;
    constexpr std::uint32_t kRepeatAtTarget = 0x48, kSynchronize = 0x1, kOtherClock = 0x100, kInterruptAtTarget = 0x10;
    if (!names_hardware_timer(call)) {
        return 0;
    }
    const std::uint32_t flags = call.argument(2);
    call.write_device(timer_register(call, Timer::kTarget), call.argument(1));
    call.write_device(timer_register(call, Timer::kMode),
                      kRepeatAtTarget | ((flags & kWantsSynchronization) != 0 ? kSynchronize : 0) |
                          ((flags & kWantsSystemClock) != 0 ? 0 : kOtherClock) |
                          ((flags & kWantsInterrupt) != 0 ? kInterruptAtTarget : 0));
    return 1;
}

std::uint32_t get_timer(Call& call) {
    return names_hardware_timer(call) ? call.read_device(timer_register(call, Timer::kCounter)) : 0;
}

std::uint32_t enable_timer_irq(Call& call) {
    call.console.interrupts.mask |= timer_irq_bit(call);
    return names_hardware_timer(call) ? 1 : 0;
}

std::uint32_t disable_timer_irq(Call& call) {
    call.console.interrupts.mask &= ~timer_irq_bit(call);
    return 1;
}

std::uint32_t restart_timer(Call& call) {
    if (!names_hardware_timer(call)) {
        return 0;
    }
    call.write_device(timer_register(call, Timer::kCounter), 0);
    return 1;
}

}  // namespace

Routines timer_routines() {
    return {
        {kB + 0x02, "init_timer", init_timer},
        {kB + 0x03, "get_timer", get_timer},
        {kB + 0x04, "enable_timer_irq", enable_timer_irq},
        {kB + 0x05, "disable_timer_irq", disable_timer_irq},
        {kB + 0x06, "restart_timer", restart_timer},
    };
}

}  // namespace psx::machine::detail::kernel
