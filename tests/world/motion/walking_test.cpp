#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/vehicles/movement.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {

TEST_CASE("a walker's step is relative to the camera") {
    const auto [code, yaw, buttons, x, z, goal] = GENERATE(table<std::uint8_t, int, std::uint16_t, int, int, int>({
        {vehicle::kFoot, 0, button::kUp, 0, 31, 0},
        {vehicle::kChocobo, 0, button::kUp, 0, 63, 0},
        {vehicle::kFoot, 0, button::kDown, 0, -32, 2048},
        {vehicle::kChocobo, 0, button::kDown, 0, -64, 2048},
        {vehicle::kFoot, 512, button::kUp, 21, 21, 512},
        {vehicle::kFoot, 0, button::kUp | button::kRight, 22, 22, 512},
        {vehicle::kFoot, 1000, button::kLeft, -2, 31, 4054},
        {vehicle::kFoot, 0, button::kUp | button::kDown, 0, -32, 2048},
        {vehicle::kFoot, 0, button::kLeft | button::kRight, -32, 0, 3072},
    }));
    Player player = {.heading = Angle(goal + 256), .vehicle = code};
    CHECK(steer_walker(player, read_intent({{buttons}}), Angle(yaw)).wanted == gte::Vector{x, 0, z});
    CHECK(player.heading.units() == goal);
}

TEST_CASE("a walker turns round by 512 a frame") {
    Player player = {.heading = Angle(257)};
    CHECK(steer_walker(player, read_intent({{button::kUp}}), Angle()).turning);
    CHECK(player.heading == Angle(257 - 512));
}

TEST_CASE("a stick counts beyond 45") {
    CHECK(read_intent({{.left_x = 45, .left_y = -45}}).right == 0);
    CHECK(read_intent({{.left_x = 46}}).right == 46);
    CHECK(read_intent({{.left_y = -128}}).ahead == 127);
}

TEST_CASE("the two fans are not mirror images") {
    const std::array<std::pair<int, int>, 8> right = {
        {{0, 31}, {7, 30}, {14, 27}, {20, 22}, {25, 17}, {29, 10}, {30, 3}, {30, -5}}};
    for (int k = 0; k < 8; ++k) {
        CHECK(turned({0, 0, 31}, Angle(160 * k)) == gte::Vector{right[k].first, 0, right[k].second});
    }
    CHECK(turned({0, 0, 31}, Angle(-160)) == gte::Vector{-8, 0, 30});
    CHECK(turned({0, 0, 31}, Angle(-320)) == gte::Vector{-15, 0, 27});
    CHECK(length({0, 0, 31}) == 30);
}

TEST_CASE("a walker slides along a wall by the first step of the fan that fits") {
    MotionFixture world;
    world.paint(0, -1, {kRock});
    // The north probe is 32 ahead, so from y = 49 a step of 17 fits.
    world.start(vehicle::kFoot, {1024, 49});
    world.run(1, button::kUp);
    CHECK(world.player.position == Position{1024 + 25, 32});
    CHECK(world.player.slide == 640);

    world.start(vehicle::kFoot, {1024, 59});
    world.tap(button::kLeft);
    world.player.position = {1024, 59};
    world.camera.yaw = Angle();
    world.camera.yaw_rate = 0;
    world.run(1, button::kUp);
    CHECK(world.player.position == Position{1024 - 15, 32});
    CHECK(world.player.slide == -320);
}

TEST_CASE("the other fan is tried after four blocked frames") {
    MotionFixture world;
    world.paint(0, -1, {kRock});
    world.paint(1, 0, {kRock});
    const Position corner = {2047 - 32, 32};
    world.start(vehicle::kFoot, corner);
    world.run(4, button::kUp);
    CHECK(world.player.position == corner);
    CHECK(world.player.speed == 30);
    CHECK(world.player.moved == 0);
    world.run(1, button::kUp);
    CHECK(world.player.position.x < corner.x);
    CHECK(world.player.slides_left);
}

TEST_CASE("each class needs its own bit of the walk mask") {
    const auto [code, bit, go] = GENERATE(table<std::uint8_t, int, std::uint16_t>({
        {vehicle::kFoot, 0x80, button::kUp},
        {33, 0x40, button::kSquare},
        {vehicle::kGarden, 0x20, button::kSquare},
        {vehicle::kChocobo, 0x10, button::kUp},
    }));
    const bool allowed = GENERATE(true, false);
    MotionFixture world;
    for (int east = -2; east <= 2; ++east) {
        world.paint(east, -1, {{.walk_mask = static_cast<std::uint8_t>(allowed ? bit : ~bit)}});
    }
    world.start(code);
    world.run(45, go);
    CHECK((world.player.position.y < 0) == allowed);
}

TEST_CASE("a code outside every class needs no bit of the walk mask") {
    MotionFixture world;
    world.paint_all(kRock);
    world.start(GENERATE(as<std::uint8_t>(), 10, 31, 47, 51, 67, 129, 133));
    world.run(2, button::kUp);
    CHECK(world.player.position.y == 1024 - 62);
}

TEST_CASE("a step of 200 is a wall") {
    const int rise = GENERATE(199, 200);
    MotionFixture world;
    world.paint(0, -1, {kGrass.at(static_cast<std::int16_t>(-rise))});
    world.start(vehicle::kFoot, {1024, 100});
    world.run(8, button::kUp);
    CHECK(world.player.position.altitude == (rise == 199 ? -199 : 0));
}

TEST_CASE("in a forest one walks 320 below the canopy") {
    MotionFixture world;
    world.paint(0, -1, {kForest.at(-400)});
    world.start(vehicle::kFoot, {1024, 100});
    world.run(8, button::kUp);
    CHECK(world.player.ground.altitude == -400);
    CHECK(world.player.position.altitude == -80);
}

TEST_CASE("a swimming chocobo sinks at rest and rises on the move") {
    MotionFixture world;
    world.paint_all(kCoast);
    world.start(vehicle::kChocobo);
    world.run(10);
    CHECK(world.player.position.altitude == 40);
    world.run(40);
    CHECK(world.player.position.altitude == 128);
    world.run(10, button::kUp);
    // The first of those frames still goes by the speed of the frame before.
    CHECK(world.player.position.altitude == 128 - 9 * 4);
}

TEST_CASE("an object stops a move dead") {
    MotionFixture world;
    world.start();
    world.put(95, {1024, 1024 - 400});
    world.run(30, button::kUp);
    // Half the rocks' width is 124, and the walker's radius 32: seven steps of 31 fit.
    CHECK(world.player.position == Position{1024, 1024 - 7 * 31});
    CHECK(world.state.objects.touched == 1);
    CHECK(world.state.objects.nearby == 1);
}

}  // namespace psx::world
