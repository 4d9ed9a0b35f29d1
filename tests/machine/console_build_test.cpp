// The world's console build on the machine. tests/console holds the same build to the host in Mednafen.
#include <psxworld/golden/recordings/player.hpp>
#include "platform/program/loader.hpp"
#include "platform/runtime/scenario.hpp"
#include "platform/runtime/session.hpp"
#include "tests/console/needs.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"
#include "tools/console/world_disc.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"

namespace psx::test {

TEST_CASE("the console build's disc shows the host's frames, with either kernel and either GPU", "[unsanitized]") {
    if (!console::have_programs()) {
        return;
    }
    constexpr std::uint32_t kWorldFrames = 300;
    const game::Game game = cli::GameArguments().open();
    const runtime::Scenario tour = runtime::load_scenario(source_dir() / "golden/scenarios/tour.toml", cli::places());
    const TempDir folder;
    console::write_world_disc(folder.path() / "world.cue", game,
                              console::world_program({.mode = ps1::WorldMode::kTime,
                                                      .frames = kWorldFrames + 2,
                                                      .view = tour.view,
                                                      .tuning = game.data().tuning,
                                                      .start = tour.start},
                                                     tour.pads));
    std::vector<std::uint64_t> expected;
    runtime::Session host(game, tour.start);
    for (std::uint32_t frame = 1; frame <= kWorldFrames; ++frame) {
        host.step(tour.pads.at(frame));
        host.draw(tour.view);
        expected.push_back(golden::display_picture(host.gpu()).hash());
    }
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());

    for (const bool with_boot_rom : {false, true}) {
        INFO("with our boot ROM and a timed GPU: " << with_boot_rom);
        const program::LoadedProgram disc =
            program::load_program({.program = folder.path() / "world.cue",
                                   .bios = with_boot_rom ? console::program_path("boot.rom") : "",
                                   .timed_gpu = with_boot_rom});
        machine::Machine machine(disc.program, disc.options);
        std::vector<std::uint64_t> shown;
        std::string tty;
        for (int field = 0; field < 5000 && !contains(tty, "@U") && machine.run_frame(); ++field) {
            tty = machine.take_tty();
            shown.push_back(golden::display_picture(machine.gpu()).hash());
        }
        // Each picture stays for two or three fields, and the loading screen comes before the first.
        shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
        const auto first = std::ranges::find(shown, expected.front());
        const auto same = std::ranges::mismatch(expected, std::span(first, shown.end())).in1 - expected.begin();
        CHECK(same == std::ssize(expected));
        CHECK(expected.size() > kWorldFrames / 2);
    }
}

}  // namespace psx::test
