// The kernel's C library: conversions, strings, memory, the heap, sorting, jumps and text.
#include "tests/machine/programs/checks.hpp"

static char text[32];
static u32 heap[64];

static void check_conversions() {
    const char* const number = " -0x7fZ";
    u32 end = 0;
    EXPECT(KERNEL_A(0x0A, 'z'), 35);
    EXPECT(KERNEL_A(0x0A, '!'), 9999999);
    EXPECT(KERNEL_A(0x0C, "7fA", &end, 16), 0x7FA);
    EXPECT(KERNEL_A(0x0C, "-1", &end, 10), 0);
    EXPECT(KERNEL_A(0x0D, number, &end, 10), -127);
    EXPECT(end, number + 6);
    EXPECT(KERNEL_A(0x0E, -4), 4);
    EXPECT(KERNEL_A(0x0F, 4), 4);
    EXPECT(KERNEL_A(0x10, "017"), 15);
    EXPECT(KERNEL_A(0x11, "-250"), -250);
    EXPECT(KERNEL_A(0x12, number, &end), number + 6);
    EXPECT(end, -127);
    EXPECT(KERNEL_A(0x25, 'q'), 'Q');
    EXPECT(KERNEL_A(0x26, 'Q'), 'q');
    KERNEL_A(0x30, 1);
    EXPECT(KERNEL_A(0x2F), 16838);  // The C standard's example generator begins so.
    EXPECT(KERNEL_A(0x2F), 5758);
}

static void check_strings() {
    EXPECT(KERNEL_A(0x19, text, "ab"), text);
    EXPECT(KERNEL_A(0x15, text, "cab"), text);
    EXPECT(KERNEL_A(0x16, text, "xyz", 1), text);
    EXPECT(same_text(word(text), "abcabx"), true);
    EXPECT(KERNEL_A(0x19, text, 0), 0);
    EXPECT(KERNEL_A(0x17, "abd", "abb"), 2);
    EXPECT(KERNEL_A(0x17, 0, "a"), -1);
    EXPECT(KERNEL_A(0x18, "abd", "abb", 2), 0);
    EXPECT(KERNEL_A(0x1B, text), 6);
    EXPECT(KERNEL_A(0x1C, text, 'b'), text + 1);
    EXPECT(KERNEL_A(0x1D, text, 'b'), text + 4);
    EXPECT(KERNEL_A(0x1E, text, 0), text + 6);
    EXPECT(KERNEL_A(0x1F, text, 'q'), 0);
    EXPECT(KERNEL_A(0x20, text, "xc"), text + 2);
    EXPECT(KERNEL_A(0x21, text, "ba"), 2);
    EXPECT(KERNEL_A(0x22, text, "x"), 5);
    EXPECT(KERNEL_A(0x24, text, "abx"), text + 3);
    EXPECT(KERNEL_A(0x24, text, "abxy"), 0);
    EXPECT(KERNEL_A(0x1A, text, "Z", 3), text);
    EXPECT(text[0] << 24 | text[1] << 16 | text[2] << 8 | text[3], 0x5A000061);
    EXPECT(same_text(KERNEL_A(0x23, ",,TEXT,,,END", ","), ""), true);
    EXPECT(same_text(KERNEL_A(0x23, 0, ","), "TEXT"), true);
    EXPECT(same_text(KERNEL_A(0x23, 0, ","), "END"), true);
    EXPECT(KERNEL_A(0x23, 0, ","), 0);
}

static void check_memory() {
    EXPECT(KERNEL_A(0x28, text, sizeof text), text);
    EXPECT(KERNEL_A(0x2B, text, '-', 6), text);
    EXPECT(KERNEL_A(0x2B, text, '!', -1), 0);
    EXPECT(KERNEL_A(0x2A, text, "123", 3), text);
    EXPECT(KERNEL_A(0x2C, text + 1, text, 3), text + 1);
    KERNEL_A(0x27, "x", text + 5, 1);
    EXPECT(same_text(word(text), "1123-x"), true);
    EXPECT(KERNEL_A(0x2D, text, "1125", 4), -2);
    EXPECT(KERNEL_A(0x29, text, "1125", 3), 0);
    EXPECT(KERNEL_A(0x2E, text, '3', 6), text + 3);
    EXPECT(KERNEL_A(0x2E, text, '3', 3), 0);
}

