// The console as the test programs reach it. The names are psx-spx's.
#pragma once

#include <cstdint>

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;

inline volatile u8& byte_at(u32 address) { return *reinterpret_cast<volatile u8*>(address); }
inline volatile u16& half_at(u32 address) { return *reinterpret_cast<volatile u16*>(address); }
inline volatile u32& word_at(u32 address) { return *reinterpret_cast<volatile u32*>(address); }

/// A number, or the address of data or of a function, as a word.
template <class Value>
u32 word(Value value) {
    return (u32)value;
}

#define I_STAT word_at(0x1F801070)
#define I_MASK word_at(0x1F801074)
#define MADR(channel) word_at(0x1F801080 + 16 * (channel))
#define BCR(channel) word_at(0x1F801084 + 16 * (channel))
#define CHCR(channel) word_at(0x1F801088 + 16 * (channel))
#define DPCR word_at(0x1F8010F0)
#define DICR word_at(0x1F8010F4)
#define COUNTER(timer) half_at(0x1F801100 + 16 * (timer))
#define MODE(timer) half_at(0x1F801104 + 16 * (timer))
#define TARGET(timer) half_at(0x1F801108 + 16 * (timer))
#define GP0 word_at(0x1F801810)
#define GP1 word_at(0x1F801814)
#define GPUREAD GP0
#define GPUSTAT GP1

inline void barrier() { asm volatile("" ::: "memory"); }

inline void delay(int turns) {
    while (turns-- > 0) {
        barrier();
    }
}

inline void wait_for_irq(int number) {
    I_STAT = ~(1U << number);
    while ((I_STAT >> number & 1) == 0) {
    }
}

inline void wait_for_vblank() { wait_for_irq(0); }

/// What a timer counts from one vertical blank to the next.
inline u32 ticks_in_field(int timer, u16 mode) {
    wait_for_vblank();
    wait_for_vblank();
    MODE(timer) = mode;
    wait_for_vblank();
    return COUNTER(timer);
}

inline void wait_for_gpu() {
    delay(50);
    while ((GPUSTAT >> 26 & 1) == 0) {
    }
}

inline void run_dma(int channel, const volatile void* memory, u32 blocks, u32 control) {
    barrier();
    DPCR = DPCR | 8U << 4 * channel;
    MADR(channel) = word(memory);
    BCR(channel) = blocks;
    CHCR(channel) = control;
    while ((CHCR(channel) >> 24 & 1) != 0) {
    }
    barrier();
}

/// 320 x 240 in NTSC, drawing anywhere in VRAM.
inline void reset_gpu() {
    GP1 = 0;
    GP1 = 0x08000001;
    GP1 = 0x06C60260;
    GP1 = 0x07040010;
    GP1 = 0x03000000;
    GP0 = 0xE1000400;
    GP0 = 0xE3000000;
    GP0 = 0xE407FFFF;
}

/// The two pixels from (x, y) on.
inline u32 pixels_at(u32 x, u32 y) {
    wait_for_gpu();
    GP0 = 0xC0000000;
    GP0 = y << 16 | x;
    GP0 = 0x00010002;
    while ((GPUSTAT >> 27 & 1) == 0) {
    }
    return GPUREAD;
}

inline u32 status_register() {
    u32 value;
    asm volatile("mfc0 %0, $12\nnop" : "=r"(value));
    return value;
}

inline void set_status_register(u32 value) { asm volatile("mtc0 %0, $12\nnop\nnop" : : "r"(value) : "memory"); }

/// Runs assembly exactly as written, with `a` in $8 and `b` in $9, and gives $2.
#define RUN(a, b, code)                                                                         \
    ({                                                                                          \
        u32 result;                                                                             \
        asm volatile(".set push\n.set noreorder\nmove $8, %1\nmove $9, %2\nmove $2, $0\n" code  \
                     "\nnop\nmove %0, $2\n.set pop"                                             \
                     : "=r"(result)                                                             \
                     : "r"(word(a)), "r"(word(b))                                               \
                     : "$2", "$3", "$4", "$5", "$8", "$9", "$10", "$31", "hi", "lo", "memory"); \
        result;                                                                                 \
    })

extern "C" {
extern volatile u32 kernel_call_number;
u32 kernel_a(...);
u32 kernel_b(...);
u32 kernel_c(...);
}

/// KERNEL_A(0x3F, "text") is A(3Fh). The arguments must not call the kernel themselves.
#define KERNEL_A(number, ...) (kernel_call_number = (number), kernel_a(__VA_ARGS__))
#define KERNEL_B(number, ...) (kernel_call_number = (number), kernel_b(__VA_ARGS__))
#define KERNEL_C(number, ...) (kernel_call_number = (number), kernel_c(__VA_ARGS__))

inline u32 enter_critical_section() { return RUN(0, 0, "li $4, 1; syscall"); }
inline void exit_critical_section() { RUN(0, 0, "li $4, 2; syscall"); }
