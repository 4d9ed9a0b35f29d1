// Keeps a program from tying up the host with drawing. A GPU that takes no time would let a loop fill VRAM a hundred
// thousand times in one field. So once a field's commands may have covered kFreePixels, some thirty times what a
// console can draw, each further command stalls the CPU. The count is rough, and the same on every host.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/registers.hpp>
#include "machine/clock.hpp"

namespace psx::machine::detail {

class DrawingBrake {
public:
    static constexpr std::uint64_t kFreePixels = 32 << 20, kPixelsPerClock = 32;

    /// Follows the words that are sent to GP0, and returns for how many clocks the CPU must stall.
    Clock add(std::span<const std::uint32_t> words, const gpu::DrawRegisters& registers);
    void abandon_command();
    void end_field() { pixels_ = 0; }

private:
    std::uint64_t pixels_of(std::span<const std::uint32_t> command, const gpu::DrawRegisters& registers);

    std::uint64_t pixels_ = 0;
    /// The words of a command that arrives in pieces.
    std::array<std::uint32_t, gpu::kLongestCommand> partial_{};
    std::size_t partial_count_ = 0;
    std::size_t upload_words_left_ = 0;
    bool in_polyline_ = false;
};

}  // namespace psx::machine::detail
