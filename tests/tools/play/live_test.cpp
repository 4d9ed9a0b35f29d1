// What play shows over the world, reloading, teleporting, and ending by a signal.
#include "tests/support/catch.hpp"

#include <csignal>

#include <psxworld/golden/recordings/player.hpp>
#include "platform/files/process.hpp"
#include "platform/runtime/state_fields.hpp"
#include "tests/support/harness.hpp"
#include "tools/demo/demo.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"
#include "tools/world/inspector.hpp"
#include "tools/world/live_world.hpp"
#include "tools/world/overlay.hpp"
#include "world/draw/debug_views.hpp"

namespace psx::test {
namespace {

struct NoDisplay final : display::Display {
    void show(const gpu::Gpu& /*gpu*/) override {}
    display::Controls poll() override { return {}; }
};

world::Start peaceful_start() {
    world::Start start = cli::places().front().start;
    start.encounters = false;
    return start;
}

void hold(cli::LiveWorld& live, int frames, std::uint16_t buttons = 0) {
    for (int i = 0; i < frames; ++i) {
        live.timeline().advance({buttons});
    }
}

/// psxworld play, with a file for its screen.
class RunningPlay {
public:
    RunningPlay(const TempDir& folder, const std::vector<std::string>& options) : process(command(folder, options)) {
        await("drawing with");
    }

    /// The next line, of its output or its errors, that contains `part`.
    std::string await(std::string_view part) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
        while (const std::optional<std::string> line = process.read_line(deadline)) {
            if (contains(*line, part)) {
                return *line;
            }
        }
        FAIL("play never said: " << part);
        return "";
    }

    files::Process process;

private:
    static std::vector<std::string> command(const TempDir& folder, const std::vector<std::string>& options) {
        files::write_file(folder / "screen", std::string(320 * 224 * 2, '\0'));
        std::vector<std::string> words = {psxworld_path(),   "play",        "--display",     "fbdev", "--fb",
                                          folder / "screen", "--fb-layout", "320x224:rgb565"};
        words.insert(words.end(), options.begin(), options.end());
        return words;
    }
};

}  // namespace

TEST_CASE("no panel covers a message, wherever the message is") {
    cli::LiveWorld live(cli::GameArguments().open(), peaceful_start());
    hold(live, 30);
    runtime::Session& session = live.session();
    const world::State quiet = session.state();
    const cli::KeyHelp help(display::default_bindings(), NoDisplay());
    cli::Overlay overlay;
    session.draw();
    const golden::Picture without_message = golden::display_picture(session.gpu());
    for (int slot = 0; slot < world::kWindowSlots; ++slot) {
        world::State state = quiet;
        state.windows.slots[slot].open = true;
        state.windows.slots[slot].size = world::Window::kFullSize;
        session.restore(state);
        session.draw();
        const golden::Picture bare = golden::display_picture(session.gpu());
        overlay.draw(session, {.status = "Paused", .error = "x.obj: cut short", .inspector = {"x 1"}, .help = &help});
        const golden::Picture covered = golden::display_picture(session.gpu());
        int of_message = 0, of_panels = 0, of_both = 0;
        for (std::size_t i = 0; i < bare.pixels.size(); ++i) {
            const bool in_message = bare.pixels[i] != without_message.pixels[i];
            const bool in_panel = covered.pixels[i] != bare.pixels[i];
            of_message += in_message ? 1 : 0;
            of_panels += in_panel ? 1 : 0;
            of_both += in_message && in_panel ? 1 : 0;
        }
        CAPTURE(slot);
        CHECK(of_message > 100);
        CHECK(of_panels > 10000);
        CHECK(of_both == 0);
    }
}

TEST_CASE("the help names the keys as they are bound") {
    display::KeyBindings bindings = display::default_bindings();
    CHECK(cli::KeyHelp(bindings, NoDisplay()).lines[0].keys == "Arrows");
    std::ranges::find(bindings, "square", &display::Binding::action)->keys = {display::key::kF12};
    const cli::KeyHelp help(bindings, NoDisplay());
    CHECK(help.lines[2].keys == "F12, S");
    CHECK(help.button_keys[7] == "F12");
}

TEST_CASE("the object table's pages show every object") {
    cli::LiveWorld live(cli::GameArguments().open(), peaceful_start());
    runtime::Session& session = live.session();
    world::State state = session.state();
    state.objects.count = 40;
    state.objects.extra_count = 0;
    for (world::Instance& instance : state.objects.table) {
        instance.in_range = false;
    }
    REQUIRE(world::object_table_pages(state.objects) == 3);
    const auto page_hash = [&](const world::State& shown, std::uint8_t page) {
        session.restore(shown);
        session.draw({.object_table = true, .object_page = page});
        return golden::display_picture(session.gpu()).hash();
    };
    for (const int index : {0, 16, 17, 39}) {
        world::State changed = state;
        changed.objects.table[index].altitude += 1;
        for (std::uint8_t page = 0; page < 3; ++page) {
            CAPTURE(index, page);
            CHECK((page_hash(changed, page) != page_hash(state, page)) == (page == index / 17));
        }
    }
}

