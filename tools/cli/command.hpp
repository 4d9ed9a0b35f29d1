// How a room declares its commands. CLI11 does the work; this keeps its headers in one translation unit.
//
//     auto options = std::make_shared<Options>();
//     Command replay = program.group("gpu").command("replay", "Run a stream");
//     replay.option("FILE", options->file, "The stream").required();
//     replay.option("--vram", options->vram, "Write VRAM as a PNG");
//     replay.runs([options] { return run_replay(*options); });
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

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
    explicit Option(CLI::Option& option) : option_(&option) {}

    Option required();
    /// Accepts only these words, in any letter case, and stores them as they are spelled here.
    Option one_of(const std::vector<std::string>& words);
    Option between(std::int64_t least, std::int64_t most);
    /// What the help calls the value, such as DIR.
    Option value_name(const std::string& name);

private:
    CLI::Option* option_;
};

class Command {
public:
    Command(CLI::App& app, ExitStatus& status) : app_(&app), status_(&status) {}

    Command command(const std::string& name, const std::string& help);
    /// A command that only holds others. Several rooms may ask for the same one.
    Command group(const std::string& name, const std::string& help = "");

    /// A name without dashes is positional. `Value` is std::string, std::filesystem::path or std::int64_t, or a
    /// std::optional or std::vector of one; or int.
    template <class Value>
    Option option(const std::string& name, Value& value, const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);
    void footer(const std::string& text);

    void runs(std::function<ExitStatus()> action);

private:
    CLI::App* app_;
    ExitStatus* status_;
};

int run_program(int argc, char** argv, void (*add_commands)(Command& program));

}  // namespace psx::cli