static void check_heap() {
    EXPECT(KERNEL_A(0x33, 4), 0);
    KERNEL_A(0x39, heap, sizeof heap);
    const u32 first = KERNEL_A(0x33, 97);
    const u32 second = KERNEL_A(0x33, 100);
    EXPECT_BETWEEN(first, word(heap), word(heap + 2));
    EXPECT_BETWEEN(second - first, 100, 108);
    EXPECT(KERNEL_A(0x33, 100), 0);
    word_at(first + 8) = 7;
    KERNEL_A(0x34, second);
    KERNEL_A(0x34, first);
    EXPECT(KERNEL_A(0x37, 60, 4), first);
    EXPECT(word_at(first + 8), 0);
    KERNEL_A(0x38, first, 0);
    const u32 small = KERNEL_A(0x38, 0, 8);
    word_at(small + 4) = 77;
    EXPECT(word_at(KERNEL_A(0x38, small, 80) + 4), 77);

    const u32 kernel_block = KERNEL_B(0x00, 16);
    EXPECT_BETWEEN(kernel_block, 0xA000E000, 0xA000FFF0);
    KERNEL_B(0x01, kernel_block);
    EXPECT(KERNEL_B(0x00, 16), kernel_block);
    KERNEL_C(0x08, heap, sizeof heap);
    EXPECT(KERNEL_B(0x00, 16), first);
}

static int compare_halfwords(const u16* left, const u16* right) { return *left - *right; }

static void check_sorting() {
    static u16 numbers[41];
    for (u32 count = 0; count <= 41; count += count < 5 ? 1 : 36) {
        for (u32 i = 0; i < count; ++i) {
            numbers[i] = static_cast<u16>((i * 7 + 1) % count * 2);
        }
        KERNEL_A(0x31, numbers, count, 2, compare_halfwords);
        u32 misplaced = 0;
        for (u32 i = 0; i < count; ++i) {
            misplaced += numbers[i] != 2 * i ? 1 : 0;
        }
        EXPECT(misplaced, 0);
    }
    const u16 keys[] = {0, 62, 80, 63};
    for (const u16& key : keys) {
        const u16* const expected = key % 2 == 0 ? &numbers[key / 2] : nullptr;
        EXPECT(KERNEL_A(0x35, &key, numbers, 41, 2, compare_halfwords), expected);
        EXPECT(KERNEL_A(0x36, &key, numbers, 41, 2, compare_halfwords), expected);
    }
}

static u32 jump_buffer[12];

/// A comparator need not return.
static int jump_away() { return KERNEL_A(0x14, jump_buffer, 5); }

[[gnu::noinline]] static void check_jumps() {
    static volatile u32 value;
    value = KERNEL_A(0x13, jump_buffer);
    if (value == 0) {
        KERNEL_A(0x31, text, 4, 1, jump_away);
    }
    EXPECT(value, 5);
}

/// The host compares the text.
static void print_text() {
    u32 count = 0;
    KERNEL_A(0x3F, "[%5d|%-4x|%04X|%.3d|%hd|%#o|% d|%3c|%.2s|%*u|%%]%n\n", -12, 255, 255, 7, 0x1FFFF, 8, 1, 'c', "abc",
             -3, 9, &count);
    EXPECT(count, 44);
    KERNEL_A(0x3C, 'a');
    KERNEL_A(0x3E, "b");
    KERNEL_B(0x3F, "c\t");
    EXPECT(KERNEL_A(0x03, 1, "def", 2), 2);
    EXPECT(KERNEL_B(0x3B, 'f', 1), 1);
    byte_at(0x1F802080) = 'g';
    EXPECT(half_at(0x1F801054) & 0x105, 0x105);
    byte_at(0x1F801050) = 'h';
    byte_at(0x1F801050) = '\r';
}

static void run_checks() {
    check_conversions();
    check_strings();
    check_memory();
    check_heap();
    check_sorting();
    check_jumps();
    print_text();
}
