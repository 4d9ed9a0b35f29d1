#include "world/sim/encounters/encounters.hpp"
#include "world/sim/draw_points/draw_points.hpp"
#include "world/sim/encounters/cactuar.hpp"

#include "tests/world/script/director_fixture.hpp"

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
std::pair<int, int> first_battle(ScriptFixture& vm, std::uint8_t ground, int moved) {
    load_encounters(vm);
    vm.state.player.ground.type = ground;
    vm.state.player.moved = moved;
    for (int frame = 1; frame <= 2000; ++frame) {
        if (const std::optional<std::uint16_t> scene = roll_encounter(
                vm.state.director.encounters, generator_a(vm.state, vm.data), generator_b(vm.state, vm.data),
                {vm.state.player, vm.state.save, vm.state.director.last_scene, vm.data, vm.context().reporter})) {
            return {frame, *scene};
        }
    }
    return {};
}

}  // namespace

TEST_CASE("the four worked encounters") {
    ScriptFixture plain;
    CHECK(first_battle(plain, 6, 32) == std::pair{306, 512});
    CHECK((plain.state.random_a.index == 18 && plain.state.random_b.index == 1));
    CHECK(plain.state.director.encounters.danger == 0);
    ScriptFixture repeated;
    repeated.state.director.last_scene = 512;
    CHECK(first_battle(repeated, 6, 32) == std::pair{306, 513});
    ScriptFixture halved;
    halved.state.save.party_abilities = 0x04;
    CHECK(first_battle(halved, 6, 32) == std::pair{1170, 512});
    ScriptFixture forest;
    CHECK(first_battle(forest, 4, 64) == std::pair{51, 516});
}

TEST_CASE("nothing changes on roads, rails or unlisted ground, in a vehicle, at rest or with encounters off") {
    for (const auto& [ground, moved, code, abilities] :
         {std::array{27, 32, 0, 0}, {28, 32, 0, 0}, {5, 32, 0, 0}, {6, 0, 0, 0}, {6, 32, 49, 0}, {6, 32, 0, 0x08}}) {
        ScriptFixture vm;
        vm.state.player.vehicle = static_cast<std::uint8_t>(code);
        vm.state.save.party_abilities = static_cast<std::uint8_t>(abilities);
        CHECK(first_battle(vm, static_cast<std::uint8_t>(ground), moved) == std::pair{0, 0});
        CHECK((vm.state.director.encounters.meter == 0 && vm.state.random_a.index == 0));
    }
}

TEST_CASE("late scenes start at set 80 and late rates at set 81") {
    const auto battle = [](std::uint8_t ground, std::uint8_t stage) {
        ScriptFixture vm;
        vm.state.save.stage = stage;
        return first_battle(vm, ground, 32);
    };
    CHECK(battle(7, 3) == std::pair{17, 1});
    CHECK(battle(7, 4) == std::pair{17, 14});
    // The third draw, 31, is the first below 20 + 3 x 4.
    CHECK(battle(8, 0x24) == std::pair{51, 24});
    ScriptFixture missing;
    CHECK(first_battle(missing, 9, 32) == std::pair{0, 0});
    CHECK(!missing.diagnostics.empty());
}

TEST_CASE("the eight formations take their shares of generator B") {
    std::array<int, 8> counts{};
    for (int index = 0; index < 256; ++index) {
        ScriptFixture vm;
        vm.state.save.stage = 4;
        vm.state.random_b = {static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(index == 255 ? 243 : 0)};
        ++counts.at(first_battle(vm, 7, 32).second - 10);
    }
    CHECK(counts == std::array{38, 37, 37, 37, 36, 36, 24, 11});
}

TEST_CASE("walking starts a random battle, unless the run has them off") {
    DirectorFixture game;
    load_encounters(game);
    game.start.encounters = GENERATE(true, false);
    game.enter();
    game.world.run(1000, button::kUp);
    CHECK(game.director.phase == (game.start.encounters ? Phase::kBattle : Phase::kWorld));
}

