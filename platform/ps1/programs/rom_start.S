// The boot ROM's reset and exception vectors.
    .set noreorder
    .section .text.reset, "ax"
    .globl psx_reset
psx_reset:
    lui     $t0, 0x0040             // exceptions come to the ROM, and interrupts are off
    mtc0    $t0, $12
    jal     psx_flush_cache
    lui     $sp, 0x8001             // the stack stays below any program
    addiu   $sp, -16

    // The BIOS's "B" functions only return. An emulator sees a call of putchar here, and prints its argument.
    lui     $t0, 0xA000
    li      $t1, 0x03E00008         // jr $ra
    sw      $t1, 0xB0($t0)
    sw      $zero, 0xB4($t0)

    // An emulator that was given a bare PS-EXE puts its loader in the expansion area, which is otherwise empty.
    lui     $t0, 0xBF00
    lw      $t0, 0x1000($t0)
    li      $t1, -1
    beq     $t0, $t1, 1f
    nop
    j       psx_emulator_hook
    nop
1:  j       psx_boot_disc
    nop

    .org 0x180
    mfc0    $a0, $13                // Cause
    mfc0    $a1, $14                // EPC
    mfc0    $a2, $8                 // BadVaddr
    lui     $sp, 0x8001
    j       psx_crash
    addiu   $sp, -16
