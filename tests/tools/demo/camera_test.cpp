// Whether a player of the demo can see the traveler, and the land.
#include <psxworld/gte/types.hpp>
#include "tests/support/catch.hpp"
#include "tests/tools/demo/demo_player.hpp"
#include "tools/demo/layout.hpp"

namespace psx::test {
namespace {

namespace button = world::button;

/// Whether the terrain lies between the camera and a point this high above the player's feet.
bool is_covered(const world::State& state, int height) {
    const world::View& view = state.camera.view;
    return terrain_lies_between(state.player.position + gte::Vector{0, -height, 0}, view.to_map(view.eye));
}

constexpr int kChest = 150, kHead = 220;

}  // namespace

TEST_CASE("nothing stands between the camera and the traveler at the demo's places") {
    for (const demo::Place& place : demo::places()) {
        if (place.vehicle == 0) {
            CAPTURE(place.name);
            CHECK_FALSE(is_covered(DemoPlayer(quiet_start(place)).state(), kChest));
        }
    }
}

TEST_CASE("the camera rises over the rock beside the gate, whichever way it is turned") {
    const int steps = GENERATE(0, 10, 22);
    const std::uint16_t turn = GENERATE(button::kL1, button::kR1);
    for (int frames = 30; frames <= 110; frames += 10) {
        CAPTURE(steps, turn, frames);
        DemoPlayer player(quiet_start("gate"));
        player.hold(button::kUp, steps);
        player.hold(turn, frames);
        player.wait(90);
        CHECK_FALSE(is_covered(player.state(), kHead));
    }
}

TEST_CASE("the water that the Garden floats in does not raise the camera") {
    DemoPlayer player(quiet_start("sea"));
    const auto pitch = player.state().camera.params.pitch;
    player.wait(60);
    REQUIRE(player.state().player.position.altitude > 130);
    CHECK(player.state().camera.params.pitch == pitch);
}

TEST_CASE("the traveler shows through a tree") {
    // The stable has a tree at each of its northern corners.
    const demo::Point tree = demo::layout().site("stable").center + demo::Point{GENERATE(-1024, 1024), -1024};
    const world::Start start = quiet_start({"", (tree - demo::Point{0, 300}).position(), world::Angle(0)});
    DemoPlayer seen(start);
    REQUIRE(is_covered(seen.state(), kChest));

    DemoPlayer unseen(start);
    world::State without_traveler = unseen.state();
    without_traveler.objects.in(world::Role::kLeader)->shown = false;
    unseen.session().restore(without_traveler);
    seen.session().draw();
    unseen.session().draw();
    // The rows of the traveler's head and chest, in either frame buffer.
    int differing = 0;
    for (int y = 160; y < 180; ++y) {
        for (int x = 0; x < 704; ++x) {
            differing += seen.session().gpu().vram().at(x, y) != unseen.session().gpu().vram().at(x, y) ? 1 : 0;
        }
    }
    CHECK(differing > 60);
}

TEST_CASE("the airship's camera shows the land at every altitude") {
    DemoPlayer player(quiet_start("ragnarok"));
    for (int climbed = 0; climbed < 120; climbed += 10) {
        player.hold(button::kDown, 10);
        // The sea, a segment ahead of the ship, must lie in the upper three quarters of the screen.
        const world::State& state = player.state();
        const world::View& view = state.camera.view;
        const gte::Vector ahead =
            view.to_local(state.player.position.at_altitude(0) + gte::Vector{0, 0, 8192}) - view.eye;
        const auto seen = [&](std::size_t axis) {
            const auto& row = view.rotation.rows[axis];
            return (row[0] * ahead.x + row[1] * ahead.y + row[2] * ahead.z) / gte::kOne;
        };
        CAPTURE(state.player.position.altitude);
        CHECK(world::kScreenHeight / 2 + state.camera.params.projection * seen(1) / seen(2) <
              world::kScreenHeight * 3 / 4);
    }
    CHECK(player.state().player.position.altitude < -3500);
}

}  // namespace psx::test
