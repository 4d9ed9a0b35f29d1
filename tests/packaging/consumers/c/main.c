/* Projects a triangle, draws it from an ordering table, and checks every pixel of the frame. */
#include <stdio.h>

#include <psxworld/c/gpu.h>
#include <psxworld/c/gte.h>

enum { WIDTH = 320, HEIGHT = 240 };

/* At half size round (160, 120), the corners land on (160, 120), (210, 120) and (160, 170). */
static void project(psx_gte* gte, uint32_t* points) {
    static const uint32_t writes[][2] = {{32, 4096},      {34, 4096}, {36, 4096}, {39, 512},     {56, 160 << 16},
                                         {57, 120 << 16}, {58, 256},  {2, 100},   {4, 100 << 16}};
    for (size_t i = 0; i < sizeof writes / sizeof *writes; ++i) {
        psx_gte_write(gte, writes[i][0], writes[i][1]);
    }
    psx_gte_execute(gte, 0x280030);
    for (unsigned i = 0; i < 3; ++i) {
        points[i] = psx_gte_read(gte, 12 + i);
    }
}

int main(void) {
    static uint32_t pixels[HEIGHT][WIDTH];
    static const uint32_t display[] = {0x08000001, 0x06C60260, 0x07040010, 0x03000000};
    const psx_framebuffer screen = {pixels, sizeof pixels, WIDTH, HEIGHT, sizeof pixels[0], PSX_XRGB8888};
    /* The drawing area, linked to a red triangle. */
    uint32_t list[7] = {0x01000008, 0xE403BD3F, 0x04FFFFFF, 0x200000FF};
    psx_gte* gte = psx_gte_create();
    psx_gpu* gpu = NULL;
    if (gte == NULL || psx_gpu_create(PSX_RASTERIZER_SIMD, &gpu) != PSX_OK) {
        return 2;
    }

    project(gte, &list[4]);
    for (int i = 0; i < 4; ++i) {
        psx_gpu_write_gp1(gpu, display[i]);
    }
    if (psx_gpu_submit(gpu, list, 7, 0, NULL) != PSX_OK || psx_gpu_scan_out(gpu, &screen, 1) != PSX_OK) {
        return 2;
    }
    psx_gpu_destroy(gpu);
    psx_gte_destroy(gte);

    int wrong = 0;
    for (int y = 0; y < HEIGHT; ++y) {
        for (int x = 0; x < WIDTH; ++x) {
            const int inside = x >= 160 && y >= 120 && x + y < 330;
            wrong += pixels[y][x] != (inside ? 0xFFFF0000 : 0xFF000000);
        }
    }
    printf("%d pixels wrong\n", wrong);
    return wrong != 0;
}
