// texl.obj: the detailed land textures, one 256 x 256, 8-bit page with 16 palettes in each slot.
#pragma once

#include <cstdint>

#include "world/data/tim.hpp"

namespace psx::world {

inline constexpr std::uint32_t kTexlSlotBytes = 0x12800;
inline constexpr std::uint32_t kTexlSlots = 20;

/// Where a slot's palettes and image are in the file. The game reads them at fixed offsets and ignores the slot's
/// header, so the caller chooses their place in VRAM. [decomp: func_800A6188]
constexpr Tim texl_page(std::uint32_t slot) {
    return {.file = GameFile::kTexl,
            .depth = TimDepth::k8Bit,
            .palette = {0, 0, 256, 16, slot * kTexlSlotBytes + 0x14},
            .image = {0, 0, 128, 256, slot * kTexlSlotBytes + 0x2020}};
}

}  // namespace psx::world
