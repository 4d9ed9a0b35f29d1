// The CD drive, with the disc of test_programs.cpp in it. It needs no kernel.
#include "tests/machine/programs/checks.hpp"

static u8 result[16];
static volatile u32 sector[585];

/// Waits for a response, takes its bytes, and gives its INT number.
static u32 response() {
    byte_at(0x1F801800) = 1;
    while ((byte_at(0x1F801803) & 7) == 0) {
    }
    const u32 interrupt = byte_at(0x1F801803) & 7;
    for (u8* next = result; (byte_at(0x1F801800) & 0x20) != 0;) {
        *next++ = byte_at(0x1F801801);
    }
    byte_at(0x1F801803) = 0x1F;
    return interrupt;
}

template <class... Bytes>
static u32 command(u8 code, Bytes... parameters) {
    byte_at(0x1F801800) = 0;
    const int values[] = {parameters..., 0};
    for (u32 i = 0; i != sizeof...(parameters); ++i) {
        byte_at(0x1F801802) = values[i];
    }
    byte_at(0x1F801801) = code;
    return response();
}

static void take_sector(u32 words) {
    byte_at(0x1F801800) = 0;
    byte_at(0x1F801803) = 0;
    byte_at(0x1F801803) = 0x80;
    while ((byte_at(0x1F801800) & 0x40) == 0) {
    }
    run_dma(3, sector, 0x10000 | words, 0x11000000);
}

static void pause() {
    for (u32 interrupt = command(0x09); interrupt != 2;) {
        interrupt = response();
    }
}

static void check_commands() {
    I_STAT = 0;
    EXPECT(command(0x01), 3);
    EXPECT(I_STAT & 4, 4);
    EXPECT(result[0], 0x02);
    EXPECT(command(0x17), 5);
    EXPECT(result[1], 0x40);
    EXPECT(command(0x0E), 5);
    EXPECT(result[1], 0x20);
    EXPECT(command(0x02, 0x00, 0x02, 0x7A), 5);
    EXPECT(result[1], 0x10);
    EXPECT(command(0x0D, 3, 4), 3);
    EXPECT(command(0x0E, 0x80), 3);
    EXPECT(command(0x0F), 3);
    EXPECT(result[1] << 16 | result[3] << 8 | result[4], 0x800304);
    EXPECT(command(0x13), 3);
    EXPECT(result[1] << 8 | result[2], 0x0101);
    EXPECT(command(0x14, 1), 3);
    EXPECT(result[1] << 8 | result[2], 0x0002);
    EXPECT(command(0x0B), 3);
    EXPECT(command(0x19, 0x20), 3);
}

static void check_reading() {
    EXPECT(command(0x02, 0x00, 0x02, 0x16), 3);
    EXPECT(command(0x15), 3);
    EXPECT(response(), 2);
    EXPECT(command(0x06), 3);
    EXPECT(response(), 1);
    EXPECT(result[0], 0x22);
    take_sector(512);
    EXPECT(sector[0], 0x30444301);  // 1, "CD0": the volume descriptor
    EXPECT(response(), 1);
    MODE(1) = 0x100;
    take_sector(512);
    EXPECT(sector[0], 0x304443FF);  // the end of the descriptors
    EXPECT(response(), 1);
    // At double speed a sector takes 225,792 clocks, or 105 lines.
    EXPECT_BETWEEN(COUNTER(1), 103, 107);
    take_sector(512);
    pause();
    EXPECT(result[0], 0x02);

    EXPECT(command(0x0E, 0xA0), 3);
    EXPECT(command(0x02, 0x00, 0x02, 0x16), 3);
    EXPECT(command(0x1B), 3);
    EXPECT(response(), 1);
    take_sector(585);
    EXPECT(sector[0], 0x02160200);  // its address, and Mode 2
    EXPECT(sector[3], 0x30444301);
    EXPECT(command(0x10), 3);
    EXPECT(result[1] << 8 | result[3], 0x0202);
    pause();
    EXPECT(command(0x08), 3);
    EXPECT(response(), 2);
    EXPECT(result[0], 0);
}

static void run_checks() {
    reset_gpu();
    byte_at(0x1F801800) = 1;
    byte_at(0x1F801803) = 0x1F;
    byte_at(0x1F801802) = 0x1F;
    // A real drive needs a second or two to find the disc.
    for (int field = 0; field < 90; ++field) {
        wait_for_vblank();
    }
    command(0x01);
    EXPECT(command(0x0A), 3);
    EXPECT(response(), 2);
    check_commands();
    check_reading();
}
