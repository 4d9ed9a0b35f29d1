#include "world/sim/vehicles/trains.hpp"
#include "tests/world/motion/yard.hpp"

namespace psx::world {
namespace {

/// Far enough from the player that the drivers take no notice.
constexpr Position kFirstRail = {0, 8000}, kSecondRail = {0, 9000};

void lay_rails(Yard& yard) {
    yard.lay_rail(kFirstRail, 24, 1024, 12);
    yard.lay_rail(kSecondRail, 24, 1024, 12);
}

}  // namespace

TEST_CASE("cars are coupled by their models' lengths") {
    CHECK(starting_distances(0, {}) == std::array{0, 699, 1382, 2081, 2780});
    CHECK(starting_distances(8, {}) == std::array{0, 699, 1382, 2081, 2780});
    CHECK(starting_distances(4, {}) == std::array{0, 792, 1475, 2174, 2966});
    CHECK(starting_distances(9, {}) == std::array{0, 792, 1475, 2174, 2966});
}

TEST_CASE("a train waits 30 frames, then reaches 100 in 21 frames and 1260 units") {
    Yard yard;
    lay_rails(yard);
    yard.start();
    const TrainLine& line = yard.state.trains.lines[0];
    CHECK(yard.run_until([&] { return line.speed != 0; }) == 30);
    CHECK(line.speed == 20);
    CHECK(1 + yard.run_until([&] { return line.speed == 100; }) == 21);
    CHECK(line.cars[4].segment * 1024 + line.cars[4].distance == 1260);
    CHECK(line.cars[4].position.x == 1260 / 8 * 8);
}

TEST_CASE("a train shows four bodies that point at their neighbors") {
    Yard yard;
    lay_rails(yard);
    yard.start();
    std::vector<std::pair<int, int>> bodies;
    for (const TrainCar& car : yard.state.trains.lines[0].cars) {
        if (const Instance* body = yard.state.objects.at(car.instance)) {
            bodies.emplace_back(body->model, body->rotation.y.units());
        }
    }
    CHECK(bodies == std::vector<std::pair<int, int>>{{70, 0}, {71, 0}, {71, 2048}, {70, 2048}});
}

TEST_CASE("a train brakes for its station, stands 30 frames, and turns round at the end") {
    Yard yard;
    lay_rails(yard);
    yard.start();
    const TrainLine& line = yard.state.trains.lines[0];
    for (const auto& [segment, speed] : {std::pair{9, 100}, {10, 80}, {11, 60}}) {
        yard.run_until([&, segment = segment] { return line.cars[0].segment == segment; });
        yard.run(1);
        CHECK(line.speed == speed);
    }
    yard.run_until([&] { return line.speed == 0; });
    CHECK(line.cars[0].segment == 12);
    CHECK(line.stops == 1);
    CHECK(yard.run_until([&] { return line.speed != 0; }) == 30);
    yard.run_until([&] { return !line.forward; });
    CHECK(line.stops == 0);
    CHECK(line.wait == 30);
    CHECK(line.cars[0].position.x == 23 * 1024);
    CHECK(yard.run_until([&] { return line.stops == 1; }) > 30);
}

TEST_CASE("the story can hold trains at the end of the line, or take them away") {
    Yard yard;
    lay_rails(yard);
    yard.state.save.train_flags = kTrainsHeld;
    yard.start();
    yard.run(1000);
    CHECK(yard.state.trains.lines[0].wait == TrainLine::kHeld);
    yard.state.save.train_flags = kNoTrains;
    yard.start();
    CHECK_FALSE(yard.state.trains.lines[0].runs());
    CHECK(yard.state.objects.count == 1);
}

TEST_CASE("a train slows for someone on the line, and backs away without running them over") {
    Yard yard;
    lay_rails(yard);
    yard.start(vehicle::kFoot, {9000, kFirstRail.y});
    const TrainLine& line = yard.state.trains.lines[0];
    yard.run_until([&] { return !line.forward; });
    CHECK(line.wait == 15);
    CHECK(line.cars[0].position.x < 9000 - 32);
    CHECK(line.cars[0].position.x >= 9000 - 32 - 40);
}

TEST_CASE("riding to the end of a line leaves for its field") {
    const auto [entry, entrance] = GENERATE(table<std::uint8_t, std::uint16_t>({{64, 53}, {66, 52}, {67, 55}}));
    Yard yard;
    lay_rails(yard);
    yard.start({.vehicle = vehicle::kTrain, .entry = entry});
    const TrainLine& line = yard.state.trains.lines[0];
    REQUIRE(yard.state.context == TravelState::kOnTrain0);
    CHECK(yard.player.position == line.cars[2].position);
    CHECK(yard.state.trains.lines[1].forward == line.forward);
    std::optional<std::uint8_t> left;
    for (int frame = 0; frame < 1000 && !left; ++frame) {
        left = advance_trains(yard.state, yard.runtime());
    }
    CHECK(left == entrance);
}

TEST_CASE("a scripted boat runs its rail at 80 and leaves for its destination") {
    const bool forward = GENERATE(true, false);
    Yard yard;
    lay_rails(yard);
    yard.start({.vehicle = vehicle::kBoat, .entry = forward ? std::uint8_t{1} : std::uint8_t{15}, .destination = 9});
    REQUIRE(yard.state.context == TravelState::kBoatRide);
    CHECK(yard.state.objects.extra_count == 1);
    CHECK(yard.state.objects.extra[0].model == 77);
    yard.run(60, button::kLeft | button::kTriangle);
    CHECK(yard.state.trains.lines[0].speed == 80);
    CHECK(yard.player.position.y == kSecondRail.y);
    CHECK(yard.player.heading == Angle(forward ? 1024 : 3072));
    yard.run_until([&] { return !yard.events.empty(); });
    CHECK(yard.events[0] == Event{EventKind::kField, 9});
}

TEST_CASE("a train is set on the ground where its rail is near it") {
    Yard yard;
    yard.paint_all(kGrass.at(-100));
    yard.lay_rail({0, -2000, -20}, 24);
    yard.lay_rail({0, -3000, -400}, 24);
    yard.start();
    yard.run(40);
    CHECK(yard.state.objects.at(yard.state.trains.lines[0].cars[0].instance)->altitude == -100);
    CHECK(yard.state.objects.at(yard.state.trains.lines[1].cars[0].instance)->altitude == -400);
}

TEST_CASE("a ride's camera blends between its keys") {
    struct {
        std::uint32_t group = 4, track = 12, end = 0;
        CameraKey first = {10, 8, 8, 1, {}, {0, 0, -1000}, {}};
        CameraKey last = {CameraKey::kLast, 8, 8, 0, {}, {0, 0, -3000}, {}};
    } const section;
    Yard yard;
    lay_rails(yard);
    yard.data.sections[17] = {reinterpret_cast<const std::uint8_t*>(&section), sizeof section};
    yard.start({.vehicle = vehicle::kBoat, .entry = 0, .destination = 9});
    CHECK(yard.camera.lens.offset_z == -gte::square_root0(1000 * 1000));
    yard.run(5);
    CHECK(yard.camera.lens.offset_z == -gte::square_root0(2000 * 2000));
    yard.run(20);
    CHECK(yard.camera.lens.offset_z == -gte::square_root0(3000 * 3000));
    CHECK(yard.camera.focus == yard.player.position);
    CHECK(yard.camera.yaw == Angle());
}

}  // namespace psx::world
