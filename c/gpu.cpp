#include <psxworld/c/gpu.h>

#include <algorithm>
#include <new>
#include <stdexcept>

#include <psxworld/gpu/packets/label.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/gpu/snapshot.hpp>
#include "c/gpu_handle.hpp"

namespace gpu = psx::gpu;

static_assert(PSX_LONGEST_LABEL == gpu::packets::kLongestLabel);
static_assert(PSX_VRAM_WIDTH == gpu::kVramWidth && PSX_VRAM_HEIGHT == gpu::kVramHeight);
static_assert(gpu::PixelFormat{PSX_RGB555} == gpu::PixelFormat::kRgb555 &&
              gpu::PixelFormat{PSX_RGB565} == gpu::PixelFormat::kRgb565 &&
              gpu::PixelFormat{PSX_XRGB8888} == gpu::PixelFormat::kXrgb8888 &&
              gpu::PixelFormat{PSX_XBGR8888} == gpu::PixelFormat::kXbgr8888);

psx_result psx_gpu_create(int rasterizer, psx_gpu** gpu) {
    if (gpu == nullptr || (rasterizer != PSX_RASTERIZER_SIMD && rasterizer != PSX_RASTERIZER_REFERENCE)) {
        return PSX_ERROR_ARGUMENT;
    }
    try {
        const bool simd = rasterizer == PSX_RASTERIZER_SIMD;
        *gpu = new psx_gpu{gpu::Gpu({.rasterizer = simd ? gpu::Rasterizer::kSimd : gpu::Rasterizer::kReference})};
        return PSX_OK;
    } catch (const std::bad_alloc&) {
        return PSX_ERROR_MEMORY;
    } catch (const std::invalid_argument&) {
        return PSX_ERROR_ARGUMENT;
    }
}

void psx_gpu_destroy(psx_gpu* gpu) { delete gpu; }

void psx_gpu_write_gp0(psx_gpu* gpu, const uint32_t* words, size_t count) { gpu->chip.write_gp0({words, count}); }

void psx_gpu_write_gp1(psx_gpu* gpu, uint32_t word) { gpu->chip.write_gp1(word); }

void psx_gpu_read(psx_gpu* gpu, uint32_t* words, size_t count) { gpu->chip.read(std::span(words, count)); }

uint32_t psx_gpu_status(const psx_gpu* gpu) { return gpu->chip.status(); }

uint32_t psx_gpu_status_at(const psx_gpu* gpu, int line, int blanking) {
    return gpu->chip.status({line, blanking != 0});
}

void psx_gpu_vblank(psx_gpu* gpu) { gpu->chip.vblank(); }

psx_result psx_gpu_submit(psx_gpu* gpu, const uint32_t* memory, size_t memory_words, uint32_t first_link,
                          uint32_t* faulty_link) {
    if (gpu == nullptr || memory == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    const gpu::ListResult result = gpu->chip.submit({{memory, memory_words}, first_link});
    if (result.ok()) {
        return PSX_OK;
    }
    if (faulty_link != nullptr) {
        *faulty_link = result.link;
    }
    return result.end == gpu::ListResult::End::kCycle ? PSX_ERROR_CYCLE : PSX_ERROR_BAD_LINK;
}

psx_result psx_gpu_copy_vram(const psx_gpu* gpu, int x, int y, int width, int height, uint16_t* pixels,
                             size_t capacity) {
    if (gpu == nullptr || pixels == nullptr || std::min({x, y, width, height}) < 0 || width > PSX_VRAM_WIDTH - x ||
        height > PSX_VRAM_HEIGHT - y) {
        return PSX_ERROR_ARGUMENT;
    }
    if (capacity < static_cast<size_t>(width) * height) {
        return PSX_ERROR_TOO_SMALL;
    }
    const gpu::Vram& vram = gpu->chip.vram();
    for (int row = y; row < y + height; ++row) {
        pixels = std::ranges::copy(vram.row(row).subspan(x, width), pixels).out;
    }
    return PSX_OK;
}

psx_display psx_gpu_display(const psx_gpu* gpu) {
    const gpu::DisplayArea area = gpu::display_area(gpu->chip);
    return {area.x, area.y, area.width, area.height, area.true_color ? 1 : 0, area.enabled ? 1 : 0};
}

psx_result psx_gpu_scan_out(const psx_gpu* gpu, const psx_framebuffer* target, int scale) {
    if (gpu == nullptr || target == nullptr || target->memory == nullptr ||
        std::min({scale, target->width, target->height, target->format}) < 0 || target->format > PSX_XBGR8888) {
        return PSX_ERROR_ARGUMENT;
    }
    const gpu::Framebuffer framebuffer{{static_cast<std::byte*>(target->memory), target->size},
                                       target->width,
                                       target->height,
                                       target->pitch,
                                       static_cast<gpu::PixelFormat>(target->format)};
    return gpu::scan_out(gpu->chip, framebuffer, scale) ? PSX_OK : PSX_ERROR_TOO_SMALL;
}

void psx_gpu_use_texture_cache(psx_gpu* gpu, int on) { gpu->chip.use_texture_cache(on != 0); }

psx_result psx_gpu_label(psx_gpu* gpu, const char* text) {
    if (gpu == nullptr || text == nullptr || std::string_view(text).size() > gpu::packets::kLongestLabel) {
        return PSX_ERROR_ARGUMENT;
    }
    return gpu->chip.label(text) ? PSX_OK : PSX_ERROR_STATE;
}

size_t psx_label_words(const char* text, uint32_t* words, size_t capacity) {
    const std::string_view label = text;
    const size_t length = gpu::packets::label_length(label.size());
    if (label.size() > gpu::packets::kLongestLabel || length > capacity) {
        return 0;
    }
    for (size_t index = 0; index < length; ++index) {
        words[index] = gpu::packets::label_word(label, index);
    }
    return length;
}

void psx_gpu_count_time(psx_gpu* gpu, int on) { gpu->chip.count_time(on != 0); }

psx_draw_time psx_gpu_time(const psx_gpu* gpu) {
    const gpu::DrawTime time = gpu->chip.time();
    constexpr auto kClocks = gpu::DrawTime::to_clocks;
    return {time.clocks(),          kClocks(time.set_up),    kClocks(time.pixels), kClocks(time.cache_misses),
            kClocks(time.palettes), kClocks(time.transfers), time.miss_count};
}

size_t psx_gpu_snapshot_size() { return gpu::snapshot_size(); }

psx_result psx_gpu_save(const psx_gpu* gpu, void* snapshot, size_t size) {
    if (gpu == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    return gpu::save_snapshot(gpu->chip, {static_cast<std::byte*>(snapshot), size}) ? PSX_OK : PSX_ERROR_TOO_SMALL;
}

psx_result psx_gpu_restore(psx_gpu* gpu, const void* snapshot, size_t size) {
    if (gpu == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    try {
        const std::span bytes(static_cast<const std::byte*>(snapshot), size);
        return gpu::restore_snapshot(gpu->chip, bytes) ? PSX_OK : PSX_ERROR_SNAPSHOT;
    } catch (const std::bad_alloc&) {
        return PSX_ERROR_MEMORY;
    }
}
