#include <map>

#include "world/sim/director/parts.hpp"
#include "world/sim/effects/particles.hpp"

#include "tests/world/picture/render_fixture.hpp"

namespace psx::world {
namespace {

using Census = std::map<int, int>;

Census census(const State& state) {
    Census counts;
    for (const auto* pool : {&state.effects.particles, &state.effects.decals}) {
        for (const Particle& each : *pool) {
            if (each.alive()) {
                ++counts[each.kind];
            }
        }
    }
    return counts;
}

/// One frame of the emitters, with a first random byte of `first`.
struct Emission {
    Emission(std::uint8_t vehicle, std::uint8_t type, int speed, int first, int height = 0) {
        fixture.start();
        Player& player = fixture.state.player;
        player.vehicle = vehicle;
        player.ground.type = type;
        player.speed = speed;
        player.position.altitude = -height;
        fixture.state.random_a = {0, static_cast<std::uint8_t>(kRandomTable[1] - first)};
    }

    Census run() {
        emit_effects(particle_pools(fixture.state, fixture.runtime()), emitter_inputs(fixture.state));
        return census(fixture.state);
    }
    int bytes_drawn() const { return fixture.state.random_a.index; }

    RenderFixture fixture;
};

/// Makes it kind 0 of the world's scenery.
void use_kind(RenderFixture& fixture, const ParticleKind& kind) { fixture.data.scenery.particle_kinds = {&kind, 1}; }

TEST_CASE("a particle grows, flies, falls and dies as its kind says") {
    RenderFixture fixture;
    const ParticleKind kind = {.picture_count = 2,
                               .growth = 4300,
                               .lifetime = 4,
                               .frames_per_picture = 2,
                               .size = 200,
                               .launch = {0, -10, 20},
                               .acceleration = {0, 3, 0}};
    use_kind(fixture, kind);
    fixture.start();
    spawn_particle(particle_pools(fixture.state, fixture.runtime()), 0, {}, {.y = Angle(1024)}, Jitter::kExact);
    const Particle& one = fixture.state.effects.particles[0];
    std::vector<std::array<int, 5>> steps;
    for (int i = 0; i < 3; ++i) {
        step_particles(particle_pools(fixture.state, fixture.runtime()), fixture.state.player.last_move,
                       drawn_squares(fixture.state));
        steps.push_back({one.scale, particle_extent(one, kind), one.position.x, one.position.altitude,
                         particle_picture(one, kind)});
    }
    CHECK(steps == decltype(steps){{4300, 104, 20, -10, 0}, {4514, 110, 40, -17, 1}, {4738, 115, 60, -21, 1}});
    step_particles(particle_pools(fixture.state, fixture.runtime()), fixture.state.player.last_move,
                   drawn_squares(fixture.state));
    CHECK_FALSE(one.alive());
}

TEST_CASE("jitter draws the scale and then the life, and a full pool draws nothing") {
    RenderFixture fixture;
    fixture.start();
    State& state = fixture.state;
    state.random_a = {};
    for (int i = 0; i < 100; ++i) {
        spawn_particle(particle_pools(fixture.state, fixture.runtime()), particle::kDust, {}, {});
    }
    CHECK(state.effects.particles[0].scale == 4096 + 0xB6 - 128);
    CHECK(state.effects.particles[0].lifetime == kBuiltInKinds[particle::kDust].lifetime + (0xF0 & 7) - 4);
    CHECK(state.random_a.index == 2 * 64);

    for (int i = 0; i < 100; ++i) {
        spawn_particle(particle_pools(fixture.state, fixture.runtime()), particle::kFootprint, kMapMiddle, {},
                       Jitter::kExact);
    }
    CHECK(census(state) == Census{{particle::kDust, 64}, {particle::kFootprint, 64}});
    step_particles(particle_pools(state, fixture.runtime()), {}, drawn_squares(state));
    fixture.shoot();
    CHECK(fixture.drawn(PacketOrigin::Kind::kParticle).size() == 64);
    CHECK(fixture.drawn(PacketOrigin::Kind::kDecal).size() == 64);
}

TEST_CASE("exhaust follows five sixths of the player's move from its second frame") {
    RenderFixture fixture;
    fixture.start();
    fixture.state.player.last_move = {120, 0, 0};
    spawn_particle(particle_pools(fixture.state, fixture.runtime()), particle::kExhaust, {}, {}, Jitter::kExact);
    for (const int x : {0, 100, 200}) {
        step_particles(particle_pools(fixture.state, fixture.runtime()), fixture.state.player.last_move,
                       drawn_squares(fixture.state));
        CHECK(fixture.state.effects.particles[0].position.x == x);
    }
}

TEST_CASE("each shape has its size on the screen") {
    RenderFixture fixture;
    ParticleKind kind = {.x = 840,
                         .y = 300,
                         .palette_x = 64,
                         .palette_y = 250,
                         .width = 16,
                         .height = 8,
                         .picture_count = 4,
                         .lifetime = 9,
                         .blend = 1,
                         .size = 140};
    use_kind(fixture, kind);
    fixture.start();
    const auto drawn_as = [&](ParticleShape shape) {
        kind.shape = shape;
        fixture.state.effects = {};
        spawn_particle(particle_pools(fixture.state, fixture.runtime()), 0, kMapMiddle, {}, Jitter::kExact);
        step_particles(particle_pools(fixture.state, fixture.runtime()), fixture.state.player.last_move,
                       drawn_squares(fixture.state));
        fixture.shoot();
        return fixture.drawn(kind.lies_flat() ? PacketOrigin::Kind::kDecal : PacketOrigin::Kind::kParticle).at(0);
    };
    const auto check_size = [&](ParticleShape shape, int width, int height) {
        const auto quad = drawn_as(shape).as<packets::TexturedQuad>();
        CHECK(magnitude(quad.point3.x - quad.point0.x) == Catch::Approx(width).margin(2));
        CHECK(magnitude(quad.point3.y - quad.point0.y) == Catch::Approx(height).margin(2));
    };
    // At the player a pixel is 7 units, and the ground is foreshortened four times.
    check_size(ParticleShape::kScreenSquare, 140, 140);
    check_size(ParticleShape::kWorldSquare, 20, 20);
    check_size(ParticleShape::kUpright, 20, 20);
    check_size(ParticleShape::kFlat, 20, 5);
    check_size(ParticleShape::kFlatLong, 20, 10);

    const auto quad = drawn_as(ParticleShape::kWorldSquare).as<packets::TexturedQuad>();
    CHECK(quad.uv0 == packets::Uv(4 * ((840 + 4) % 64), 300 % 256));
    CHECK(quad.uv3 == packets::Uv(48 + 15, 44 + 7));
    CHECK(quad.page == packets::TexturePage::at({832, 256}, packets::TextureDepth::k4Bit, packets::Blend::kAdd));
    CHECK(quad.clut == packets::Clut::at({64, 250}));

    kind.textured = 0;
    kind.size = 2;
    CHECK(drawn_as(ParticleShape::kWorldSquare).as<packets::Tile>().size == packets::Size(1, 1));
}

TEST_CASE("a decal lies on the walkmesh, and stays on it as it drifts") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 4, [](int x, int) { return -x / 4; });
    };
    fixture.start();
    spawn_particle(particle_pools(fixture.state, fixture.runtime()), particle::kGardenWake, {1000, 900, 0}, {},
                   Jitter::kExact);
    const Particle& decal = fixture.state.effects.decals[0];
    CHECK(decal.position.altitude == -250);
    CHECK(decal.normal == gte::Vector{1024, 4096, 0});
    for (int i = 0; i < 8; ++i) {
        step_particles(particle_pools(fixture.state, fixture.runtime()), fixture.state.player.last_move,
                       drawn_squares(fixture.state));
    }
    CHECK(decal.position.x > 1100);
    CHECK(decal.position.altitude == -decal.position.x / 4);
    fixture.shoot();
    const auto quad = fixture.drawn(PacketOrigin::Kind::kDecal).at(0).as<packets::TexturedQuad>();
    CHECK(quad.point0.y - quad.point1.y == Catch::Approx((quad.point1.x - quad.point0.x) / 4).margin(2));
}

