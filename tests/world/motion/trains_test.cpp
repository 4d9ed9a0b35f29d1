#include "world/sim/trains/trains.hpp"
#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/camera/ride_camera.hpp"

namespace psx::world {
namespace {

/// Far enough from the player that the drivers take no notice.
constexpr Position kFirstRail = {0, 8000}, kSecondRail = {0, 9000};

void lay_rails(MotionFixture& world) {
    world.lay_rail(kFirstRail, 24, 1024, 12);
    world.lay_rail(kSecondRail, 24, 1024, 12);
}

}  // namespace

TEST_CASE("cars are coupled by their models' lengths") {
    const auto starting_distances = [](std::uint8_t rail) {
        std::array<std::int32_t, 5> distances{};
        for (std::size_t car = 0; car < distances.size(); ++car) {
            distances[car] = starting_distance({.rail = rail, .forward = false, .car_count = 5}, car, {});
        }
        return distances;
    };
    CHECK(starting_distances(0) == std::array{0, 699, 1382, 2081, 2780});
    CHECK(starting_distances(8) == std::array{0, 699, 1382, 2081, 2780});
    CHECK(starting_distances(4) == std::array{0, 792, 1475, 2174, 2966});
    CHECK(starting_distances(9) == std::array{0, 792, 1475, 2174, 2966});
}

TEST_CASE("a train waits 30 frames, then reaches 100 in 21 frames and 1260 units") {
    MotionFixture world;
    lay_rails(world);
    world.start();
    const TrainLine& line = world.state.trains.lines[0];
    CHECK(world.run_until([&] { return line.speed != 0; }) == 30);
    CHECK(line.speed == 20);
    CHECK(1 + world.run_until([&] { return line.speed == 100; }) == 21);
    CHECK(line.cars[4].leg * 1024 + line.cars[4].distance == 1260);
    CHECK(line.cars[4].position.x == 1260 / 8 * 8);
}

TEST_CASE("a train shows four bodies that point at their neighbors") {
    MotionFixture world;
    lay_rails(world);
    world.start();
    std::vector<std::pair<int, int>> bodies;
    for (const TrainCar& car : world.state.trains.lines[0].cars) {
        if (const Instance* body = world.state.objects.at(car.instance)) {
            bodies.emplace_back(body->model, body->rotation.y.units());
        }
    }
    CHECK(bodies == std::vector<std::pair<int, int>>{{70, 0}, {71, 0}, {71, 2048}, {70, 2048}});
}

TEST_CASE("a train brakes for its station, stands 30 frames, and turns round at the end") {
    MotionFixture world;
    lay_rails(world);
    world.start();
    const TrainLine& line = world.state.trains.lines[0];
    for (const auto& [segment, speed] : {std::pair{9, 100}, {10, 80}, {11, 60}}) {
        world.run_until([&, segment = segment] { return line.cars[0].leg == segment; });
        world.run(1);
        CHECK(line.speed == speed);
    }
    world.run_until([&] { return line.speed == 0; });
    CHECK(line.cars[0].leg == 12);
    CHECK(line.stops == 1);
    CHECK(world.run_until([&] { return line.speed != 0; }) == 30);
    world.run_until([&] { return !line.forward; });
    CHECK(line.stops == 0);
    CHECK(line.wait == 30);
    CHECK(line.cars[0].position.x == 23 * 1024);
    CHECK(world.run_until([&] { return line.stops == 1; }) > 30);
}

TEST_CASE("the story can hold trains at the end of the line, or take them away") {
    MotionFixture world;
    lay_rails(world);
    world.state.save.train_flags = kTrainsHeld;
    world.start();
    world.run(1000);
    CHECK(world.state.trains.lines[0].wait == TrainLine::kHeld);
    world.state.save.train_flags = kNoTrains;
    world.start();
    CHECK_FALSE(world.state.trains.lines[0].runs());
    CHECK(world.state.objects.count == 1);
}

TEST_CASE("a train slows for someone on the line, and backs away without running them over") {
    MotionFixture world;
    lay_rails(world);
    world.start(vehicle::kFoot, {9000, kFirstRail.y});
    const TrainLine& line = world.state.trains.lines[0];
    world.run_until([&] { return !line.forward; });
    CHECK(line.wait == 15);
    CHECK(line.cars[0].position.x < 9000 - 32);
    CHECK(line.cars[0].position.x >= 9000 - 32 - 40);
}

TEST_CASE("riding to the end of a line leaves for its field") {
    const auto [entry, entrance] = GENERATE(table<std::uint8_t, std::uint16_t>({{64, 53}, {66, 52}, {67, 55}}));
    MotionFixture world;
    lay_rails(world);
    world.start({.vehicle = vehicle::kTrain, .entry = entry});
    const TrainLine& line = world.state.trains.lines[0];
    REQUIRE(world.state.context == TravelState::kOnTrain0);
    CHECK(world.player.position == line.cars[2].position);
    CHECK(world.state.trains.lines[1].forward == line.forward);
    std::optional<std::uint8_t> left;
    for (int frame = 0; frame < 1000 && !left; ++frame) {
        left = run_trains(world.state, world.runtime());
    }
    CHECK(left == entrance);
}

TEST_CASE("a scripted boat runs its rail at 80 and leaves for its destination") {
    const bool forward = GENERATE(true, false);
    MotionFixture world;
    lay_rails(world);
    world.start({.vehicle = vehicle::kBoat, .entry = forward ? std::uint8_t{1} : std::uint8_t{15}, .destination = 9});
    REQUIRE(world.state.context == TravelState::kBoatRide);
    CHECK(world.state.objects.extra_count == 1);
    CHECK(world.state.objects.extra[0].model == 77);
    world.run(60, button::kLeft | button::kTriangle);
    CHECK(world.state.trains.lines[0].speed == 80);
    CHECK(world.player.position.y == kSecondRail.y);
    CHECK(world.player.heading == Angle(forward ? 1024 : 3072));
    world.run_until([&] { return !world.events.empty(); });
    CHECK(world.events[0] == Event{EventKind::kField, 9});
}

TEST_CASE("the triangle under a rider is kept up, whatever its walk mask") {
    MotionFixture world;
    world.paint_all(kRock);
    lay_rails(world);
    world.start({.vehicle = vehicle::kTrain, .entry = 64});
    const Square first = world.player.ground.triangle.square;
    world.run(80);
    CHECK(world.player.position.square() != first);
    CHECK(world.player.ground.triangle.square == world.player.position.square());
}

TEST_CASE("a train is set on the ground where its rail is near it") {
    MotionFixture world;
    world.paint_all(kGrass.at(-100));
    world.lay_rail({0, -2000, -20}, 24);
    world.lay_rail({0, -3000, -400}, 24);
    world.start();
    world.run(40);
    CHECK(world.state.objects.at(world.state.trains.lines[0].cars[0].instance)->altitude == -100);
    CHECK(world.state.objects.at(world.state.trains.lines[1].cars[0].instance)->altitude == -400);
}

TEST_CASE("a ride's camera blends between its keys") {
    struct {
        std::uint32_t group = 4, track = 12, end = 0;
        CameraKey first = {10, 8, 8, 1, {}, {0, 0, -1000}, {}};
        CameraKey last = {CameraKey::kLast, 8, 8, 2, {}, {0, 0, -3000}, {}};
    } const section;
    MotionFixture world;
    lay_rails(world);
    world.data.sections[17] = {reinterpret_cast<const std::uint8_t*>(&section), sizeof section};
    world.start({.vehicle = vehicle::kBoat, .entry = 0, .destination = 9});
    CHECK(world.camera.params.offset_z == -gte::square_root0(1000 * 1000));
    world.run(5);
    CHECK(world.camera.params.offset_z == -gte::square_root0(2000 * 2000));
    world.run(20);
    CHECK(world.camera.params.offset_z == -gte::square_root0(3000 * 3000));
    CHECK(world.camera.focus == world.player.position);
    CHECK(world.camera.yaw == Angle());
}

TEST_CASE(
    "blend 3 moves the ride's camera from where it was, an unknown blend holds it, and boarding skips the station's "
    "key") {
    struct {
        std::uint32_t unused = 0;
        std::array<CameraKey, 5> keys = {{{0, 7, 7, 2, {}, {1000, 0, 0}, {}},
                                          {10, 7, 7, 3, {}, {2000, 0, 0}, {}},
                                          {CameraKey::kAtStation},
                                          {20, 7, 7, 9, {}, {5000, 0, 0}, {}},
                                          {}}};
    } const section;
    MotionFixture world;
    world.data.sections[17] = {reinterpret_cast<const std::uint8_t*>(&section), sizeof section};
    const TrainLine line = {.rail = 2, .car_count = 3};
    Camera camera = {.ride_track = 4};
    const auto eye_after = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            update_ride_camera(camera, &line, {}, world.data);
            camera.view.eye = camera.view.to_local(camera.ride_shot.eye);
        }
        return camera.ride_shot.eye.x;
    };
    camera.view.origin = Position().square();
    CHECK(eye_after(1) == 1000);
    CHECK(eye_after(5) == 1500);
    CHECK(eye_after(5) == 2000);
    CHECK(eye_after(5) == 2000);
    skip_to_departure(camera, world.data);
    CHECK(camera.ride_clock == 19);
}

}  // namespace psx::world
