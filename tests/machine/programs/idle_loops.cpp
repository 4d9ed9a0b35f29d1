// The waiting loops of the SDKs, one after another and without end, among interrupts. What each loop counted is mixed
// into a word of RAM, so that any turn that is lost or added shows.
#include "tests/machine/programs/hardware.hpp"

static volatile u32 blanks, ticks, mixed, last_line;

static void mix(u32 value) { mixed = mixed * 31 + value; }

static void count_down_in_register() {
    const u32 seen = blanks;
    u32 patience = 0x100000;
    while (blanks == seen && --patience != 0) {
    }
    mix(patience);
}

static void count_down_on_stack(int limit) {
    const u32 seen = blanks;
    volatile int patience = limit;
    while (blanks <= seen && patience >= 0) {
        patience = patience - 1;
    }
    mix(patience);
}

static void watch_lines() {
    for (const u32 seen = blanks; blanks == seen;) {
        last_line = COUNTER(1);
    }
    mix(last_line);
}

static void watch_gpu_status() {
    u32 turns = 0;
    for (int flips = 0; flips < 100; ++flips) {
        for (const u32 seen = GPUSTAT >> 31; GPUSTAT >> 31 == seen;) {
            ++turns;
        }
    }
    mix(turns);
}

extern "C" [[noreturn]] void program_main() {
    reset_gpu();
    const u32 blank = KERNEL_B(
        0x08, 0xF2000003, 2, 0x1000, +[] { blanks = blanks + 1; });
    const u32 tick = KERNEL_B(
        0x08, 0xF2000002, 2, 0x1000, +[] { ticks = ticks + COUNTER(0); });
    const u32 flag = KERNEL_B(0x08, 0xF2000003, 2, 0x2000, 0);
    KERNEL_B(0x0C, blank);
    KERNEL_B(0x0C, tick);
    KERNEL_B(0x0C, flag);
    MODE(1) = 0x100;
    TARGET(2) = 20011;
    MODE(2) = 0x258;
    I_MASK = 0x41;
    exit_critical_section();
    while (true) {
        count_down_in_register();
        count_down_on_stack(32768);
        count_down_on_stack(5000);
        watch_lines();
        watch_gpu_status();
        KERNEL_B(0x0B, flag);
        KERNEL_B(0x0A, flag);
        delay(77777);
        mix(COUNTER(0));
    }
}
