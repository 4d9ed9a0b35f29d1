#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/objects/contact.hpp"
#include "world/sim/objects/field_requests.hpp"
#include "world/sim/objects/spawning.hpp"

namespace psx::world {

TEST_CASE("models and vehicle codes map to each other") {
    for (const auto& [code, model] : std::to_array<std::pair<std::uint8_t, std::uint8_t>>({{0, 0},
                                                                                           {1, 4},
                                                                                           {2, 5},
                                                                                           {6, 6},
                                                                                           {32, 74},
                                                                                           {33, 73},
                                                                                           {34, 81},
                                                                                           {40, 87},
                                                                                           {48, 64},
                                                                                           {49, 2},
                                                                                           {50, 1},
                                                                                           {65, 77},
                                                                                           {66, 78},
                                                                                           {131, 70}})) {
        CHECK(model_of_vehicle(code) == model);
        CHECK(vehicle_of_model(model) == code);
    }
    CHECK(model_of_vehicle(9) == 0);
    CHECK(vehicle_of_model(75) == 32);
    CHECK(vehicle_of_model(65) == 48);
    CHECK(vehicle_of_model(3) == 49);
    CHECK_FALSE(model_of_vehicle(16));
    CHECK_FALSE(vehicle_of_model(76));
}

TEST_CASE("a model's yaw is its heading plus its own offset") {
    const auto [model, yaw] = GENERATE(table<std::uint8_t, int>(
        {{0, 2048}, {2, 2048}, {1, 2048}, {80, 2048}, {74, 3072}, {64, 1024}, {79, 1024}, {95, 0}, {7, 0}}));
    Instance instance = {.model = model};
    instance.face(Angle(5));
    CHECK(instance.rotation.y.units() == 5);
    CHECK(instance.model_rotation().y.units() == yaw + 5);
}

TEST_CASE("objects take their places from the file or the save") {
    MotionFixture world;
    const std::array<SpawnPlace, 2> places = {{{}, {{100, -50, 200}, 300, 40}}};
    world.data.spawn_places = places;
    world.state.save.world.ragnarok = {1, 2, -3, 4};
    world.state.save.world.garden = {5, 6, -7, 8};
    for (const std::uint8_t model : std::to_array<std::uint8_t>({1, 64, 65, 80})) {
        world.spawn({model, 1});
    }
    const Objects& objects = world.state.objects;
    CHECK(objects.in(Role::kRagnarok)->position() == Position{1, 2, -3});
    CHECK(objects.in(Role::kRagnarok)->character == 1);
    CHECK(objects.in(Role::kGarden)->heading() == Angle(8));
    CHECK(objects.in(Role::kGardenRing)->anim_mode == AnimMode::kSetY);
    CHECK(objects.table[3].position() == Position{100, -200, -50});
    CHECK(objects.table[3].rotation == gte::Angles{Angle(), Angle(300), Angle(40)});
    CHECK(objects.table[3].anim_mode == AnimMode::kPitchedSpinZ);
    CHECK(objects.table[3].character == -1);
}

TEST_CASE("the chicobo depends on the save, and the script's model 94 does not") {
    const auto [model, chocobo_world, owned, present] = GENERATE(table<std::uint8_t, std::uint8_t, bool, int>(
        {{3, 0, false, 0}, {3, 1, false, 1}, {3, 3, false, 0}, {94, 0, false, 1}, {94, 0, true, 1}}));
    MotionFixture world;
    world.state.save.chocobo_world = chocobo_world;
    world.state.save.owns_cactuar = owned;
    world.spawn({model, kNone});
    CHECK(world.state.objects.count == present);
}

TEST_CASE("a field's requests move the first object of a vehicle, once") {
    // The last record stands for the four zero bytes that end a section.
    const std::array<ObjectMove, 4> moves = {{{}, {100, 200, -30, vehicle::kGarden, 40}, {500, 600, -70, 33, 80}, {}}};
    MotionFixture world;
    world.data.sections[35] = {reinterpret_cast<const std::uint8_t*>(moves.data()), sizeof moves - 8};
    for (const std::uint8_t model : std::to_array<std::uint8_t>({64, 65, 73, 73})) {
        world.spawn({model, kNone});
    }
    SaveData& save = world.state.save;
    save.object_moves = {1, 2};
    move_requested_objects(world.state.objects, save, world.data, world.runtime().reporter);
    const auto& table = world.state.objects.table;
    CHECK((table[0].position() == Position{100, -200, -30} && table[1].position() == table[0].position()));
    CHECK((table[2].position() == Position{500, -600, -70} && table[2].heading() == Angle(80)));
    CHECK(table[3].position() == Position());
    CHECK(save.object_moves == std::array<std::uint8_t, 2>{});

    save.object_moves = {3, 0};
    world.start();
    CHECK(std::ranges::count(world.diagnostics, "the save asks to move an object to a place that is missing") == 1);
}

TEST_CASE("a 65th object, a missing model and a missing rail are reported, and the world goes on") {
    MotionFixture world;
    world.state.save.train_flags = 0;
    world.start();
    for (int i = 0; i < 64; ++i) {
        world.spawn({76, kNone});
    }
    CHECK(world.state.objects.count == 64);
    CHECK_THAT(world.diagnostics.front(), Catch::Matchers::ContainsSubstring("rail is missing"));
    CHECK_THAT(world.diagnostics.end()[-2], Catch::Matchers::ContainsSubstring("model that is missing"));
    CHECK_THAT(world.diagnostics.back(), Catch::Matchers::ContainsSubstring("room for 64 objects"));
    world.run(2, button::kUp);
    CHECK(world.player.position.y == 1024 - 62);
}

TEST_CASE("range, visibility and relative positions work across the seam") {
    MotionFixture world;
    world.start(vehicle::kFoot, {131072 - 100, 1024}, 1024);
    const Instance& ahead = world.put(95, {-131072 + 900, 1024});
    const Instance& beside = world.put(95, {-131072 + 900, 6000});
    const Instance& far = world.put(95, {-131072 + 30000, 1024});
    world.run(1);
    CHECK((ahead.in_range && ahead.visible));
    CHECK(ahead.relative == gte::ShortVector{2048 + 900, 0, -1024});
    CHECK((beside.in_range && !beside.visible));
    CHECK((!far.in_range && !far.visible));
}

TEST_CASE("the anim modes turn an object by 8 a frame") {
    const auto [mode, x, y, z] = GENERATE(table<int, int, int, int>(
        {{0, 0, 100, 0}, {1, 0, 100, 80}, {2, 0, 8 * 50, 0}, {3, 0, 180, 0}, {4, 8, 100, 80}}));
    MotionFixture world;
    world.start();
    Instance& instance = world.put(95, {3000, 0}, 100);
    instance.anim_mode = static_cast<AnimMode>(mode);
    world.state.frame = 50;
    for (int i = 0; i < 10; ++i) {
        update_objects(world.state, world.runtime());
    }
    CHECK(instance.rotation == gte::Angles{Angle(x), Angle(y), Angle(z)});
}

TEST_CASE("an object is set on the ground, unless it hovers well above it") {
    MotionFixture world;
    world.paint(1, 0, {kGrass.at(-500)});
    world.start();
    const Instance& unset = world.put(95, {3000, 100, 0});
    const Instance& close = world.put(95, {3000, 100, -699});
    const Instance& high = world.put(95, {3000, 100, -700});
    world.run(1);
    CHECK(unset.altitude == -500);
    CHECK(close.altitude == -500);
    CHECK(high.altitude == -700);
}

TEST_CASE("footprints have their shapes and heights") {
    const auto hits = [](std::uint8_t model, Position at, int yaw = 0) {
        return meets({at, diamond(32), 180}, {.model = model, .rotation = {Angle(), Angle(yaw)}},
                     footprint_of(kDefaultFootprints, model), 0);
    };
    CHECK(hits(88, {852 + 32, 0}));
    CHECK_FALSE(hits(88, {852 + 33, 0}));
    CHECK_FALSE(hits(88, {852, 0}, 1024));
    CHECK(hits(88, {0, 852}, 1024));
    CHECK(hits(70, {-811, 0}));
    CHECK_FALSE(hits(70, {34, 0}));
    CHECK(hits(64, {511 + 32, 0}));
    CHECK_FALSE(hits(64, {511 + 33, 0}));
    CHECK(hits(64, {0, 0, -704}));
    CHECK_FALSE(hits(64, {0, 0, -705}));
    CHECK_FALSE(hits(64, {0, 0, 181}));
    CHECK_FALSE(hits(77, {}));
}

}  // namespace psx::world
