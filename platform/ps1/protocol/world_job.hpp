// The payload of world.exe: a WorldJob, and after it the pad as HeldPads. Only a world.exe of the same build reads it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "world/data/storage.hpp"
#include "world/data/tuning.hpp"
#include "world/draw/renderer.hpp"
#include "world/sim/core/pad.hpp"
#include "world/sim/director/start.hpp"

namespace psx::ps1 {

enum class WorldMode : std::uint32_t {
    kPlay,     ///< with the controller, for ever
    kTime,     ///< the same loop with the job's pad, and a FrameTiming for each frame
    kCompare,  ///< as fast as it can, with evidence of each frame's state and then of its picture
    kShow,     ///< as kCompare, but the last frame's evidence is in full
};

/// The host and the console lay this out alike, as long as it holds only integers of fixed width.
struct WorldJob {
    std::uint32_t own_size = sizeof(WorldJob);
    WorldMode mode = WorldMode::kPlay;
    std::uint32_t frames = 0;
    world::DrawOptions view;
    world::Tuning tuning;
    world::Start start;
};
static_assert(std::is_trivially_copyable_v<WorldJob> && alignof(WorldJob) == 4);
static_assert(std::has_unique_object_representations_v<world::Tuning> &&
                  offsetof(WorldJob, view) + sizeof(world::DrawOptions) == offsetof(WorldJob, tuning),
              "padding before `start` must be named, or stray bytes reach the disc");

struct HeldPad {
    world::Pad pad;
    std::uint16_t frames = 0;
};
static_assert(std::has_unique_object_representations_v<HeldPad> && sizeof(HeldPad) == 8);

constexpr const char* name_on_disc(world::GameFile file) {
    constexpr std::array kNames = {"WMX.OBJ", "TEXL.OBJ", "RAIL.OBJ", "WMSET.OBJ", "CHARA.ONE"};
    return kNames[static_cast<std::size_t>(file)];
}

}  // namespace psx::ps1
