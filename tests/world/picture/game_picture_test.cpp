// What differs between the game's own picture and that of a world with an extension section.
#include <set>

#include <psxworld/gpu/packets/transfers.hpp>
#include "tools/writers/wmset.hpp"
#include "world/draw/square_selection.hpp"
#include "world/draw/terrain_drawing.hpp"
#include "world/sim/director/parts.hpp"

#include "tests/support/harness.hpp"
#include "tests/world/picture/render_fixture.hpp"

namespace psx::world {
namespace {

using Origin = PacketOrigin::Kind;

constexpr std::uint8_t kBoxModel = 95;

/// A world with no extension section, as the game's files are.
struct GameWorld {
    GameWorld() { fixture.data.scenery.extended = false; }

    void spawn(std::uint8_t kind, const Position& at) {
        spawn_particle(particle_pools(fixture.state, fixture.runtime()), kind, at, {}, Jitter::kExact);
    }
    void step_particles_once() {
        step_particles(particle_pools(fixture.state, fixture.runtime()), {}, drawn_squares(fixture.state));
    }
    std::vector<packets::Point> uploads() {
        fixture.shoot();
        std::vector<packets::Point> places;
        for (const Drawn& each : fixture.drawn(Origin::kFog)) {
            if (each.code() == 0xA0) {
                places.push_back(std::bit_cast<packets::Point>(each.words[1]));
            }
        }
        return places;
    }

