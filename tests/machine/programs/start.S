// What the test programs need in assembly.
    .set noreorder
    .text

// The result of program_main() goes back to whoever started the program.
    .globl start
start:
    j       program_main
    nop

// kernel_a(...), kernel_b(...) and kernel_c(...) make the call whose number is in kernel_call_number.
    .macro kernel_vector name, address
    .globl \name
\name:
    lui     $t1, %hi(kernel_call_number)
    li      $t2, \address
    lw      $t1, %lo(kernel_call_number)($t1)
    jr      $t2
    nop
    .endm
    kernel_vector kernel_a, 0xA0
    kernel_vector kernel_b, 0xB0
    kernel_vector kernel_c, 0xC0

// An exception handler that needs no kernel. It fills in last_exception (checks.hpp). After an interrupt it masks all
// interrupts and goes on. After a fault it skips the instruction, or goes on at RA if the fetch itself failed.
    .globl bare_vector
bare_vector:
    j       bare_handler
    nop
bare_handler:
    la      $k0, last_exception
    mfc0    $k1, $8
    nop
    sw      $k1, 8($k0)
    mfc0    $k1, $12
    nop
    sw      $k1, 12($k0)
    mfc0    $k1, $14
    nop
    sw      $k1, 4($k0)
    mfc0    $k1, $13
    nop
    sw      $k1, 0($k0)
    mfc0    $k0, $14
    bltz    $k1, skip_branch
    andi    $k1, 0x7C
    beqz    $k1, interrupt
    addiu   $k1, -0x18
    beqz    $k1, bad_fetch
    andi    $k1, $k0, 3
    bnez    $k1, bad_fetch
    addiu   $k0, 4
    jr      $k0
    rfe
skip_branch:
    andi    $k1, 0x7C
    beqz    $k1, interrupt
    nop
    addiu   $k0, 8
    jr      $k0
    rfe
bad_fetch:
    jr      $ra
    rfe
interrupt:
    lui     $k1, 0x1F80
    sw      $zero, 0x1074($k1)
    mtc0    $zero, $13
    nop
    jr      $k0
    rfe

    .data
    .balign 4
    .globl kernel_call_number, last_exception
kernel_call_number:
    .word   0
last_exception:
    .space  16
