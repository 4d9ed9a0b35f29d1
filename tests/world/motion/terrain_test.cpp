#include <algorithm>
#include <set>

#include "tests/world/motion/motion_fixture.hpp"
#include "world/sim/vehicles/probing.hpp"

namespace psx::world {

TEST_CASE("a point's square and its place in that square") {
    const auto [x, z, column, row, local_x, local_z] = GENERATE(table<int, int, int, int, int, int>({
        {0, 0, 64, 48, 0, 0},
        {-1, 1, 63, 47, 2047, -2047},
        {24576, 29406, 76, 33, 0, -1314},
        {131072, -98304, 0, 0, 0, 0},
    }));
    const Position at = Position::of({x, 0, z});
    CHECK(at.square() == Square::at(column, row));
    CHECK(at.local() == gte::Vector{local_x, 0, local_z});
}

TEST_CASE("a block is refused if any of a triangle's six numbers is one too large") {
    struct Counter final : Reporter {
        void report(const Diagnostic& /*diagnostic*/) override { ++reports; }
        int reports = 0;
    } counter;
    // One triangle, three vertices and two normals. The triangle names the last of each three times.
    alignas(4) std::array<std::uint8_t, 4 + 16 + 5 * 8> bytes = {1, 3, 2, 0, 2, 2, 2, 1, 1, 1, 255, 255};
    Block block;
    REQUIRE(read_block(bytes, 0, block, {counter, GameFile::kWmx}));
    ++bytes[4 + GENERATE(range(0, 6))];
    CHECK_FALSE(read_block(bytes, 0, block, {counter, GameFile::kWmx}));
    CHECK(counter.reports == 1);
    CHECK(block.triangles.empty());
}

TEST_CASE("squares and segments are numbered from the north-west") {
    const auto [x, y, square, segment] = GENERATE(table<int, int, int, int>({
        {0, 0, 6208, 400},
        {-1, -2, 6079, 367},
        {-131072, -98304, 0, 0},
        {12560, -26800, 4422, 273},
        {24576, -29406, 4300, 275},
    }));
    CHECK(Position::at(x, y).square().id() == square);
    CHECK(Position::at(x, y).square().segment() == segment);
}

TEST_CASE("differences take the short way round the map") {
    CHECK(Position{-131070, 98300} - Position{131070, -98300} == gte::Vector{4, 0, 8});
    CHECK(Square{127, 0}.columns_from({0, 0}) == -1);
    CHECK(Square{64, 48}.columns_from({0, 0}) == 64);
    CHECK(Square{0, 49}.rows_from({0, 0}) == -47);
}

TEST_CASE("walking over a seam comes out on the other side") {
    MotionFixture world;
    world.start(vehicle::kFoot, {131072 - 40, -98304 + 40}, 512);
    world.run(3, button::kUp);
    CHECK(world.player.position == Position{-131072 + 23, 98304 - 23});
    CHECK(std::abs((world.camera.focus - world.player.position).x) < 64);
}

TEST_CASE("the ground's altitude comes from the triangle's plane") {
    MotionFixture world;
    world.paint(0, 0, {{.west = 0, .east = -512}});
    CHECK(present(world.terrain().ground_at({0, 0})).altitude == 0);
    CHECK(present(world.terrain().ground_at({1024, 1024})).altitude == -256);
    CHECK(present(world.terrain().ground_at({2044, 2000})).altitude == -511);
}

TEST_CASE("among stacked triangles each class takes its own") {
    MotionFixture world;
    world.paint(0, 0, {kGrass.at(-600), kGrass.at(0), kGrass.at(-150)});
    const auto chosen = [&](std::uint8_t code, int altitude) {
        Player player = {.position = kMiddle.at_altitude(altitude), .vehicle = code};
        const std::optional<Ground> found =
            probe_ground(world.terrain(), player, traits_of(player.vehicle_class()), kMiddle);
        return found ? found->altitude : 1;
    };
    CHECK(chosen(vehicle::kFoot, 0) == 0);
    CHECK(chosen(vehicle::kFoot, -75) == 0);  // the earlier wins a tie
    CHECK(chosen(vehicle::kFoot, -76) == -150);
    CHECK(chosen(vehicle::kCar, -799) == -600);
    CHECK(chosen(vehicle::kCar, -800) == 1);
    CHECK(chosen(vehicle::kRagnarok, 0) == -600);
    CHECK(chosen(vehicle::kGarden, 0) == -600);
    CHECK(chosen(vehicle::kGarden, 1) == 1);  // below sea level it sees only water
}

TEST_CASE("a recent triangle is taken with no test of its altitude") {
    MotionFixture world;
    world.paint(0, 0, {kGrass.at(-600), kGrass.at(0)});
    Player player = {.position = kMiddle.at_altitude(-600)};
    REQUIRE(present(probe_ground(world.terrain(), player, traits_of(VehicleClass::kFoot), {10, 10})).altitude == -600);
    player.position = kMiddle;
    CHECK(present(probe_ground(world.terrain(), player, traits_of(VehicleClass::kFoot), {10, 10})).altitude == -600);
    for (int i = 1; i <= 12; ++i) {
        probe_ground(world.terrain(), player, traits_of(VehicleClass::kFoot), {2048 * i + 10, 10});
    }
    CHECK(present(probe_ground(world.terrain(), player, traits_of(VehicleClass::kFoot), {10, 10})).altitude == 0);
}

TEST_CASE("a forbidden triangle is not replaced by an allowed one further off") {
    MotionFixture world;
    world.paint(0, -1, {kRock, kGrass.at(-50)});
    world.start();
    world.run(60, button::kUp);
    CHECK(world.player.position.y >= 32);
}

TEST_CASE("the story replaces segments under the player's feet") {
    MotionFixture world;
    const Position in_segment_361 = Square::at(361 % 32 * 4, 361 / 32 * 4).corner();
    CHECK(present(world.terrain().ground_at(in_segment_361)).type == ground::kGrass);
    world.state.variants = 0x40;
    CHECK(present(world.terrain().ground_at(in_segment_361)).type == ground::kInaccessible);
    CHECK(world.reads == std::vector{361, 834});
}

TEST_CASE("a flight reads each segment once, and the cache holds sixteen") {
    MotionFixture world;
    world.start(vehicle::kRagnarok, kMiddle.at_altitude(-1000), 3 * 512);
    world.run(400, button::kSquare);
    CHECK(world.reads.size() > 2 * SegmentCache::kCapacity);
    CHECK(std::set(world.reads.begin(), world.reads.end()).size() == world.reads.size());
    CHECK(std::count_if(world.reads.begin(), world.reads.end(),
                        [&](int segment) { return world.runtime().segments.touch(segment); }) == 16);
}

}  // namespace psx::world
