#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// A puff, a leaf, a footprint or the like. A free one is all zeros.
struct Particle {
    Position position;
    gte::Angles angles;
    /// 4096 is 1.
    std::uint16_t scale = 0;
    gte::ShortVector velocity;
    /// A decal's: the normal of the ground that it lies on, scaled so that its y is 4096, and that triangle.
    gte::Vector normal;
    TriangleId triangle;
    std::uint8_t age = 0, lifetime = 0;
    std::uint8_t kind = 0;

    constexpr bool alive() const { return age < lifetime; }

    static constexpr void visit(auto& self, auto&& field) {
        field("position", self.position);
        field("angles", self.angles);
        field("scale", self.scale);
        field("velocity", self.velocity);
        field("normal", self.normal);
        field("triangle", self.triangle);
        field("age", self.age);
        field("lifetime", self.lifetime);
        field("kind", self.kind);
    }
};
static_assert(sizeof(Particle) == 48);

struct EffectsState {
    std::array<Particle, 64> particles{};
    /// The kinds that lie flat.
    std::array<Particle, 64> decals{};
    /// What the emitters saw in the frame before.
    std::uint16_t run_time = 0;
    bool touched_barrier = false;
    /// Driven since the last tire marks.
    std::uint16_t track_distance = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("particles", self.particles);
        field("decals", self.decals);
        field("run_time", self.run_time);
        field("touched_barrier", self.touched_barrier);
        field("track_distance", self.track_distance);
    }
};

}  // namespace psx::world
