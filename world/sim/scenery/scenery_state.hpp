#pragma once

#include <array>
#include <cstdint>

namespace psx::world {

/// One of the two places in VRAM for a pair of detail pages.
struct DetailPair {
    /// A page counts as there this many frames after the one before it, which gives a console time to read it.
    static constexpr std::uint8_t kFramesPerPage = 24;

    std::uint8_t texture_set = 0xFF;
    /// Frames until both pages are there.
    std::uint8_t countdown = 0;

    constexpr int pages_ready() const { return countdown == 0 ? 2 : countdown <= kFramesPerPage ? 1 : 0; }

    constexpr bool operator==(const DetailPair&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("texture_set", self.texture_set);
        field("countdown", self.countdown);
    }
};

/// What the picture remembers from one frame to the next.
struct SceneryState {
    static constexpr std::uint8_t kAirborne = 60;

    std::array<DetailPair, 2> detail{};
    /// From 0, the fog's default preset, to kAirborne.
    std::uint8_t fog = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("detail", self.detail);
        field("fog", self.fog);
    }
};

}  // namespace psx::world
