// psxworld script dis, asm, check and trace
#include <fmt/format.h>

#include <cstdio>
#include <memory>
#include <stdexcept>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/text.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/script/disassemble.hpp"
#include "tools/script/settings.hpp"
#include "tools/script/trace.hpp"
#include "tools/script_commands/problems.hpp"
#include "world/data/game_data.hpp"

namespace psx::cli {
namespace {

using script::RuleSet;
using script::Section;

struct ScriptOptions {
    std::optional<std::filesystem::path> file, out, wmset;
    GameArguments game;
    std::optional<std::string> section, rules;
    std::vector<std::string> settings;
    bool raw = false, wildcard = false, strict = false;

    std::optional<Section> chosen_section() const { return script::section_named(section.value_or("")); }
    RuleSet rules_for(const script::ScriptFile& scripts) const {
        return !rules ? scripts.scripts.rules : *rules == "retail" ? RuleSet::kRetail : RuleSet::kReference;
    }
    void write(std::span<const std::uint8_t> bytes) const { files::write_file(out.value_or(""), bytes); }
};

script::Surroundings read_surroundings(const ScriptOptions& options) {
    script::Surroundings surroundings;
    if (!options.game.path.empty() || !options.game.mods.empty()) {
        if (options.wmset) {
            throw std::invalid_argument("give either --wmset, or --game and --mod");
        }
        const game::GameFiles& game = surroundings.game.emplace(options.game.open().files());
        const game::Source& wmset = game[world::GameFile::kWmset];
        surroundings.wmset.emplace(wmset.read_all(world::kMaxResidentFileBytes), wmset.name());
    } else if (options.wmset) {
        surroundings.wmset.emplace(files::read_file(*options.wmset, world::kMaxResidentFileBytes),
                                   options.wmset->string());
    }
    return surroundings;
}

/// FILE if it is given, and otherwise the game's own scripts.
script::ScriptFile read_scripts(const ScriptOptions& options, const script::Surroundings& surroundings) {
    if (options.file) {
        return script::read_script_file(*options.file, {options.chosen_section(), options.raw});
    }
    if (!surroundings.wmset) {
        throw std::invalid_argument("FILE or --game is required");
    }
    return script::scripts_of(*surroundings.wmset, options.chosen_section());
}

ExitStatus run_dis(const ScriptOptions& options) {
    const script::Surroundings surroundings = read_surroundings(options);
    const script::ScriptFile file = read_scripts(options, surroundings);
    const RuleSet rules = options.rules_for(file);
    script::Glossary glossary;
    if (const std::optional<script::WmsetFile>& wmset = file.wmset ? file.wmset : surroundings.wmset) {
        glossary = {world::OffsetList(wmset->section(Section::kTexts)),
                    world::OffsetList(wmset->section(Section::kPlaceNames))};
    }
    std::string source = script::source_header(rules);
    for (const auto& [section, bytes] : file.scripts.sections) {
        source += script::disassemble(bytes, section, rules, glossary);
    }
    if (options.out) {
        options.write({reinterpret_cast<const std::uint8_t*>(source.data()), source.size()});
    } else {
        fmt::print("{}", source);
    }
    return ExitStatus::kFine;
}

ExitStatus run_asm(const ScriptOptions& options) {
    const std::filesystem::path path = options.file.value_or("");
    script::ScriptFile file = {.name = path.string(), .is_source = true};
    script::Assembly& assembly = file.scripts =
        script::assemble(files::read_text(path, script::kMaxSourceBytes), file.name);
    if (const std::optional<Section> only = options.chosen_section()) {
        std::erase_if(assembly.sections, [&](const auto& entry) { return entry.first != *only; });
        if (assembly.sections.empty()) {
            throw files::InputError(file.name, fmt::format("it has no section '{}'", script::name_of(*only)));
        }
    }
    const script::Surroundings surroundings = read_surroundings(options);
    if (!surroundings.wmset && assembly.sections.size() != 1) {
        throw files::InputError(file.name, assembly.sections.empty()
                                               ? "it has no scripts"
                                               : "it has several sections: choose one with --section, or give --wmset");
    }
    // These are only warnings, because asm must give back whatever bytes dis was given.
    std::vector<script::PlacedProblem> problems = script::find_problems(file, assembly.rules, surroundings);
    if (!surroundings.wmset && !assembly.texts.empty()) {
        problems.push_back({"", "a raw section cannot hold its texts; --wmset would write them too"});
    }
    for (const script::PlacedProblem& problem : problems) {
        game::print_finding({.file = file.name, .place = problem.place, .cause = problem.cause});
    }
    if (options.strict && !problems.empty()) {
        return ExitStatus::kCheckFailed;
    }
    options.write(surroundings.wmset ? surroundings.wmset->with(assembly) : assembly.sections.begin()->second);
    return ExitStatus::kFine;
}

ExitStatus run_check(const ScriptOptions& options) {
    script::Surroundings surroundings = read_surroundings(options);
    const script::ScriptFile file = read_scripts(options, surroundings);
    surroundings.wmset = surroundings.wmset ? surroundings.wmset : file.wmset;
    const std::vector<script::PlacedProblem> problems =
        script::find_problems(file, options.rules_for(file), surroundings);
    for (const script::PlacedProblem& problem : problems) {
        if (problem.kind == script::Problem::Kind::kBeyondLimit) {
            throw files::InputError(file.name, problem.place, problem.cause);
        }
    }
    for (const script::PlacedProblem& problem : problems) {
        fmt::print("{}: {}: {}\n", files::printable(file.name), problem.place, problem.cause);
    }
    std::size_t scripts = 0;
    for (const auto& [section, bytes] : file.scripts.sections) {
        scripts += world::OffsetList(bytes).size();
    }
    fmt::print("{} script{}, {} problem{}\n", scripts, scripts == 1 ? "" : "s", problems.size(),
               problems.size() == 1 ? "" : "s");
    return status_of(problems.empty());
}

ExitStatus run_trace(const ScriptOptions& options) {
    const script::ScriptFile file = read_scripts(options, read_surroundings(options));
    if (file.scripts.sections.empty()) {
        throw files::InputError(file.name, "it has no scripts");
    }
    // The events are the last section, if the file has them.
    const Section section = file.scripts.sections.rbegin()->first;
    if (options.wildcard && section != Section::kEntranceScripts) {
        throw files::InputError(file.name, "--wildcard needs --section entrances");
    }
    const auto state = std::make_unique<world::State>();
    state->director.rules = options.rules_for(file);
    if (section == Section::kEntranceScripts || section == Section::kStationScripts) {
        script::apply_setting(*state, "on_trigger=1");
    }
    for (const std::string& setting : options.settings) {
        script::apply_setting(*state, setting);
    }
    const script::TraceOutput output = {[](const std::string& line) { fmt::print("{}\n", line); },
                                        [](const std::string& fault) {
                                            std::fflush(stdout);
                                            fmt::print(stderr, "{}\n", fault);
                                        }};
    output.line(script::trace(file, section, *state, options.wildcard, output));
    return ExitStatus::kFine;
}

void add_section_option(Command& command, ScriptOptions& options, const std::string& help) {
    command.option("--section", options.section, help).one_of({"events", "entrances", "spawns", "stations"});
}

void add_game_options(Command& command, ScriptOptions& options) {
    command.input("--game", options.game.path, "Use the wmset file of this game: a folder, an archive or a disc")
        .value_name("PATH")
        .or_word("steam");
    options.game.add_choices_to(command);
}

void add_input_options(Command& command, ScriptOptions& options) {
    command.input("FILE", options.file,
                  "A wmset file, a raw script section, or a source (default: the scripts of --game)");
    add_game_options(command, options);
    add_section_option(command, options,
                       "Which section a raw one is (events, if not given), or which of a file's to take");
    command.option("--rules", options.rules, "How to read the bytes (retail, unless a source says otherwise)")
        .one_of({"retail", "reference"});
    command.flag("--raw", options.raw, "FILE is a raw section, whatever it looks like");
}

}  // namespace

void add_script_tools_commands(Command& program) {
    Command group = program.group("script", "World scripts, as text and back");
    const auto options = std::make_shared<ScriptOptions>();

    Command dis = group.command("dis", "Write scripts as text that assembles to the same bytes");
    add_input_options(dis, *options);
    dis.output_file("-o,--out", options->out, "Write the text here, and not to standard output");
    dis.runs([options] { return run_dis(*options); });

    Command assemble = group.command("asm", "Assemble a source into a raw section, or into a copy of a wmset file");
    assemble.input("SOURCE", options->file, "The scripts as text").required();
    assemble.output_file("-o,--out", options->out, "The new file").required();
    assemble.input("--wmset", options->wmset, "Take all other sections from this file").value_name("FILE");
    add_section_option(assemble, *options, "Take only this section of the source");
    add_game_options(assemble, *options);
    assemble.flag("--strict", options->strict, "Write nothing, and exit with status 1, if there are warnings");
    assemble.runs([options] { return run_asm(*options); });

    Command check =
        group.command("check", "Find bad jumps, missing ends, bad numbers, hidden scripts and cut-off text");
    add_input_options(check, *options);
    check.input("--wmset", options->wmset, "The file whose texts, models and places the scripts name")
        .value_name("FILE");
    check.runs([options] { return run_check(*options); });

    Command trace = group.command("trace", "Run a section for one frame, and show each step");
    add_input_options(trace, *options);
    trace.option("--set", options->settings, "Part of the state; the rest is zero").value_name("NAME=VALUE");
    trace.flag("--wildcard", options->wildcard,
               "Ask the entrances what the square at x, y could lead to, as the map does");
    trace.footer("The last line is the result, such as: none, field N, battle N.\nNames for --set: " +
                 script::setting_names());
    trace.runs([options] { return run_trace(*options); });
}

}  // namespace psx::cli
