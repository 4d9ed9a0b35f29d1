// void psx_flush_cache(): empties the instruction cache and turns it on. Interrupts must be off.
    .set noreorder
    .section .text.psx_flush_cache, "ax"
    .globl psx_flush_cache
    .type psx_flush_cache, @function
psx_flush_cache:
    // Go on at the same place in the uncached segment.
    la      $t0, 1f
    lui     $t1, 0xA000
    or      $t0, $t1
    jr      $t0
    nop
1:  li      $t0, 0xFFFE0130         // the cache control register
    li      $t1, 0x804              // stores reach the instruction cache's tags
    sw      $t1, 0($t0)
    mfc0    $t2, $12
    lui     $t1, 1                  // and do not reach memory
    mtc0    $t1, $12
    nop
    li      $t1, 0xFF0
2:  sw      $zero, 0($t1)
    bnez    $t1, 2b
    addiu   $t1, -16
    mtc0    $t2, $12
    li      $t1, 0x1E988
    sw      $t1, 0($t0)
    jr      $ra
    nop
