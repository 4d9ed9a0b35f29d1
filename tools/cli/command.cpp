#include "tools/cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <array>
#include <deque>
#include <exception>
#include <map>
#include <set>

#include "platform/files/cleanup.hpp"
#include "platform/files/memory.hpp"
#include "platform/files/system.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/text.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/files/words.hpp"
#include "tools/cli/path_checks.hpp"

namespace psx::cli {

struct ProgramState {
    std::map<const CLI::App*, std::deque<Declaration>> options;
    std::set<const CLI::App*> signal_handlers;
    ExitStatus status = ExitStatus::kFine;
};

namespace {

/// A shell leaves the tilde of --out=~/frames as it is.
std::filesystem::path read_path(const std::string& text) {
    const std::optional<std::filesystem::path> home = files::home_folder();
    std::error_code error;
    const bool in_home = (text == "~" || text.starts_with("~/")) && !std::filesystem::exists("~", error);
    return in_home && home ? home->string() + text.substr(1) : text;
}

std::int64_t read_number(const Declaration& option, const std::string& text) {
    const std::optional<std::int64_t> number = files::parse_integer(text);
    if (!number || *number < option.least || *number > option.most) {
        throw CLI::ValidationError(option.name, fmt::format("{} is not a whole number in the range {} to {}",
                                                            files::in_quotes(text), option.least, option.most));
    }
    return *number;
}

std::vector<const CLI::App*> commands_of(const CLI::App& app) { return app.get_subcommands({}); }

/// Follows the leading words to a command, and puts them in lower case. Throws if one is no command's name.
void find_command(const CLI::App& program, std::vector<std::string>& words) {
    const CLI::App* app = &program;
    std::string typed = program.get_name();
    for (std::string& word : words) {
        const std::vector<const CLI::App*> commands = commands_of(*app);
        if (commands.empty() || word.starts_with('-')) {
            return;
        }
        std::vector<std::string> names(commands.size());
        std::ranges::transform(commands, names.begin(), [](const CLI::App* command) { return command->get_name(); });
        const auto found = std::ranges::find(names, files::lower_case(word));
        if (found == names.end()) {
            throw std::invalid_argument(fmt::format(
                "{} is not a command of {}{}\nThe commands are {}. See `{} --help`.", files::in_quotes(word), typed,
                files::did_you_mean(word, names), fmt::join(names, ", "), typed));
        }
        word = *found;
        typed += " " + word;
        app = commands[found - names.begin()];
    }
}

/// `psxworld help gpu dis` and `psxworld gpu help dis` mean `psxworld gpu dis --help`.
void translate_help(const CLI::App& program, std::vector<std::string>& words) {
    const auto is_group = [&](const CLI::App* app) {
        return app->get_name() == files::lower_case(words[0]) && !commands_of(*app).empty();
    };
    const std::size_t at = !words.empty() && std::ranges::any_of(commands_of(program), is_group) ? 1 : 0;
    if (at < words.size() && files::lower_case(words[at]) == "help") {
        words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
        words.emplace_back("--help");
    }
}

/// A line for each option that takes a value, with tabs between: the command, the option, its kind, whether it is
/// required, and a number's range. The tests give awkward values to every option that is listed here.
void list_options(const CLI::App& app, const std::string& words, const ProgramState& state) {
    constexpr std::array kKinds = {"text", "number", "input", "output-file", "output-folder"};
    if (const auto options = state.options.find(&app); options != state.options.end()) {
        for (const Declaration& option : options->second) {
            fmt::print("{}\t{}\t{}\t{}\t{}\t{}\n", words, option.name, kKinds[static_cast<std::size_t>(option.kind)],
                       option.required ? "required" : "optional", option.least, option.most);
        }
    }
    for (const CLI::App* command : commands_of(app)) {
        list_options(*command, words + (words.empty() ? "" : " ") + command->get_name(), state);
    }
}

/// What a double click or a drop gives: no words, or only paths, of which the first is no command's name.
bool is_opening(const CLI::App& program, const std::vector<std::string>& words) {
    if (words.empty()) {
        return files::os::kIsWindows;
    }
    const std::string name = files::lower_case(words[0]);
    const auto is_named = [&name](const CLI::App* command) { return command->get_name() == name; };
    const auto is_path = [](const std::string& word) {
        std::error_code absent;
        return std::filesystem::exists(word, absent);
    };
    return !name.starts_with('-') && name != "help" && std::ranges::none_of(commands_of(program), is_named) &&
           std::ranges::all_of(words, is_path);
}

/// Leaves in `words` those that were run.
ExitStatus parse_and_run(std::vector<std::string>& words, void (*add_commands)(Command& program), Opener open) {
    CLI::App app("An exact PlayStation GTE and GPU, and a world that proves it.", "psxworld");
    app.require_subcommand(1);
    app.allow_windows_style_options(false);  // A path may start with a slash there too.
    app.set_version_flag("--version", "psxworld " PSXWORLD_VERSION);
    ProgramState state;
    Command program(app, state);
    add_commands(program);
    if (words == std::vector<std::string>{"--list-options"}) {
        list_options(app, "", state);
        return ExitStatus::kFine;
    }
    if (is_opening(app, words)) {
        words = open({words.begin(), words.end()});
    }
    translate_help(app, words);
    find_command(app, words);
    try {
        app.parse(std::vector(words.rbegin(), words.rend()));  // CLI11 takes them from the back.
    } catch (const CLI::ParseError& error) {
        std::ostringstream help;
        std::ostringstream complaint;
        const bool asked_for_help = app.exit(error, help, complaint) == 0;
        fmt::print("{}", help.str());
        std::fputs(files::printable_lines(complaint.str()).c_str(), stderr);
        return asked_for_help ? ExitStatus::kFine : ExitStatus::kBadInput;
    }
    return state.status;
}

}  // namespace

Option Option::required() {
    option_->required();
    declaration_->required = true;
    return *this;
}

Option Option::one_of(const std::vector<std::string>& words) {
    option_->transform(CLI::IsMember(words, CLI::ignore_case));
    return *this;
}

Option Option::between(std::int64_t least, std::int64_t most) {
    declaration_->least = least;
    declaration_->most = most;
    if (most <= std::numeric_limits<std::uint32_t>::max()) {
        option_->check(CLI::Validator(fmt::format("{} to {}", least, most)));  // For the help only.
    }
    return *this;
}

Option Option::value_name(const std::string& name) {
    option_->type_name(name);
    return *this;
}

Option Option::endings(const std::vector<std::string>& usual) {
    declaration_->endings = usual;
    return *this;
}

Option Option::holds(const std::vector<std::string>& names) {
    declaration_->holds = names;
    return *this;
}

Option Option::apart_from_inputs() {
    declaration_->apart_from_inputs = true;
    return *this;
}

Option Option::or_word(const std::string& word) {
    declaration_->or_word = word;
    return *this;
}

Option Option::opened_by_command() {
    declaration_->opened_by_command = true;
    return *this;
}

Command Command::command(const std::string& name, const std::string& help) {
    return {*app_->add_subcommand(name, help), *program_};
}

Command Command::group(const std::string& name, const std::string& help) {
    const auto found = app_->get_subcommands([&](CLI::App* app) { return app->get_name() == name; });
    CLI::App* group = found.empty() ? app_->add_subcommand(name)->require_subcommand(1) : found.front();
    if (!help.empty()) {
        group->description(help);
    }
    return {*group, *program_};
}

Option Command::declare(Declaration declaration, const std::string& name, bool repeats, const std::string& help,
                        const std::function<void(Declaration&, const std::string&)>& read) {
    declaration.name = name.substr(name.rfind(',') + 1);
    Declaration& declared = program_->options[app_].emplace_back(std::move(declaration));
    const auto read_all = [&declared, read](const CLI::results_t& values) {
        for (const std::string& value : values) {
            if (value.empty()) {
                throw CLI::ValidationError(declared.name, "the value is empty; is a shell variable not set?");
            }
            read(declared, value);
        }
        return true;
    };
    CLI::Option* option = app_->add_option(name, CLI::callback_t(read_all), help);
    if (repeats) {
        // A repeated option takes one value each time, so that it does not swallow a positional that follows it.
        option->expected(1, -1)->allow_extra_args(!name.starts_with('-'));
    }
    return {*option, declared};
}

Option Command::text(const std::string& name, const Target<std::string>& target, const std::string& help) {
    const auto read = [target](Declaration&, const std::string& value) { target.store(value); };
    return declare({}, name, target.repeats, help, read).value_name("TEXT");
}

Option Command::number(const std::string& name, const Target<std::int64_t>& target, std::int64_t least,
                       std::int64_t most, const std::string& help) {
    const auto read = [target](Declaration& option, const std::string& value) {
        target.store(read_number(option, value));
    };
    return declare({.kind = OptionKind::kNumber, .least = least, .most = most}, name, target.repeats, help, read)
        .value_name("N");
}

Option Command::path(OptionKind kind, const std::string& name, const PathTarget& target, const std::string& help) {
    const auto read = [](Declaration& option, const std::string& value) {
        option.store_path(option.paths.emplace_back(read_path(value)));
    };
    return declare({.kind = kind, .store_path = target.store}, name, target.repeats, help, read);
}

Option Command::input(const std::string& name, const PathTarget& target, const std::string& help) {
    return path(OptionKind::kInput, name, target, help).value_name("PATH");
}

Option Command::output_file(const std::string& name, const PathTarget& target, const std::string& help) {
    return path(OptionKind::kOutputFile, name, target, help).value_name("FILE");
}

Option Command::output_folder(const std::string& name, const PathTarget& target, const std::string& help) {
    return path(OptionKind::kOutputFolder, name, target, help).value_name("DIR");
}

void Command::flag(const std::string& name, bool& value, const std::string& help) { app_->add_flag(name, value, help); }

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::needs_linux(const std::string& reason) {
    app_->description(app_->get_description() + " (needs Linux)")->allow_extras();
    app_->callback(
        [message = fmt::format("{} needs Linux: {}", app_->get_name(), reason)] { throw std::runtime_error(message); });
}

void Command::handles_signals() { program_->signal_handlers.insert(app_); }

void Command::runs(std::function<ExitStatus()> action) {
    app_->callback([app = app_, program = program_, action = std::move(action)] {
        if (!program->signal_handlers.contains(app)) {
            files::clean_up_on_signals();
        }
        check_paths(program->options[app]);
        program->status = action();
    });
}

int run_program(int argc, char** argv, void (*add_commands)(Command& program), Opener open) {
    files::os::prepare_standard_streams();
    files::reuse_large_blocks();
    ExitStatus status = ExitStatus::kBadInput;
    const auto report_failure_of = [&status](const std::function<void()>& step) {
        try {
            step();
        } catch (const std::bad_alloc&) {
            files::print_error("there is not enough memory for this input");
            status = ExitStatus::kBadInput;
        } catch (const std::exception& error) {
            files::print_error(error.what());
            status = ExitStatus::kBadInput;
        }
    };
    std::vector<std::string> words;
    report_failure_of([&] {
        words = files::os::arguments(argc, argv);
        status = parse_and_run(words, add_commands, open);
    });
    report_failure_of(files::finish_standard_output);
    // A terminal that closes with the program would take an error with it, or any command's result. play has none.
    if (files::os::has_own_terminal() && (status != ExitStatus::kFine || (!words.empty() && words[0] != "play"))) {
        std::fputs("Press Enter to close this window.\n", stderr);
        std::getchar();
    }
    return static_cast<int>(status);
}

}  // namespace psx::cli
