// The CPU's arithmetic, delay slots and exceptions, and its way to the GTE. It needs no kernel.
#include "tests/machine/programs/checks.hpp"

static u32 data[4] = {0x83828180, 0x07060504, 0, 0};

static void check_arithmetic() {
    EXPECT(RUN(0x80000000, 4, "srav $2, $8, $9"), 0xF8000000);
    EXPECT(RUN(0x80000000, 36, "srlv $2, $8, $9"), 0x08000000);
    EXPECT(RUN(3, 33, "sllv $2, $8, $9"), 6);
    EXPECT(RUN(-1, 1, "slt $2, $8, $9"), 1);
    EXPECT(RUN(-1, 1, "sltu $2, $8, $9"), 0);
    EXPECT(RUN(5, 0, "sltiu $2, $8, -1"), 1);
    EXPECT(RUN(-1, 0, "andi $2, $8, 0x8000"), 0x8000);
    EXPECT(RUN(0xF0, 0x0F, "nor $2, $8, $9"), 0xFFFFFF00);
    EXPECT(RUN(-3, 5, "mult $8, $9; mfhi $2"), -1);
    EXPECT(RUN(-3, 5, "multu $8, $9; mfhi $2"), 4);
    EXPECT(RUN(-7, 2, "div $0, $8, $9; mflo $2"), -3);
    EXPECT(RUN(-7, 2, "div $0, $8, $9; mfhi $2"), -1);
    EXPECT(RUN(7, 0, "div $0, $8, $9; mflo $2"), -1);
    EXPECT(RUN(-7, 0, "div $0, $8, $9; mflo $2"), 1);
    EXPECT(RUN(7, 0, "divu $0, $8, $9; mfhi $2"), 7);
    EXPECT(RUN(0x80000000, -1, "div $0, $8, $9; mflo $2"), 0x80000000);
    EXPECT(RUN(9, 4, "mthi $8; mtlo $9; mfhi $2; mflo $3; subu $2, $3"), 5);
}

static void check_loads_and_stores() {
    EXPECT(RUN(data, 0, "lb $2, 1($8)"), 0xFFFFFF81);
    EXPECT(RUN(data, 0, "lbu $2, 1($8)"), 0x81);
    EXPECT(RUN(data, 0, "lh $2, 2($8)"), 0xFFFF8382);
    EXPECT(RUN(data, 0, "lwr $2, 3($8); lwl $2, 6($8)"), 0x06050483);
    EXPECT(RUN(data, -1, "move $2, $9; lwl $2, 1($8)"), 0x8180FFFF);
    EXPECT(RUN(data, -1, "move $2, $9; lwr $2, 1($8)"), 0xFF838281);
    RUN(data, 0x44332211, "swr $9, 9($8); swl $9, 12($8)");
    EXPECT(data[2], 0x33221100);
    EXPECT(data[3], 0x44);
}

static void check_delay_slots() {
    EXPECT(RUN(data, 99, "lw $9, 4($8); move $2, $9"), 99);
    EXPECT(RUN(data, 99, "lw $9, 4($8); nop; move $2, $9"), 0x07060504);
    EXPECT(RUN(data, 99, "lw $9, 4($8); li $9, 1; move $2, $9"), 1);
    EXPECT(RUN(data, 99, "lw $9, 0($8); lw $9, 4($8); move $2, $9"), 99);
    EXPECT(RUN(0, 0, "b 1f; ori $2, 1; ori $2, 2; 1: ori $2, 4"), 5);
    EXPECT(RUN(1, 0, "beqz $8, 1f; ori $2, 1; ori $2, 2; 1: ori $2, 4"), 7);
    // The link is made whether or not the branch is taken.
    EXPECT(RUN(1, 0, "la $10, 1f; bltzal $8, 1f; nop; 1: subu $2, $31, $10"), 0);
}

/// The code and the BD bit of the last exception, which is then forgotten.
static u32 take_cause() {
    const u32 cause = last_exception.cause & 0x8000007C;
    last_exception.cause = 0x7C;
    return cause;
}

static void check_faults() {
    EXPECT(RUN(0x7FFFFFFF, 1, "li $2, 7; add $2, $8, $9"), 7);
    EXPECT(take_cause(), 12 << 2);
    EXPECT(RUN(0x80000000, 1, "li $2, 7; sub $2, $8, $9"), 7);
    EXPECT(take_cause(), 12 << 2);
    EXPECT(RUN(0x80000000, 0, "li $2, 7; addi $2, $8, -1"), 7);
    EXPECT(take_cause(), 12 << 2);
    EXPECT(RUN(data, 0, "li $2, 7; lw $2, 2($8)"), 7);
    EXPECT(take_cause(), 4 << 2);
    EXPECT(last_exception.bad_address, word(data) + 2);
    RUN(data, 0, "sh $9, 1($8)");
    EXPECT(take_cause(), 5 << 2);
    EXPECT(data[0], 0x83828180);
    const u32 system_call = RUN(0, 0, "la $2, 1f; 1: syscall");
    EXPECT(last_exception.epc, system_call);
    EXPECT(take_cause(), 8 << 2);
    const u32 branch = RUN(1, 0, "la $2, 1f; 1: beqz $8, 2f; break; 2:");
    EXPECT(last_exception.epc, branch);
    EXPECT(take_cause(), 0x80000000 | 9 << 2);
    RUN(0, 0, ".word 0x70000002");  // MUL, of MIPS32
    EXPECT(take_cause(), 10 << 2);
    RUN(0x80010002, 0, "jalr $8; nop");
    EXPECT(take_cause(), 4 << 2);
    EXPECT(last_exception.epc, 0x80010002);
    // A load in flight lands before the handler runs.
    EXPECT(RUN(data, 0, "lw $2, 4($8); syscall"), 0x07060504);
}

static void check_status_register() {
    set_status_register(0x40000001);
    RUN(0, 0, "syscall");
    EXPECT(last_exception.status & 0x3F, 4);
    EXPECT(status_register() & 0xF, 1);
    take_cause();
    RUN(0x100, 0, "mtc0 $8, $13; nop; nop");
    EXPECT(take_cause(), 0x7C);
    set_status_register(0x40000101);
    delay(4);
    EXPECT(take_cause() & 0x7C, 0);
    set_status_register(0);
    RUN(0, 0, "mtc2 $8, $9");
    EXPECT(last_exception.cause & 0x3000007C, 0x20000000 | 11 << 2);
    // With the cache isolated, a store does not reach RAM.
    EXPECT(RUN(data, 0x10000, "mtc0 $9, $12; nop; sw $0, 4($8); nop; mtc0 $0, $12; nop; lw $2, 4($8)"), 0x07060504);
    set_status_register(0x40000000);
}

static void check_gte() {
    EXPECT(RUN(-5, 0, "mtc2 $8, $9; nop; nop; cop2 0xA00428; mfc2 $2, $25"), 25);  // SQR
    EXPECT(RUN(0x8000, 0, "ctc2 $8, $26; nop; nop; cfc2 $2, $26"), 0xFFFF8000);
    EXPECT(RUN(6, 0, "mtc2 $8, $24; nop; nop; mfc2 $9, $24; move $2, $9"), 0);
    RUN(data, 0, "lwc2 $30, 4($8); nop; nop; swc2 $31, 8($8)");  // leading zeros
    EXPECT(data[2], 5);
}

static void run_checks() {
    take_exception_vector();
    check_arithmetic();
    check_loads_and_stores();
    check_delay_slots();
    check_faults();
    check_status_register();
    check_gte();
}
