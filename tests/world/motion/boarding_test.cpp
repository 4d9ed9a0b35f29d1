#include "world/sim/vehicles/boarding.hpp"
#include "tests/world/motion/yard.hpp"

namespace psx::world {

constexpr std::uint8_t kFreeCarModel = 73;

TEST_CASE("Cross boards a nearby car and takes its pose") {
    Yard yard;
    yard.start(2);
    yard.put(kFreeCarModel, {1024 + 250, 1024}, 100);
    yard.camera.mode = 1;
    yard.tap(button::kCross);
    CHECK(yard.player.vehicle == 33);
    CHECK(yard.player.position == Position{1024 + 250, 1024});
    CHECK(yard.player.heading == Angle(100));
    CHECK(yard.camera.mode == 0);
    CHECK_FALSE(yard.state.objects.in(Slot::kLeader)->shown);
    yard.tap(button::kCross);
    CHECK(yard.player.vehicle == 2);
}

TEST_CASE("boarding is refused") {
    Yard yard;
    int distance = 250;
    bool crowded = false;
    SECTION("out of reach") { distance = 70 + 32 + 200 + 1; }
    SECTION("from ground where a car may not park") { yard.paint(0, 0, {{.walk_mask = 0xF3}}); }
    SECTION("when the car stands against something") { crowded = true; }
    yard.start();
    yard.put(kFreeCarModel, {1024 + distance, 1024});
    if (crowded) {
        yard.put(95, {1024 + distance + 150, 1024});
    }
    yard.tap(button::kCross);
    CHECK(yard.player.vehicle == vehicle::kFoot);
}

TEST_CASE("the dismount probe goes clockwise from the right side") {
    const std::array<std::pair<int, int>, 8> offsets = {
        {{256, 0}, {181, -181}, {0, -256}, {-181, -181}, {-256, 0}, {-181, 181}, {0, 256}, {181, 181}}};
    Yard yard;
    yard.start(33);
    for (const auto& [x, z] : offsets) {
        const Position spot = present(find_step_off(yard.state, yard.terrain()));
        CHECK(spot - kMiddle == gte::Vector{x, 0, z});
        yard.put(4, spot);
        yard.run(1);
    }
    yard.tap(button::kCross);
    CHECK(yard.player.vehicle == 33);
}

TEST_CASE("a spot needs the walker's bit, the vehicle's parking bit and less than 200 of height") {
    const Floor east = GENERATE(Floor{.walk_mask = 0x77}, Floor{.walk_mask = 0xF3}, kGrass.at(-200));
    Yard yard;
    yard.paint(1, 0, {east});
    yard.start(33, {2048 - 256, 1024});
    CHECK(present(find_step_off(yard.state, yard.terrain())) - yard.player.position == gte::Vector{181, 0, -181});
}

TEST_CASE("the Ragnarok takes off to -1769 and lands at 0, in 61 frames each") {
    Yard yard;
    yard.start();
    const Instance& ship = yard.put(model::kRagnarok, {1024 + 500, 1024});
    yard.camera.mode = 1;
    yard.tap(button::kCross);
    REQUIRE(yard.state.context == TravelState::kRagnarokTakesOff);
    CHECK(yard.state.docking.step == -29);
    CHECK(ship.clip_time == 319 - 8);
    CHECK(1 + yard.run_until([&] { return yard.state.context == TravelState::kFree; }, button::kSquare) == 61);
    CHECK(yard.player.position == Position{1024 + 500, 1024, -1769});
    CHECK(ship.clip_time == 0);
    CHECK(yard.camera.lens.offset_z == -14336);
    CHECK(yard.camera.lens.pitch == 1769 / 24 - 256);

    yard.tap(button::kCross);
    REQUIRE(yard.state.context == TravelState::kRagnarokLands);
    CHECK(yard.state.docking.step == 29);
    CHECK(1 + yard.run_until([&] { return yard.state.context == TravelState::kFree; }) == 61);
    CHECK(ship.position() == Position{1024 + 500, 1024, 0});
    CHECK(ship.clip_time == 319);
    CHECK(yard.player.position == Position{1024 + 500 + 528, 1024, 0});
    CHECK(yard.player.vehicle == vehicle::kFoot);
    CHECK(yard.camera.mode == 1);
}

TEST_CASE("the Garden lands and takes off in 31 frames each") {
    Yard yard;
    yard.start(vehicle::kGarden);
    yard.run(10);
    yard.tap(button::kCross);
    REQUIRE(yard.state.context == TravelState::kGardenLands);
    CHECK(yard.state.docking.step == 140 / 30);
    CHECK(1 + yard.run_until([&] { return yard.state.context == TravelState::kFree; }) == 31);
    CHECK(yard.player.position == Position{1024 + 700, 1024, 0});
    CHECK(yard.state.objects.in(Slot::kGardenRing)->position() == kMiddle);

    yard.tap(button::kCross);
    REQUIRE(yard.state.context == TravelState::kGardenTakesOff);
    CHECK(1 + yard.run_until([&] { return yard.state.context == TravelState::kFree; }) == 31);
    CHECK(yard.player.position == kMiddle.at_altitude(-140));
}

TEST_CASE("leaving for the interior records whether one could step out") {
    const std::uint8_t code = GENERATE(vehicle::kGarden, vehicle::kRagnarok);
    const bool at_sea = GENERATE(true, false);
    Yard yard;
    yard.paint_all(at_sea ? kOpenSea : kGrass);
    yard.state.save.world_flags = at_sea ? 0 : kCannotPark;
    yard.start(code);
    yard.tap(button::kCross | button::kL2);
    CHECK((yard.state.context == TravelState::kFree) == at_sea);
    yard.start(code);
    yard.tap(button::kCircle);
    REQUIRE(yard.events.size() == 1);
    CHECK(yard.events[0] == Event{EventKind::kField, code == vehicle::kGarden ? std::uint16_t{65} : std::uint16_t{44}});
    CHECK(yard.state.save.world_flags == (at_sea ? kCannotPark : 0));
}

TEST_CASE("a docking state that does not fit the vehicle ends at once") {
    Yard yard;
    yard.start();
    yard.state.context = static_cast<TravelState>(GENERATE(1, 2, 3, 4, 5, 6, 7, 8, 9, 13));
    yard.run(1);
    CHECK(yard.state.context == TravelState::kFree);
    CHECK(yard.player.position == kMiddle);
}

TEST_CASE("a parked car is saved and found again") {
    Yard yard;
    yard.start(33, kMiddle, 700);
    yard.run(20, button::kSquare);
    yard.tap(button::kCross);
    const Position parked = yard.state.objects.in(Slot::kCar)->position();
    REQUIRE(parked != kMiddle);
    save_poses(yard.state);
    CHECK(yard.state.save.world.car_model == kFreeCarModel);
    CHECK(yard.state.save.world.car.y == parked.y);

    yard.start(saved_arrival(yard.state.save.world, vehicle::kFoot));
    yard.tap(button::kCross);
    CHECK(yard.player.vehicle == 33);
    CHECK(yard.player.position == parked);
    CHECK(yard.player.heading == Angle(700));
}

TEST_CASE("the music follows the vehicle and the request") {
    const auto [request, code, playing, track] = GENERATE(table<std::uint8_t, std::uint8_t, std::uint8_t, int>({
        {0, vehicle::kChocobo, kNone, -1},
        {35, vehicle::kChocobo, kNone, 2},
        {35, vehicle::kRagnarok, 3, 3},
        {59, vehicle::kFoot, kNone, 4},
        {59, vehicle::kFoot, 4, -1},
        {41, vehicle::kCar, 5, 0},
        {41, vehicle::kTrain, 0, -1},
        {41, vehicle::kRagnarok, 0, 5},
        {41, vehicle::kRagnarok, 5, -1},
        {41, vehicle::kBoat, kNone, -1},
    }));
    Yard yard;
    yard.state.save.music_request = request;
    yard.player.vehicle = code;
    yard.state.music = playing;
    choose_music(yard.state, yard.runtime());
    CHECK((yard.runtime().events.empty() ? -1 : yard.runtime().events[0].value) == track);
}

}  // namespace psx::world
