// The kernel's state at entry, and its events, exceptions, threads, timers, pads, memory cards and GPU calls.
// The host holds Start and Cross on the pad in port 1.
#include "tests/machine/programs/checks.hpp"

static volatile u32 calls, trail;

static void count_call() { calls = calls + 1; }
static void note(u32 step) { trail = trail << 4 | step; }

static u32 open_enabled_event(u32 event_class, u32 spec, void (*function)()) {
    const u32 event = KERNEL_B(0x08, event_class, spec, function != nullptr ? 0x1000 : 0x2000, function);
    KERNEL_B(0x0C, event);
    return event;
}

static u32 current_thread() { return word_at(word_at(0x108)); }

static void check_entry() {
    u32 events = 0, threads = 0, stack = 0;
    EXPECT(status_register(), 0x40000000);
    EXPECT(word_at(0x60), 2);
    EXPECT(DPCR, 0x9099);
    KERNEL_A(0x9C, 20, 3, 0x801F0000);
    KERNEL_A(0x9D, &events, &threads, &stack);
    EXPECT(events << 8 | threads, 20 << 8 | 3);
    EXPECT(stack, 0x801F0000);
    EXPECT(word_at(0x124), 20 * 0x1C);
    KERNEL_A(0x9F, 8);
    EXPECT(KERNEL_A(0xB4, 5), 8192);
    word_at(0x80) = 0;
    word_at(0xB0) = 0;
    KERNEL_A(0x45);
    KERNEL_C(0x07);
    KERNEL_A(0x44);
    // Those that have nothing to do here.
    static const u8 kIdleCalls[] = {0x55, 0x70, 0x95, 0x96, 0x97, 0x98, 0x99, 0x9E, 0xA2, 0xA3, 0xAD};
    for (const u32 number : kIdleCalls) {
        EXPECT(KERNEL_A(number, 0), 0);
    }
    EXPECT(KERNEL_B(0x48, "tty"), 0);
    EXPECT(KERNEL_C(0x12, 0), 0);
    EXPECT(KERNEL_C(0x13), 0);
    EXPECT(KERNEL_C(0x1B, 1), 0);
    EXPECT(KERNEL_C(0x1C), 0);
    EXPECT(KERNEL_B(0x51, 0x8260) >> 20, 0xBFC);
}

static void check_events() {
    KERNEL_A(0x71);
    EXPECT(KERNEL_C(0x04), 5);
    KERNEL_A(0x72);
    const u32 flag = open_enabled_event(0xF3000000, 1, nullptr);
    const u32 callback = open_enabled_event(0xF3000000, 1, count_call);
    EXPECT(flag, 0xF1000000);
    EXPECT(KERNEL_B(0x0B, flag), 0);
    KERNEL_B(0x07, 0xF3000000, 1);
    EXPECT(calls, 1);
    EXPECT(KERNEL_B(0x0A, flag), 1);
    KERNEL_B(0x0D, callback);
    KERNEL_B(0x07, 0xF3000000, 1);
    KERNEL_B(0x20, 0xF3000000, 1);
    EXPECT(KERNEL_B(0x0B, flag), 0);
    EXPECT(calls, 1);
    EXPECT(KERNEL_B(0x0A, callback), 0);
    EXPECT(KERNEL_B(0x09, callback), 1);
    EXPECT(KERNEL_C(0x04), 1);
    EXPECT(KERNEL_B(0x0C, -1), 1);
}

static void skip_faulting_instruction() {
    note(word_at(current_thread() + 0x98) >> 2 & 31);
    word_at(current_thread() + 0x88) = word_at(current_thread() + 0x88) + 4;
    KERNEL_B(0x17);
}

static void check_faults() {
    // As PSYQo does, forget the chains and rebuild them.
    KERNEL_A(0x28, word_at(0x100), word_at(0x104));
    KERNEL_B(0x18);
    KERNEL_C(0x01, 0);
    KERNEL_C(0x0C, 3);
    KERNEL_C(0x00, 1);
    open_enabled_event(0xF0000010, 0x1000, skip_faulting_instruction);
    const u32 unknown_call = open_enabled_event(0xF0000010, 0x4000, nullptr);
    EXPECT(RUN(0, 0, "li $2, 3; break 14"), 3);
    EXPECT(trail, 9);
    RUN(0, 0, "li $4, 9; syscall");
    EXPECT(KERNEL_B(0x0B, unknown_call), 1);
    exit_critical_section();
    EXPECT(status_register() & 0x401, 0x401);
    EXPECT(enter_critical_section(), 1);
    EXPECT(enter_critical_section(), 0);
}

static void check_timers() {
    const u32 tick = open_enabled_event(0xF2000002, 2, nullptr);
    EXPECT(KERNEL_B(0x02, 2, 20000, 0x1001), 1);
    EXPECT(MODE(2) & 0x3FF, 0x58);
    EXPECT(KERNEL_B(0x04, 2), 1);
    exit_critical_section();
    EXPECT(KERNEL_B(0x0A, tick), 1);
    EXPECT_BETWEEN(KERNEL_B(0x03, 2), 1, 5000);
    EXPECT(I_STAT & 0x40, 0);
    EXPECT(KERNEL_B(0x05, 2), 1);
    delay(2000);
    EXPECT(KERNEL_B(0x06, 2), 1);
    EXPECT_BETWEEN(COUNTER(2), 1, 500);
    enter_critical_section();
}

static u32 first_function() {
    note(1);
    return 2;
}

static void leave_through_hook() {
    note(4);
    KERNEL_B(0x17);
}

