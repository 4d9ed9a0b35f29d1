#pragma once

#include <cstdint>

namespace psx::world {

/// Bits of Pad::buttons, in the game's order. [klavierworks]
namespace button {
inline constexpr std::uint16_t kL2 = 0x0001, kR2 = 0x0002, kL1 = 0x0004, kR1 = 0x0008, kTriangle = 0x0010,
                               kCircle = 0x0020, kCross = 0x0040, kSquare = 0x0080, kSelect = 0x0100, kStart = 0x0800,
                               kUp = 0x1000, kRight = 0x2000, kDown = 0x4000, kLeft = 0x8000;
}

/// A stick counts when it is further than this from its center. [wiki]
inline constexpr int kStickDeadZone = 45;

/// One frame's input. The sticks are 0 at rest or when absent, and positive to the right and down.
struct Pad {
    std::uint16_t buttons = 0;
    std::int8_t left_x = 0, left_y = 0, right_x = 0, right_y = 0;

    constexpr bool operator==(const Pad&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("buttons", self.buttons);
        field("left_x", self.left_x);
        field("left_y", self.left_y);
        field("right_x", self.right_x);
        field("right_y", self.right_y);
    }
};

/// The pad as the world sees it: this frame's reading, and the last frame's. [decomp: func_800A01DC]
struct Input {
    static constexpr std::int16_t kNoStick = INT16_MIN;

    Pad pad;
    /// The buttons of the frame before.
    std::uint16_t previous = 0;
    /// Something has acted on this frame's press, so nothing later in the frame should.
    bool consumed = false;
    /// Whether `pad` is a reading, which it is not before the first frame.
    bool sampled = false;
    /// The left stick's x in the frame before, or kNoStick if there was no reading.
    std::int16_t previous_stick_x = kNoStick;

    constexpr bool held(std::uint16_t mask) const { return (pad.buttons & mask) != 0; }
    constexpr bool pressed(std::uint16_t mask) const { return (pad.buttons & ~previous & mask) != 0; }
    constexpr void sample(Pad next) {
        *this = {next, pad.buttons, false, true, sampled ? std::int16_t{pad.left_x} : kNoStick};
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("pad", self.pad);
        field("previous", self.previous);
        field("consumed", self.consumed);
        field("sampled", self.sampled);
        field("previous_stick_x", self.previous_stick_x);
    }
};

}  // namespace psx::world
