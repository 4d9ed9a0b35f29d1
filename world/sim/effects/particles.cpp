#include "world/sim/effects/particles.hpp"

#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

/// A triangle's normal, scaled so that its y is 4096, and made no steeper than 45 degrees along either axis.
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

/// The triangle that the decal lay on before is tried first. [ours]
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

/// `followed` is the player's last move, which the Ragnarok's exhaust partly follows.
void step_particle(Particle& particle, const GameData& data, const gte::Vector& followed) {
    if (!particle.alive()) {
        particle = {};
        return;
    }
    const ParticleKind& kind = particle_kind(data, particle.kind);
    particle.scale =
        static_cast<std::uint16_t>(static_cast<std::int32_t>(std::uint32_t{particle.scale} * kind.growth) / gte::kOne);
    gte::Vector move = gte::widen(particle.velocity);
    if ((particle.kind == particle::kExhaust || particle.kind == particle::kNozzleGlow) && particle.age != 0) {
        move = move + gte::Vector{followed.x * 5 / 6, followed.y * 5 / 6, followed.z * 5 / 6};
    }
    if (move != gte::Vector()) {
        // Unlike other positions, a particle's altitude has all 32 bits.
        const std::int32_t altitude = particle.position.altitude + move.y;
        particle.position = particle.position + level(move);
        particle.position.altitude = altitude;
    }
    particle.velocity = gte::narrow(gte::widen(particle.velocity) + gte::widen(kind.acceleration));
    ++particle.age;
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
    const bool is_decal = pools.data.scenery.extended && look.lies_flat();
    auto& pool = is_decal ? pools.effects.decals : pools.effects.particles;
    const auto free = std::find_if(pool.begin(), pool.end(), [](const Particle& each) { return !each.alive(); });
    if (free == pool.end()) {
        return;
    }
    const std::int32_t scale = gte::kOne + (jitter != Jitter::kExact ? pools.generator_a.next() - 128 : 0);
    // The lifetime is a byte, so a jitter that takes it below 0 makes it very long.
    const auto lifetime = static_cast<std::uint8_t>(
        look.lifetime + (jitter == Jitter::kScaleAndLife ? (pools.generator_a.next() & 7) - 4 : 0));
    if (free->is_seen() && !is_decal) {
        pools.effects.displaced = *free;
    }
    *free = {.position = position,
             .angles = angles,
             .scale = static_cast<std::uint16_t>(scale),
             .lifetime = lifetime,
             .kind = kind};
    if (look.launch != gte::ShortVector()) {
        free->velocity = gte::narrow(gte::apply_matrix(gte::rot_matrix(angles), look.launch));
    }
    if (is_decal) {
        lay_on_ground(*free, pools.terrain);
    }
}

void step_particles(const ParticlePools& pools, const gte::Vector& last_move, const SquareBox& drawn) {
    const gte::Vector followed = {last_move.x, pools.effects.descent, last_move.z};
    pools.effects.displaced = {};
    for (Particle& particle : pools.effects.particles) {
        if (particle.lifetime != 0) {
            step_particle(particle, pools.data, followed);
        }
    }
    // A decal that drifts is laid on the ground again every few frames, as long as its terrain is in memory. [ours]
    constexpr std::uint8_t kFramesAdrift = 8;
    for (Particle& decal : pools.effects.decals) {
        if (decal.lifetime != 0) {
            step_particle(decal, pools.data, followed);
            if (decal.age % kFramesAdrift == 0 && decal.velocity != gte::ShortVector() &&
                drawn.contains(decal.position.square())) {
                lay_on_ground(decal, pools.terrain);
            }
        }
    }
}

}  // namespace psx::world
