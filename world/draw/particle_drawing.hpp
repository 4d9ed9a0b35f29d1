// Particles as the game draws them. extended_particles.hpp has our version, for worlds with an extension section.
#pragma once

#include <array>
#include <cstdint>

#include "world/draw/frame.hpp"
#include "world/sim/effects/effects_state.hpp"

namespace psx::world {

/// The corners of a particle on the screen, in the order of a quad's packet.
using ParticleCorners = std::array<packets::Point, 4>;

/// The picture that a particle shows at its age. `sprites` is where sprite_sheet() is in VRAM, for the built-in kinds.
/// [decomp: func_800A9300]
SheetPlace picture_of(const Particle& particle, const ParticleKind& kind, const SheetPlace& sprites);

/// The opaque square of a kind that has no texture. [decomp: func_800A9300]
packets::Tile particle_tile(const ParticleCorners& corners, packets::Color color);

/// Links one particle. `center` counts from the corner of View::origin, and the GTE must have the screen's settings.
/// [decomp: func_800A9300, func_800ABEF0]
void draw_particle(SceneBuilder& builder, gte::Gte& gte, const View& view, const Particle& particle,
                   const ParticleKind& kind, const gte::ShortVector& center, const SheetPlace& sprites);

void draw_particles(Frame& frame, const EffectsState& effects);

}  // namespace psx::world
