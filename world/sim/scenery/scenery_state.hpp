#pragma once

#include <array>
#include <cstdint>

#include "world/data/position.hpp"

namespace psx::world {

/// One of the two places in VRAM for a pair of detail pages. [decomp: func_800A610C]
struct DetailPair {
    /// A page counts as loaded this many frames after the page before it, which gives a console time to read it. [ours]
    static constexpr std::uint8_t kFramesPerPage = 24;

    std::uint8_t texture_set = 0xFF;
    /// Frames until both pages count as loaded.
    std::uint8_t countdown = 0;

    constexpr int pages_ready() const { return countdown == 0 ? 2 : countdown <= kFramesPerPage ? 1 : 0; }

    constexpr bool operator==(const DetailPair&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("texture_set", self.texture_set);
        field("countdown", self.countdown);
    }
};

/// The counts of vertical blanks that animate the picture.
struct AnimationCounters {
    /// The two counters of the texture animations run from 0 to just below this. [decomp: func_800A7B38, func_800A7E74]
    static constexpr std::uint32_t kPeriod = 384;

    /// Since the console was switched on, for the stars, the map's needle and the barrier. [decomp: func_800A01DC]
    std::uint32_t clock = 0;
    std::uint16_t pictures = 0, palettes = 0;

    constexpr AnimationCounters after(std::uint32_t vblanks) const {
        return {clock + vblanks, static_cast<std::uint16_t>((pictures + vblanks) % kPeriod),
                static_cast<std::uint16_t>((palettes + vblanks) % kPeriod)};
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("clock", self.clock);
        field("pictures", self.pictures);
        field("palettes", self.palettes);
    }
};

/// What the picture remembers from one frame to the next.
struct SceneryState {
    static constexpr std::uint8_t kAirborne = 60;

    std::array<DetailPair, 2> detail{};
    /// From 0, the fog's default preset, to kAirborne.
    std::uint8_t fog = 0;
    AnimationCounters counters;
    /// Where the player stood before this frame's move, which decides the color zone and the horizon.
    /// [decomp: func_800987D8]
    Position viewpoint;

    static constexpr void visit(auto& self, auto&& field) {
        field("detail", self.detail);
        field("fog", self.fog);
        field("counters", self.counters);
        field("viewpoint", self.viewpoint);
    }
};

}  // namespace psx::world
