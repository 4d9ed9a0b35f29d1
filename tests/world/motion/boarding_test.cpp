#include "world/sim/vehicles/boarding.hpp"
#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/director/saved_poses.hpp"

namespace psx::world {

constexpr std::uint8_t kFreeCarModel = 73;

TEST_CASE("Cross boards a nearby car and takes its pose") {
    MotionFixture world;
    world.start(2);
    world.put(kFreeCarModel, {1024 + 250, 1024}, 100);
    world.camera.mode = 1;
    world.tap(button::kCross);
    CHECK(world.player.vehicle == 33);
    CHECK(world.player.position == Position{1024 + 250, 1024});
    CHECK(world.player.heading == Angle(100));
    CHECK(world.camera.mode == 0);
    CHECK_FALSE(world.state.objects.in(Role::kLeader)->shown);
    world.tap(button::kCross);
    CHECK(world.player.vehicle == 2);
}

TEST_CASE("boarding is refused") {
    MotionFixture world;
    int distance = 250;
    bool crowded = false;
    SECTION("out of reach") { distance = 70 + 32 + 200 + 1; }
    SECTION("from ground where a car may not park") { world.paint(0, 0, {{.walk_mask = 0xF3}}); }
    SECTION("when the car stands against something") { crowded = true; }
    world.start();
    world.put(kFreeCarModel, {1024 + distance, 1024});
    if (crowded) {
        world.put(95, {1024 + distance + 150, 1024});
    }
    world.tap(button::kCross);
    CHECK(world.player.vehicle == vehicle::kFoot);
}

TEST_CASE("the dismount probe goes clockwise from the right side") {
    const std::array<std::pair<int, int>, 8> offsets = {
        {{256, 0}, {181, -181}, {0, -256}, {-181, -181}, {-256, 0}, {-181, 181}, {0, 256}, {181, 181}}};
    MotionFixture world;
    world.start(33);
    for (const auto& [x, z] : offsets) {
        const Position spot = present(find_step_off(world.player, world.around()));
        CHECK(spot - kMiddle == gte::Vector{x, 0, z});
        world.put(4, spot);
        world.run(1);
    }
    world.tap(button::kCross);
    CHECK(world.player.vehicle == 33);
}

TEST_CASE("a spot needs the walker's bit, the vehicle's parking bit and less than 200 of height") {
    const Floor east = GENERATE(Floor{.walk_mask = 0x77}, Floor{.walk_mask = 0xF3}, kGrass.at(-200));
    MotionFixture world;
    world.paint(1, 0, {east});
    world.start(33, {2048 - 256, 1024});
    CHECK(present(find_step_off(world.player, world.around())) - world.player.position == gte::Vector{181, 0, -181});
}

TEST_CASE("the Ragnarok takes off to -1769 and lands at 0, in 61 frames each") {
    MotionFixture world;
    world.start();
    const Instance& ship = world.put(model::kRagnarok, {1024 + 500, 1024});
    world.state.save.world.camera_mode = 1;
    world.tap(button::kCross);
    REQUIRE(world.state.context == TravelState::kRagnarokTakesOff);
    CHECK(world.state.docking.step == -29);
    CHECK(ship.clip_time == 319 - 8);
    CHECK(1 + world.run_until([&] { return world.state.context == TravelState::kFree; }, button::kSquare) == 61);
    CHECK(world.player.position == Position{1024 + 500, 1024, -1769});
    CHECK(ship.clip_time == 0);
    CHECK(world.camera.params.offset_z == -14336);
    CHECK(world.camera.params.pitch == 1769 / 24 - 256);

    world.tap(button::kCross);
    REQUIRE(world.state.context == TravelState::kRagnarokLands);
    CHECK(world.state.docking.step == 29);
    CHECK(1 + world.run_until([&] { return world.state.context == TravelState::kFree; }) == 61);
    CHECK(ship.position() == Position{1024 + 500, 1024, 0});
    CHECK(ship.clip_time == 319);
    CHECK(world.player.position == Position{1024 + 500 + 528, 1024, 0});
    CHECK(world.player.vehicle == vehicle::kFoot);
    CHECK(world.camera.mode == 1);
}

TEST_CASE("the Garden lands and takes off in 31 frames each") {
    MotionFixture world;
    world.start(vehicle::kGarden);
    world.run(10);
    world.tap(button::kCross);
    REQUIRE(world.state.context == TravelState::kGardenLands);
    CHECK(world.state.docking.step == 140 / 30);
    CHECK(1 + world.run_until([&] { return world.state.context == TravelState::kFree; }) == 31);
    CHECK(world.player.position == Position{1024 + 700, 1024, 0});
    CHECK(world.player.recent.count == 0);
    CHECK(world.state.objects.in(Role::kGarden)->altitude == -140 + 31 * 4);
    CHECK(world.state.objects.in(Role::kGardenRing)->altitude == -140 + 30 * 4);

    world.tap(button::kCross);
    REQUIRE(world.state.context == TravelState::kGardenTakesOff);
    CHECK(1 + world.run_until([&] { return world.state.context == TravelState::kFree; }) == 31);
    CHECK(world.player.position == kMiddle.at_altitude(-16));
    world.run(20);
    CHECK(world.player.position == kMiddle.at_altitude(-16 - 8 * 14));
}

TEST_CASE("a Garden that has landed below sea level can still take off") {
    MotionFixture world;
    world.start(vehicle::kGarden, kMiddle.at_altitude(-150));
    world.tap(button::kCross);
    world.run_until([&] { return world.player.vehicle == vehicle::kFoot; });
    REQUIRE(world.state.objects.in(Role::kGarden)->altitude == -150 + 31 * 5);
    world.tap(button::kCross);
    world.run(60, button::kSquare);
    CHECK(world.player.position.y < kMiddle.y);
}

TEST_CASE("with no room to step off, the Garden's party changes to the vehicle that is in the way") {
    const std::uint8_t model = GENERATE(model::kRagnarok, kFreeCarModel);
    MotionFixture world;
    world.start(vehicle::kGarden);
    for (int k = 0; k < 8; ++k) {
        world.put(k == 7 ? model : std::uint8_t{95}, kMiddle + polar(Angle(1024 + 512 * k), k == 7 ? 800 : 700), 300);
    }
    const Position there = world.state.objects.all().back().position();
    world.tap(button::kCross);
    REQUIRE(world.state.context == TravelState::kGardenLands);
    world.run(30);
    CHECK(world.player.vehicle == vehicle_of_model(model));
    CHECK(world.state.context == (model == model::kRagnarok ? TravelState::kRagnarokTakesOff : TravelState::kFree));
    CHECK((world.player.position == there && world.player.heading == Angle(300) &&
           world.player.walker == vehicle::kFoot));
}

TEST_CASE("leaving for the interior records whether one could step out") {
    const std::uint8_t code = GENERATE(vehicle::kGarden, vehicle::kRagnarok);
    const bool at_sea = GENERATE(true, false);
    MotionFixture world;
    world.paint_all(at_sea ? kOpenSea : kGrass);
    world.state.save.world_flags = at_sea ? 0 : kCannotPark;
    world.start(code);
    world.tap(button::kCross | button::kL2);
    CHECK((world.state.context == TravelState::kFree) == at_sea);
    world.start(code);
    world.tap(button::kCircle);
    REQUIRE(world.events.size() == 1);
    CHECK(world.events[0] ==
          Event{EventKind::kField, code == vehicle::kGarden ? std::uint16_t{65} : std::uint16_t{44}});
    CHECK(world.state.save.world_flags == (at_sea ? kCannotPark : 0));
}

TEST_CASE("a docking state that does not fit the vehicle ends at once") {
    MotionFixture world;
    world.start();
    world.state.context = static_cast<TravelState>(GENERATE(1, 2, 3, 4, 5, 6, 7, 8, 9, 13));
    world.run(1);
    CHECK(world.state.context == TravelState::kFree);
    CHECK(world.player.position == kMiddle);
}

TEST_CASE("a parked car is saved and found again") {
    MotionFixture world;
    world.start(33, kMiddle, 700);
    world.run(20, button::kSquare);
    world.tap(button::kCross);
    const Position parked = world.state.objects.in(Role::kCar)->position();
    REQUIRE(parked != kMiddle);
    save_world_block(world.state.save.world, world.player, world.state.objects, world.camera, ExitMode::kToMenu);
    CHECK(world.state.save.world.car_model == kFreeCarModel);
    CHECK(world.state.save.world.car.y == parked.y);

    world.start(saved_arrival(world.state.save.world, vehicle::kFoot));
    world.tap(button::kCross);
    CHECK(world.player.vehicle == 33);
    CHECK(world.player.position == parked);
    CHECK(world.player.heading == Angle(700));
}

TEST_CASE("the music follows the vehicle and the request") {
    const auto [request, code, playing, track] = GENERATE(table<std::uint8_t, std::uint8_t, std::uint8_t, int>({
        {0, vehicle::kChocobo, kNone, -1},
        {35, vehicle::kChocobo, kNone, 2},
        {35, vehicle::kRagnarok, 3, -1},
        {59, vehicle::kFoot, kNone, 4},
        {59, vehicle::kFoot, 4, -1},
        {41, vehicle::kCar, 5, 0},
        {41, vehicle::kTrain, 0, -1},
        {41, vehicle::kRagnarok, 0, 5},
        {41, vehicle::kRagnarok, 5, -1},
        {41, vehicle::kBoat, kNone, -1},
    }));
    MotionFixture world;
    world.state.save.music_request = request;
    world.player.vehicle = code;
    world.state.music = playing;
    change_music(world.state, world.runtime().events);
    CHECK((world.runtime().events.empty() ? -1 : world.runtime().events[0].value) == track);
}

}  // namespace psx::world
