// The pools of particles and decals, and how one moves.
#pragma once

#include <cstdint>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// The world's own, if its scenery has that kind; else the stand-in. An unknown number gives the last.
const ParticleKind& particle_kind(const GameData& data, std::uint8_t kind);

enum class Jitter : std::uint8_t { kExact, kScale, kScaleAndLife };

/// Takes the first free slot of the kind's pool, or does nothing and draws no random byte. A decal is laid on the
/// ground.
void spawn_particle(State& state, Runtime& runtime, std::uint8_t kind, const Position& position,
                    const gte::Angles& angles, Jitter jitter = Jitter::kScaleAndLife);

void step_particles(State& state, Runtime& runtime);

/// Half its side.
constexpr std::int32_t particle_extent(const Particle& particle, const ParticleKind& kind) {
    return (particle.scale * kind.size / gte::kOne) >> 1;
}

/// Which of its kind's pictures it shows.
constexpr std::int32_t particle_picture(const Particle& particle, const ParticleKind& kind) {
    return std::clamp(particle.age / std::max<int>(kind.frames_per_picture, 1), 0, std::max(kind.picture_count - 1, 0));
}

}  // namespace psx::world
