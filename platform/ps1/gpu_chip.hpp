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

/// One whole command, or commands that draw nothing.
void write_command(std::span<const std::uint32_t> words);
/// Uploads and settings, split anywhere, or up to 16 words of whole commands. It waits only for room in the GPU's
/// queue.
void write_words(std::span<const std::uint32_t> words);
void write_gp1(std::uint32_t word);

/// Returns at once. DMA reads the list until the GPU is idle again.
void submit(gpu::packets::DrawList list);

/// Asks for an area of VRAM, which read_pixels() must then take all of, in multiples of 16 words.
void begin_read(gpu::packets::Area area);
void read_pixels(std::span<std::uint32_t> words);

}  // namespace psx::ps1::gpu_chip
