// A golden scenario that no longer does what it is for would still match itself after an update.
#include <fmt/format.h>

#include "platform/runtime/scenario.hpp"
#include "platform/runtime/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"
#include "tools/game_options/places.hpp"

#include "tests/golden/scenarios/demo_game.hpp"

namespace psx::runtime {
namespace {

/// Each vehicle in turn, and the events between them other than music.
std::string story_of(const std::string& name) {
    const Scenario scenario = load_scenario(test::source_dir() / "golden/scenarios" / (name + ".toml"), cli::places());
    Session session(test::demo_game(), scenario.start);
    std::uint8_t vehicle = session.state().player.vehicle;
    std::string story = std::to_string(vehicle);
    for (std::uint32_t frame = 1; frame <= scenario.frames; ++frame) {
        session.step(scenario.pads.at(frame));
        for (const world::Event& event : session.events()) {
            story += event.kind == world::EventKind::kMusic ? "" : fmt::format(" {}", name_of(event.kind));
        }
        if (session.state().player.vehicle != vehicle) {
            vehicle = session.state().player.vehicle;
            story += fmt::format(" {}", vehicle);
        }
    }
    return story;
}

}  // namespace

TEST_CASE("the golden scenarios board, travel and leave as they say") {
    const auto [name, story] = GENERATE(table<const char*, const char*>({
        {"tour", "0 field 65 field 0 50"},
        {"car", "0 32 0"},
        {"garden", "0 48 0"},
        {"chocobo", "0 field 49 0"},
        {"ragnarok", "0 50 0"},
        {"train", "0 16 field 0"},
        {"boat", "0 field 65 field 0"},
        {"dismount-refused", "48"},
        {"empty-tank", "32 0"},
        {"too-poor", "0"},
        {"parked", "32 0 menu save 32"},
        {"warp", "0 field"},
        {"battle", "0 battle item"},
        {"random-battle", "0 battle"},
        {"riddle-right", "0 item"},
        {"riddle-wrong", "0"},
        {"draw-point", "0 spell"},
        {"save-reload", "0 menu save"},
    }));
    CAPTURE(name);
    CHECK(story_of(name) == story);
}

}  // namespace psx::runtime
