// What there is to do on the south-west continent.
#include "tests/support/catch.hpp"
#include "tests/tools/demo/demo_player.hpp"
#include "tools/demo/layout.hpp"
#include "tools/demo/story.hpp"

namespace psx::test {
namespace {

/// Holds the buttons, tapping them if `tap`, until an event of that kind comes. Returns its value, or -1 if none does.
int value_of_next(world::EventKind kind, DemoPlayer& player, std::uint16_t buttons, int frames, bool tap = false) {
    for (int frame = 0; frame < frames; ++frame) {
        player.hold(tap && frame % 10 != 0 ? std::uint16_t{0} : buttons, 1);
        for (const world::Event& event : player.session().events()) {
            if (event.kind == kind) {
                return event.value;
            }
        }
    }
    return -1;
}

}  // namespace

TEST_CASE("the tracks lead into Petalfall and to the Elder Tree") {
    const auto [place, site] =
        GENERATE(table<const char*, const char*>({{"petalfall", "petalfall"}, {"elder-tree", "elder_tree"}}));
    DemoPlayer player(quiet_start(place));
    CHECK(value_of_next(world::EventKind::kField, player, world::button::kUp, 120) ==
          demo::layout().site(site).entrance);
}

TEST_CASE("there is a draw point among the toadstools") {
    DemoPlayer player(quiet_start("toadstools"));
    player.hold(world::button::kUp, 45);
    CHECK(value_of_next(world::EventKind::kSpell, player, world::button::kCross, 300, true) >= 0);
}

TEST_CASE("the Stormwatch wakes only once the bell has rung, and rewards the winner") {
    world::Start start = quiet_start("stormwatch");
    DemoPlayer early(start);
    CHECK(value_of_next(world::EventKind::kBattle, early, world::button::kUp, 70) == -1);

    start.save.story = demo::kStoryBellRung;
    DemoPlayer player(start);
    CHECK(value_of_next(world::EventKind::kBattle, player, world::button::kUp, 70) == 901);
    CHECK(value_of_next(world::EventKind::kItem, player, world::button::kCross, 300, true) == world::kFuelItem);
    CHECK(value_of_next(world::EventKind::kBattle, player, world::button::kCross, 300, true) == -1);
}

}  // namespace psx::test
