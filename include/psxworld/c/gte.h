/* The GTE for C, as a program sees it through MTC2, MFC2, CTC2, CFC2 and COP2. Commands finish at once, and there is no
 * global state.
 *
 *     psx_gte* gte = psx_gte_create();
 *     psx_gte_write(gte, 9, 3);                (IR1)
 *     psx_gte_execute(gte, 0x28);              (SQR)
 *     uint32_t nine = psx_gte_read(gte, 25);   (MAC1)
 *     psx_gte_destroy(gte);
 *
 * One thread at a time may use a handle. Calls that return no psx_result need a valid one. */
#ifndef PSXWORLD_C_GTE_H
#define PSXWORLD_C_GTE_H

#include <stddef.h>
#include <stdint.h>

#include <psxworld/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct psx_gte psx_gte;

/* A GTE with zero written to every register, or null if there is no memory. */
psx_gte* psx_gte_create(void);
/* Null is allowed. */
void psx_gte_destroy(psx_gte* gte);

/* Registers 0..31 are the data registers and 32..63 the control registers. Higher bits of `reg` are ignored. */
void psx_gte_write(psx_gte* gte, unsigned reg, uint32_t value);
uint32_t psx_gte_read(const psx_gte* gte, unsigned reg);

/* Runs a command: the 25-bit word, or the whole COP2 instruction. */
void psx_gte_execute(psx_gte* gte, uint32_t command);

/* PsyQ's SVECTOR. */
typedef struct psx_gte_vector {
    int16_t x, y, z, padding;
} psx_gte_vector;

/* What RTPS leaves in SXY2, SZ3, IR0 and FLAG. */
typedef struct psx_gte_projected {
    int16_t x, y;
    int32_t depth, factor;
    uint32_t flags;
} psx_gte_projected;

/* What NCS, NCCS or NCDS leaves in RGB2 and FLAG. */
typedef struct psx_gte_lit {
    uint8_t r, g, b, code;
    uint32_t flags;
} psx_gte_lit;

/* Each gives what its command would give with each of `count` vectors in V0, but works on several vectors at once. The
 * command has sf set, and for lighting lm too. No register changes, and the commands' clocks are counted. `results`
 * needs room for `count`, and must not overlap the vectors. Both arrays may be null if `count` is 0. */
psx_result psx_gte_rtps_all(psx_gte* gte, const psx_gte_vector* points, size_t count, psx_gte_projected* results);
psx_result psx_gte_ncs_all(psx_gte* gte, const psx_gte_vector* normals, size_t count, psx_gte_lit* results);
psx_result psx_gte_nccs_all(psx_gte* gte, const psx_gte_vector* normals, size_t count, psx_gte_lit* results);
psx_result psx_gte_ncds_all(psx_gte* gte, const psx_gte_vector* normals, size_t count, psx_gte_lit* results);

/* Starts or stops adding each command's time on a console to psx_gte_clocks(). Counting is off at first. */
void psx_gte_count_clocks(psx_gte* gte, int on);
/* A running total in CPU clocks. It is not part of a snapshot. */
int64_t psx_gte_clocks(const psx_gte* gte);

/* A snapshot is psx_gte_snapshot_size() bytes, the same on every machine. It carries a version. */
size_t psx_gte_snapshot_size(void);
psx_result psx_gte_save(const psx_gte* gte, void* snapshot, size_t size);
psx_result psx_gte_restore(psx_gte* gte, const void* snapshot, size_t size);

#ifdef __cplusplus
}
#endif

#endif