TEST_CASE("a runner leaves two prints and two splashes in each round of the run") {
    const auto round = [](std::uint8_t vehicle, std::uint8_t type) {
        Emission emission(vehicle, type, 30, 0);
        for (std::uint16_t time = 0; time < 320; time += 16) {
            emission.fixture.state.player.clip = {vehicle == vehicle::kChocobo ? leader_clip::kRide : leader_clip::kRun,
                                                  time};
            emission.run();
        }
        return census(emission.fixture.state);
    };
    CHECK(round(vehicle::kFoot, ground::kSnow) == Census{{particle::kFootprint, 2}});
    CHECK(round(vehicle::kChocobo, 17) == Census{{particle::kClawMark, 2}});
    CHECK(round(vehicle::kFoot, ground::kShallows) == Census{{particle::kSplash, 16}});
    CHECK(round(vehicle::kFoot, 11) == Census{{particle::kSplash, 16}, {particle::kFootprint, 2}});
    CHECK(round(vehicle::kFoot, ground::kGrass).empty());
}

TEST_CASE("each emitter fires just below its threshold and not at it") {
    struct Case {
        std::uint8_t vehicle, type;
        int speed, height, threshold;
        Census made;
        int bytes;
    };
    // The Ragnarok's nozzles always add 4 particles and 4 bytes. A pair draws 2 bytes of scatter and 2 of jitter,
    // twice.
    const Case test = GENERATE(values<Case>({
        {vehicle::kFoot, 3, 30, 0, 240, {{particle::kFirstLeaf + 3, 1}}, 1 + 4},
        {vehicle::kCar, ground::kGrass, 40, 0, 160, {{particle::kDust, 2}}, 1 + 8},
        {vehicle::kGarden, ground::kDesert, 64, 128, 32, {{particle::kSandCloud, 2}}, 1 + 8},
        {vehicle::kGarden, ground::kCoast, 20, 128, 40, {{particle::kGardenWake, 1}}, 1 + 2 + 2},
        {vehicle::kRagnarok, ground::kDesert, 200, 400, 100, {{particle::kSandCloud, 2}}, 1 + 8 + 4},
        {vehicle::kRagnarok, ground::kSea, 200, 400, 100, {{particle::kSpray, 2}}, 1 + 8 + 4},
        {vehicle::kRagnarok, ground::kSnow, 200, 800, 50, {{particle::kSnowCloud, 2}}, 1 + 8 + 4},
    }));
    CAPTURE(test.vehicle, test.type);
    const Census always =
        test.vehicle == vehicle::kRagnarok ? Census{{particle::kExhaust, 2}, {particle::kNozzleGlow, 2}} : Census();
    Census expected = test.made;
    expected.insert(always.begin(), always.end());

    Emission below(test.vehicle, test.type, test.speed, test.threshold - 1, test.height);
    CHECK(below.run() == expected);
    CHECK(below.bytes_drawn() == test.bytes);
    CHECK(Emission(test.vehicle, test.type, test.speed, test.threshold, test.height).run() == always);
}

