// A GPU's whole state as bytes that can be stored in a file and restored on any machine. The C API has the same format.
//
//     const std::vector<std::byte> bytes = save_snapshot(gpu);
//     if (!restore_snapshot(other, bytes)) { ... }
//
// A snapshot can be taken between any two words. It holds both caches and the drawing time, but not the GPU's options.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <psxworld/gpu/gpu.hpp>

namespace psx::gpu {

/// The size in bytes of the snapshots that this version writes.
std::size_t snapshot_size();

std::vector<std::byte> save_snapshot(const Gpu& gpu);
/// Does not allocate. Returns false, having written nothing, if `bytes` is shorter than snapshot_size().
[[nodiscard]] bool save_snapshot(const Gpu& gpu, std::span<std::byte> bytes);

/// Takes a snapshot of this version or an earlier one. Returns false, having changed nothing, if `bytes` is not one.
[[nodiscard]] bool restore_snapshot(Gpu& gpu, std::span<const std::byte> bytes);

}  // namespace psx::gpu
