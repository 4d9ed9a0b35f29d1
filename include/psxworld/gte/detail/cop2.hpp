// The real GTE, as the backend of gte::Gte. This is the only cop2 assembly, and it keeps two of the chip's rules: a
// command comes at least two instructions after the last write, and never in a branch's delay slot, where an interrupt
// would run it twice. The assembler leaves the slot after a read. The tests scan the finished programs for all the
// rules.
#pragma once

#include <cstdint>

#include <psxworld/gte/registers.hpp>

namespace psx::gte::detail {

class Cop2 {
public:
    template <Register Reg>
    [[gnu::always_inline]] std::uint32_t read() const {
        std::uint32_t value;
        if constexpr (number(Reg) < 32) {
            asm volatile("mfc2 %0, $%1" : "=r"(value) : "n"(number(Reg)));
        } else {
            asm volatile("cfc2 %0, $%1" : "=r"(value) : "n"(number(Reg) - 32));
        }
        return value;
    }

    template <Register Reg>
    [[gnu::always_inline]] void write(std::uint32_t value) {
        if constexpr (number(Reg) < 32) {
            asm volatile("mtc2 %z0, $%1" : : "rJ"(value), "n"(number(Reg)));
        } else {
            asm volatile("ctc2 %z0, $%1" : : "rJ"(value), "n"(number(Reg) - 32));
        }
    }

    template <Register Reg>
    [[gnu::always_inline]] void load(const void* word) {
        static_assert(number(Reg) < 32);
        asm volatile("lwc2 $%1, %0" : : "m"(*static_cast<const AnyWord*>(word)), "n"(number(Reg)));
    }

    template <Register Reg>
    [[gnu::always_inline]] void store(void* word) const {
        static_assert(number(Reg) < 32);
        asm volatile("swc2 $%1, %0" : "=m"(*static_cast<AnyWord*>(word)) : "n"(number(Reg)));
    }

    template <std::uint32_t Word>
    [[gnu::always_inline]] void command() {
        asm volatile(".set push\n.set noreorder\nnop\nnop\ncop2 %0\n.set pop" : : "n"(Word));
    }

    /// Must come between a write and a read that has no command before it.
    [[gnu::always_inline]] static void settle() { asm volatile(".set push\n.set noreorder\nnop\nnop\n.set pop"); }

private:
    using AnyWord [[gnu::may_alias]] = std::uint32_t;
};

}  // namespace psx::gte::detail
