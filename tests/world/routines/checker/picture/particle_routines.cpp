// Adapters for a particle's life and its packet.
#include "tests/world/routines/checker/picture/picture_inputs.hpp"
#include "world/draw/particle_drawing.hpp"
#include "world/sim/effects/particles.hpp"

namespace psx::routines {
namespace {

using namespace world;

/// The game's particles never ask about the ground, so their world needs no files.
struct NoFiles final : Storage, Reporter {
    std::uint32_t size(GameFile /*file*/) const override { return 0; }
    void request(GameFile /*file*/, std::uint32_t /*offset*/, std::span<std::uint8_t> /*into*/) override {}
    void wait(const std::uint8_t* /*into*/) override {}
    void report(const Diagnostic& /*diagnostic*/) override {}

    GameData data;
    SegmentCache segments{data, *this, *this};
};

Numbers run_particle_life(Inputs& in) {
    const auto files = std::make_unique<NoFiles>();
    files->data.tuning.render.particle_kinds[0] = {.growth = in.next<std::uint16_t>(),
                                                   .lifetime = in.next<std::uint8_t>(),
                                                   .launch = next_short_vector(in),
                                                   .acceleration = next_short_vector(in)};
    const gte::Angles angles = next_angles(in);
    // A new generator's first two draws are entries 1 and 2 of its table.
    const RandomTable table = {0, in.next<std::uint8_t>(), in.next<std::uint8_t>()};
    Random random;
    EffectsState effects;
    const ParticlePools pools = {effects, {random, table}, files->data, {files->segments, 0}};
    spawn_particle(pools, 0, {}, angles);

    // The offset is summed frame by frame, because a position wraps around the map.
    Particle last = effects.particles[0];
    gte::Vector offset;
    std::int32_t frames = 0;
    for (step_particles(pools, {}, {}); effects.particles[0].is_seen(); step_particles(pools, {}, {})) {
        offset = offset + (effects.particles[0].position - last.position);
        last = effects.particles[0];
        ++frames;
    }
    return results(frames, offset.x, offset.y, offset.z, last.scale);
}

Numbers run_particle_packets(Inputs& in) {
    const Camera camera = next_camera(in);
    ParticleKind kind = {.x = in.next<std::int16_t>(),
                         .y = in.next<std::int16_t>(),
                         .palette_x = in.next<std::int16_t>(),
                         .palette_y = in.next<std::int16_t>(),
                         .width = in.next<std::uint8_t>(),
                         .height = in.next<std::uint8_t>(),
                         .textured = in.next<std::uint8_t>(),
                         .color = {in.next<std::uint8_t>(), in.next<std::uint8_t>(), in.next<std::uint8_t>()},
                         .picture_count = in.next<std::uint8_t>(),
                         .frames_per_picture = in.next<std::uint8_t>(),
                         .shape = in.next<ParticleShape>(),
                         .blend = in.next<std::uint8_t>(),
                         .size = in.next<std::int16_t>()};
    const gte::ShortVector center = next_short_vector(in);
    const Particle particle = {
        .angles = next_angles(in), .scale = in.next<std::uint16_t>(), .age = in.next<std::uint8_t>()};
    gte::Gte gte;
    Projection(camera, false).load(gte);
    SceneUnderTest scene;
    draw_particle(scene.builder(), gte, camera.view, particle, kind, center, {});

    Numbers numbers;
    for (std::int32_t otz = 0; otz <= otz::kSky; ++otz) {
        for (const Numbers& packet : scene.packets_in(otz)) {
            numbers.push_back(otz);
            append(numbers, packet);
        }
    }
    return numbers;
}

const Registration kParticleRoutines = {{"particle_life", run_particle_life},
                                        {"particle_packets", run_particle_packets}};

}  // namespace
}  // namespace psx::routines
