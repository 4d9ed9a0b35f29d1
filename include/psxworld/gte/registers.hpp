// The GTE's registers, FLAG bits and command words, by the names that the hardware manuals use.
#pragma once

#include <cstdint>

namespace psx::gte {

inline constexpr unsigned kRegisterCount = 64;

/// 0..31 are the data registers (MTC2, MFC2); 32..63 are the control registers (CTC2, CFC2).
// clang-format off
enum class Register : std::uint8_t {
    kVxy0, kVz0, kVxy1, kVz1, kVxy2, kVz2, kRgbc, kOtz,
    kIr0, kIr1, kIr2, kIr3, kSxy0, kSxy1, kSxy2, kSxyp,
    kSz0, kSz1, kSz2, kSz3, kRgb0, kRgb1, kRgb2, kRes1,
    kMac0, kMac1, kMac2, kMac3, kIrgb, kOrgb, kLzcs, kLzcr,
    kRt11Rt12, kRt13Rt21, kRt22Rt23, kRt31Rt32, kRt33, kTrx, kTry, kTrz,
    kL11L12, kL13L21, kL22L23, kL31L32, kL33, kRbk, kGbk, kBbk,
    kLr1Lr2, kLr3Lg1, kLg2Lg3, kLb1Lb2, kLb3, kRfc, kGfc, kBfc,
    kOfx, kOfy, kH, kDqa, kDqb, kZsf3, kZsf4, kFlag,
};
// clang-format on

constexpr unsigned number(Register reg) { return static_cast<unsigned>(reg); }
constexpr Register operator+(Register reg, unsigned offset) { return static_cast<Register>(number(reg) + offset); }

/// The bits of FLAG. Every command clears them first. Where a flag exists for each of three components, the
/// constant names the first component's bit, and the other two have the next lower bits.
namespace flag {
inline constexpr std::uint32_t kIr0Saturated = 1U << 12;
inline constexpr std::uint32_t kScreenYSaturated = 1U << 13;
inline constexpr std::uint32_t kScreenXSaturated = 1U << 14;
inline constexpr std::uint32_t kMac0Underflow = 1U << 15;
inline constexpr std::uint32_t kMac0Overflow = 1U << 16;
/// The point's depth was at most half the projection distance.
inline constexpr std::uint32_t kDivideOverflow = 1U << 17;
inline constexpr std::uint32_t kDepthSaturated = 1U << 18;
inline constexpr std::uint32_t kRedSaturated = 1U << 21;
inline constexpr std::uint32_t kIr1Saturated = 1U << 24;
inline constexpr std::uint32_t kMac1Underflow = 1U << 27;
inline constexpr std::uint32_t kMac1Overflow = 1U << 30;
/// Set when any of kErrorSources is: all but IR0, IR3 and the colors.
inline constexpr std::uint32_t kError = 1U << 31;
inline constexpr std::uint32_t kErrorSources = 0x7F87E000;
}  // namespace flag

/// Bits 0..5 of a command word.
enum class Opcode : std::uint8_t {
    kRtps = 0x01,
    kNclip = 0x06,
    kOp = 0x0C,
    kDpcs = 0x10,
    kIntpl = 0x11,
    kMvmva = 0x12,
    kNcds = 0x13,
    kCdp = 0x14,
    kNcdt = 0x16,
    kNccs = 0x1B,
    kCc = 0x1C,
    kNcs = 0x1E,
    kNct = 0x20,
    kSqr = 0x28,
    kDcpl = 0x29,
    kDpct = 0x2A,
    kAvsz3 = 0x2D,
    kAvsz4 = 0x2E,
    kRtpt = 0x30,
    kGpf = 0x3D,
    kGpl = 0x3E,
    kNcct = 0x3F,
};

/// How many CPU clocks a command takes on a console, as measured by Robert Peip's GTETiming test. The undocumented
/// opcodes have not been measured, and count as 0.
constexpr int clocks_of(std::uint32_t word) {
    using enum Opcode;
    switch (static_cast<Opcode>(word & 63)) {
        case kAvsz3:
        case kSqr:
        case kGpf:
        case kGpl:
            return 5;
        case kAvsz4:
        case kOp:
            return 6;
        case kNclip:
        case kMvmva:
        case kDcpl:
        case kDpcs:
        case kIntpl:
            return 8;
        case kCc:
            return 11;
        case kCdp:
            return 13;
        case kNcs:
            return 14;
        case kRtps:
            return 15;
        case kNccs:
        case kDpct:
            return 17;
        case kNcds:
            return 19;
        case kRtpt:
            return 23;
        case kNct:
            return 30;
        case kNcct:
            return 39;
        case kNcdt:
            return 44;
    }
    return 0;
}

/// The sf bit: whether sums are shifted right by 12.
enum class Shift : std::uint32_t { kNone = 0, kFraction = 1U << 19 };
/// The lm bit: whether IR1..IR3 saturate at -32768 or at 0.
enum class Limit : std::uint32_t { kSigned = 0, kPositive = 1U << 10 };

/// MVMVA's operands. kGarbage and kFarColor select the hardware's two faulty modes.
enum class MatrixOperand : std::uint32_t { kRotation, kLight, kColor, kGarbage };
enum class VectorOperand : std::uint32_t { kV0, kV1, kV2, kIr };
enum class OffsetOperand : std::uint32_t { kTranslation, kBackColor, kFarColor, kNone };

/// The 25 bits that follow COP2 in an instruction.
constexpr std::uint32_t command_word(Opcode opcode, Shift shift = Shift::kFraction, Limit limit = Limit::kSigned) {
    return static_cast<std::uint32_t>(opcode) | static_cast<std::uint32_t>(shift) | static_cast<std::uint32_t>(limit);
}

constexpr std::uint32_t mvmva_word(MatrixOperand matrix, VectorOperand vector, OffsetOperand offset,
                                   Shift shift = Shift::kFraction, Limit limit = Limit::kSigned) {
    return command_word(Opcode::kMvmva, shift, limit) | static_cast<std::uint32_t>(matrix) << 17 |
           static_cast<std::uint32_t>(vector) << 15 | static_cast<std::uint32_t>(offset) << 13;
}

}  // namespace psx::gte
