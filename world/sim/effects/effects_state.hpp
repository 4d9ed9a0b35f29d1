#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// A puff, a leaf, a footprint or the like. [decomp: func_800AC0A0]
struct Particle {
    Position position;
    gte::Angles angles;
    /// 4096 is 1.
    std::uint16_t scale = 0;
    gte::ShortVector velocity;
    /// For a decal only: the normal of the ground under it, scaled so that its y is 4096, and the ground's triangle.
    gte::Vector normal;
    TriangleId triangle;
    std::uint8_t age = 0, lifetime = 0;
    std::uint8_t kind = 0;

    /// Whether the next frame steps the particle. If not, a new particle may take its place.
    constexpr bool alive() const { return age < lifetime; }
    /// A particle is drawn after each of its steps, the last one included. [decomp: func_800A9300]
    constexpr bool is_seen() const { return age != 0; }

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
    /// In a world with an extension section, the kinds that lie flat have this second pool. [ours]
    std::array<Particle, 64> decals{};
    /// A particle that took its last step in this frame, and then lost its place to a new particle. The game has drawn
    /// it by then, and we have yet to.
    Particle displaced;
    /// The player's altitude when the emitters last ran, and how far it had changed since the frame before that.
    std::int32_t altitude = 0, descent = 0;
    /// The time in the run cycle, and whether the barrier was touched, when the emitters last ran.
    std::uint16_t run_time = 0;
    bool touched_barrier = false;
    /// The distance driven since the last tire marks.
    std::uint16_t track_distance = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("particles", self.particles);
        field("decals", self.decals);
        field("displaced", self.displaced);
        field("altitude", self.altitude);
        field("descent", self.descent);
        field("run_time", self.run_time);
        field("touched_barrier", self.touched_barrier);
        field("track_distance", self.track_distance);
    }
};

}  // namespace psx::world
