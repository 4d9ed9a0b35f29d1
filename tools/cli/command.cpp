#include "tools/cli/command.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>
#include <exception>

namespace psx::cli {

Option Option::required() { return Option(*option_->required()); }

Option Option::one_of(const std::vector<std::string>& words) {
    return Option(*option_->transform(CLI::IsMember(words, CLI::ignore_case)));
}

Option Option::between(std::int64_t least, std::int64_t most) {
    return Option(*option_->check(CLI::Range(least, most)));
}

Option Option::value_name(const std::string& name) { return Option(*option_->type_name(name)); }

Command Command::command(const std::string& name, const std::string& help) {
    return {*app_->add_subcommand(name, help), *status_};
}

Command Command::group(const std::string& name, const std::string& help) {
    const auto found = app_->get_subcommands([&](CLI::App* app) { return app->get_name() == name; });
    CLI::App* group = found.empty() ? app_->add_subcommand(name)->require_subcommand(1) : found.front();
    if (!help.empty()) {
        group->description(help);
    }
    return {*group, *status_};
}

namespace {

template <class Value>
CLI::Option* add_option(CLI::App& app, const std::string& name, Value& value, const std::string& help) {
    return app.add_option(name, value, help);
}

template <class Value>
CLI::Option* add_option(CLI::App& app, const std::string& name, std::optional<Value>& value, const std::string& help) {
    return app.add_option_function<Value>(
        name, [&value](const Value& given) { value = given; }, help);
}

/// A repeated option takes one value each time, so that it does not swallow a positional that follows it.
template <class Value>
CLI::Option* add_option(CLI::App& app, const std::string& name, std::vector<Value>& values, const std::string& help) {
    return app.add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
}

}  // namespace

template <class Value>
Option Command::option(const std::string& name, Value& value, const std::string& help) {
    return Option(*add_option(*app_, name, value, help));
}

using Path = std::filesystem::path;
using Text = std::string;
template Option Command::option(const Text&, int&, const Text&);
template Option Command::option(const Text&, Text&, const Text&);
template Option Command::option(const Text&, Path&, const Text&);
template Option Command::option(const Text&, std::int64_t&, const Text&);
template Option Command::option(const Text&, std::optional<Text>&, const Text&);
template Option Command::option(const Text&, std::optional<Path>&, const Text&);
template Option Command::option(const Text&, std::optional<std::int64_t>&, const Text&);
template Option Command::option(const Text&, std::vector<Text>&, const Text&);
template Option Command::option(const Text&, std::vector<Path>&, const Text&);
template Option Command::option(const Text&, std::vector<std::int64_t>&, const Text&);

void Command::flag(const std::string& name, bool& value, const std::string& help) { app_->add_flag(name, value, help); }

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::runs(std::function<ExitStatus()> action) {
    app_->callback([status = status_, action = std::move(action)] { *status = action(); });
}

int run_program(int argc, char** argv, void (*add_commands)(Command& program)) {
    CLI::App app("An exact PlayStation GTE and GPU, and a world that proves it.", "psxworld");
    app.require_subcommand(1);
    app.set_version_flag("--version", "psxworld " PSXWORLD_VERSION);
    ExitStatus status = ExitStatus::kFine;
    try {
        Command program(app, status);
        add_commands(program);
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        status = app.exit(error) == 0 ? ExitStatus::kFine : ExitStatus::kBadInput;
    } catch (const std::exception& error) {
        std::fflush(stdout);
        fmt::print(stderr, "psxworld: {}\n", error.what());
        status = ExitStatus::kBadInput;
    }
    return static_cast<int>(status);
}

}  // namespace psx::cli
