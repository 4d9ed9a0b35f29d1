/* The machine for C: a small, deterministic PlayStation that runs a PS-EXE with no BIOS. It has no I/O and no global
 * state. docs/running-programs.md has an example, and says what is modeled.
 *
 * One thread at a time may use a handle. Calls that return no psx_result need a valid one, and valid pointers. */
#ifndef PSXWORLD_C_MACHINE_H
#define PSXWORLD_C_MACHINE_H

#include <stddef.h>
#include <stdint.h>

#include <psxworld/c/gpu.h>
#include <psxworld/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct psx_machine psx_machine;

/* Flags for psx_machine_create. With none, the console is NTSC, drawing takes no time, and both ports hold digital
 * pads. */
enum { PSX_MACHINE_PAL = 1, PSX_MACHINE_TIMED_GPU = 2 };

/* Makes a machine that will start the PS-EXE in `file`, of which it keeps a copy. For a file that is cut short or is no
 * PS-EXE the result is PSX_ERROR_ARGUMENT, and `cause`, unless it is null, gets up to `cause_size` bytes of text that
 * say why. */
psx_result psx_machine_create(const void* file, size_t size, unsigned flags, psx_machine** machine, char* cause,
                              size_t cause_size);
/* Null is allowed. */
void psx_machine_destroy(psx_machine* machine);

enum {
    PSX_PAD_SELECT = 0x1,
    PSX_PAD_START = 0x8,
    PSX_PAD_UP = 0x10,
    PSX_PAD_RIGHT = 0x20,
    PSX_PAD_DOWN = 0x40,
    PSX_PAD_LEFT = 0x80,
    PSX_PAD_L2 = 0x100,
    PSX_PAD_R2 = 0x200,
    PSX_PAD_L1 = 0x400,
    PSX_PAD_R1 = 0x800,
    PSX_PAD_TRIANGLE = 0x1000,
    PSX_PAD_CIRCLE = 0x2000,
    PSX_PAD_CROSS = 0x4000,
    PSX_PAD_SQUARE = 0x8000
};

/* Holds these buttons, and no others, on the pad in port 0 or 1 until the next call. */
psx_result psx_machine_set_buttons(psx_machine* machine, int port, uint16_t buttons);

/* Runs to the next vertical blank. A program that stops is no error: see psx_machine_status. After PSX_ERROR_MEMORY the
 * machine can only be restored or destroyed. */
psx_result psx_machine_run_frame(psx_machine* machine);

typedef enum psx_machine_state {
    PSX_MACHINE_RUNNING = 0,
    PSX_MACHINE_EXITED = 1,
    PSX_MACHINE_CRASHED = 2,
    PSX_MACHINE_UNSUPPORTED = 3 /* the program needs something that the machine lacks */
} psx_machine_state;

typedef struct psx_machine_status {
    int state;         /* a psx_machine_state */
    int exit_code;     /* if it has exited */
    uint32_t pc;       /* where it is, or where it stopped */
    const char* cause; /* of a crash, or what is lacking; else empty. Valid until the machine is next changed */
} psx_machine_status;

psx_machine_status psx_machine_get_status(const psx_machine* machine);

/* Moves up to `capacity` bytes of what the program has printed to `text`, with no zero byte at the end, and returns
 * their number. */
size_t psx_machine_read_tty(psx_machine* machine, char* text, size_t capacity);

/* Copies a range of the 2 MiB of RAM. `address` may be in any of its mirrors, such as 0x80010000. */
psx_result psx_machine_read_ram(const psx_machine* machine, uint32_t address, void* bytes, size_t size);

/* Makes `gpu` a copy of the machine's GPU, for psx_gpu_scan_out, psx_gpu_copy_vram and the golden checks. */
psx_result psx_machine_copy_gpu(const psx_machine* machine, psx_gpu* gpu);

/* A snapshot is another machine, which runs on exactly as this one would. Destroy it like any other. */
psx_result psx_machine_snapshot(const psx_machine* machine, psx_machine** snapshot);
psx_result psx_machine_restore(psx_machine* machine, const psx_machine* snapshot);

#ifdef __cplusplus
}
#endif

#endif
