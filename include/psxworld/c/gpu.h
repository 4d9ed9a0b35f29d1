/* The GPU for C, seen through its two ports. Commands finish at once, there is no global state, and no sequence of
 * words is an error. docs/embedding.md has a whole program.
 *
 * One thread at a time may use a handle. Calls that return no psx_result need a valid one, and valid pointers. */
#ifndef PSXWORLD_C_GPU_H
#define PSXWORLD_C_GPU_H

#include <stddef.h>
#include <stdint.h>

#include <psxworld/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct psx_gpu psx_gpu;

/* Both give the same bits. */
typedef enum psx_rasterizer { PSX_RASTERIZER_SIMD = 0, PSX_RASTERIZER_REFERENCE = 1 } psx_rasterizer;

/* Makes a GPU as after a reset, with VRAM all zero, from a psx_rasterizer. PSX_ERROR_ARGUMENT can also mean that the
 * environment variable PSXWORLD_SIMD names an instruction set that this CPU lacks. */
psx_result psx_gpu_create(int rasterizer, psx_gpu** gpu);
/* Null is allowed. */
void psx_gpu_destroy(psx_gpu* gpu);

/* Ports. Commands may be split anywhere between calls. */

void psx_gpu_write_gp0(psx_gpu* gpu, const uint32_t* words, size_t count);
void psx_gpu_write_gp1(psx_gpu* gpu, uint32_t word);
/* Reads GPUREAD `count` times. */
void psx_gpu_read(psx_gpu* gpu, uint32_t* words, size_t count);
/* GPUSTAT. */
uint32_t psx_gpu_status(const psx_gpu* gpu);
/* GPUSTAT at a line of the field, for callers that keep time. Outside the modes with 480 lines, bit 31 changes with
 * each line. It is clear while `blanking`. */
uint32_t psx_gpu_status_at(const psx_gpu* gpu, int line, int blanking);
/* Ends a field, and a frame of a recording. */
void psx_gpu_vblank(psx_gpu* gpu);

/* Draws an ordering table, as DMA does. A packet starts with a word that holds its length in the top byte and a link in
 * the rest. A link is a byte offset into `memory`, and a link with bit 23 set ends the list. An image of the console's
 * RAM, of exactly 2 or 8 MiB, works as it is, mirrors included. On PSX_ERROR_CYCLE or PSX_ERROR_BAD_LINK, `faulty_link`
 * gets the link, unless it is null. */
psx_result psx_gpu_submit(psx_gpu* gpu, const uint32_t* memory, size_t memory_words, uint32_t first_link,
                          uint32_t* faulty_link);

/* The texture cache is on at first. With it off, texels always come straight from VRAM, as in most emulators. */
void psx_gpu_use_texture_cache(psx_gpu* gpu, int on);

/* Labels name the commands that follow them, until the next label, wherever the psxworld tools list commands. An empty
 * label ends the last one. A label is made of GP0 words that the GPU ignores. */

enum { PSX_LONGEST_LABEL = 96 }; /* bytes of UTF-8 */

/* Sends a label. PSX_ERROR_STATE in the middle of a command. */
psx_result psx_gpu_label(psx_gpu* gpu, const char* text);
/* Writes a label's words, to be put in a packet, and returns how many they are: one for every three bytes, and at least
 * one. Returns 0 if the text is too long or the words do not fit. */
size_t psx_label_words(const char* text, uint32_t* words, size_t capacity);

/* Drawing time: what the commands would take on a console. docs/profiling.md says how close the model is. */

/* Running totals in CPU clocks, 33,868,800 to the second. Each is rounded by itself. */
typedef struct psx_draw_time {
    int64_t clocks; /* the sum of the next five */
    int64_t set_up, pixels, cache_misses, palettes, transfers;
    int64_t miss_count; /* not a time: how many lines the texture cache loaded */
} psx_draw_time;

/* Starts or stops counting, which is off at first because it slows drawing down. */
void psx_gpu_count_time(psx_gpu* gpu, int on);
psx_draw_time psx_gpu_time(const psx_gpu* gpu);

/* VRAM. Red is bits 0..4 of a pixel, green 5..9, blue 10..14, and bit 15 is the mask. */

enum { PSX_VRAM_WIDTH = 1024, PSX_VRAM_HEIGHT = 512 };

/* Copies a rectangle that lies inside VRAM to `pixels`, which has room for `capacity` of them, row by row with no
 * padding. Unlike a read-back through the ports, it leaves the GPU as it is. To write VRAM, send an upload. */
psx_result psx_gpu_copy_vram(const psx_gpu* gpu, int x, int y, int width, int height, uint16_t* pixels,
                             size_t capacity);

/* Scan-out. */

/* The part of VRAM that is on the screen. */
typedef struct psx_display {
    int x, y;          /* in 16-bit pixels of VRAM */
    int width, height; /* in pixels of the screen */
    int true_color;    /* a pixel is three bytes */
    int enabled;       /* if not, the screen is black */
} psx_display;

psx_display psx_gpu_display(const psx_gpu* gpu);

/* Named from the top bit down, of a 16- or 32-bit word in the machine's byte order. */
typedef enum psx_pixel_format { PSX_RGB555 = 0, PSX_RGB565 = 1, PSX_XRGB8888 = 2, PSX_XBGR8888 = 3 } psx_pixel_format;

typedef struct psx_framebuffer {
    void* memory; /* needs no alignment */
    size_t size;  /* in bytes */
    int width, height;
    size_t pitch; /* bytes from one row to the next */
    int format;   /* a psx_pixel_format */
} psx_framebuffer;

/* Writes the picture, `scale` times its size, in the middle of `target`, with black around it. A scale of 0 is the
 * largest that fits. It does not allocate. */
psx_result psx_gpu_scan_out(const psx_gpu* gpu, const psx_framebuffer* target, int scale);

/* A snapshot is psx_gpu_snapshot_size() bytes and can be restored on any machine. It carries a version, and can be
 * taken between any two words. The smaller snapshots of earlier versions can be restored too. */
size_t psx_gpu_snapshot_size(void);
psx_result psx_gpu_save(const psx_gpu* gpu, void* snapshot, size_t size);
psx_result psx_gpu_restore(psx_gpu* gpu, const void* snapshot, size_t size);

#ifdef __cplusplus
}
#endif

#endif
