// The kernel's files and programs. It is booted from the disc of test_programs.cpp, whose DATA.BIN has 5,000 bytes,
// each the remainder of its offset by 251.
#include "tests/machine/programs/checks.hpp"

static u8 bytes[4096];

static void check_boot() {
    EXPECT(same_text(0x180, "first second"), true);
    EXPECT(word_at(0x114), 6 * 0xC0);
    EXPECT(word_at(0x124), 0x12 * 0x1C);
    EXPECT(RUN(0, 0, "move $2, $sp") >> 12, 0x801E0 - 1);
    EXPECT(KERNEL_C(0x04), 5);
}

static void check_files() {
    EXPECT(KERNEL_B(0x32, "cdrom:\\NOTHING.BIN;1", 1), -1);
    EXPECT(KERNEL_B(0x54), 2);
    const u32 file = KERNEL_A(0x00, "cdrom:data.bin", 1);
    EXPECT(file, 2);
    EXPECT(KERNEL_B(0x39, file), 0);
    EXPECT(KERNEL_A(0x07, 1), 1);
    EXPECT(KERNEL_A(0x05, 0, 0x6602, 0), 0);
    EXPECT(KERNEL_B(0x34, file, bytes, 4096), 4096);
    EXPECT(bytes[3000], 3000 % 251);
    EXPECT(KERNEL_A(0x02, file, bytes, 2048), 5000 - 4096);
    EXPECT(KERNEL_B(0x33, file, 2048, 0), 2048);
    EXPECT(KERNEL_A(0x01, file, 2, 1), 2050);
    EXPECT(KERNEL_B(0x3A, file), 2050 % 251);
    EXPECT(KERNEL_B(0x35, file, bytes, 1), 0);
    EXPECT(KERNEL_B(0x33, file, 0, 3), -1);
    EXPECT(KERNEL_B(0x55, file), 22);
    EXPECT(KERNEL_B(0x36, file), file);
    EXPECT(KERNEL_A(0x04, file), -1);
}

static void check_directories() {
    static u32 entry[10];
    EXPECT(KERNEL_B(0x40, "cdrom:\\"), 1);
    EXPECT(KERNEL_B(0x42, "cdrom:?A*", entry), entry);
    EXPECT(same_text(word(entry), "DATA.BIN;1"), true);
    EXPECT(entry[6], 5000);
    const u32 sector = entry[8];
    EXPECT(KERNEL_B(0x43, entry), entry);
    EXPECT(same_text(word(entry), "MAIN.EXE;1"), true);
    EXPECT(KERNEL_B(0x43, entry), 0);
    EXPECT(KERNEL_A(0xA4, "DATA.BIN;1"), sector);
    EXPECT(KERNEL_A(0xA5, 1, sector + 1, bytes), 1);
    EXPECT(bytes[1], 2049 % 251);
    EXPECT(KERNEL_A(0xA6), 2);
}

static void check_programs() {
    static u32 header[15];
    static volatile u32 mailbox;
    EXPECT(KERNEL_A(0x41, "cdrom:CHILD.EXE", header), 0x80100000);
    EXPECT(word_at(0x80100000), 0);
    EXPECT(KERNEL_A(0x42, "cdrom:NOTHING.EXE", header), 0);
    EXPECT(KERNEL_A(0x42, "cdrom:CHILD.EXE", header), 1);
    EXPECT(KERNEL_A(0x43, header, 41, &mailbox), 1);
    EXPECT(mailbox, 42);
}

static void run_checks() {
    check_boot();
    check_files();
    check_directories();
    check_programs();
}
