#include "world/sim/vehicles/driving.hpp"
#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/vehicles/fuel.hpp"
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {

constexpr std::uint8_t kFreeCar = 33;

TEST_CASE("a car reaches 64 in 32 frames and 1056 units, and stops in 16 and 480") {
    MotionFixture world;
    world.start(kFreeCar);
    CHECK(world.run_until([&] { return world.player.velocity == 64; }, button::kSquare) == 32);
    CHECK(world.player.position.y == 1024 - 1056);
    CHECK(world.run_until([&] { return world.player.velocity == 0; }) == 16);
    CHECK(world.player.position.y == 1024 - 1056 - 480);
}

TEST_CASE("the Garden needs 10 frames to its top speed and the Ragnarok 14, either way") {
    const auto [code, top, frames] =
        GENERATE(table<std::uint8_t, int, int>({{vehicle::kGarden, 64, 10}, {vehicle::kRagnarok, 200, 14}}));
    const bool reverse = GENERATE(false, true);
    MotionFixture world;
    world.start(code);
    const int goal = reverse ? -top : top;
    CHECK(world.run_until([&] { return world.player.velocity == goal; },
                          reverse ? button::kSquare | button::kTriangle : button::kSquare) == frames);
    world.run(1);
    CHECK(std::abs(world.player.velocity) == top - 16);
}

TEST_CASE("vehicles turn half as fast while the camera lags, and across north") {
    const auto [code, left, right] = GENERATE(table<std::uint8_t, int, int>(
        {{vehicle::kCar, -32, 31}, {vehicle::kGarden, -16, 15}, {vehicle::kRagnarok, -32, 31}}));
    const auto turn = [code = code](std::uint16_t buttons, int heading, int yaw, std::uint8_t mode = 0) {
        Player player = {.heading = Angle(heading), .vehicle = code};
        turn_vehicle(player, read_intent({{buttons}}), {Angle(yaw), mode == 0});
        return gte::turn(player.heading, Angle(heading));
    };
    CHECK(turn(button::kLeft | button::kRight, 1000, 1511) == left);
    CHECK(turn(button::kRight, 1000, 1511) == right);
    CHECK(turn(button::kLeft, 1000, 1512) == left / 2);
    CHECK(turn(button::kRight, 1, 4095) == right / 2);
    CHECK(turn(button::kRight, 1000, 1512, 1) == right);
}

TEST_CASE("sliding turns a car after its move is worked out") {
    Player player = {.vehicle = vehicle::kCar, .velocity = 64, .slide = 320};
    CHECK(accelerate(player, 127, 64) == gte::Vector{0, 0, 64});
    CHECK(player.heading.units() == 40);
}

TEST_CASE("the Garden hovers over land and floats in deep water") {
    MotionFixture world;
    world.start(vehicle::kGarden);
    CHECK(world.run_until([&] { return world.player.position.altitude == -140; }) == 10);
    world.run(20);
    CHECK(world.player.position.altitude == -140);

    MotionFixture sea;
    sea.paint_all(kOpenSea);
    sea.start(vehicle::kGarden);
    sea.run(40);
    CHECK(sea.player.position.altitude == 15 * 14);
}

TEST_CASE("the Ragnarok banks, pitches and levels out") {
    MotionFixture world;
    world.start(vehicle::kRagnarok, kMiddle.at_altitude(-2000));
    for (const int bank : {63, 126, 189, 252, 256}) {
        world.run(1, button::kLeft | button::kUp);
        CHECK(world.player.bank == bank);
        CHECK(world.player.pitch == std::min(bank, 128));
    }
    CHECK(world.state.objects.in(Role::kRagnarok)->rotation.z == Angle(256));
    world.run(1);
    CHECK(world.player.bank == 224);
    world.run(1, button::kRight);
    CHECK(world.player.bank == 160);
    CHECK(world.state.vblanks() == 3);
}

TEST_CASE("the Ragnarok dives 59 and climbs 60, between 200 over the ground and its ceiling") {
    MotionFixture world;
    world.paint_all(kRock.at(-100));
    world.start(vehicle::kRagnarok, kMiddle.at_altitude(-2000));
    world.run(1, button::kUp | button::kDown);
    CHECK(world.player.position.altitude == -1941);
    world.run(1, button::kDown);
    CHECK(world.player.position.altitude == -2001);
    world.run(40, button::kDown);
    CHECK(world.player.position.altitude == -3584);
    world.run(70, button::kUp);
    CHECK(world.player.position.altitude == -300);
}

TEST_CASE("the dive counts toward the Ragnarok's speed") {
    MotionFixture world;
    world.start(vehicle::kRagnarok, kMiddle.at_altitude(-2000));
    world.run(1, button::kUp | button::kSquare);
    CHECK(world.player.last_move == gte::Vector{0, 59, 15});
    CHECK(world.player.moved == gte::square_root0(59 * 59 + 15 * 15));
}

TEST_CASE("a lagging camera lowers the Ragnarok's top speed, even below zero") {
    Player player = {.heading = Angle(800), .vehicle = vehicle::kRagnarok, .velocity = 200};
    fly(player, {.throttle = 127}, {}, {});
    CHECK(player.velocity == 100);
    player.heading = Angle(2048);
    for (const int velocity : {-56, 56, -56}) {
        fly(player, {.throttle = 127}, {}, {});
        CHECK(player.velocity == velocity);
    }
}

TEST_CASE("the autopilot flies to its target by the short way, and Triangle stops it") {
    MotionFixture world;
    world.start(vehicle::kRagnarok, {120000, 0, -2000});
    const Position target = {-100000, 20000};
    start_autopilot(world.state.autopilot, world.state.context, target);
    SECTION("arriving") {
        CHECK(world.run_until([&] { return world.state.context == TravelState::kFree; }) < 300);
        CHECK(std::abs((target - world.player.position).x) < 3072);
        CHECK(std::abs((target - world.player.position).z) < 2048);
        CHECK(world.player.position.altitude == -2000);
    }
    SECTION("stopping") {
        world.run(20);
        REQUIRE(world.state.context == TravelState::kAutopilot);
        world.tap(button::kTriangle);
        CHECK(world.state.context == TravelState::kFree);
    }
}

TEST_CASE("a tank lasts 2048 frames at full speed, twice that on a road and half in the desert") {
    const auto [type, frames] = GENERATE(table<std::uint8_t, int>(
        {{ground::kGrass, 2048}, {ground::kRoad, 4096}, {ground::kDesert, 1024}, {ground::kRailway, 1024}}));
    MotionFixture world;
    world.paint_all({.type = type});
    world.state.save.items[7] = {kFuelItem, 2};
    world.state.save.items[9] = {kFuelItem, 5};
    world.start(vehicle::kCar);
    world.player.velocity = 64;
    world.run(frames, button::kSquare);
    CHECK(world.state.save.world.odometer == kFuelRange);
    CHECK(world.state.save.items[7].count == 2);
    world.run(1, button::kSquare);
    CHECK(world.state.save.world.odometer == 0);
    CHECK(world.state.save.items[7].count == 1);
    CHECK(world.state.save.items[9].count == 5);
}

TEST_CASE("the last fuel puts the driver out, but code 33 needs none") {
    MotionFixture world;
    world.state.save.items[0] = {kFuelItem, 1};
    world.state.save.world.odometer = kFuelRange - 10;
    world.start(vehicle::kCar);
    world.run(10, button::kSquare);
    CHECK(world.player.vehicle == vehicle::kFoot);

    world.start(kFreeCar);
    world.run(10, button::kSquare);
    CHECK(world.player.vehicle == kFreeCar);
    CHECK(world.state.save.world.odometer == 0);
}

}  // namespace psx::world
