#include "tests/support/catch.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/runtime/session.hpp"
#include "tools/console/parity.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"
#include "world/data/texl.hpp"

#include "tests/console/needs.hpp"

namespace psx::console {
namespace {

using world::GameFile;

std::filesystem::path scenarios_folder() { return test::source_dir() / "golden/scenarios"; }

game::GameFiles demo_files() { return game::find_game_files(cli::GameArguments().options()); }

runtime::Scenario short_walk() {
    const std::array walk = {runtime::PadRun{25, 40, {world::button::kUp}}};
    return {.start = cli::places().front().start, .frames = 40, .pads = runtime::PadTrack(walk)};
}

/// With the top bit of each byte in [first, end) of the land's detailed textures turned over.
game::Game with_texels_changed(std::uint64_t first, std::uint64_t end) {
    game::GameFiles files = demo_files();
    files::Bytes bytes = files[GameFile::kTexl].read_all(1 << 24);
    const world::TimBlock image = world::texl_page(0).image;
    for (std::uint64_t at = first; at < std::min<std::uint64_t>(end, bytes.size()); ++at) {
        if (at % world::kTexlSlotBytes - image.offset < image.bytes()) {
            bytes[at] ^= 0x80;
        }
    }
    files[GameFile::kTexl] = game::Source::of_bytes("texl.obj", std::move(bytes));
    return game::Game(std::move(files));
}

golden::Picture picture_at(const game::Game& game, const runtime::Scenario& scenario, std::uint32_t last) {
    runtime::Session session(game, scenario.start);
    for (std::uint32_t frame = 1; frame <= last; ++frame) {
        session.step(scenario.pads.at(frame));
    }
    session.draw();
    return golden::display_picture(session.gpu());
}

/// Searches on the host for one texel that the scenario's last frame shows.
game::Game with_one_seen_texel_changed(const runtime::Scenario& scenario) {
    const golden::Picture original = picture_at(with_texels_changed(0, 0), scenario, scenario.frames);
    std::uint64_t first = 0;
    for (std::uint64_t count = 1 << 20; count != 0; count /= 2) {
        const bool seen = picture_at(with_texels_changed(first, first + count), scenario, scenario.frames) != original;
        first += seen ? 0 : count;
    }
    return with_texels_changed(first, first + 1);
}

}  // namespace

TEST_CASE("every golden scenario is the same on the console, in every frame", "[unsanitized][parity]") {
    if (!have_console()) {
        return;
    }
    std::vector<std::string> arguments = {"parity", "--out", test::binary_dir() / "mismatches"};
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scenarios_folder())) {
        if (entry.path().extension() == ".toml") {
            arguments.push_back(entry.path());
            ++count;
        }
    }
    const test::Outcome outcome = test::psxworld(arguments);
    INFO(outcome.out << outcome.err);
    CHECK(outcome.out.ends_with(fmt::format("\n{} passed, 0 failed\n", count)));
    CHECK(outcome.status == 0);
}

TEST_CASE("one changed texel on the console's disc is caught", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const runtime::Scenario scenario = short_walk();
    const game::Game host(demo_files());
    const game::Game changed = with_one_seen_texel_changed(scenario);
    const ParityResult result = check_parity(host, ConsoleWorld(changed), scenario);

    REQUIRE(result.mismatch);
    const Mismatch mismatch = result.mismatch.value_or(Mismatch());
    CHECK(mismatch.fields.empty());
    CHECK((mismatch.host != mismatch.console));
    CHECK((mismatch.host == picture_at(host, scenario, mismatch.frame)));
    CHECK((mismatch.console == picture_at(changed, scenario, mismatch.frame)));
    for (std::uint32_t frame = 1; frame < mismatch.frame; ++frame) {
        CHECK((picture_at(host, scenario, frame) == picture_at(changed, scenario, frame)));
    }
}