static void check_chains() {
    static u32 stack[64], hook[12], element[4];
    element[1] = word(note);
    element[2] = word(first_function);
    hook[0] = word(leave_through_hook);
    hook[1] = word(stack + 56);
    open_enabled_event(0xF0000002, 0x1000, [] { note(3); });
    KERNEL_C(0x02, 1, element);
    KERNEL_B(0x19, hook);
    KERNEL_C(0x0D, 1, 1);
    trail = 0;
    I_MASK = 2;
    GP0 = 0x1F000000;
    exit_critical_section();
    enter_critical_section();
    EXPECT(trail, 0x1234);
    EXPECT(KERNEL_C(0x03, 1, element), element);
    EXPECT(KERNEL_C(0x03, 1, element), 0);
    KERNEL_B(0x18);
}

[[noreturn]] static void other_thread() {
    for (u32 step = 1;; ++step) {
        note(step);
        KERNEL_B(0x10, 0xFF000000);
    }
}

static void check_threads() {
    static u32 stack[64];
    const u32 thread = KERNEL_B(0x0E, other_thread, stack + 56, 0);
    EXPECT(thread, 0xFF000001);
    trail = 0;
    EXPECT(KERNEL_B(0x10, thread), 1);
    note(7);
    RUN(word_at(0x110) + 0xC0, 0, "li $4, 3; move $5, $8; syscall");
    EXPECT(trail, 0x172);
    EXPECT(KERNEL_C(0x05), 2);
    EXPECT(KERNEL_B(0x0F, thread), 1);
    EXPECT(KERNEL_C(0x05), 1);
}

static void check_pads() {
    static volatile u32 first[9], second[9], both;
    const u32 blank = open_enabled_event(0xF2000003, 2, nullptr);
    const auto next_blank = [blank] {
        KERNEL_B(0x0B, blank);
        KERNEL_B(0x0A, blank);
    };
    KERNEL_B(0x12, first, 0x22, second, 0x22);
    KERNEL_B(0x13);
    EXPECT(KERNEL_C(0x0A, 3, 0), 0);
    next_blank();
    EXPECT(first[0], 0xBFF74100);
    EXPECT(second[0] & 0xFF, 0xFF);

    // PsyQ's patches write behind two entries of the tables, and call places behind B(5Bh).
    const u32 pad_code = word_at(KERNEL_B(0x57) + 4 * 0x5B);
    KERNEL_A(0x2B, word_at(KERNEL_B(0x56) + 4 * 6), 0xFF, 0x90);
    KERNEL_A(0x28, pad_code + 0x594, 44);
    reinterpret_cast<void (*)()>(pad_code + 0x894)();
    first[0] = 0;
    next_blank();
    EXPECT(first[0], 0);
    reinterpret_cast<void (*)()>(pad_code + 0x884)();
    next_blank();
    EXPECT(first[0], 0xBFF74100);
    EXPECT(KERNEL_B(0x5B, 1), 1);

    KERNEL_B(0x14);
    EXPECT(KERNEL_C(0x0A, 3, 1), 1);
    EXPECT(KERNEL_B(0x15, 0x20000001, &both, 0, 0), 2);
    next_blank();
    EXPECT(both, 0xFFFFF7BF);
    EXPECT(KERNEL_B(0x16), 0xFFFFF7BF);
}

static void check_memory_cards() {
    const u32 no_card = open_enabled_event(0xF4000001, 0x100, nullptr);
    const u32 no_sector = open_enabled_event(0xF0000011, 0x100, nullptr);
    KERNEL_B(0x4A, 1);
    KERNEL_B(0x4B);
    for (u32 number = 0xAB; number <= 0xAC; ++number) {
        EXPECT(KERNEL_A(number, 0), 1);
        EXPECT(KERNEL_B(0x0B, no_card), 1);
    }
    for (u32 number = 0x4D; number <= 0x4F; ++number) {
        EXPECT(KERNEL_B(number, 0, 0, 0x80100000), 1);
        EXPECT(KERNEL_B(0x0B, no_sector), 1);
    }
    EXPECT(KERNEL_B(0x5C, 0), 0x11);
    EXPECT(KERNEL_B(0x5D, 0), 0x11);
    EXPECT(KERNEL_B(0x32, "bu00:SAVE", 1), -1);
    static const u8 kFailingCalls[] = {0x41, 0x44, 0x45, 0x46, 0x50, 0x58};
    for (const u32 number : kFailingCalls) {
        EXPECT(KERNEL_B(number, "bu00:SAVE", "bu00:OTHER"), 0);
    }
    KERNEL_B(0x4C);
}

static void check_gpu() {
    static u32 pixels[16] = {0x12345678};
    static u32 fill[4] = {0x03FFFFFF, 0x0200FF00, 0x00400000, 0x00010010};
    KERNEL_A(0x48, 0x08000001);
    KERNEL_A(0x49, 0xE1000005);
    EXPECT(KERNEL_A(0x4D) & 0x6000F, 0x20005);
    KERNEL_A(0x46, 4, 5, 2, 1, pixels);
    EXPECT(pixels_at(4, 5), 0x12345678);
    KERNEL_A(0x47, 32, 6, 32, 1, pixels);
    EXPECT(KERNEL_A(0x4E), 0);
    EXPECT(pixels_at(32, 6), 0x12345678);
    KERNEL_A(0x4B, fill);
    EXPECT(pixels_at(0, 64), 0x03E003E0);
    GP0 = 0x02FFFFFF;
    KERNEL_A(0x4C);
    fill[1] = 0x020000FF;
    KERNEL_A(0x4A, fill + 1, 3);
    EXPECT(pixels_at(0, 64), 0x001F001F);
}

static void run_checks() {
    check_entry();
    check_events();
    check_faults();
    check_timers();
    check_chains();
    check_threads();
    check_pads();
    check_memory_cards();
    check_gpu();
}
