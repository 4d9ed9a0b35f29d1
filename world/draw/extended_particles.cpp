#include "world/draw/extended_particles.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/draw/particle_drawing.hpp"
#include "world/sim/effects/particles.hpp"

namespace psx::world {
namespace {

struct ParticleQuad {
    ParticleCorners points;
    std::int32_t depth = 0;
};

void project_point(const Frame& frame, const gte::ShortVector& point, bool bends, ScreenVertex& out) {
    if (bends) {
        frame.projection.project_bent(frame.gte, point, out);
    } else {
        frame.projection.project(frame.gte, VertexWords::of(point), out);
    }
}

/// The outline of a shape that faces the eye.
std::optional<ParticleQuad> square_quad(const Frame& frame, const ScreenVertex& center, ParticleShape shape,
                                        std::int32_t extent) {
    constexpr std::int32_t kLargest = 255;
    const std::int32_t half = shape == ParticleShape::kScreenSquare ? extent
                                                                    : std::min<std::int32_t>(extent, INT16_MAX) *
                                                                          frame.projection.distance() / center.depth;
    const auto at = std::bit_cast<packets::Point>(center.point);
    if (half > kLargest || at.x + half < 0 || at.x - half >= kScreenWidth || at.y + half < 0 ||
        at.y - half >= kScreenHeight) {
        return std::nullopt;
    }
    // Without a model's depth bias, the particle would be hidden by its own vehicle and by the ground under it.
    return ParticleQuad{{{{at.x - half, at.y - half},
                          {at.x + half, at.y - half},
                          {at.x - half, at.y + half},
                          {at.x + half, at.y + half}}},
                        center.depth - frame.tuning().model_depth_bias};
}

/// The outline of a shape that is turned by the particle's angles.
std::optional<ParticleQuad> turned_quad(const Frame& frame, const Particle& particle, const gte::Vector& center,
                                        ParticleShape shape, std::int32_t extent, bool bends) {
    const std::int32_t half = std::min<std::int32_t>(extent, 4096);
    gte::Vector across, along;
    if (shape == ParticleShape::kUpright) {
        const gte::Matrix turn = gte::rot_matrix(particle.angles);
        across = gte::apply_matrix(turn, gte::narrow({half, 0, 0}));
        along = gte::apply_matrix(turn, gte::narrow({0, half, 0}));
    } else {
        const auto on_ground = [&normal = particle.normal](std::int32_t x, std::int32_t z) {
            return gte::Vector{x, -(normal.x * x + normal.z * z) >> 12, z};
        };
        const gte::Vector ahead = polar(particle.angles.y, half);
        const std::int32_t length = shape == ParticleShape::kFlatLong ? 2 : 1;
        across = on_ground(ahead.z, -ahead.x);
        along = on_ground(length * ahead.x, length * ahead.z);
    }

    ParticleQuad quad = {.depth = INT16_MAX};
    std::uint32_t all = outside::kAnySide;
    for (std::size_t i = 0; i < 4; ++i) {
        ScreenVertex corner;
        project_point(frame, gte::narrow(center + (i % 2 == 0 ? -across : across) + (i < 2 ? -along : along)), bends,
                      corner);
        if ((corner.outside & outside::kNeedsClip) != 0) {
            return std::nullopt;
        }
        all &= corner.outside;
        quad.points[i] = std::bit_cast<packets::Point>(corner.point);
        // The ground is sorted by its farthest corner. Sorting this quad by its nearest puts it over that ground.
        quad.depth = std::min<std::int32_t>(quad.depth, corner.depth - 16);
    }
    return all == 0 ? std::optional(quad) : std::nullopt;
}

/// A built-in kind takes the zone's tint, unless it gives light of its own. A semi-transparent built-in kind fades out
/// over the second half of its life.
packets::Color color_of(const Frame& frame, const Particle& particle, const ParticleKind& kind) {
    packets::Color color(kind.color[0], kind.color[1], kind.color[2]);
    if (kind.palette_x != ParticleKind::kBuiltIn) {
        return color;
    }
    if (particle.kind != particle::kExhaust && particle.kind != particle::kNozzleGlow &&
        particle.kind != particle::kBarrierFlash) {
        color = modulate(color, frame.atmosphere.tint);
    }
    const std::int32_t left = particle.lifetime - particle.age;
    const bool fades = kind.textured != 0 && kind.palette_y == sprite::kVaporPalette && 2 * left < particle.lifetime;
    return fades ? mix({}, color, 2 * left * gte::kOne / particle.lifetime) : color;
}

void draw_extended_particle(Frame& frame, const Particle& particle, const gte::Vector& local) {
    const ParticleKind& kind = particle_kind(frame.data, particle.kind);
    const std::int32_t extent = std::max(particle_extent(particle, kind), 0);
    ScreenVertex center;
    frame.projection.project(frame.gte, VertexWords::of(local.x, local.y, local.z), center);
    constexpr std::int32_t kSlack = 2048;
    const bool bends = center.depth + kSlack > frame.projection.bend().start();
    if (bends) {
        frame.projection.project_bent(frame.gte, gte::narrow(local), center);
    }
    if ((center.outside & (outside::kNeedsClip | outside::kBeyond)) != 0) {
        return;
    }
    const bool faces_eye = kind.shape == ParticleShape::kScreenSquare || kind.shape == ParticleShape::kWorldSquare;
    const std::optional<ParticleQuad> quad = faces_eye ? square_quad(frame, center, kind.shape, extent)
                                                       : turned_quad(frame, particle, local, kind.shape, extent, bends);
    if (!quad) {
        return;
    }

    Scene& scene = frame.builder.scene();
    const std::int32_t otz = frame.otz_at(quad->depth);
    const packets::Color color = color_of(frame, particle, kind);
    if (kind.textured == 0) {
        ParticleCorners corners = quad->points;
        corners[1] = {corners[0].x + magnitude(corners[1].x - corners[0].x), corners[1].y};
        frame.builder.add(scene.particle_tiles, otz, particle_tile(corners, color));
    } else {
        frame.builder.add(kind.lies_flat() ? scene.decals : scene.particle_quads, otz,
                          sheet_quad(picture_of(particle, kind, frame.atlas.sprites.place), {kind.width, kind.height},
                                     {color, packets::Style::kSemiTransparent}, quad->points));
    }
}

}  // namespace

void draw_extended_particles(Frame& frame, const EffectsState& effects) {
    frame.projection.load(frame.gte);
    constexpr std::int32_t kRange = 24576;
    const Position origin = frame.camera.view.origin.corner();
    const auto draw_pool = [&](std::span<const Particle> pool, PacketOrigin::Kind kind) {
        for (const Particle& particle : pool) {
            if (!particle.is_seen()) {
                continue;
            }
            const gte::Vector local = particle.position - origin;
            if (magnitude(local.x) < kRange && magnitude(local.y) < kRange && magnitude(local.z) < kRange) {
                frame.builder.set_origin({kind, static_cast<std::uint8_t>(&particle - pool.data())});
                draw_extended_particle(frame, particle, local);
            }
        }
    };
    draw_pool(effects.particles, PacketOrigin::Kind::kParticle);
    draw_pool(effects.decals, PacketOrigin::Kind::kDecal);
}

}  // namespace psx::world
