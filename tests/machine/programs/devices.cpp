// Memory, interrupts, DMA, timers, the GPU's ports, the controller port and the SPU. It needs no kernel.
#include "tests/machine/programs/checks.hpp"

static volatile u32 buffer[32];

static void check_memory() {
    buffer[0] = 0x1234;
    const u32 physical = word(buffer) & 0x1FFFFF;
    EXPECT(word_at(physical), 0x1234);
    EXPECT(word_at(0xA0000000 + physical), 0x1234);
    EXPECT(word_at(0x80600000 + physical), 0x1234);
    word_at(0x1F8003FC) = 0x55AA;
    EXPECT(byte_at(0x1F8003FD), 0x55);
    word_at(0x1F801018) = 0x20943;
    EXPECT(word_at(0x1F801018), 0x20943);
}

static void check_interrupts() {
    I_MASK = 0;
    wait_for_vblank();
    I_STAT = 0x7FF;
    EXPECT(I_STAT & 1, 1);
    I_STAT = 0;
    EXPECT(I_STAT & 1, 0);
    last_exception.cause = 0;
    I_MASK = 1;
    set_status_register(0x40000401);
    while ((I_MASK & 1) != 0) {
    }
    set_status_register(0x40000000);
    EXPECT(last_exception.cause & 0x47C, 0x400);
    GP0 = 0x1F000000;
    wait_for_gpu();
    EXPECT(I_STAT & 2, 2);
    EXPECT(GPUSTAT >> 24 & 1, 1);
    GP1 = 0x02000000;
    EXPECT(GPUSTAT >> 24 & 1, 0);
}

static void check_dma() {
    run_dma(6, &buffer[3], 4, 0x11000002);
    EXPECT(buffer[0], 0xFFFFFF);
    EXPECT(buffer[3], word(&buffer[2]) & 0xFFFFFF);
    EXPECT(CHCR(6), 2);

    // An empty entry leads to a red fill, and that to the end.
    buffer[2] = word(&buffer[8]) & 0xFFFFFF;
    buffer[8] = 0x03FFFFFF;
    buffer[9] = 0x020000FF;
    buffer[10] = 0;
    buffer[11] = 0x00100010;
    I_STAT = 0;
    DICR = 0x00840000;
    GP1 = 0x04000002;
    run_dma(2, &buffer[3], 0, 0x01000401);
    EXPECT(MADR(2) & 0xFFFFFF, 0xFFFFFF);
    EXPECT(DICR, 0x84840000);
    EXPECT(I_STAT & 8, 8);
    DICR = 0x04000000;
    EXPECT(DICR, 0);
    EXPECT(pixels_at(14, 15), 0x001F001F);

    for (u32 i = 0; i < 32; ++i) {
        buffer[i] = i < 16 ? 0x10001 * i : 0;
    }
    GP0 = 0xA0000000;
    GP0 = 0x00200020;
    GP0 = 0x00020010;
    run_dma(2, buffer, 0x00020008, 0x01000201);
    EXPECT(MADR(2), word(&buffer[16]) & 0xFFFFFF);
    EXPECT(BCR(2), 8);
    wait_for_gpu();
    GP0 = 0xC0000000;
    GP0 = 0x00210020;
    GP0 = 0x00010010;
    GP1 = 0x04000003;
    delay(100);
    run_dma(2, &buffer[16], 0x00010008, 0x01000200);
    EXPECT(buffer[16], 0x80008);
    EXPECT(buffer[23], 0xF000F);
    GP1 = 0x04000000;
}

static void check_timers() {
    EXPECT_BETWEEN(ticks_in_field(1, 0x100), 262, 264);
    // 566,121 clocks / 8 - 65,536
    EXPECT_BETWEEN(ticks_in_field(2, 0x200), 5200, 5260);
    // 263 lines * 3,412.5 / 8 - 65,536
    EXPECT_BETWEEN(ticks_in_field(0, 0x100), 46450, 46750);
    // Paused in the blank, it counts the 240 lines of the picture.
    EXPECT_BETWEEN(ticks_in_field(1, 0x101), 239, 241);
    // Reset at each horizontal blank, it never counts more than a line's 2,153 clocks.
    EXPECT_BETWEEN(ticks_in_field(0, 0x003), 0, 2160);
    EXPECT(ticks_in_field(2, 0x001), 0);

    TARGET(2) = 1000;
    MODE(2) = 0x058;
    wait_for_irq(6);
    EXPECT(MODE(2) & 0x800, 0x800);
    EXPECT(MODE(2) & 0x800, 0);
    wait_for_irq(6);
    EXPECT_BETWEEN(COUNTER(2), 0, 100);
    MODE(2) = 0x018;  // only once
    wait_for_irq(6);
    I_STAT = 0;
    delay(3000);
    EXPECT(I_STAT & 0x40, 0);
    MODE(2) = 0;
    COUNTER(2) = 0xFFF0;
    delay(50);
    EXPECT(MODE(2) & 0x1000, 0x1000);
}

static void check_odd_line_bit() {
    u32 flips = 0;
    wait_for_vblank();
    I_STAT = 0;
    for (u32 last = GPUSTAT >> 31; (I_STAT & 1) == 0;) {
        const u32 bit = GPUSTAT >> 31;
        flips += bit ^ last;
        last = bit;
    }
    EXPECT_BETWEEN(flips, 238, 241);
}

/// The answer, and 100h if it was acknowledged.
static u32 exchange(u8 sent) {
    byte_at(0x1F801040) = sent;
    while ((half_at(0x1F801044) & 2) == 0) {
    }
    const u32 answer = byte_at(0x1F801040);
    delay(500);
    const u32 acknowledged = half_at(0x1F801044) >> 9 & 1;
    half_at(0x1F80104A) = 0x1013;
    return answer | acknowledged << 8;
}

static void check_controller_port() {
    half_at(0x1F80104A) = 0x40;
    half_at(0x1F801048) = 0x0D;
    half_at(0x1F80104E) = 0x88;
    half_at(0x1F80104A) = 0x1003;
    delay(300);
    [[maybe_unused]] const u8 stale = byte_at(0x1F801040);  // Mednafen receives nothing before a first read.
    I_STAT = 0;
    EXPECT(exchange(0x01), 0x1FF);
    EXPECT(I_STAT & 0x80, 0x80);
    EXPECT(exchange(0x42), 0x141);
    EXPECT(exchange(0), 0x15A);
    EXPECT(exchange(0), 0x1FF);
    EXPECT(exchange(0), 0x0FF);
    half_at(0x1F80104A) = 0;
}

static void check_spu() {
    half_at(0x1F801C04) = 0x1234;
    EXPECT(half_at(0x1F801C04), 0x1234);
    half_at(0x1F801DAC) = 4;
    half_at(0x1F801DA6) = 0x400;
    half_at(0x1F801DAA) = 0x8020;
    delay(2000);
    EXPECT(half_at(0x1F801DAE) & 0x3F, 0x20);
    run_dma(4, buffer, 0x00010010, 0x01000201);
    half_at(0x1F801DA6) = 0x400;
    half_at(0x1F801DAA) = 0x8030;
    delay(2000);
    run_dma(4, &buffer[16], 0x00010010, 0x01000200);
    EXPECT(buffer[16 + 9], 0x90009);
}

static void run_checks() {
    take_exception_vector();
    reset_gpu();
    check_memory();
    check_interrupts();
    check_dma();
    check_timers();
    check_odd_line_bit();
    check_controller_port();
    check_spu();
}
