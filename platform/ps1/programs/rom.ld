/* The boot ROM: exactly 512 KiB, with no writable data. */
ENTRY(psx_reset)

SECTIONS {
    .text 0xBFC00000 : {
        KEEP(*(.text.reset))
        *(.text .text.*)
    }
    .rodata : {
        *(.rodata .rodata.*)
        /* Given a bare PS-EXE, Mednafen writes a call to its own loader over this word. */
        . = ABSOLUTE(0xBFC06990);
        psx_emulator_hook = .;
        LONG(0) LONG(0)
        . = ABSOLUTE(0xBFC80000);
    }
    .data : { *(.data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.* COMMON) }
    ASSERT(SIZEOF(.data) == 0, "the boot ROM can have no variables")
    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .mdebug.* .comment .note.* .eh_frame .gnu.attributes) }
}