TEST_CASE("one changed constant on the console is caught, and its field is named", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const game::Game host(demo_files());
    ConsoleWorld console(host);
    const std::int16_t pitch = console.tuning.motion.camera_pitch++;
    const Mismatch mismatch = check_parity(host, console, short_walk()).mismatch.value_or(Mismatch());

    CHECK(mismatch.frame == 1);
    CHECK(std::ranges::any_of(mismatch.fields, [pitch](const FieldDifference& field) {
        return field.name.starts_with("camera.") && (field.host - pitch) % 4096 == 0 && field.console == field.host + 1;
    }));
}

TEST_CASE("at least 95% of the frames of the tour, the walk and the Garden are on time, in emulated cycles",
          "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const char* const name = GENERATE("tour.toml", "walk.toml", "garden.toml");
    CAPTURE(name);
    const runtime::Scenario scenario = runtime::load_scenario(scenarios_folder() / name, cli::places());
    const std::vector<ps1::FrameTiming> frames = time_frames(ConsoleWorld(game::Game(demo_files())), scenario);
    CHECK(100 * std::ranges::count_if(frames, on_time) >= 95L * scenario.frames);
    // The clock is sound: a frame that is on time fits in its fields, and none takes no time.
    constexpr std::uint32_t kCyclesPerField = 566'200;
    CHECK(std::ranges::all_of(frames, [](const ps1::FrameTiming& frame) {
        return frame.step > 1000 && frame.draw > 1000 && frame.vblanks >= 2 &&
               (!on_time(frame) || frame.step + frame.gpu < frame.vblanks * kCyclesPerField);
    }));
}

TEST_CASE("disc writes the same world twice, which opens as a game, and prints its margin", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    const test::TempDir folder;
    const test::Outcome outcome = test::psxworld({"disc", "--out", folder / "first"});
    REQUIRE(outcome.status == 0);
    CHECK(test::contains(outcome.out, "Of 2048 KiB: program "));
    CHECK(test::contains(outcome.out, "; margin "));
    CHECK(std::filesystem::file_size(folder / "first/boot.rom") == 512 << 10);

    REQUIRE(test::psxworld(
                {"disc", "--game", folder / "first/psxworld.cue", "--place", "new-game", "--out", folder / "second"})
                .status == 0);
    CHECK(test::run({"cmp", folder / "first/psxworld.bin", folder / "second/psxworld.bin"}).status == 0);
}

TEST_CASE("a job reaches the program whole, and whatever lies in its padding does not", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    std::array<std::uint8_t, sizeof(ps1::WorldJob)> ones;
    ones.fill(1);
    auto dirty = std::bit_cast<ps1::WorldJob>(ones);
    dirty.frames = 0;
    ps1::WorldJob clean = dirty;
    std::memset(static_cast<void*>(&clean.start), 0, sizeof clean.start);
    world::for_each_field(clean.start, [](const world::FieldPath*, auto& field) {
        std::memset(static_cast<void*>(&field), 1, sizeof field);
    });
    REQUIRE_FALSE(std::ranges::equal(bytes_of(std::span(&dirty, 1)), bytes_of(std::span(&clean, 1))));

    const Executable program = world_program(dirty);
    const std::span<const std::uint8_t> wanted = bytes_of(std::span(&clean, 1));
    const files::Bytes& bytes = program.bytes();
    CHECK(std::search(bytes.begin(), bytes.end(), wanted.begin(), wanted.end()) != bytes.end());
}

TEST_CASE("a game too large for the console is refused before anything is written", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    game::GameFiles files = demo_files();
    const files::Bytes rails = files[GameFile::kRail].read_all(1 << 20);
    files::Bytes many;
    while (many.size() < 2 << 20) {
        many.insert(many.end(), rails.begin(), rails.end());
    }
    files[GameFile::kRail] = game::Source::of_bytes("rail.obj", many);
    const game::Game game(std::move(files));
    const test::TempDir folder;
    CHECK(memory_budget(game, world_program({})).margin < 0);
    CHECK_THROWS_AS(write_world_disc(folder / "disc.cue", game, world_program({})), files::InputError);
    CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace psx::console
