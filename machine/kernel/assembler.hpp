// The few instructions that the kernel's vectors and loops are made of.
#pragma once

#include <array>
#include <cstdint>

#include "machine/instruction.hpp"

namespace psx::machine::detail::kernel {

inline constexpr std::uint32_t kNop = 0;

constexpr std::uint32_t encode(Primary primary, std::uint32_t rs, std::uint32_t rt, std::uint32_t immediate) {
    return static_cast<std::uint32_t>(primary) << 26 | rs << 21 | rt << 16 | (immediate & 0xFFFF);
}

constexpr std::uint32_t trap(std::uint32_t routine) { return encode(Primary::kKernelTrap, 0, 0, routine); }
constexpr std::uint32_t lw(std::uint32_t rt, std::uint32_t base) { return encode(Primary::kLw, base, rt, 0); }

/// `offset` counts instructions from the delay slot.
constexpr std::uint32_t beq(std::uint32_t rs, std::uint32_t rt, int offset) {
    return encode(Primary::kBeq, rs, rt, static_cast<std::uint32_t>(offset));
}

/// Jumps anywhere, by way of a register.
constexpr std::array<std::uint32_t, 4> far_jump(std::uint32_t via, std::uint32_t address) {
    return {encode(Primary::kLui, 0, via, address >> 16), encode(Primary::kOri, via, via, address),
            encode(Primary::kSpecial, via, 0, static_cast<std::uint32_t>(Special::kJr)), kNop};
}

}  // namespace psx::machine::detail::kernel