TEST_CASE("cars raise no dust on roads or if they hover, splash in water, and raise sand in the desert") {
    CHECK(Emission(vehicle::kCar, ground::kRoad, 64, 0).run().empty());
    CHECK(Emission(vehicle::kCar, ground::kRailway, 64, 0).run().empty());
    CHECK(Emission(39, ground::kGrass, 64, 0).run().empty());
    CHECK(Emission(vehicle::kCar, ground::kShallows, 1, 255).run() == Census{{particle::kSplash, 8}});
    CHECK(Emission(vehicle::kCar, ground::kShallows, 0, 0).run().empty());
    CHECK(Emission(vehicle::kCar, ground::kDesert, 64, 127).run()[particle::kSand] >= 2);
    CHECK(Emission(vehicle::kCar, ground::kDesert, 64, 128).run()[particle::kSand] <= 1);
    CHECK(Emission(vehicle::kFoot, ground::kDesert, 0, 127).run() == Census{{particle::kSand, 1}});
}

TEST_CASE("a car's tracks are laid end to end") {
    RenderFixture fixture;
    fixture.ground_like.ground = ground::kSnow;
    fixture.save.items[0] = {kFuelItem, 9};
    fixture.start(vehicle::kCar);
    fixture.run(40, button::kSquare);
    const auto& decals = fixture.state.effects.decals;
    REQUIRE(census(fixture.state)[particle::kTireMarks] >= 6);
    for (std::size_t i = 1; i < 6; ++i) {
        CHECK(decals[i - 1].position.y - decals[i].position.y ==
              Catch::Approx(kBuiltInKinds[particle::kTireMarks].size).margin(6));
    }
}

TEST_CASE("the Ragnarok's nozzles are behind it, idle without flame, and are out while it docks") {
    Emission idle(vehicle::kRagnarok, ground::kGrass, 0, 0, 1000);
    CHECK(idle.run() == Census{{particle::kNozzleGlow, 2}});
    CHECK(idle.fixture.state.effects.particles[0].position == Position{1024 - 188, 1024 + 386, -1000 + 108 - 146});

    Emission landing(vehicle::kRagnarok, ground::kGrass, 0, 0, 1000);
    landing.fixture.state.context = TravelState::kRagnarokLands;
    CHECK(landing.run().empty());
}

TEST_CASE("a boat leaves two wakes a frame, and a barrier flashes once at each touch") {
    Emission boat(vehicle::kBoat, ground::kSea, 0, 0);
    boat.fixture.state.context = TravelState::kBoatRide;
    boat.fixture.state.trains.lines[0] = {.rail = 2, .scripted = true, .car_count = 3};
    CHECK(boat.run() == Census{{particle::kBoatWake, 2}});

    Emission walker(vehicle::kFoot, ground::kGrass, 30, 0);
    walker.fixture.put(model::kBarrier, {4000, 1024, 0});
    walker.fixture.state.objects.touched = static_cast<std::int8_t>(walker.fixture.state.objects.count - 1);
    walker.run();
    CHECK(walker.run() == Census{{particle::kBarrierFlash, 1}});
    CHECK(walker.fixture.state.effects.particles[0].position.altitude == -200);
}

}  // namespace
}  // namespace psx::world
