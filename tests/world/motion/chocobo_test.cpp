#include "tests/world/motion/motion_fixture.hpp"

namespace psx::world {

TEST_CASE("a dismount takes 64 frames, and the bird runs off from the 34th") {
    MotionFixture world;
    world.start(vehicle::kChocobo, {700, 700}, 1024);
    const Instance& bird = *world.state.objects.in(Role::kChocobo);
    world.tap(button::kCross);
    REQUIRE(world.state.context == TravelState::kChocoboDismount);
    CHECK(1 + world.run_until([&] { return world.state.chocobo.phase == ChocoboRun::Phase::kRunning; }) == 34);
    CHECK(bird.position() == Position{700, 700});
    world.run(1);
    CHECK(std::hypot(bird.position().x - 700, bird.position().y - 700) == Catch::Approx(48).margin(1.5));
    CHECK(35 + world.run_until([&] { return world.state.context == TravelState::kFree; }) == 64);
    CHECK(world.player.vehicle == vehicle::kFoot);
    CHECK(world.player.position == Position{700, 700});
    world.run_until([&] { return !bird.shown; });
}

TEST_CASE("the bird backs out of a dead end and keeps the longest way") {
    MotionFixture world;
    world.paint_all(kRock);
    for (int west = 0; west <= 3; ++west) {
        world.paint(-west, 0, {kGrass});
    }
    world.start(vehicle::kChocobo, {1400, 1400}, 1024);
    world.tap(button::kCross);
    world.run(32);
    const ChocoboRun& run = world.state.chocobo;
    CHECK(run.attempt >= 4);
    REQUIRE(run.best.count >= 4);
    CHECK(run.best.points[run.best.count - 1].x < -2048);
    for (std::size_t i = 0; i < run.best.count; ++i) {
        CHECK(std::abs(run.best.points[i].z - (1400 - 1024)) <= 1024);
    }
}

TEST_CASE("a chocobo is not left with unfit ground on its left") {
    MotionFixture world;
    world.paint(-1, 0, {{.walk_mask = 0xF6}});
    const int x = GENERATE(199, 200);
    world.start(vehicle::kChocobo, {x, 1024});
    world.tap(button::kCross);
    CHECK((world.state.context == TravelState::kChocoboDismount) == (x == 200));
}

TEST_CASE("the chicobo falls back along the trail on the move and closes up at rest") {
    MotionFixture world;
    world.state.save.chocobo_world = 1;
    world.start(vehicle::kChocobo);
    const Instance& chick = world.put(model::kChicobo, kMiddle);
    const Trail& trail = world.state.trail;
    world.run(40, button::kUp);
    CHECK(((trail.write - trail.read) & 15) == 14);
    CHECK(chick.position().y - world.player.position.y == 13 * 63);
    CHECK(chick.clip == chocobo_clip::kRun);
    world.run(20);
    CHECK(((trail.write - trail.read) & 15) == 3);
    CHECK(chick.position().y - world.player.position.y == 2 * 63);
    CHECK(chick.clip == chocobo_clip::kStand);
}

}  // namespace psx::world
