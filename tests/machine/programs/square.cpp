// A tiny game. It prints a line, and draws a white square at (100, 80) that Left and Right move by a pixel in each
// frame, in two buffers by turns. The other buttons make it end, or go wrong, in one way each.
#include "tests/machine/programs/hardware.hpp"

namespace {

enum Button : u32 {
    kSelect = 0x1,
    kStart = 0x8,
    kRight = 0x20,
    kLeft = 0x80,
    kL2 = 0x100,
    kR2 = 0x200,
    kL1 = 0x400,
    kR1 = 0x800,
    kTriangle = 0x1000,
    kCircle = 0x2000,
    kCross = 0x4000,
};

volatile u32 background[5], square[4], blanks;
volatile u8 pads[2][0x22];

}  // namespace

extern "C" {

[[gnu::noipa]] void draw_background(u32 top) {
    background[0] = 4 << 24 | (word(square) & 0xFFFFFF);
    background[1] = 0x02400000;
    background[2] = top << 16;
    background[3] = 240 << 16 | 320;
    background[4] = 0xE5000000 | top << 11;
}

[[gnu::noipa]] void draw_square(u32 x) {
    square[0] = 0x03FFFFFF;
    square[1] = 0x60FFFFFF;
    square[2] = 80 << 16 | x;
    square[3] = 0x00200020;
}

[[gnu::noipa]] void load_from_odd_address() { RUN(0x80010001, 0, "lw $2, 0($8)"); }

[[gnu::noipa]] void spin_for_ever() {
    while (true) {
        barrier();
    }
}

/// As PSn00bSDK's VSync does, this gives up after a while.
[[gnu::noipa]] void wait_for_blank() {
    const u32 seen = blanks;
    for (u32 patience = 0x100000; patience != 0 && blanks == seen; --patience) {
    }
}

[[gnu::noipa]] void obey(u32 held) {
    if ((held & kCross) != 0) {
        load_from_odd_address();
    } else if ((held & kCircle) != 0) {
        spin_for_ever();
    } else if ((held & kTriangle) != 0) {
        word_at(0x1F801820) = 0x40000001;
    } else if ((held & kL1) != 0) {
        KERNEL_B(0x47, 0);
    } else if ((held & kR1) != 0) {
        KERNEL_A(0x3F, "R1\n");
    } else if ((held & kL2) != 0) {
        // Work for more than a field.
        for (u32 i = 1, mixed = 1; i < 16000; ++i) {
            word_at(0x1F800000) = mixed = mixed / i + i * mixed;
        }
    } else if ((held & kR2) != 0) {
        for (int i = 0; i < 20; ++i) {
            GP0 = 0x62000000;
            GP0 = 0;
            GP0 = 240 << 16 | 320;
        }
    }
}

int program_main() {
    reset_gpu();
    GP1 = 0x04000002;
    KERNEL_A(0x3F, "square %d\n", 1);
    const u32 blank = KERNEL_B(
        0x08, 0xF2000003, 2, 0x1000, +[] { blanks = blanks + 1; });
    KERNEL_B(0x0C, blank);
    KERNEL_B(0x12, pads[0], 0x22, pads[1], 0x22);
    KERNEL_B(0x13);
    for (u32 x = 100, top = 0, held = 0; (held & (kStart | kSelect)) == 0; top ^= 256) {
        x += ((held & kRight) != 0 ? 1 : 0) - ((held & kLeft) != 0 ? 1 : 0);
        obey(held);
        draw_background(top);
        draw_square(x);
        run_dma(2, background, 0, 0x01000401);
        wait_for_blank();
        GP1 = 0x05000000 | top << 10;
        held = ~(pads[0][2] | pads[0][3] << 8);
    }
    return (pads[0][2] & kStart) == 0 ? 0 : 3;
}
}
