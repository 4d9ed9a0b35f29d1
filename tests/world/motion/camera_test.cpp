#include "world/sim/camera/camera.hpp"
#include <psxworld/gte/matrix.hpp>
#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/camera/retargeting.hpp"

namespace psx::world {

TEST_CASE("the focus halves its distance and never arrives") {
    Position focus;
    for (const int x : {50, 75, 87, 93, 96, 98, 99, 99}) {
        focus = follow_focus(focus, {.position = {100, 0, 0}});
        CHECK(focus.x == x);
    }
    CHECK(follow_focus({0, 0, 0}, {.position = {0, 0, -100}}).altitude == -89);
}

TEST_CASE("the view from the default camera puts the player's feet at pixel 160, 196") {
    MotionFixture world;
    world.start();
    const View& view = world.camera.view;
    CHECK(gte::transpose(view.rotation) == gte::Matrix{{{{4096, 0, 0}, {0, 4036, 700}, {0, -700, 4036}}}});
    CHECK(view.eye == gte::Vector{1024, -1818, -8029});
    CHECK(view.translation == gte::Vector{-1024, 420, 8223});
    const gte::Vector feet = gte::apply_matrix(view.rotation, {1024, 0, -1024}) + view.translation;
    CHECK(feet == gte::Vector{0, 595, 7214});
    CHECK(kScreenHeight / 2 + feet.y * world.camera.params.projection / feet.z == 196);
}

TEST_CASE("R1 swings the camera up to 16 a frame, and it coasts to rest") {
    MotionFixture world;
    world.start();
    for (int frame = 1; frame <= 16; ++frame) {
        world.run(1, button::kR1);
        CHECK(world.camera.yaw.units() == frame * (frame + 1) / 2);
    }
    world.run(1, button::kR1);
    CHECK(world.camera.yaw.units() == 136 + 16);
    for (const int rate : {96, 72, 54, 40, 30, 22, 16, 12, 9, 6, 0}) {
        world.run(1);
        CHECK(world.camera.yaw_rate == rate);
    }
}

TEST_CASE("in a vehicle the camera swings behind in mode 0 and stays in mode 1") {
    const std::uint8_t mode = GENERATE(as<std::uint8_t>(), 0, 1);
    MotionFixture world;
    world.start({.position = kMiddle, .heading = Angle(1000), .vehicle = 33, .camera_mode = mode});
    world.run(200);
    CHECK((mode == 0 ? std::abs(world.camera.yaw.units() - 1000) < 64 : world.camera.yaw == Angle()));
}

TEST_CASE("R2 walks the lens to the overhead view") {
    MotionFixture world;
    world.start();
    world.tap(button::kR2);
    CHECK(world.camera.params.pitch == -112 - 16);
    CHECK(world.camera.params.projection == 1024 - 8);
    world.run(47);
    CHECK(world.camera.params.pitch == -512);
    CHECK(world.camera.params.projection == 640);
}

TEST_CASE("the view shows a step of retargeting one frame later, and a change of mode strands the offset") {
    MotionFixture world;
    world.start();
    const View before = world.camera.view;
    world.camera.params.offset_z = -9000;
    world.camera.pending.offset_z = true;
    world.run(1, button::kR2);
    CHECK(world.camera.view.rotation == before.rotation);
    world.run(1);
    CHECK(world.camera.view.rotation != before.rotation);
    CHECK(world.camera.params.offset_z == -9000);
}

TEST_CASE("while terrain hides a walker, a pitch that is on its way stops, and a pitch that has arrived is held") {
    const int start = GENERATE(-400, -120);
    Camera camera = {.params = {.pitch = start}, .player_hidden = true};
    Player player;
    retarget_for_mode(camera);
    advance_retargeting(camera, player, {});
    CHECK(camera.params.pitch == std::min(start + 16, -112));
    CHECK(camera.retargeting == (start == -120));
}

TEST_CASE("the camera rises over a forest by 6 a frame") {
    MotionFixture world;
    world.paint_all(kForest);
    world.start();
    world.run(10);
    CHECK(world.camera.params.pitch == -112 - 60);
    world.run(100);
    CHECK(world.camera.params.pitch == -512);
}

TEST_CASE("the camera rises over a hill, and stays up until the player acts") {
    MotionFixture world;
    world.paint(0, 1, {kRock.at(-900)});
    world.start();
    world.run(100);
    const int raised = world.camera.params.pitch;
    CHECK(raised < -200);
    CHECK(world.camera.raised_timer == 60);
    world.run(30, button::kUp);
    CHECK(world.camera.params.pitch == raised);
    world.run(2, button::kUp);
    CHECK(world.camera.params.pitch == raised + 8);
}

}  // namespace psx::world
