// psxworld inspect
#include <fmt/format.h>
#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/program/loader.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/inspect/program.hpp"
#include "tools/inspect/report.hpp"

namespace psx::cli {
namespace {

constexpr int kInspectFormat = 1;

struct InspectArguments {
    GameArguments game;
    bool json = false;
    bool strict = false;
};

void examine(const InspectArguments& arguments, inspect::Json& report, game::Findings& findings) {
    if (program::is_meant_as_program(arguments.game.path)) {
        report["kind"] = "program";
        inspect::describe_program(arguments.game.path, report, findings);
        return;
    }
    if (game::is_meant_as_save(arguments.game.path)) {
        report["kind"] = "save";
        inspect::describe_save(game::Source::of_file(arguments.game.path), report, findings);
        return;
    }
    report["kind"] = "game";
    const game::Game game = game::Game::examine(game::find_game_files(arguments.game.options()));
    findings = game::Findings(game.files().names());
    inspect::describe_game(game, report, findings);
}

const char* severity_name(const game::Finding& finding) {
    return finding.severity == world::Severity::kError ? "error" : "warning";
}

void print_report(inspect::Json report, const std::vector<game::Finding>& findings, bool json) {
    const auto errors =
        static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(), [](const game::Finding& finding) {
            return finding.severity == world::Severity::kError;
        }));
    if (!json) {
        fmt::print("{}", inspect::as_text(report));
        for (const game::Finding& finding : findings) {
            fmt::print("{}", inspect::as_text({{severity_name(finding), finding.text()}}));
        }
        fmt::print("errors: {}, warnings: {}{}\n", errors, findings.size() - errors,
                   findings.size() >= game::Findings::kLimit ? " (there may be more)" : "");
        return;
    }
    report["format"] = kInspectFormat;
    report["findings"] = inspect::Json::array();
    for (const game::Finding& finding : findings) {
        report["findings"].push_back({{"severity", severity_name(finding)},
                                      {"file", finding.file},
                                      {"place", finding.place},
                                      {"cause", finding.cause}});
    }
    report["errors"] = errors;
    report["warnings"] = findings.size() - errors;
    fmt::print("{}\n", report.dump(2, ' ', false, inspect::Json::error_handler_t::replace));
}

ExitStatus run_inspect(const InspectArguments& arguments) {
    inspect::Json report = {{"psxworld", PSXWORLD_VERSION},
                            {"path", arguments.game.is_demo() ? "the demo world" : arguments.game.path.string()}};
    game::Findings findings({});
    try {
        examine(arguments, report, findings);
    } catch (const files::InputError& error) {
        findings.add(game::Finding::of(error, world::Severity::kError));
    }
    print_report(report, findings.all(), arguments.json);
    findings.raise_error();
    return status_of(!arguments.strict || findings.all().empty());
}

}  // namespace

void add_inspect_commands(Command& program) {
    auto arguments = std::make_shared<InspectArguments>();
    Command command =
        program.command("inspect", "List and check what a game folder, archive, disc, save or program holds");
    command.input("PATH", arguments->game.path, "The game, save, PS-EXE or ELF file (default: the demo world)")
        .opened_by_command();
    command.flag("--json", arguments->json, "Write the report as JSON");
    command.flag("--strict", arguments->strict, "Exit with status 1 if there are warnings");
    arguments->game.add_choices_to(command);
    command.runs([arguments] { return run_inspect(*arguments); });
}

}  // namespace psx::cli
