// psxworld script dis, asm, check and trace
#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "tools/cli/command.hpp"
#include "tools/script/check.hpp"
#include "tools/script/disassemble.hpp"
#include "tools/script/settings.hpp"
#include "tools/script/trace.hpp"
#include "world/data/game_data.hpp"

namespace psx::cli {
namespace {

using script::RuleSet;
using script::Section;

struct ScriptOptions {
    std::filesystem::path file;
    std::optional<std::filesystem::path> out, wmset;
    std::optional<std::string> section, rules;
    std::vector<std::string> settings;
    bool raw = false, wildcard = false;

    std::optional<Section> chosen_section() const { return script::section_named(section.value_or("")); }
    script::ScriptFile read() const { return script::read_script_file(file, {chosen_section(), raw}); }
    RuleSet rules_for(const script::ScriptFile& scripts) const {
        return !rules ? scripts.scripts.rules : *rules == "retail" ? RuleSet::kRetail : RuleSet::kReference;
    }
    std::optional<script::WmsetFile> read_wmset() const {
        if (!wmset) {
            return std::nullopt;
        }
        return script::WmsetFile(files::read_file(*wmset, world::kMaxResidentFileBytes), wmset->string());
    }

    void write(std::span<const std::uint8_t> bytes) const { files::write_file(out.value_or(""), bytes); }
};

ExitStatus run_dis(const ScriptOptions& options) {
    const script::ScriptFile file = options.read();
    const RuleSet rules = options.rules_for(file);
    script::Glossary glossary;
    if (file.wmset) {
        glossary = {world::OffsetList(file.wmset->section(Section::kTexts)),
                    world::OffsetList(file.wmset->section(Section::kPlaceNames))};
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
    const std::string name = options.file.string();
    script::Assembly assembly = script::assemble(files::read_text(options.file, script::kMaxSourceBytes), name);
    if (const std::optional<Section> only = options.chosen_section()) {
        std::erase_if(assembly.sections, [&](const auto& entry) { return entry.first != *only; });
        if (assembly.sections.empty()) {
            throw files::InputError(name, fmt::format("it has no section '{}'", script::name_of(*only)));
        }
    }
    if (const std::optional<script::WmsetFile> wmset = options.read_wmset()) {
        options.write(wmset->with(assembly));
        return ExitStatus::kFine;
    }
    if (assembly.sections.size() != 1) {
        throw files::InputError(name, assembly.sections.empty()
                                          ? "it has no scripts"
                                          : "it has several sections: choose one with --section, or give --wmset");
    }
    options.write(assembly.sections.begin()->second);
    if (!assembly.texts.empty()) {
        fmt::print(stderr, "{}: a raw section cannot hold its texts; --wmset would write them too\n", name);
    }
    return ExitStatus::kFine;
}

script::Counts counts_of(const script::WmsetFile& wmset, const script::Assembly& assembly) {
    const std::size_t new_texts = assembly.texts.empty() ? 0 : assembly.texts.rbegin()->first + 1;
    return {std::max(world::OffsetList(wmset.section(Section::kTexts)).size(), new_texts),
            world::section_records<world::SpawnPlace>(wmset.section(Section::kSpawnPlaces)).size(),
            world::OffsetList(wmset.section(Section::kRigidModels)).size()};
}

ExitStatus run_check(const ScriptOptions& options) {
    const script::ScriptFile file = options.read();
    const std::optional<script::WmsetFile> wmset = options.wmset ? options.read_wmset() : file.wmset;
    const script::Counts counts = wmset ? counts_of(*wmset, file.scripts) : script::Counts();
    std::size_t scripts = 0;
    std::size_t problems = 0;
    for (const auto& [section, bytes] : file.scripts.sections) {
        scripts += world::OffsetList(bytes).size();
        for (const script::Problem& problem : script::check(bytes, section, options.rules_for(file), counts)) {
            fmt::print("{}: {}: {}\n", file.name, file.describe(section, problem.offset), problem.cause);
            ++problems;
        }
    }
    fmt::print("{} script{}, {} problem{}\n", scripts, scripts == 1 ? "" : "s", problems, problems == 1 ? "" : "s");
    return status_of(problems == 0);
}

ExitStatus run_trace(const ScriptOptions& options) {
    const script::ScriptFile file = options.read();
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

void add_input_options(Command& command, ScriptOptions& options) {
    command.input("FILE", options.file, "A wmset file, a raw script section, or a source").required();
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
    assemble.runs([options] { return run_asm(*options); });

    Command check = group.command("check", "Find bad jumps, missing ends, ids out of range and hidden scripts");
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
