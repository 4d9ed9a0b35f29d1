// psxworld demo build, and demo places
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/written_files.hpp"
#include "tools/cli/command.hpp"
#include "tools/demo/demo.hpp"

namespace psx::cli {
namespace {

struct DemoBuildOptions {
    std::filesystem::path out;
    bool force = false;
};

/// The XXH3 hashes of the five files that the first release built. Such a file is ours, and may be replaced.
constexpr std::array<std::uint64_t, 5> kFirstReleaseHashes = {
    0xEDA6EFABCE9F5B23, 0xAF06BE9978AE253C, 0xE86060E134C79272, 0x40300BC2C36E64F1, 0xDBCECDEDBDFF8449};

void refuse_changed_file(const std::filesystem::path& target, const std::filesystem::path& built) {
    if (!std::filesystem::is_regular_file(target)) {
        return;
    }
    const std::uint64_t hash = files::hash_file(target);
    if (hash != files::hash_file(built) && std::ranges::count(kFirstReleaseHashes, hash) == 0) {
        throw files::InputError(
            target.string(),
            "differs from the demo's file, so nothing was written; give another folder, or --force to replace it");
    }
}

ExitStatus run_demo_build(const DemoBuildOptions& options) {
    const files::ScratchFolder built;
    demo::build(built.path());
    for (const world::GameFile file : world::kGameFiles) {
        if (!options.force) {
            refuse_changed_file(options.out / demo::path_of(file), built / demo::path_of(file));
        }
    }
    for (const world::GameFile file : world::kGameFiles) {
        const std::filesystem::path source = built / demo::path_of(file);
        files::write_file(options.out / demo::path_of(file),
                          files::read_file(source, std::filesystem::file_size(source)));
    }
    files::print_lines(fmt::format("wrote the demo world to {}\n", options.out.string()));
    return ExitStatus::kFine;
}

ExitStatus list_demo_places() {
    fmt::print("{:<18}{:>8}{:>8}{:>9}{:>9}\n", "place", "x", "y", "heading", "vehicle");
    for (const demo::Place& place : demo::places()) {
        if (place.landing == world::kSavedPlace) {
            fmt::print("{:<18}{:>8}{:>8}{:>9}{:>9}\n", place.name, place.position.x, place.position.y,
                       place.heading.units(), place.vehicle);
        } else {
            fmt::print("{:<18}{:>25}{:>9}\n", place.name, "on a ride", place.vehicle);
        }
    }
    return ExitStatus::kFine;
}

}  // namespace

void add_demo_commands(Command& program) {
    Command group = program.group("demo", "The demo world");
    auto options = std::make_shared<DemoBuildOptions>();
    Command build = group.command("build", "Write the demo world as loose game files");
    std::vector<std::string> names(world::kGameFiles.size());
    std::ranges::transform(world::kGameFiles, names.begin(),
                           [](world::GameFile file) { return demo::path_of(file).string(); });
    build.output_folder("--out", options->out, "The folder to write them under").holds(names).required();
    build.flag("--force", options->force,
               "Replace files there that are not the demo's, such as those that you changed");
    build.runs([options] { return run_demo_build(*options); });
    group.command("places", "List the places at which a scenario may start").runs(list_demo_places);
}

}  // namespace psx::cli
