// psxworld demo build, and demo places
#include <fmt/core.h>

#include <memory>

#include "tools/cli/command.hpp"
#include "tools/demo/demo.hpp"

namespace psx::cli {
namespace {

struct DemoBuildOptions {
    std::filesystem::path out;
};

ExitStatus run_demo_build(const DemoBuildOptions& options) {
    demo::build(options.out);
    fmt::print("wrote the demo world to {}\n", options.out.string());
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
    build.output_folder("--out", options->out, "The folder to write them under").required();
    build.runs([options] { return run_demo_build(*options); });
    group.command("places", "List the places at which a scenario may start").runs(list_demo_places);
}

}  // namespace psx::cli
