// The cycle model of docs/running-programs.md, and the points on which a console is known to differ from Mednafen.
// If a time here has to change, so must machine::kTimingVersion.
#include "tests/machine/programs/checks.hpp"

static volatile u32 table[160];

/// The clocks that some instructions take on their second run, from the cache, less those of reading the timer.
#define CLOCKS(a, b, code)                                                   \
    ((RUN(a, b,                                                              \
          "lui $10, 0x1F80; li $5, 2; 9: lhu $3, 0x1120($10); " code         \
          "; lhu $2, 0x1120($10); addiu $5, -1; bnez $5, 9b; subu $2, $3") - \
      5) &                                                                   \
     0xFFFF)

static void check_instructions() {
    MODE(2) = 0;
    EXPECT(CLOCKS(0, 0, "nop; nop; nop"), 3);
    EXPECT(CLOCKS(table, 0, "lw $4, 0($8)"), 7);
    EXPECT(CLOCKS(table, 0, "sw $4, 0($8)"), 1);
    EXPECT(CLOCKS(0x1F800000, 0, "lw $4, 0($8)"), 1);
    EXPECT(CLOCKS(0x1F801070, 0, "lw $4, 0($8)"), 5);
    EXPECT(CLOCKS(0x1F801800, 0, "lbu $4, 0($8)"), 10);
    EXPECT(CLOCKS(0x1F801C00, 0, "lhu $4, 0($8)"), 20);
    EXPECT(CLOCKS(0xBFC00000, 0, "lw $4, 0($8)"), 33);
    EXPECT(CLOCKS(0x7FF, 0, "multu $8, $9; mflo $4"), 2 + 6);
    EXPECT(CLOCKS(-0x801, 0, "mult $8, $9; mflo $4"), 2 + 9);
    EXPECT(CLOCKS(0x100000, 0, "multu $8, $9; nop; nop; mflo $4"), 2 + 13);
    EXPECT(CLOCKS(1, 1, "divu $0, $8, $9; mflo $4"), 2 + 36);
    EXPECT(CLOCKS(0, 0, "cop2 0x280030; mfc2 $4, $14"), 2 + 23);  // RTPT
    // A function of two instructions, from the cache and from uncached RAM.
    table[0] = 0x03E00008;
    table[1] = 0;
    EXPECT(CLOCKS(table, 0, "jalr $8; nop"), 4);
    EXPECT(CLOCKS(word(table) | 0xA0000000, 0, "jalr $8; nop"), 2 + 12);
}

static void check_devices() {
    DPCR = 0x08000000;
    BCR(6) = 160;
    MADR(6) = word(&table[159]);
    EXPECT(CLOCKS(0x1F8010E8, 0x11000002, "sw $9, 0($8)"), 1 + 170);
    // A channel that DPCR has off waits until it is on.
    DPCR = 0;
    table[0] = 0;
    CHCR(6) = 0x11000002;
    delay(500);
    EXPECT(table[0], 0);
    DPCR = 0x08000000;
    EXPECT(table[0], 0xFFFFFF);
    // A timer on the system clock that resets at T has a period of T + 2.
    TARGET(0) = 98;
    MODE(0) = 0x008;
    EXPECT(RUN(0x1F801100, 0,
               "li $5, 2; 9: lhu $3, 0($8); .rept 95; nop; .endr; lhu $2, 0($8); addiu $5, -1;"
               "bnez $5, 9b; subu $2, $3"),
           0);
    // A narrow store gives a DMA register the whole of the source register.
    RUN(0x1F8010A0, 0x123456, "sb $9, 0($8)");
    EXPECT(MADR(2), 0x123456);
}

static void check_bus_errors() {
    RUN(0x1F800000, 0, "jalr $8; nop");
    EXPECT(last_exception.cause & 0x7C, 6 << 2);
    RUN(0x80800000, 0, "lw $2, 0($8)");
    EXPECT(last_exception.cause & 0x7C, 7 << 2);
    EXPECT(word_at(0x1F802000), 0xFFFFFFFF);
}

/// Mednafen, with the one-line picture that our tests ask of it, crashes in these modes.
static void check_video_modes() {
    reset_gpu();
    GP1 = 0x08000009;
    EXPECT_BETWEEN(ticks_in_field(1, 0x100), 313, 315);
    GP1 = 0x08000025;
    u32 fields[2];
    for (u32& field : fields) {
        wait_for_vblank();
        for (MODE(1) = 0x100; COUNTER(1) < 150;) {
        }
        field = GPUSTAT >> 31;
    }
    EXPECT(fields[0] + fields[1], 1);
    GP1 = 0x08000001;
}

static void run_checks() {
    take_exception_vector();
    check_instructions();
    check_devices();
    check_bus_errors();
    check_video_modes();
}
