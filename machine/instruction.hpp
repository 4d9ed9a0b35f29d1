// The encoding of MIPS I instructions (psx-spx: CPU Opcode Encoding).
#pragma once

#include <cstdint>

namespace psx::machine::detail {

// clang-format off
/// Bits 26..31.
enum class Primary : std::uint8_t {
    kSpecial = 0x00, kBcondZ, kJ, kJal, kBeq, kBne, kBlez, kBgtz,
    kAddi = 0x08, kAddiu, kSlti, kSltiu, kAndi, kOri, kXori, kLui,
    kCop0 = 0x10, kCop1, kCop2, kCop3,
    kLb = 0x20, kLh, kLwl, kLw, kLbu, kLhu, kLwr,
    kSb = 0x28, kSh, kSwl, kSw, kSwr = 0x2E,
    kLwc0 = 0x30, kLwc1, kLwc2, kLwc3,
    kSwc0 = 0x38, kSwc1, kSwc2, kSwc3,
    /// Reserved on a console. In the built-in kernel's own code it runs the kernel routine that bits 0..9 name.
    kKernelTrap = 0x3F,
};

/// Bits 0..5 of a SPECIAL instruction.
enum class Special : std::uint8_t {
    kSll = 0x00, kSrl = 0x02, kSra, kSllv, kSrlv = 0x06, kSrav,
    kJr = 0x08, kJalr, kSyscall = 0x0C, kBreak,
    kMfhi = 0x10, kMthi, kMflo, kMtlo,
    kMult = 0x18, kMultu, kDiv, kDivu,
    kAdd = 0x20, kAddu, kSub, kSubu, kAnd, kOr, kXor, kNor,
    kSlt = 0x2A, kSltu,
};

/// The rs field of a coprocessor instruction that is no command.
enum class CopMove : std::uint8_t { kFromData = 0, kFromControl = 2, kToData = 4, kToControl = 6, kBranch = 8 };

/// The general registers that the kernel and the loader name.
enum Gpr : std::uint8_t {
    kV0 = 2, kA0 = 4, kA1, kA2, kA3, kT0, kT1, kT2, kS0 = 16, kS1, kS2, kK0 = 26, kGp = 28, kSp, kFp, kRa,
};
// clang-format on

struct Instruction {
    std::uint32_t word = 0;

    constexpr Primary primary() const { return static_cast<Primary>(word >> 26); }
    constexpr Special special() const { return static_cast<Special>(word & 63); }
    constexpr CopMove cop_move() const { return static_cast<CopMove>(rs()); }
    constexpr std::uint32_t rs() const { return word >> 21 & 31; }
    constexpr std::uint32_t rt() const { return word >> 16 & 31; }
    constexpr std::uint32_t rd() const { return word >> 11 & 31; }
    constexpr std::uint32_t shift() const { return word >> 6 & 31; }
    constexpr std::uint32_t immediate() const { return word & 0xFFFF; }
    constexpr std::uint32_t signed_immediate() const {
        return static_cast<std::uint32_t>(static_cast<std::int16_t>(word));
    }
    constexpr std::uint32_t jump_index() const { return word & 0x3FFFFFF; }
    constexpr std::uint32_t coprocessor() const { return word >> 26 & 3; }
    constexpr bool is_cop_command() const { return (word >> 25 & 1) != 0; }
    constexpr bool is_gte_command() const { return primary() == Primary::kCop2 && is_cop_command(); }
};

}  // namespace psx::machine::detail
