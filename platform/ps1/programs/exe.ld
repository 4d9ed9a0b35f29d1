/* A PS-EXE. From low addresses to high: zeroed data, code, data, the payload, free memory, and the stack. The payload
 * is appended to the finished file, which is why the zeroed data comes first. The header's bytes are not loaded. */
ENTRY(psx_start)
MEMORY { RAM : ORIGIN = 0x80010000, LENGTH = 2M - 64K - 32K }  /* between the BIOS's area and the stack */
PHDRS { zeroed PT_LOAD; image PT_LOAD; }

psx_stack_top = 0x80200000;
psx_stack_bottom = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
    .bss (NOLOAD) : {
        psx_bss_start = .;
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
        . = ALIGN(2048);
        psx_bss_end = .;
    } >RAM :zeroed

    .header : {
        LONG(0x582D5350) LONG(0x45584520)  /* "PS-X EXE" */
        . = 0x10; LONG(ABSOLUTE(psx_start))
        . = 0x18; LONG(ADDR(.text)) LONG(ABSOLUTE(psx_payload) - ADDR(.text))
        . = 0x30; LONG(psx_stack_top - 16)
        /* Ours, in bytes that a BIOS passes over: see protocol/executable.hpp. */
        . = 0x100; LONG(psx_stack_bottom)
        . = 0x800;
    } >RAM :image

    .text : { *(.text .text.*) } >RAM :image

    .data : {
        *(.rodata .rodata.* .data .data.* .sdata .sdata.*)
        . = ALIGN(4);
        psx_constructors_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        psx_constructors_end = .;
        . = ALIGN(ABSOLUTE(.) + 4, 2048) - 4;
        psx_payload_bytes = .;
        LONG(0)
        psx_payload = .;
    } >RAM :image

    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .mdebug.* .comment .note.* .eh_frame .gnu.attributes) }
}
