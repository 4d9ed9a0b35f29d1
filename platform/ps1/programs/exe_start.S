// A PS-EXE's entry point and exception handler. Nothing is assumed of what the BIOS left behind.
    .set noreorder
    .section .text.psx_start, "ax"
    .globl psx_start
    .type psx_start, @function
psx_start:
    lui     $t0, 0x4000             // the GTE is on, and interrupts are off
    mtc0    $t0, $12
    la      $sp, psx_stack_top - 16

    la      $t0, psx_bss_start
    la      $t1, psx_bss_end
    beq     $t0, $t1, 2f
    nop
1:  sw      $zero, 0($t0)
    sw      $zero, 4($t0)
    sw      $zero, 8($t0)
    addiu   $t0, 16
    bne     $t0, $t1, 1b
    sw      $zero, -4($t0)

2:  lui     $t0, 0x8000
    la      $t1, vector
    lw      $t2, 0($t1)
    lw      $t3, 4($t1)
    sw      $t2, 0x80($t0)
    jal     psx_flush_cache
    sw      $t3, 0x84($t0)
    j       psx_run_program
    nop

vector:
    j       exception
    nop

// Handlers are C++ functions, so only the registers that a call may change are saved. Handlers must leave the GTE alone.
    .set noat
    .macro each_saved instruction
    .set offset, 16
    .irp register, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 31
    \instruction $\register, offset($sp)
    .set offset, offset + 4
    .endr
    .endm

exception:
    la      $k0, handler_stack_top - 104
    sw      $sp, 88($k0)
    move    $sp, $k0
    each_saved sw
    mfhi    $t0
    mflo    $t1
    sw      $t0, 92($sp)
    sw      $t1, 96($sp)

    mfc0    $a0, $13                // Cause
    mfc0    $a1, $14                // EPC
    mfc0    $a2, $8                 // BadVaddr
    jal     psx_on_exception
    nop
    move    $k0, $v0                // the address to resume at

    lw      $t0, 92($sp)
    lw      $t1, 96($sp)
    mthi    $t0
    mtlo    $t1
    each_saved lw
    lw      $sp, 88($sp)
    jr      $k0
    rfe

    .section .bss.handler_stack, "aw", @nobits
    .balign 8
    .space 1024
handler_stack_top:
