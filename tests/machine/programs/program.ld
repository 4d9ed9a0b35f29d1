/* A PS-EXE at load_address. Its zeroed data is part of the file, so that no loader has to clear it. */
ENTRY(start)

SECTIONS {
    . = load_address - 0x800;
    .header : {
        LONG(0x582D5350) LONG(0x45584520)  /* "PS-X EXE" */
        . = 0x10; LONG(ABSOLUTE(start))
        . = 0x18; LONG(ADDR(.text)) LONG(ABSOLUTE(program_end) - ADDR(.text))
        . = 0x30; LONG(load_address + 0xE0000)
        /* Where the stack begins: see platform/ps1/protocol/executable.hpp. */
        . = 0x100; LONG(load_address + 0xD0000)
        . = 0x800;
    }
    .text : { *(.text .text.*) }
    .data : {
        *(.rodata .rodata.* .data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.* COMMON)
        LONG(0)
        . = ALIGN(2048);
        program_end = .;
    }
    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .mdebug.* .comment .note.* .eh_frame .gnu.attributes) }
}
