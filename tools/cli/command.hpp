// How a folder of tools/ declares its commands. CLI11 does the parsing; this keeps its headers in one translation unit.
// Every number and every path is read in one way, and paths are checked before the command runs (path_checks.hpp).
//
//     auto options = std::make_shared<Options>();
//     Command replay = program.group("gpu").command("replay", "Run a stream");
//     replay.input("FILE", options->file, "The stream").required();
//     replay.output_file("--vram", options->vram, "Write VRAM as a PNG").endings({".png"});
//     replay.option("--frame", options->frame, "Stop at this frame").between(0, 1000);
//     replay.runs([options] { return run_replay(*options); });
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "tools/cli/declaration.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own name
class App;
class Option;
}  // namespace CLI

namespace psx::cli {

/// Bad usage and bad input (an exception from a command) exit with kBadInput.
enum class ExitStatus { kFine = 0, kCheckFailed = 1, kBadInput = 2 };

inline ExitStatus status_of(bool passed) { return passed ? ExitStatus::kFine : ExitStatus::kCheckFailed; }

class Option {
public:
    Option(CLI::Option& option, Declaration& declaration) : option_(&option), declaration_(&declaration) {}

    Option required();
    /// Accepts only these words, in any letter case, and stores them as they are spelled here.
    Option one_of(const std::vector<std::string>& words);
    Option between(std::int64_t least, std::int64_t most);
    /// What the help calls the value, such as DIR.
    Option value_name(const std::string& name);

    /// How the names of this output file usually end, in lower case. Inside an input folder, an existing file is
    /// replaced only if its name ends so. An output folder whose name ends so is taken as a file.
    Option endings(const std::vector<std::string>& usual);
    /// Files that the command always writes in this output folder. They are checked before the work starts.
    Option holds(const std::vector<std::string>& names);
    /// Refuses this output anywhere in an input folder, even where it would replace nothing.
    Option apart_from_inputs();
    /// A word, in lower case, that this input takes in place of a path.
    Option or_word(const std::string& word);
    /// Leaves it to the command to report that this input is missing.
    Option opened_by_command();

private:
    CLI::Option* option_;
    Declaration* declaration_;
};

/// Where an option's values go: a plain variable, a std::optional, or a std::vector for an option that may be repeated.
template <class Value>
struct Target {
    template <class Variable>
    Target(Variable& variable) : store([&variable](const Value& value) { variable = static_cast<Variable>(value); }) {}
    template <class Variable>
    Target(std::optional<Variable>& variable)
        : store([&variable](const Value& value) { variable = static_cast<Variable>(value); }) {}
    template <class Variable>
    Target(std::vector<Variable>& list)
        : store([&list](const Value& value) { list.push_back(static_cast<Variable>(value)); }), repeats(true) {}

    std::function<void(const Value&)> store;
    bool repeats = false;
};

template <class Variable>
struct TargetElement : std::type_identity<Variable> {};
template <class Element>
struct TargetElement<std::optional<Element>> : std::type_identity<Element> {};
template <class Element>
struct TargetElement<std::vector<Element>> : std::type_identity<Element> {};

struct ProgramState;

/// An option's name without dashes is positional. The variables must outlive the parsing. No value may be empty.
class Command {
public:
    using PathTarget = Target<std::filesystem::path>;

    Command(CLI::App& app, ProgramState& program) : app_(&app), program_(&program) {}

    Command command(const std::string& name, const std::string& help);
    /// A command that only holds others. Several folders may ask for the same group.
    Command group(const std::string& name, const std::string& help = "");

    /// A string, or an integer: decimal even with leading zeros, or hexadecimal after 0x.
    template <class Variable>
    Option option(const std::string& name, Variable& variable, const std::string& help) {
        using Element = typename TargetElement<Variable>::type;
        if constexpr (std::is_integral_v<Element>) {
            using Limits =
                std::numeric_limits<std::conditional_t<sizeof(Element) == 8, std::make_signed_t<Element>, Element>>;
            return number(name, variable, std::is_signed_v<Element> ? Limits::min() : 0, Limits::max(), help);
        } else {
            static_assert(std::is_same_v<Element, std::string>,
                          "a path is an input, an output_file or an output_folder");
            return text(name, variable, help);
        }
    }
    /// A file or a folder that the command reads.
    Option input(const std::string& name, const PathTarget& target, const std::string& help);
    Option output_file(const std::string& name, const PathTarget& target, const std::string& help);
    Option output_folder(const std::string& name, const PathTarget& target, const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);
    void footer(const std::string& text);

    /// Leaves signals as they are, for a command that installs its own handlers. See files::clean_up_on_signals().
    void handles_signals();
    void runs(std::function<ExitStatus()> action);
    /// In place of its options and runs(): whatever it is given, the command fails and says why.
    void needs_linux(const std::string& reason);

private:
    Option text(const std::string& name, const Target<std::string>& target, const std::string& help);
    Option number(const std::string& name, const Target<std::int64_t>& target, std::int64_t least, std::int64_t most,
                  const std::string& help);
    Option path(OptionKind kind, const std::string& name, const PathTarget& target, const std::string& help);
    Option declare(Declaration declaration, const std::string& name, bool repeats, const std::string& help,
                   const std::function<void(Declaration&, const std::string&)>& read);

    CLI::App* app_;
    ProgramState* program_;
};

/// Gives the command line for the paths that were dropped on the program. A double click gives none.
using Opener = std::vector<std::string> (*)(std::vector<std::filesystem::path> paths);

int run_program(int argc, char** argv, void (*add_commands)(Command& program), Opener open);

}  // namespace psx::cli
