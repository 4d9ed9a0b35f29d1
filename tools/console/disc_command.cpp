// psxworld disc
#include <fmt/format.h>

#include <memory>

#include "platform/files/terminal.hpp"
#include "tools/console/commands.hpp"
#include "tools/console/world_disc.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/world/start_arguments.hpp"

namespace psx::cli {
namespace {

struct DiscOptions {
    std::filesystem::path out;
    GameArguments game;
    StartArguments start;
};

ExitStatus write_disc(const DiscOptions& options) {
    const files::Bytes rom = files::read_file(console::program_path("boot.rom"), 512 << 10);
    const world::Start start = options.start.to_play(options.game.is_demo());
    const game::Game game = options.game.open();
    const console::Executable program = console::world_program({.tuning = game.data().tuning, .start = start});
    console::write_world_disc(options.out / "psxworld.cue", game, program);
    files::write_file(options.out / "boot.rom", rom);

    const console::MemoryBudget budget = console::memory_budget(game, program);
    files::print_lines(fmt::format("Wrote psxworld.cue, psxworld.bin and boot.rom in {}\n", options.out.string()));
    fmt::print("Of 2048 KiB: program {}, variables {}, game data {}, stack {}, BIOS {}; margin {} KiB\n",
               budget.program / 1024, budget.variables / 1024, budget.game_data / 1024, budget.stack / 1024,
               budget.bios / 1024, budget.margin / 1024);
    return ExitStatus::kFine;
}

}  // namespace

void add_disc_command(Command& program) {
    auto options = std::make_shared<DiscOptions>();
    Command disc = program.command("disc", "Write a PlayStation disc image that plays the world");
    disc.output_folder("--out", options->out, "The folder to write it in")
        .holds({"psxworld.cue", "psxworld.bin", "boot.rom"})
        .required();
    options->game.add_to(disc);
    options->start.add_to(disc);
    disc.footer(
        "To play it, in that folder:\n  mednafen -force_module psx -psx.region_default na -psx.bios_na "
        "\"$PWD/boot.rom\" psxworld.cue");
    disc.runs([options] { return write_disc(*options); });
}

}  // namespace psx::cli
