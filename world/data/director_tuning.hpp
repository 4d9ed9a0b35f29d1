#pragma once

#include <cstdint>

namespace psx::world {

struct DirectorTuning {
    /// The giant cactus hides, and then stands, for this many frames.
    std::uint16_t cactus_hidden_frames = 150, cactus_standing_frames = 150;
};

}  // namespace psx::world
