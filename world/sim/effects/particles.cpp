#include "world/sim/effects/particles.hpp"

#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

/// Scaled so that its y is 4096, and no steeper than 45 degrees along either axis.
gte::Vector ground_normal(const Block& block, std::size_t index) {
    const auto corner = [&](std::size_t i) {
        const gte::ShortVector& at = block.vertices[block.triangles[index].vertices[i]];
        return gte::Vector{at.x / 4, at.y / 4, at.z / 4};
    };
    const gte::Vector b = corner(1) - corner(0), c = corner(2) - corner(0);
    gte::Vector normal = {b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x};
    while (magnitude(normal.y) > INT16_MAX) {
        normal = {normal.x / 16, normal.y / 16, normal.z / 16};
    }
    const std::int32_t limit = magnitude(normal.y);
    const auto slope = [&](std::int32_t part) {
        return limit == 0 ? 0 : std::clamp(part, -limit, limit) * gte::kOne / normal.y;
    };
    return {slope(normal.x), gte::kOne, slope(normal.z)};
}

/// The triangle that it lay on is tried first.
void lay_on_ground(Particle& decal, const Terrain& terrain) {
    const Square square = decal.position.square();
    const Block& block = terrain.block(square);
    std::optional<Ground> ground =
        decal.triangle.square == square ? ground_on(block, decal.triangle.index, decal.position) : std::nullopt;
    if (!ground || decal.normal.y == 0) {
        ground = terrain.nearest_ground_at(decal.position);
        if (!ground) {
            return;
        }
        decal.triangle = ground->triangle;
        decal.normal = ground_normal(block, ground->triangle.index);
    }
    decal.position = decal.position.at_altitude(ground->floor());
}

void move_particle(Particle& particle, const ParticleKind& kind, const gte::Vector& last_move) {
    particle.scale = static_cast<std::uint16_t>(std::uint32_t{particle.scale} * kind.growth / gte::kOne);
    gte::Vector move = gte::widen(particle.velocity);
    if ((particle.kind == particle::kExhaust || particle.kind == particle::kNozzleGlow) && particle.age != 0) {
        move = move + gte::Vector{last_move.x * 5 / 6, last_move.y * 5 / 6, last_move.z * 5 / 6};
    }
    if (move != gte::Vector()) {
        particle.position = particle.position + move;
    }
    particle.velocity = gte::narrow(gte::widen(particle.velocity) + gte::widen(kind.acceleration));
    if (++particle.age >= particle.lifetime) {
        particle = {};
    }
}

}  // namespace

const ParticleKind& particle_kind(const GameData& data, std::uint8_t kind) {
    const ParticleKinds& tuning = data.tuning.render.particle_kinds;
    return kind < data.scenery.particle_kinds.size() ? data.scenery.particle_kinds[kind]
                                                     : tuning[std::min<std::size_t>(kind, tuning.size() - 1)];
}

void spawn_particle(const ParticlePools& pools, std::uint8_t kind, const Position& position, const gte::Angles& angles,
                    Jitter jitter) {
    const ParticleKind& look = particle_kind(pools.data, kind);
    auto& pool = look.lies_flat() ? pools.effects.decals : pools.effects.particles;
    Particle* free = std::find_if(pool.begin(), pool.end(), [](const Particle& each) { return !each.alive(); });
    if (free == pool.end()) {
        return;
    }
    const std::int32_t scale = gte::kOne + (jitter != Jitter::kExact ? pools.generator_a.next() - 128 : 0);
    const std::int32_t lifetime =
        look.lifetime + (jitter == Jitter::kScaleAndLife ? (pools.generator_a.next() & 7) - 4 : 0);
    if (lifetime <= 0) {
        return;
    }
    *free = {.position = position,
             .angles = angles,
             .scale = static_cast<std::uint16_t>(scale),
             .lifetime = static_cast<std::uint8_t>(std::min(lifetime, 255)),
             .kind = kind};
    if (look.launch != gte::ShortVector()) {
        free->velocity = gte::narrow(gte::apply_matrix(gte::rot_matrix(angles), look.launch));
    }
    if (look.lies_flat()) {
        lay_on_ground(*free, pools.terrain);
    }
}

void step_particles(const ParticlePools& pools, const gte::Vector& last_move, const SquareBox& drawn) {
    for (Particle& particle : pools.effects.particles) {
        if (particle.alive()) {
            move_particle(particle, particle_kind(pools.data, particle.kind), last_move);
        }
    }
    // A decal that drifts finds the ground again now and then, as long as that is loaded.
    constexpr std::uint8_t kFramesAdrift = 8;
    for (Particle& decal : pools.effects.decals) {
        if (decal.alive()) {
            move_particle(decal, particle_kind(pools.data, decal.kind), last_move);
            if (decal.age % kFramesAdrift == 0 && decal.velocity != gte::ShortVector() &&
                drawn.contains(decal.position.square())) {
                lay_on_ground(decal, pools.terrain);
            }
        }
    }
}

}  // namespace psx::world
