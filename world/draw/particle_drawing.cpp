#include "world/draw/particle_drawing.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/draw/square_selection.hpp"
#include "world/sim/effects/particles.hpp"

namespace psx::world {
namespace {

struct ParticleOutline {
    ParticleCorners corners;
    /// The GTE's OTZ, which is a quarter of the depth.
    std::int32_t quarter_depth = 0;
};

void load_view(gte::Gte& gte, const View& view) {
    gte.set_rotation(view.rotation);
    gte.set_translation(view.translation);
}

/// The pixels that `extent` units cover at `center`. The game measures them without the view's rotation, so the result
/// depends on the camera's yaw and on the particle's place in its square.
std::int32_t unrotated_width(gte::Gte& gte, const View& view, const gte::ShortVector& center, std::int32_t extent) {
    gte.set_rotation(gte::kIdentity);
    gte.set_translation(view.translation);
    const std::int32_t left = gte.rtps(center).x;
    return gte.rtps(gte::narrow({center.x + extent, center.y, center.z})).x - left;
}

ParticleOutline facing_outline(gte::Gte& gte, const View& view, const gte::ShortVector& center, std::int32_t half) {
    load_view(gte, view);
    const gte::ScreenPoint at = gte.rtps(center);
    return {{{{at.x - half, at.y - half},
              {at.x + half, at.y - half},
              {at.x - half, at.y + half},
              {at.x + half, at.y + half}}},
            gte.depth() >> 2};
}

/// `across` leads from the middle to the right side, and `along` from the middle to the side of the last two corners.
ParticleOutline turned_outline(gte::Gte& gte, const View& view, const gte::ShortVector& center,
                               const gte::Angles& angles, const gte::Vector& across, const gte::Vector& along) {
    gte.set_rotation(gte::rot_matrix(angles));
    gte.set_translation(gte::widen(center));
    std::array<gte::ShortVector, 4> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        gte.transform(gte::narrow((i % 2 == 0 ? -across : across) + (i < 2 ? -along : along)));
        corners[i] = gte.ir();
    }
    load_view(gte, view);
    ParticleOutline outline;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        outline.corners[i] = std::bit_cast<packets::Point>(gte.rtps(corners[i]));
    }
    outline.quarter_depth = gte.avsz4();
    return outline;
}

ParticleOutline outline_of(gte::Gte& gte, const View& view, const Particle& particle, const ParticleKind& kind,
                           const gte::ShortVector& center) {
    constexpr std::int32_t kFlatBias = 4;
    const std::int32_t extent = particle_extent(particle, kind);
    switch (kind.shape) {
        case ParticleShape::kScreenSquare:
            return facing_outline(gte, view, center, extent);
        case ParticleShape::kWorldSquare:
            return facing_outline(gte, view, center, unrotated_width(gte, view, center, extent));
        case ParticleShape::kFlat: {
            ParticleOutline outline =
                turned_outline(gte, view, center, particle.angles, {extent, 0, 0}, {0, 0, -extent});
            outline.quarter_depth -= kFlatBias;
            return outline;
        }
        case ParticleShape::kFlatLong:
            return turned_outline(gte, view, center, particle.angles, {extent, 0, 0}, {0, 0, -2 * extent});
        default:
            return turned_outline(gte, view, center, particle.angles, {extent, 0, 0}, {0, extent, 0});
    }
}

}  // namespace

SheetPlace picture_of(const Particle& particle, const ParticleKind& kind, const SheetPlace& sprites) {
    const std::int32_t picture = particle_picture(particle, kind);
    const std::int32_t x = kind.x + picture * (kind.width >> 2);
    const auto blend = static_cast<packets::Blend>(kind.blend & 3);
    if (kind.palette_x == ParticleKind::kBuiltIn) {
        return {sprites.page.with(blend), sprites.uv(4 * x, kind.y), sprites.clut(kind.palette_y & 1)};
    }
    // The game finds the page by adding the picture's number to x, and not the picture's offset.
    return {packets::TexturePage::at({kind.x + picture, kind.y}, packets::TextureDepth::k4Bit, blend),
            {4 * (x & 63), kind.y & 255},
            packets::Clut::at({kind.palette_x, kind.palette_y})};
}

packets::Tile particle_tile(const ParticleCorners& corners, packets::Color color) {
    const std::int32_t side = corners[1].x != corners[0].x ? corners[1].x - corners[0].x : 1;
    return {color, corners[0], {side, side}};
}

void draw_particle(SceneBuilder& builder, gte::Gte& gte, const View& view, const Particle& particle,
                   const ParticleKind& kind, const gte::ShortVector& center, const SheetPlace& sprites) {
    const ParticleOutline outline = outline_of(gte, view, particle, kind, center);
    const std::int32_t otz = outline.quarter_depth >> 1;
    if (otz < 0 || otz > otz::kSky) {
        return;
    }
    const packets::Color color(kind.color[0], kind.color[1], kind.color[2]);
    if (kind.textured == 0) {
        builder.add(builder.scene().particle_tiles, otz, particle_tile(outline.corners, color));
    } else {
        builder.add(builder.scene().particle_quads, otz,
                    sheet_quad(picture_of(particle, kind, sprites), {kind.width, kind.height},
                               {color, packets::Style::kSemiTransparent}, outline.corners));
    }
}

void draw_particles(Frame& frame, const EffectsState& effects) {
    const View& view = frame.camera.view;
    const SquareBox box = drawn_box(view.center);
    // The routine that finds a particle's center is not decompiled. It also serves the objects, so we give particles
    // the objects' range and curvature. [inferred]
    const auto draw = [&](const Particle& particle, std::size_t index) {
        if (!particle.is_seen() || !box.contains(particle.position.square())) {
            return;
        }
        gte::ShortVector center = gte::narrow(view.to_local(particle.position));
        center.y = frame.projection.bent_height(center.y, frame.projection.to_view(center).z);
        frame.builder.set_origin({PacketOrigin::Kind::kParticle, static_cast<std::uint8_t>(index)});
        draw_particle(frame.builder, frame.gte, view, particle, particle_kind(frame.data, particle.kind), center,
                      frame.atlas.sprites.place);
    };
    for (std::size_t i = 0; i < effects.particles.size(); ++i) {
        draw(effects.particles[i], i);
    }
    draw(effects.displaced, effects.particles.size());
}

}  // namespace psx::world
