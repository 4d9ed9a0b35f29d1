// The pools of particles and decals, and how a particle moves.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/effects/effects_state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// The kind from the world's extension section, if that has it, and else from the tuning. A number that is too large
/// gives the last kind.
const ParticleKind& particle_kind(const GameData& data, std::uint8_t kind);

/// The pools, and what adding a particle needs.
struct ParticlePools {
    EffectsState& effects;
    Generator generator_a;
    const GameData& data;
    Terrain terrain;
};

/// Which of a new particle's numbers vary by draws from generator A.
enum class Jitter : std::uint8_t { kExact, kScale, kScaleAndLife };

/// Takes the first free place in the pool. If the pool is full, it does nothing and makes no random draw. In a world
/// with an extension section, a flat kind goes in the pool of decals and is laid on the ground. [decomp: func_800AC0A0]
void spawn_particle(const ParticlePools& pools, std::uint8_t kind, const Position& position, const gte::Angles& angles,
                    Jitter jitter = Jitter::kScaleAndLife);

/// Moves and ages every particle. `last_move` is the player's, and `drawn` holds the squares that are in memory.
/// [decomp: func_800A9300, func_800A9CC0]
void step_particles(const ParticlePools& pools, const gte::Vector& last_move, const SquareBox& drawn);

/// Half of the particle's side. [decomp: func_800A9300]
constexpr std::int32_t particle_extent(const Particle& particle, const ParticleKind& kind) {
    return (particle.scale * kind.size / gte::kOne) >> 1;
}

/// Which of its kind's pictures the particle shows. [decomp: func_800A9300]
constexpr std::int32_t particle_picture(const Particle& particle, const ParticleKind& kind) {
    return std::clamp(particle.age / std::max<int>(kind.frames_per_picture, 1), 0, std::max(kind.picture_count - 1, 0));
}

}  // namespace psx::world
