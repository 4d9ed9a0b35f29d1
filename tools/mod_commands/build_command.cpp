// psxworld mod build, and mod check
#include <fmt/format.h>
#include <algorithm>
#include <memory>

#include "platform/files/terminal.hpp"
#include "platform/files/words.hpp"
#include "tools/assets/outputs.hpp"
#include "tools/mod/packing.hpp"
#include "tools/mod_commands/commands.hpp"

namespace psx::cli {
namespace {

/// By mod::Layout.
const std::vector<std::string> kLayoutNames = {"loose", "ffnx", "iroj", "demaster"};

struct ModBuildArguments {
    std::filesystem::path project, out;
    std::optional<std::string> layout;
    bool strict = false, force = false;
};

struct CheckedProject {
    mod::BuiltProject built;
    std::size_t errors = 0, warnings = 0;
};

/// Prints all that it finds.
CheckedProject build_and_check(const std::filesystem::path& folder) {
    if (!mod::is_project(folder)) {
        throw files::InputError(folder.string(),
                                "is not a project: it lacks mod.toml or the folder original; mod unpack makes one");
    }
    mod::ProjectFiles project(folder);
    CheckedProject checked = {mod::build_project(project)};
    for (const game::Finding& note : project.notes()) {
        files::print_lines("note: " + note.text() + "\n");
    }
    for (const std::vector<game::Finding>& findings :
         {project.warnings(), mod::check_project(checked.built, folder.string())}) {
        for (const game::Finding& finding : findings) {
            game::print_finding(finding);
            ++(finding.severity == world::Severity::kError ? checked.errors : checked.warnings);
        }
    }
    return checked;
}

ExitStatus run_mod_check(const ModBuildArguments& arguments) {
    const CheckedProject checked = build_and_check(arguments.project);
    fmt::print("errors: {}, warnings: {}\n", checked.errors, checked.warnings);
    return checked.errors != 0 ? ExitStatus::kBadInput : status_of(checked.warnings == 0);
}

ExitStatus run_mod_build(const ModBuildArguments& arguments) {
    const bool names_archive = files::lower_case(arguments.out.extension().string()) == ".iroj";
    const std::string layout_name = arguments.layout.value_or(names_archive ? "iroj" : "loose");
    const auto layout = static_cast<mod::Layout>(std::ranges::find(kLayoutNames, layout_name) - kLayoutNames.begin());
    if (names_archive && layout != mod::Layout::kIroj) {
        throw files::InputError(arguments.out.string(),
                                fmt::format("--as {} writes a folder, and this names an archive", layout_name));
    }
    const CheckedProject checked = build_and_check(arguments.project);
    mod::Package package = mod::pack_project(checked.built, layout);
    std::ranges::for_each(package.warnings, files::print_warning);
    if (checked.errors != 0 || (arguments.strict && checked.warnings + package.warnings.size() != 0)) {
        files::print_error(arguments.project.string() + ": nothing was written");
        return checked.errors != 0 ? ExitStatus::kBadInput : ExitStatus::kCheckFailed;
    }
    for (const std::string& note : package.notes) {
        files::print_lines("note: " + note + "\n");
    }
    std::string report;
    if (names_archive) {
        files::write_file(arguments.out, package.files[0].bytes);
        report = fmt::format("wrote {}\n", arguments.out.string());
    } else {
        std::vector<assets::Output> outputs;
        for (mod::NamedFile& file : package.files) {
            outputs.push_back({file.path, game::Source::of_bytes(file.path, std::move(file.bytes))});
            report += fmt::format("wrote {}\n", (arguments.out / file.path).string());
        }
        std::filesystem::create_directories(arguments.out);
        assets::write_outputs(arguments.out, outputs, {arguments.force, package.possible_paths});
    }
    std::string changed;
    for (const mod::NamedFile* file : checked.built.changed_files()) {
        changed += (changed.empty() ? "" : ", ") + file->path.substr(file->path.rfind('/') + 1);
    }
    files::print_lines(fmt::format("{}changed: {}\n", report, changed.empty() ? "nothing" : changed));
    return ExitStatus::kFine;
}

}  // namespace

void add_mod_build_commands(Command& group) {
    auto arguments = std::make_shared<ModBuildArguments>();
    Command build = group.command("build", "Check a project, and make game files of it");
    build.input("DIR", arguments->project, "The project").required();
    build.output_folder("--out", arguments->out, "The folder to write, or a file whose name ends in .iroj")
        .endings({".iroj"})
        .value_name("OUT")
        .required();
    build
        .option("--as", arguments->layout,
                "A whole world (loose, the default), or the changes for FFNx, Junction VIII (iroj) or Demaster")
        .one_of(kLayoutNames);
    build.flag("--strict", arguments->strict, "Write nothing, and exit with status 1, if there are warnings");
    build.flag("--force", arguments->force, "Replace files in the folder that psxworld did not write");
    build.runs([arguments] { return run_mod_build(*arguments); });

    Command check =
        group.command("check", "Check a project, and write nothing; exit with status 1 if there are warnings");
    check.input("DIR", arguments->project, "The project").required();
    check.runs([arguments] { return run_mod_check(*arguments); });
}

}  // namespace psx::cli
