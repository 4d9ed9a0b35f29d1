// The real GPU. A call that begins a command first waits for what was sent before it.
#pragma once

#include <cstdint>
#include <span>

#include <psxworld/gpu/packets/fields.hpp>
#include <psxworld/gpu/packets/ordering_table.hpp>

namespace psx::ps1::gpu_chip {

/// As after power-on, with VRAM cleared.
void reset();

bool idle();
void wait_until_idle();

/// Sends one whole command, or several commands that draw nothing.
void write_command(std::span<const std::uint32_t> words);
/// Sends uploads and settings, which may be split anywhere, or up to 16 words of whole commands. Waits only for room
/// in the GPU's queue.
void write_words(std::span<const std::uint32_t> words);
void write_gp1(std::uint32_t word);

/// Returns at once. DMA reads the list until the GPU is idle again.
void submit(gpu::packets::DrawList list);

/// Starts to read an area of VRAM. The caller must then take all of it with read_pixels(), in multiples of 16 words.
void begin_read(gpu::packets::Area area);
void read_pixels(std::span<std::uint32_t> words);

}  // namespace psx::ps1::gpu_chip
