#include "world/sim/director/encounters.hpp"
#include "world/sim/director/draw_points.hpp"

#include "tests/world/script/plot.hpp"

namespace psx::world {
namespace {

/// Region 0 of the game: set 0 for grass and set 1 for forest. Sets 80 and 81 are ours, for the late tables.
void load_encounters(auto& world) {
    const std::vector<writers::EncounterSet> sets = {{1, 6, 1},  {0, 6, 0},  {0, 4, 1},  {0, 27, 1},
                                                     {0, 28, 1}, {0, 7, 80}, {0, 8, 81}, {0, 9, 99}};
    std::vector<std::uint16_t> scenes = {514, 514, 514, 512, 512, 520, 513, 513,
                                         515, 515, 515, 515, 516, 516, 521, 521};
    scenes.resize(82 * 8, 1);
    Code rates = {2, 8};
    rates.resize(100, 200);
    world.load(Section::kEncounterSets, writers::bounded_section(sets));
    world.load(Section::kEncounterRates, rates);
    world.load(Section::kEncounterScenes, writers::record_section(scenes));
    world.load(Section::kLateEncounterRates, {20, 0});
    world.load(Section::kLateEncounterScenes, writers::record_section(std::vector<std::uint16_t>{
                                                  10, 11, 12, 13, 14, 15, 16, 17, 20, 21, 22, 23, 24, 25, 26, 27}));
}

/// The moving frame that the battle comes on, and its scene.
std::pair<int, int> first_battle(Bench& bench, std::uint8_t ground, int moved) {
    load_encounters(bench);
    bench.state.player.ground.type = ground;
    bench.state.player.moved = moved;
    for (int frame = 1; frame <= 2000; ++frame) {
        if (const std::optional<std::uint16_t> scene =
                roll_encounter(bench.state, bench.data, bench.machine().reporter)) {
            return {frame, *scene};
        }
    }
    return {};
}

}  // namespace

TEST_CASE("the four worked encounters") {
    Bench plain;
    CHECK(first_battle(plain, 6, 32) == std::pair{306, 512});
    CHECK((plain.state.random_a.index == 18 && plain.state.random_b.index == 1));
    CHECK(plain.state.director.encounters.danger == 0);
    Bench repeated;
    repeated.state.director.last_scene = 512;
    CHECK(first_battle(repeated, 6, 32) == std::pair{306, 513});
    Bench halved;
    halved.state.save.party_abilities = 0x04;
    CHECK(first_battle(halved, 6, 32) == std::pair{1170, 512});
    Bench forest;
    CHECK(first_battle(forest, 4, 64) == std::pair{51, 516});
}

TEST_CASE("nothing changes on roads, rails or unlisted ground, in a vehicle, at rest or with encounters off") {
    for (const auto& [ground, moved, code, abilities] :
         {std::array{27, 32, 0, 0}, {28, 32, 0, 0}, {5, 32, 0, 0}, {6, 0, 0, 0}, {6, 32, 49, 0}, {6, 32, 0, 0x08}}) {
        Bench bench;
        bench.state.player.vehicle = static_cast<std::uint8_t>(code);
        bench.state.save.party_abilities = static_cast<std::uint8_t>(abilities);
        CHECK(first_battle(bench, static_cast<std::uint8_t>(ground), moved) == std::pair{0, 0});
        CHECK((bench.state.director.encounters.meter == 0 && bench.state.random_a.index == 0));
    }
}

TEST_CASE("late scenes start at set 80 and late rates at set 81") {
    const auto battle = [](std::uint8_t ground, std::uint8_t runtime) {
        Bench bench;
        bench.state.save.stage = runtime;
        return first_battle(bench, ground, 32);
    };
    CHECK(battle(7, 3) == std::pair{17, 1});
    CHECK(battle(7, 4) == std::pair{17, 14});
    // The third draw, 31, is the first below 20 + 3 x 4.
    CHECK(battle(8, 0x24) == std::pair{51, 24});
    Bench missing;
    CHECK(first_battle(missing, 9, 32) == std::pair{0, 0});
    CHECK(!missing.diagnostics.empty());
}

TEST_CASE("the eight formations take their shares of generator B") {
    std::array<int, 8> counts{};
    for (int index = 0; index < 256; ++index) {
        Bench bench;
        bench.state.save.stage = 4;
        bench.state.random_b = {static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(index == 255 ? 243 : 0)};
        ++counts.at(first_battle(bench, 7, 32).second - 10);
    }
    CHECK(counts == std::array{38, 37, 37, 37, 36, 36, 24, 11});
}

TEST_CASE("walking starts a random battle, unless the run has them off") {
    Plot plot;
    load_encounters(plot);
    plot.start.encounters = GENERATE(true, false);
    plot.enter();
    plot.yard.run(1000, button::kUp);
    CHECK(plot.director.phase == (plot.start.encounters ? Phase::kBattle : Phase::kWorld));
}

TEST_CASE("the giant cactus surfaces in the desert, and fights whoever walks into it") {
    const std::vector<SpawnPlace> places = {{{0, 0, 0}}};
    const bool desert = GENERATE(true, false);
    Plot plot("section spawns\nscript a\nspawn 94, 0\nend");
    plot.yard.data.spawn_places = places;
    plot.yard.paint_all(desert ? Floor{ground::kDesert} : kGrass);
    plot.enter();
    const Instance& cactus = plot.state.objects.table[0];
    plot.yard.run(149);
    CHECK(!cactus.shown);
    plot.state.random_a = {};
    REQUIRE(!meets_cactus(plot.state, plot.yard.runtime()));
    CHECK(cactus.shown == desert);
    plot.state.player.position = {16 * 182 + 200, 16 * 240};
    plot.yard.run(1);
    CHECK(plot.yard.events.empty());
    --plot.state.player.position.x;
    plot.yard.run(1);
    CHECK(plot.yard.events == (desert ? std::vector<Event>{{EventKind::kBattle, 712}} : std::vector<Event>()));
}

TEST_CASE("a draw point gives its spell once, and steps refill it") {
    Plot plot;
    plot.start.position = {300, 300};
    plot.load(Section::kDrawPoints, writers::draw_point_section(std::vector<writers::DrawPoint>{{6208, 1}, {6208, 0}}));
    plot.enter();
    plot.yard.tap(button::kCross);
    CHECK(plot.state.context == TravelState::kDrawPoint);
    plot.choose(1);
    plot.yard.run(1);
    CHECK((plot.state.context == TravelState::kFree && plot.state.save.draw_points[0] == 0));

    plot.state.random_a = {};
    plot.state.input.sample({button::kCross});
    visit_draw_point(plot.state, plot.yard.data, plot.yard.runtime().events);
    plot.choose(0);
    plot.yard.run(1);
    // Point 1 holds spell 27, and 2 x (182 + 128) / 512 + 1 is 2.
    CHECK(plot.yard.events == std::vector<Event>{{EventKind::kSpell, 27, 2}});
    CHECK(plot.state.save.draw_points[0] == 2 << 2);
    plot.choose(0);
    plot.yard.tap(button::kCross);
    CHECK(plot.shown(window::kNotice) == "There is nothing left here.");

    plot.state.save.draw_points[1] = 0xFF;
    plot.state.player.moved = 64;
    for (int frame = 0; frame < 20 * 0x2800 / 8; ++frame) {
        count_steps(plot.state);
    }
    CHECK(plot.state.save.steps == 20 * 0x2800);
    CHECK((plot.state.save.draw_points[0] == 0 && plot.state.save.draw_points[1] == 0xFF));
}

}  // namespace psx::world