    RenderFixture fixture;
};

TEST_CASE("the extension section of a world that release 0.1.0 wrote switches on our additions") {
    const test::Outcome unpacked =
        test::run({"xz", "-dc", test::source_dir() / "tests/packaging/release-0.1.0/wmsetus.obj.xz"});
    REQUIRE(unpacked.status == 0);
    const writers::Bytes file(unpacked.out.begin(), unpacked.out.end());
    struct NoFaults final : Reporter {
        void report(const Diagnostic& diagnostic) override { FAIL(diagnostic.cause); }
    } reporter;
    WmsetLayout layout;
    REQUIRE(read_wmset_layout(file, static_cast<std::uint32_t>(file.size()), layout, reporter));
    const SectionRange range = layout[static_cast<std::size_t>(Section::kScenery)];
    CHECK(read_scenery(Bytes(file).subspan(range.offset, range.size), {reporter, GameFile::kWmset}).extended);
    // The game's section 21 is four zero bytes.
    CHECK_FALSE(read_scenery(writers::Bytes(4), {reporter, GameFile::kWmset}).extended);
}

TEST_CASE("the game's terrain has no haze, no rim and no dip, and its frame is cleared to a fixed color") {
    GameWorld world;
    RenderFixture& fixture = world.fixture;
    fixture.data.tuning.render.clear_color = {0, 0, 248};
    fixture.start();
    fixture.shoot();
    std::set<std::uint32_t> colors;
    for (const Drawn& each : fixture.drawn(Origin::kTerrain)) {
        colors.insert(each.words[0] & 0xFFFFFF);
    }
    CHECK(colors.size() == 1);

    const Projection projection(fixture.state.camera, false);
    CHECK(projection.bent_height(-1000, 24576) == -577);
    CHECK(projection.near_edge() == 0);
    CHECK(Projection(fixture.state.camera, true).bent_height(-1000, 24576) > -577);

    GameWorld empty;
    empty.fixture.data.tuning.render.clear_color = {0, 0, 248};
    empty.fixture.ground_like.flags = surface::kRoad;  // whose texture is transparent here
    empty.fixture.start();
    CHECK(pixel_at(empty.fixture.shoot(), 160, 200) == kBlue);
}

TEST_CASE("the game's picture has exactly the squares that pass the cull, projected from the eye") {
    GameWorld world;
    RenderFixture& fixture = world.fixture;
    // One cull point, far to the east of its square, keeps squares that an exact test would not.
    fixture.data.tuning.render.cull_points.fill({3000, 0, 0});
    fixture.start(vehicle::kFoot, kMapMiddle, 333);
    fixture.shoot();
    const View& view = fixture.state.camera.view;
    gte::Gte gte;
    gte.set_screen(160, 112, 1024);
    const Squares kept = select_squares(gte, view, vehicle::kFoot, fixture.data.tuning.render.cull_points);
    gte.set_translation({});
    const writers::BlockMesh mesh = fixture.land({});
    int compared = 0;
    for (const Drawn& each : fixture.drawn(Origin::kTerrain)) {
        CHECK(std::find(kept.begin(), kept.end(), each.origin.square) != kept.end());
        const gte::ShortVector vertex = mesh.vertices[mesh.triangles[each.origin.index].vertices[0]];
        const gte::ScreenPoint point = gte.rtps(
            gte::narrow(gte::widen(vertex) + terrain_offset(eye_offset(view), view.origin, each.origin.square)));
        if (gte.depth() > 5000 && gte.depth() < 20864) {
            CHECK(each.words[1] == std::bit_cast<std::uint32_t>(point));
            ++compared;
        }
    }
    CHECK(compared > 100);
}

TEST_CASE("the fog makes the listed entries transparent again, last first, and the eleventh only with model 79") {
    GameWorld world;
    world.fixture.start();
    const std::vector<packets::Point> places = world.uploads();
    REQUIRE(places.size() == 2 * 10);
    CHECK(places[0] == packets::Point(128, 239));
    CHECK(places[9] == packets::Point(0, 249));
    world.fixture.put(model::kRivalGarden, {50000, 0, 0});
    CHECK(world.uploads().size() == 2 * 11);
    CHECK(world.uploads()[0] == packets::Point(0, 253));
}

TEST_CASE("the game's fog undoes a palette animation that lies in its bands") {
    GameWorld world;
    const std::array<writers::VramBlock, 1> frames = {{{0, 0, 256, 1, std::vector<std::uint16_t>(256, kBlue)}}};
    const writers::Bytes record = writers::write_texture_animation({.x = 0, .y = 241, .store_x = 768, .store_y = 194},
                                                                   AnimationKind::kPalette, frames);
    world.fixture.data.palette_animations.push_back(
        read_texture_animation(record, AnimationKind::kPalette).value_or(TextureAnimation()));
    world.fixture.start();
    world.fixture.shoot();
    CHECK(world.fixture.vram().at(768, 194) == kBlue);
    CHECK(world.fixture.vram().at(100, 241) == 0);
}

TEST_CASE("distant water takes picture 8, and near water the water sheet") {
    GameWorld world;
    RenderFixture& fixture = world.fixture;
    fixture.set_picture(picture::kFarSea, fixture.plain_picture({{768, 320}, {32, 64}}, {16, 250}, kBlue));
    fixture.ground_like.flags = surface::kWater;
    fixture.start();
    fixture.shoot();
    const std::vector<Drawn> terrain = fixture.drawn(Origin::kTerrain);
    CHECK(terrain.front().as<packets::GouraudTexturedTriangle>().clut == packets::Clut::at({16, 250}));
    CHECK(terrain.back().as<packets::GouraudTexturedTriangle>().page ==
          packets::TexturePage::at({768, 256}, packets::TextureDepth::k8Bit));
}

TEST_CASE("in one slot a particle is drawn before an object") {
    GameWorld world;
    RenderFixture& fixture = world.fixture;
    fixture.data.tuning.render.model_depth_bias = 0;
    fixture.data.tuning.render.particle_kinds[0] = {.lifetime = 9, .shape = ParticleShape::kScreenSquare, .size = 8};
    // A model with no size has all its faces at its origin's depth.
    fixture.add_box_model(kBoxModel, 0, 0);
    fixture.start();
    world.spawn(0, fixture.put(kBoxModel, {1024, 0, 0}).position());
    world.step_particles_once();
    fixture.shoot();
    const auto particle =
        std::ranges::find(fixture.commands, Origin::kParticle, [](const Drawn& each) { return each.origin.kind; });
    REQUIRE(particle + 1 < fixture.commands.end());
    CHECK(particle[1].origin.kind == Origin::kObject);
}

TEST_CASE("the game's rigid models share 204 quads, and a skeletal model has its own") {
    GameWorld world;
    RenderFixture& fixture = world.fixture;
    fixture.add_box_characters();
    fixture.add_box_model(kBoxModel, 20, 40);
    const std::vector<RigidQuad> many(150, fixture.data.rigid_models[kBoxModel - kFirstRigidModel].quads[0]);
    fixture.data.rigid_models[kBoxModel - kFirstRigidModel].quads = many;
    fixture.start();
    fixture.put(kBoxModel, {600, -2000, 0});
    fixture.put(kBoxModel, {1200, -2000, 0});
    fixture.shoot();
    const std::vector<Drawn> faces = fixture.drawn(Origin::kObject);
    CHECK(std::ranges::count_if(faces, [&](const Drawn& each) {
              return fixture.state.objects.table[each.origin.index].model == kBoxModel;
          }) == 204);
}

TEST_CASE("the game has one pool of particles, which are not laid on the ground") {
    GameWorld world;
    world.fixture.start();
    for (int i = 0; i < 100; ++i) {
        world.spawn(particle::kFootprint, kMapMiddle.at_altitude(-300));
    }
    const EffectsState& effects = world.fixture.state.effects;
    CHECK(std::ranges::all_of(effects.particles, &Particle::alive));
    CHECK(std::ranges::none_of(effects.decals, &Particle::alive));
    CHECK(effects.particles[0].position.altitude == -300);
}

TEST_CASE("a particle is drawn from its first step to its last, even if a new one takes its place at once") {
    GameWorld world;
    world.fixture.data.tuning.render.particle_kinds[0].lifetime = 2;
    world.fixture.start();
    const auto drawn = [&world] {
        world.fixture.shoot();
        return world.fixture.drawn(Origin::kParticle).size();
    };
    world.spawn(0, kMapMiddle);
    CHECK(drawn() == 0);
    world.step_particles_once();
    world.step_particles_once();
    CHECK(drawn() == 1);
    world.spawn(0, kMapMiddle);
    CHECK(world.fixture.state.effects.particles[0].age == 0);
    CHECK(drawn() == 1);
    for (const std::size_t expected : {1, 1, 0}) {
        world.step_particles_once();
        CHECK(drawn() == expected);
    }
}

TEST_CASE("the game's desert has no wind and takes no tire marks") {
    GameWorld world;
    RenderFixture& fixture = world.fixture;
    fixture.save.items[0] = {kFuelItem, 9};
    // The Jumbo Cactuar raises sand of its own.
    fixture.save.owns_cactuar = true;
    const bool driving = GENERATE(false, true);
    fixture.ground_like.ground = driving ? ground::kSnow : ground::kDesert;
    fixture.start(driving ? vehicle::kCar : vehicle::kFoot);
    fixture.run(40, driving ? button::kSquare : 0);
    CHECK((fixture.state.player.moved != 0) == driving);
    CHECK(std::ranges::none_of(fixture.state.effects.particles, [](const Particle& each) {
        return each.kind == particle::kTireMarks || each.kind == particle::kSand;
    }));
}

TEST_CASE("the color zone is that of where the player stood before the frame's move") {
    GameWorld world;
    world.fixture.start();
    world.fixture.run(5, button::kUp);
    const Position before = world.fixture.state.player.position;
    world.fixture.run(1, button::kUp);
    CHECK(world.fixture.state.player.position != before);
    CHECK(world.fixture.state.scenery.viewpoint == before);
}

TEST_CASE("the animations' counters start from the disc's values, apart from the clock") {
    GameWorld world;
    world.fixture.data.tuning.render.first_picture_counter = 380;
    world.fixture.data.tuning.render.first_palette_counter = 7;
    world.fixture.start();
    const AnimationCounters& counters = world.fixture.state.scenery.counters;
    CHECK(counters.pictures == (380 + 2 * 25) % 384);
    CHECK(counters.palettes == 7 + 2 * 25);
    CHECK(counters.clock == world.fixture.state.director.uptime);
}

TEST_CASE("the game's fade is a quad for each level, and ours gives the same pixels") {
    const bool extended = GENERATE(false, true);
    RenderFixture fixture;
    fixture.data.scenery.extended = extended;
    fixture.start();
    const std::uint16_t bright = pixel_at(fixture.shoot(), 160, 200);
    fixture.state.director.fade = 7;
    CHECK(pixel_at(fixture.shoot(), 160, 200) == bright - (7 << 5));
    const std::vector<Drawn> fade = fixture.drawn(Origin::kInterface);
    REQUIRE(fade.size() == (extended ? 1 + 1 : 1 + 7));
    CHECK(fade[0].words[0] == 0xE1000255);
    CHECK(fade[1].words[0] == (extended ? 0x2A383838 : 0x2A080808));
}

}  // namespace
}  // namespace psx::world