TEST_CASE("a reload keeps the place, the vehicle and the view, and what follows it replays") {
    const std::string place = GENERATE(as<std::string>(), "new-game", "car", "ragnarok");
    const auto named = std::ranges::find_if(cli::places(), [&](const runtime::NamedStart& start) {
        return place == "new-game" || start.start.vehicle == runtime::vehicle_code(place);
    });
    REQUIRE(named != cli::places().end());
    world::Start start = named->start;
    start.encounters = false;
    std::uint32_t frames_ended = 0;
    cli::LiveWorld live(cli::GameArguments().open(), start,
                        [&](const cli::Timeline& old) { frames_ended = old.frame(); });
    hold(live, 40, world::button::kUp | world::button::kSquare);
    hold(live, 6, world::button::kLeft);
    hold(live, 60);
    const world::State before = live.session().state();
    REQUIRE(live.can_reenter());
    live.reload(cli::GameArguments().open());

    const world::State& after = live.session().state();
    CAPTURE(place);
    CHECK(frames_ended == 106);
    CHECK(after.player.position.x == before.player.position.x);
    CHECK(after.player.position.y == before.player.position.y);
    CHECK(after.player.heading.units() == before.player.heading.units());
    CHECK(after.player.vehicle == before.player.vehicle);
    CHECK(after.director.live());

    hold(live, 10, world::button::kRight);
    const runtime::Scenario recorded =
        runtime::parse_scenario(runtime::format_scenario(live.timeline().recording()), "recorded", {});
    const game::Game game = cli::GameArguments().open();
    runtime::Session replay(game, recorded.start);
    for (std::uint32_t frame = 1; frame <= recorded.frames; ++frame) {
        replay.step(recorded.pads.at(frame));
    }
    CHECK(runtime::state_hash(replay.state()) == runtime::state_hash(after));
}

TEST_CASE("a teleport leads to the full map's cursor, and the inspector says where that is") {
    cli::LiveWorld live(cli::GameArguments().open(), peaceful_start());
    hold(live, 30);
    for (int press = 0; press < 4 && live.session().state().context != world::TravelState::kFullMap; ++press) {
        hold(live, 1, world::button::kSelect);
        hold(live, 1);
    }
    world::State state = live.session().state();
    REQUIRE(state.context == world::TravelState::kFullMap);
    state.map.cursor = {70, 41};
    live.session().restore(state);
    live.teleport(cli::teleport_target(live.session()));

    const world::State& after = live.session().state();
    CHECK(after.context == world::TravelState::kFree);
    // Column 70 and row 41 are in segment 70 / 4 + 32 * (41 / 4), as its block 70 % 4 + 4 * (41 % 4).
    const std::vector<std::string> lines = cli::inspector_lines(live.session());
    REQUIRE(lines.size() == 4);
    CHECK(lines[0].starts_with("x " + std::to_string(after.player.position.x) + ", y "));
    CHECK(lines[1].starts_with("segment 337"));
    CHECK(contains(lines[1], "block 6, triangle " + std::to_string(after.player.ground.triangle.index)));
    CHECK(lines[2].starts_with("ground " + std::to_string(after.player.ground.type)));
    CHECK(contains(lines[3], "square 5318 (column 70, row 41), no trigger"));
}

TEST_CASE("play reloads a saved file, and goes on with the old world after an error", "[unsanitized]") {
    const TempDir folder;
    const std::filesystem::path file = folder / "mod/world/dat/wmsetus.obj";
    const files::Bytes whole = files::read_file(demo::cached_world() / "world/dat/wmsetus.obj", 1 << 24);
    files::write_file(file, whole);
    RunningPlay play(folder, {"--mod", folder / "mod", "--at", "12000,-9000", "--record", folder / "mod/run.toml"});

    // In place, as some editors do, so that an open descriptor would see the damage.
    std::filesystem::resize_file(file, 100);
    CHECK(contains(play.await("wmsetus.obj: "), "psxworld: "));
    files::write_file(file, whole);
    CHECK(contains(play.await("wrote "), "run-1.toml"));
    CHECK(play.await("reloaded") == "reloaded at 12000,-9000");

    play.process.send(SIGTERM);
    CHECK(play.await("wrote ").ends_with("run.toml"));
    CHECK(play.process.wait() == 128 + SIGTERM);
}

TEST_CASE("a signal that ends play leaves its recording", "[unsanitized]") {
    const int signal = GENERATE(SIGHUP, SIGINT, SIGTERM);
    const TempDir folder;
    RunningPlay play(folder, {"--record", folder / "run.toml", "--story", "77"});
    play.process.send(signal);
    CHECK(play.process.wait() == 128 + signal);
    CHECK(runtime::load_scenario(folder / "run.toml", {}).start.save.story == 77);
    CHECK((files::read_file(folder / "screen", 1 << 20) == files::Bytes(320 * 224 * 2)));
}

}  // namespace psx::test