TEST_CASE("the Jumbo Cactuar is up at the end of frames 1 to 87, and tries again in frame 148") {
    DirectorFixture game;
    game.start.save.owns_cactuar = false;
    game.world.data.tuning.director.cactuar_home = {2048, 0, 0};
    game.world.paint_all({ground::kDesert});
    game.enter();
    const Instance& cactuar = game.state.objects.table[game.director.encounters.cactuar];
    bool dust = false;
    for (int frame = 1; frame <= 148; ++frame) {
        game.world.run(1);
        CHECK(cactuar.shown == (frame <= 87 || frame == 148));
        dust = dust || std::ranges::count(game.state.effects.particles, 14, &Particle::kind) != 0;
    }
    CHECK(dust);

    game.state.player.position = cactuar.position() + gte::Vector{200, 0, 0};
    game.world.run(1);
    CHECK(game.world.events.empty());
    --game.state.player.position.x;
    game.world.run(1);
    CHECK(game.world.events == std::vector<Event>{{EventKind::kBattle, 712}});
}

TEST_CASE("far from its home the Jumbo Cactuar draws twice from generator A in every frame, until it is owned") {
    DirectorFixture game;
    game.start.save.owns_cactuar = GENERATE(true, false);
    game.start.vehicle = vehicle::kFreeCar;
    game.world.data.tuning.director.cactuar_home = {100000, 0, 0};
    game.enter();
    const int before = game.state.random_a.index;
    game.world.run(1);
    // A car at rest on grass makes one draw, for its dust.
    CHECK(game.state.random_a.index - before == (game.start.save.owns_cactuar ? 1 : 3));
}

TEST_CASE("in a world with the extension section, the spawn script places the Jumbo Cactuar") {
    const std::vector<SpawnPlace> places = {{{3000, 0, -4000}}};
    DirectorFixture game("section spawns\nscript a\nspawn 94, 0\nend");
    game.world.data.spawn_places = places;
    game.world.data.scenery.extended = true;
    game.start.save.owns_cactuar = GENERATE(true, false);
    game.begin();
    CHECK(std::ranges::count(game.state.objects.all(), 94, &Instance::model) == 1);
    CHECK(game.director.encounters.cactuar == (game.start.save.owns_cactuar ? kNoObject : 0));
    CHECK(game.director.encounters.cactuar_home == Position{3000, 4000});
    CHECK(!game.state.objects.table[0].shown);
}

TEST_CASE("a draw point gives its spell once, and steps refill it") {
    DirectorFixture game;
    game.start.position = {300, 300};
    game.load(Section::kDrawPoints, writers::draw_point_section(std::vector<writers::DrawPoint>{{6208, 1}, {6208, 0}}));
    game.enter();
    game.world.tap(button::kCross);
    CHECK(game.state.context == TravelState::kDrawPoint);
    game.choose(1);
    game.world.run(1);
    CHECK((game.state.context == TravelState::kFree && game.state.save.draw_points[0] == 0));

    game.state.random_a = {};
    game.state.input.sample({button::kCross});
    State& state = game.state;
    use_draw_point({game.director.draw_point, state.save, state.windows, state.context, state.input,
                    generator_a(state, game.world.data), game.world.runtime().events, state.player, false,
                    game.world.data});
    game.choose(0);
    game.world.run(1);
    // Point 1 holds spell 27, and 2 x (182 + 128) / 512 + 1 is 2.
    CHECK(game.world.events == std::vector<Event>{{EventKind::kSpell, 27, 2}});
    CHECK(game.state.save.draw_points[0] == 2 << 2);
    game.choose(0);
    game.world.tap(button::kCross);
    CHECK(game.shown(window::kNotice) == "There is nothing left here.");

    game.state.save.draw_points[1] = 0xFF;
    game.state.player.moved = 64;
    for (int frame = 0; frame < 20 * 0x2800 / 8; ++frame) {
        count_steps(game.director.draw_point, state.save, state.player);
    }
    CHECK(game.state.save.steps == 20 * 0x2800);
    CHECK((game.state.save.draw_points[0] == 0 && game.state.save.draw_points[1] == 0xFF));
}

TEST_CASE("the steps toward the next refill come from the save, and go back to it") {
    DirectorFixture game;
    game.start.save.refill_steps = 100;
    game.enter();
    game.world.run(10, button::kUp);
    game.world.tap(button::kCircle);
    CHECK(game.state.save.refill_steps == 100 + 10 * (30 / 8));
}

}  // namespace psx::world
