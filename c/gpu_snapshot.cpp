// A GPU's state as bytes: a magic number and a version, a 32-bit word for each field, and the rows of VRAM.
#include <psxworld/c/gpu.h>

#include <array>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>

#include "c/gpu_handle.hpp"

namespace {

constexpr std::array<char, 8> kGpuSnapshotHeader{'P', 'G', 'P', 'U', 1, 0, 0, 0};
constexpr std::size_t kFieldCount = 298;
constexpr std::size_t kRowBytes = PSX_VRAM_WIDTH * sizeof(std::uint16_t);

using FieldWords = std::array<std::uint32_t, kFieldCount>;

constexpr std::size_t kRowsOffset = sizeof kGpuSnapshotHeader + sizeof(FieldWords);
constexpr std::size_t kGpuSnapshotSize = kRowsOffset + PSX_VRAM_HEIGHT * kRowBytes;

/// Calls field(value, its largest value) for all of a gpu::State but VRAM. A change here is a new version.
void visit_fields(auto& state, auto&& field) {
    field(state.draw.mode.bits, 0x3FFF);
    field(state.draw.window.bits, 0xFFFFF);
    field(state.draw.top_left.bits, 0xFFFFF);
    field(state.draw.bottom_right.bits, 0xFFFFF);
    field(state.draw.offset.bits, 0x3FFFFF);
    field(state.draw.mask.bits, 3);
    field(state.display.enabled, 1);
    field(state.display.dma_direction, 3);
    field(state.display.start, 0x7FFFF);
    field(state.display.horizontal_range, 0xFFFFFF);
    field(state.display.vertical_range, 0xFFFFF);
    field(state.display.mode.bits, 0xFF);
    field(state.display.allow_mode_bit_11, 1);
    field(state.palette.address.bits, 0x7FFF);
    field(state.palette.count, 256);
    for (auto& color : state.palette.colors) {
        field(color, 0xFFFF);
    }
    for (auto& word : state.partial.words) {
        field(word, 0xFFFFFFFF);
    }
    field(state.partial.count, psx::gpu::kLongestCommand - 1);
    field(state.partial.in_polyline, 1);
    for (auto* transfer : {&state.upload, &state.download}) {
        field(transfer->area.x, PSX_VRAM_WIDTH - 1);
        field(transfer->area.y, PSX_VRAM_HEIGHT - 1);
        field(transfer->area.width, PSX_VRAM_WIDTH);
        field(transfer->area.height, PSX_VRAM_HEIGHT);
        field(transfer->done, PSX_VRAM_WIDTH * PSX_VRAM_HEIGHT);
    }
    field(state.read_latch, 0xFFFFFFFF);
    field(state.interrupt, 1);
    field(state.odd_field, 1);
}

/// Whether fields that are each in range also agree with one another.
bool consistent(const psx::gpu::State& state) {
    const psx::gpu::Opcode pending = psx::gpu::Opcode::of(state.partial.words[0]);
    const int colors = state.palette.count;
    return (colors == 0 || colors == 16 || colors == 256) && state.upload.remaining() >= 0 &&
           state.download.remaining() >= 0 && state.partial.count < pending.length() &&
           (!state.partial.in_polyline || (pending.polyline() && state.partial.count >= 2));
}

}  // namespace

size_t psx_gpu_snapshot_size() { return kGpuSnapshotSize; }

psx_result psx_gpu_save(const psx_gpu* gpu, void* snapshot, size_t size) {
    if (gpu == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    if (size < kGpuSnapshotSize) {
        return PSX_ERROR_TOO_SMALL;
    }
    const psx::gpu::State& state = gpu->chip.state();
    FieldWords words{};
    std::size_t next = 0;
    visit_fields(state, [&](auto value, std::uint32_t) { words.at(next++) = static_cast<std::uint32_t>(value); });

    auto* bytes = static_cast<char*>(snapshot);
    std::memcpy(bytes, kGpuSnapshotHeader.data(), sizeof kGpuSnapshotHeader);
    std::memcpy(bytes + sizeof kGpuSnapshotHeader, words.data(), sizeof words);
    for (int y = 0; y < PSX_VRAM_HEIGHT; ++y) {
        std::memcpy(bytes + kRowsOffset + y * kRowBytes, state.vram.row(y).data(), kRowBytes);
    }
    return PSX_OK;
}

psx_result psx_gpu_restore(psx_gpu* gpu, const void* snapshot, size_t size) {
    if (gpu == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    const auto* bytes = static_cast<const char*>(snapshot);
    if (size < kGpuSnapshotSize || std::memcmp(bytes, kGpuSnapshotHeader.data(), sizeof kGpuSnapshotHeader) != 0) {
        return PSX_ERROR_SNAPSHOT;
    }
    const std::unique_ptr<psx::gpu::State> state(new (std::nothrow) psx::gpu::State);
    if (!state) {
        return PSX_ERROR_MEMORY;
    }
    FieldWords words{};
    std::memcpy(words.data(), bytes + sizeof kGpuSnapshotHeader, sizeof words);
    std::size_t next = 0;
    bool in_range = true;
    visit_fields(*state, [&](auto& value, std::uint32_t most) {
        const std::uint32_t word = words.at(next++);
        in_range = in_range && word <= most;
        value = static_cast<std::remove_reference_t<decltype(value)>>(word);
    });
    if (!in_range || !consistent(*state)) {
        return PSX_ERROR_SNAPSHOT;
    }
    for (int y = 0; y < PSX_VRAM_HEIGHT; ++y) {
        std::memcpy(state->vram.row(y).data(), bytes + kRowsOffset + y * kRowBytes, kRowBytes);
    }
    gpu->chip.restore(*state);
    if (gpu->recording) {
        gpu->recording->restored();
    }
    return PSX_OK;
}
