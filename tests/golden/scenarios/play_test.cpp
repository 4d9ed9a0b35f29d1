#include <fstream>
#include <nlohmann/json.hpp>

#include <psxworld/golden/pictures/png.hpp>
#include "platform/display/controls.hpp"
#include "platform/files/file_io.hpp"
#include "platform/game/save_file.hpp"
#include "platform/runtime/state_fields.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"
#include "tools/game_options/places.hpp"
#include "tools/world/timeline.hpp"

#include "tests/golden/scenarios/demo_game.hpp"

namespace psx::runtime {
namespace {

std::vector<nlohmann::json> read_states(const std::filesystem::path& folder) {
    std::vector<nlohmann::json> lines;
    std::ifstream file(folder / "state.jsonl");
    for (std::string line; std::getline(file, line);) {
        lines.push_back(nlohmann::json::parse(line));
    }
    return lines;
}

}  // namespace

TEST_CASE("a tap between two polls is held for one frame, and a hotkey fires once") {
    display::Keyboard keyboard;
    keyboard.press(display::key::letter('x'));
    keyboard.release(display::key::letter('x'));
    keyboard.press(display::key::letter('p'));
    display::Controls controls = keyboard.take();
    CHECK(controls.pad.buttons == world::button::kCross);
    CHECK(controls.hotkeys == std::vector{display::Hotkey::kPause});
    keyboard.press(display::key::letter('p'));
    controls = keyboard.take();
    CHECK(controls.pad.buttons == 0);
    CHECK(controls.hotkeys.empty());
}

TEST_CASE("a run with a rewind in it records what was kept") {
    const world::Start start = cli::places().front().start;
    Session live(test::demo_game(), start);
    cli::Timeline timeline(live, start);
    const auto hold = [&](int frames, std::uint16_t buttons) {
        for (int i = 0; i < frames; ++i) {
            timeline.advance({buttons});
        }
    };
    hold(40, world::button::kUp);
    timeline.mark_shot();
    hold(10, world::button::kLeft);
    timeline.mark_shot();
    for (int i = 0; i < 6; ++i) {
        timeline.rewind();
    }
    hold(16, world::button::kRight);

    const Scenario recorded = parse_scenario(format_scenario(timeline.recording()), "recorded", {});
    CHECK(recorded.frames == 60);
    CHECK(recorded.shots == std::vector<std::uint32_t>{40, 60});
    Session replay(test::demo_game(), recorded.start);
    for (std::uint32_t frame = 1; frame <= recorded.frames; ++frame) {
        replay.step(recorded.pads.at(frame));
    }
    CHECK(state_hash(replay.state()) == state_hash(live.state()));
}

TEST_CASE("render writes the shots and a line for every frame, the same on both rasterizers") {
    const test::TempDir folder;
    files::write_file(folder / "walk.toml", "shots = [26, 28]\n[start]\nheading = 0\n[input]\n27-28 = 'up'\n");
    for (const std::string rasterizer : {"simd", "reference"}) {
        REQUIRE(test::psxworld({"render", folder / "walk.toml", "--out", folder / rasterizer, "--rasterizer",
                                rasterizer, "--story", "12"})
                    .status == 0);
    }
    const std::vector<nlohmann::json> states = read_states(folder / "simd");
    REQUIRE(states.size() == 28);
    CHECK(states == read_states(folder / "reference"));
    CHECK(states[27]["frame"] == 28);
    CHECK(states[27]["story"] == 12);
    CHECK(states[27]["player"]["speed"] > 0);
    CHECK(states[25]["player"]["speed"] == 0);
    const golden::Picture shot = golden::read_png(folder / "simd/frame-00028.png");
    CHECK(std::pair(shot.width, shot.height) == std::pair(320, 224));
    CHECK(std::stoull(states[27]["picture_hash"].get<std::string>(), nullptr, 16) == shot.hash());
    CHECK_FALSE(std::filesystem::exists(folder / "simd/frame-00027.png"));
}

TEST_CASE("render and play refuse bad options before they write anything") {
    const test::TempDir folder;
    files::write_file(folder / "ok.toml", "frames = 1");
    const auto [option, value, message] = GENERATE(table<std::string, std::string, std::string>({
        {"--at", "12", "--at: expected X,Y"},
        {"--vehicle", "bus", "there is no vehicle 'bus'"},
        {"--place", "moon", "--place: there is no place 'moon'"},
        {"--set", "gil", "--set: expected NAME=VALUE"},
        {"--slot", "2", "need --save"},
        {"--save", "absent.mcr", "absent.mcr"},
    }));
    for (const test::Outcome& outcome :
         {test::psxworld({"render", folder / "ok.toml", "--out", folder / "out", option, value}),
          test::psxworld({"play", "--record", folder / "out/run.toml", option, value})}) {
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, Catch::Matchers::ContainsSubstring(message));
    }
    CHECK_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_CASE("a recording does not take the place of the save or the scenario that it starts from") {
    const test::TempDir folder;
    const std::string scenario = folder / "ok.toml", save = folder / "card.sav";
    files::write_file(scenario, "frames = 1");
    game::SaveFile::blank().write_new(save, {});
    for (const test::Outcome& outcome :
         {test::psxworld({"render", scenario, "--out", folder / "out", "--dump", scenario}),
          test::psxworld({"play", "--save", save, "--record", save})}) {
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, Catch::Matchers::ContainsSubstring("is an input too"));
    }
}

TEST_CASE("keys pressed in a real window move the player, and the recording replays its screenshot", "[unsanitized]") {
#ifdef PSXWORLD_HAS_SDL
    constexpr bool kHasWindow = true;
#else
    constexpr bool kHasWindow = false;
#endif
    if (!test::have(kHasWindow && test::run({"sh", "-c", "command -v xvfb-run && command -v xdotool"}).status == 0,
                    "SDL2, xvfb and xdotool")) {
        return;
    }
    const test::TempDir folder;
    const test::Outcome outcome =
        test::run({"xvfb-run", "-a", "sh", test::source_dir() / "tests/golden/scenarios/press_keys.sh",
                   test::binary_dir() / "bin/psxworld", folder.path()});
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);

    const Scenario recorded = load_scenario(folder / "run.toml", {});
    REQUIRE(test::psxworld({"render", folder / "run.toml", "--out", folder / "replay"}).status == 0);
    const std::vector<nlohmann::json> states = read_states(folder / "replay");
    CHECK(states.front()["player"]["y"] != states.back()["player"]["y"]);
    const std::uint32_t last_screenshot = recorded.shots.end()[-2];
    CHECK(golden::read_png(folder / "replay" / shot_name(last_screenshot)) == golden::read_png(folder / "last.png"));
}

}  // namespace psx::runtime
