// The commands of the GP1 port and the bits of GPUSTAT, named after the psx-spx hardware manual.
#pragma once

#include <cstdint>

namespace psx::gpu::packets {

/// Bits 24..29 of a word that is written to GP1.
enum class Gp1 : std::uint8_t {
    kReset = 0x00,
    kResetCommandBuffer = 0x01,
    kAcknowledgeInterrupt = 0x02,
    kDisplayEnable = 0x03,  ///< The argument is 0 to turn the picture on, and 1 to turn it off.
    kDmaDirection = 0x04,
    kDisplayStart = 0x05,
    kHorizontalRange = 0x06,
    kVerticalRange = 0x07,
    kDisplayMode = 0x08,
    kVramSize = 0x09,      ///< An argument of 1 allows bit 11 of the draw mode to be set.
    kReadRegister = 0x10,  ///< Commands 11h to 1Fh do the same.
};

constexpr std::uint32_t gp1_word(Gp1 command, std::uint32_t argument = 0) {
    return static_cast<std::uint32_t>(command) << 24 | (argument & 0xFFFFFF);
}

/// The command that a GP1 word selects. The result may be a number that has no name, which the GPU ignores.
constexpr Gp1 gp1_command(std::uint32_t word) {
    const std::uint32_t number = word >> 24 & 0x3F;
    return number >> 4 == 1 ? Gp1::kReadRegister : static_cast<Gp1>(number);
}

/// The argument of Gp1::kDmaDirection.
enum class DmaDirection : std::uint8_t { kOff, kFifo, kToGpu, kFromGpu };

/// The bits of the argument of Gp1::kDisplayMode.
namespace display_mode {
inline constexpr std::uint32_t kWidth = 3;  ///< 256, 320, 512 or 640 pixels
inline constexpr std::uint32_t kHeight480 = 1U << 2;
inline constexpr std::uint32_t kPal = 1U << 3;
inline constexpr std::uint32_t kTrueColor = 1U << 4;
inline constexpr std::uint32_t kInterlace = 1U << 5;
inline constexpr std::uint32_t kWidth368 = 1U << 6;
inline constexpr std::uint32_t kFlipScreen = 1U << 7;
}  // namespace display_mode

namespace gpustat {
inline constexpr std::uint32_t kDrawMode = 0x7FF;  ///< bits 0..10 of GP0(E1h)
inline constexpr std::uint32_t kSetMask = 1U << 11;
inline constexpr std::uint32_t kCheckMask = 1U << 12;
inline constexpr std::uint32_t kInterlaceField = 1U << 13;  ///< always set when the picture is not interlaced
inline constexpr std::uint32_t kFlipScreen = 1U << 14;
inline constexpr std::uint32_t kDrawModeBit11 = 1U << 15;
inline constexpr std::uint32_t kWidth368 = 1U << 16;
inline constexpr std::uint32_t kWidth = 3U << 17;
inline constexpr std::uint32_t kHeight480 = 1U << 19;
inline constexpr std::uint32_t kPal = 1U << 20;
inline constexpr std::uint32_t kTrueColor = 1U << 21;
inline constexpr std::uint32_t kInterlace = 1U << 22;
inline constexpr std::uint32_t kDisplayOff = 1U << 23;
inline constexpr std::uint32_t kInterrupt = 1U << 24;
inline constexpr std::uint32_t kDmaRequest = 1U << 25;
inline constexpr std::uint32_t kReadyForCommand = 1U << 26;
inline constexpr std::uint32_t kReadyToSendVram = 1U << 27;
inline constexpr std::uint32_t kReadyForDmaBlock = 1U << 28;
inline constexpr std::uint32_t kDmaDirection = 3U << 29;
inline constexpr std::uint32_t kOddLine = 1U << 31;  ///< the row of VRAM that is being shown is odd
}  // namespace gpustat

}  // namespace psx::gpu::packets
