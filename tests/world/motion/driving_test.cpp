#include "world/sim/vehicles/driving.hpp"
#include "tests/world/motion/yard.hpp"
#include "world/sim/vehicles/car.hpp"
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {

constexpr std::uint8_t kFreeCar = 33;

TEST_CASE("a car reaches 64 in 32 frames and 1056 units, and stops in 16 and 480") {
    Yard yard;
    yard.start(kFreeCar);
    CHECK(yard.run_until([&] { return yard.player.velocity == 64; }, button::kSquare) == 32);
    CHECK(yard.player.position.y == 1024 - 1056);
    CHECK(yard.run_until([&] { return yard.player.velocity == 0; }) == 16);
    CHECK(yard.player.position.y == 1024 - 1056 - 480);
}

TEST_CASE("the Garden needs 10 frames to its top speed and the Ragnarok 14, either way") {
    const auto [code, top, frames] =
        GENERATE(table<std::uint8_t, int, int>({{vehicle::kGarden, 64, 10}, {vehicle::kRagnarok, 200, 14}}));
    const bool reverse = GENERATE(false, true);
    Yard yard;
    yard.start(code);
    const int goal = reverse ? -top : top;
    CHECK(yard.run_until([&] { return yard.player.velocity == goal; },
                         reverse ? button::kSquare | button::kTriangle : button::kSquare) == frames);
    yard.run(1);
    CHECK(std::abs(yard.player.velocity) == top - 16);
}

TEST_CASE("vehicles turn half as fast while the camera lags, and across north") {
    const auto [code, left, right] = GENERATE(table<std::uint8_t, int, int>(
        {{vehicle::kCar, -32, 31}, {vehicle::kGarden, -16, 15}, {vehicle::kRagnarok, -32, 31}}));
    const auto turn = [code = code](std::uint16_t buttons, int heading, int yaw, std::uint8_t mode = 0) {
        Player player = {.heading = Angle(heading), .vehicle = code};
        turn_vehicle(player, read_intent({{buttons}}), {.yaw = Angle(yaw), .mode = mode});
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
    Yard yard;
    yard.start(vehicle::kGarden);
    CHECK(yard.run_until([&] { return yard.player.position.altitude == -140; }) == 10);
    yard.run(20);
    CHECK(yard.player.position.altitude == -140);

    Yard sea;
    sea.paint_all(kOpenSea);
    sea.start(vehicle::kGarden);
    sea.run(40);
    CHECK(sea.player.position.altitude == 15 * 14);
}

TEST_CASE("the Ragnarok banks, pitches and levels out") {
    Yard yard;
    yard.start(vehicle::kRagnarok, kMiddle.at_altitude(-2000));
    for (const int bank : {63, 126, 189, 252, 256}) {
        yard.run(1, button::kLeft | button::kUp);
        CHECK(yard.player.bank == bank);
        CHECK(yard.player.pitch == std::min(bank, 128));
    }
    CHECK(yard.state.objects.in(Slot::kRagnarok)->rotation.z == Angle(256));
    yard.run(1);
    CHECK(yard.player.bank == 224);
    yard.run(1, button::kRight);
    CHECK(yard.player.bank == 160);
    CHECK(yard.state.vblanks() == 3);
}

TEST_CASE("the Ragnarok dives 59 and climbs 60, between 200 over the ground and its ceiling") {
    Yard yard;
    yard.paint_all(kRock.at(-100));
    yard.start(vehicle::kRagnarok, kMiddle.at_altitude(-2000));
    yard.run(1, button::kUp | button::kDown);
    CHECK(yard.player.position.altitude == -1941);
    yard.run(1, button::kDown);
    CHECK(yard.player.position.altitude == -2001);
    yard.run(40, button::kDown);
    CHECK(yard.player.position.altitude == -3584);
    yard.run(70, button::kUp);
    CHECK(yard.player.position.altitude == -300);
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
    Yard yard;
    yard.start(vehicle::kRagnarok, {120000, 0, -2000});
    const Position target = {-100000, 20000};
    start_autopilot(yard.state, target);
    SECTION("arriving") {
        CHECK(yard.run_until([&] { return yard.state.context == TravelState::kFree; }) < 300);
        CHECK(std::abs((target - yard.player.position).x) < 3072);
        CHECK(std::abs((target - yard.player.position).z) < 2048);
        CHECK(yard.player.position.altitude == -2000);
    }
    SECTION("stopping") {
        yard.run(20);
        REQUIRE(yard.state.context == TravelState::kAutopilot);
        yard.tap(button::kTriangle);
        CHECK(yard.state.context == TravelState::kFree);
    }
}

TEST_CASE("a tank lasts 2048 frames at full speed, twice that on a road and half in the desert") {
    const auto [type, frames] = GENERATE(table<std::uint8_t, int>(
        {{ground::kGrass, 2048}, {ground::kRoad, 4096}, {ground::kDesert, 1024}, {ground::kRailway, 1024}}));
    Yard yard;
    yard.paint_all({.type = type});
    yard.state.save.items[7] = {kFuelItem, 2};
    yard.state.save.items[9] = {kFuelItem, 5};
    yard.start(vehicle::kCar);
    yard.player.velocity = 64;
    yard.run(frames, button::kSquare);
    CHECK(yard.state.save.world.odometer == kFuelRange);
    CHECK(yard.state.save.items[7].count == 2);
    yard.run(1, button::kSquare);
    CHECK(yard.state.save.world.odometer == 0);
    CHECK(yard.state.save.items[7].count == 1);
    CHECK(yard.state.save.items[9].count == 5);
}

TEST_CASE("the last fuel puts the driver out, but code 33 needs none") {
    Yard yard;
    yard.state.save.items[0] = {kFuelItem, 1};
    yard.state.save.world.odometer = kFuelRange - 10;
    yard.start(vehicle::kCar);
    yard.run(10, button::kSquare);
    CHECK(yard.player.vehicle == vehicle::kFoot);

    yard.start(kFreeCar);
    yard.run(10, button::kSquare);
    CHECK(yard.player.vehicle == kFreeCar);
    CHECK(yard.state.save.world.odometer == 0);
}

}  // namespace psx::world
