/* Recordings and golden pictures for C. This is a library of its own, because it needs PNG and compression.
 *
 *     psx_gpu_start_recording(gpu, "intro.psxgpu.zst");
 *     ...
 *     if (psx_gpu_check_golden(gpu, "golden/title.png") != PSX_OK) puts(psx_gpu_message(gpu));
 *     psx_gpu_finish_recording(gpu);
 */
#ifndef PSXWORLD_C_GOLDEN_H
#define PSXWORLD_C_GOLDEN_H

#include <psxworld/c/gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Records the GPU's state, and then all that it is sent. A name that ends in .gpu gives a text stream, and any other a
 * dump; a further .zst or .xz compresses it. PSX_ERROR_STATE if it is recording, or in the middle of a command. */
psx_result psx_gpu_start_recording(psx_gpu* gpu, const char* path);

/* Stops recording, and puts the file in its place or reports why it could not be written. If the GPU is destroyed
 * first, the recording is dropped. If the program crashes first, its frames are left in NAME.unfinished.psxgpu, and
 * `psxworld golden check` fails. PSX_ERROR_STATE if it is not recording, or was restored to the middle of a command. */
psx_result psx_gpu_finish_recording(psx_gpu* gpu);

/* Compares what is on the screen with a PNG file. On PSX_ERROR_GOLDEN, NAME-actual.png is left beside it. With
 * PSXWORLD_UPDATE_GOLDEN=1 in the environment, a file that is missing or differs is written anew. */
psx_result psx_gpu_check_golden(psx_gpu* gpu, const char* path);

/* The details of the last of these calls, such as which pixels differ. It lasts until the next one. Never null. */
const char* psx_gpu_message(const psx_gpu* gpu);

#ifdef __cplusplus
}
#endif

#endif
