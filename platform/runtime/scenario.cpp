#include "platform/runtime/scenario.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "platform/runtime/toml_text.hpp"

namespace psx::runtime {
namespace {

/// Names have no inner spaces, so any at their ends are slips.
std::string plain_name(std::string_view text) {
    return files::lower_case(fmt::format("{}", fmt::join(files::split_words(text), " ")));
}

class ScenarioReader {
public:
    ScenarioReader(const std::string& file, std::span<const NamedStart> places) : file_(file), places_(places) {}

    Scenario read(const toml::table& root) {
        Entries entries = entries_of(root, "the scenario");
        if (const toml::node* version = take(entries, "version")) {
            check_version(*version);
        }
        Scenario scenario;
        if (const toml::node* about = take(entries, "about")) {
            scenario.about = text_of(*about, "about");
        }
        scenario.program = read_program(entries);
        if (const toml::node* view = take(entries, "view")) {
            at(*view, [&] { scenario.view = find_view(plain_name(text_of(*view, "view"))); });
        }
        scenario.start = read_start(take(entries, "start"));
        const toml::node* frames = take(entries, "frames");
        limit_ = frames != nullptr ? frame_of(*frames, "frames") : kMaxScenarioFrames;
        const toml::node* input = take(entries, "input");
        scenario.pads = read_input(input);
        if (scenario.program && input != nullptr) {
            if (const std::string fault = pad_fault(scenario.pads, scenario.program->settings.controller);
                !fault.empty()) {
                fail(*input, fault);
            }
        }
        const toml::node* shots = take(entries, "shots");
        scenario.shots = read_shots(shots);
        scenario.budget = read_budget(take(entries, "budget"), take(entries, "budget_from"));
        for (const auto& [key, node] : entries) {
            fail(*node,
                 fmt::format("'{}' is not one of version, about, program, frames, shots, view, budget, budget_from, "
                             "[start] and [input]{}",
                             key,
                             files::did_you_mean(key, {"version", "about", "frames", "shots", "view", "budget",
                                                       "budget_from", "program", "disc", "bios", "symbols", "region",
                                                       "controller", "timed", "exit", "tty", "start", "input"})));
        }
        scenario.frames = frames != nullptr ? limit_ : latest_;
        if (scenario.frames == 0) {
            throw files::InputError(file_, "a scenario needs frames, shots or [input], to say how long it is");
        }
        scenario.shots = shots != nullptr ? scenario.shots : std::vector{scenario.frames};
        return scenario;
    }

private:
    using Entries = std::map<std::string, const toml::node*>;

    [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
        throw files::InputError(file_, fmt::format("line {}", node.source().begin.line), files::printable(cause));
    }

    /// Gives the node's line to what `action` finds wrong.
    void at(const toml::node& node, auto action) const {
        try {
            action();
        } catch (const std::invalid_argument& error) {
            fail(node, error.what());
        }
    }

    void check_version(const toml::node& node) const {
        const std::optional<std::int64_t> version = node.value_exact<std::int64_t>();
        if (!version) {
            fail(node, fmt::format("version must be a whole number without quotes: version = {}", kScenarioVersion));
        }
        if (*version != kScenarioVersion) {
            fail(node, fmt::format("this program reads scenarios of version {}{}", kScenarioVersion,
                                   *version > kScenarioVersion ? "; this file needs a newer psxworld" : ""));
        }
    }

    /// Tables within it are flattened, so that save.gil is one key with or without quotes.
    void gather(const toml::table& table, const std::string& prefix, bool flatten, Entries& entries) const {
        for (const auto& [key, node] : table) {
            const std::string name = prefix + plain_name(key.str());
            if (flatten && node.is_table()) {
                gather(*node.as_table(), name + '.', true, entries);
            } else if (!entries.emplace(name, &node).second) {
                fail(node, fmt::format("'{}' is given twice", name));
            }
        }
    }

    Entries entries_of(const toml::node& node, std::string_view what, bool flatten = false) const {
        if (!node.is_table()) {
            fail(node, fmt::format("{} must be a table", what));
        }
        Entries entries;
        gather(*node.as_table(), "", flatten, entries);
        return entries;
    }

    static const toml::node* take(Entries& entries, const std::string& key) {
        const auto taken = entries.extract(key);
        return taken ? taken.mapped() : nullptr;
    }

    std::string text_of(const toml::node& node, std::string_view what) const {
        if (!node.is_string()) {
            fail(node, fmt::format("{} needs text in quotes", what));
        }
        return node.as_string()->get();
    }

    std::uint32_t checked_frame(const toml::node& node, std::optional<std::int64_t> frame, std::string_view what) {
        if (!frame || *frame < 1 || *frame > limit_) {
            fail(node, fmt::format("{} must be a frame number from 1 to {}", what, limit_));
        }
        latest_ = std::max(latest_, static_cast<std::uint32_t>(*frame));
        return static_cast<std::uint32_t>(*frame);
    }

    std::uint32_t frame_of(const toml::node& node, std::string_view what) {
        if (node.is_string()) {
            fail(node, fmt::format("{} must be a frame number without quotes", what));
        }
        return checked_frame(node, node.value_exact<std::int64_t>(), what);
    }

    world::Start read_start(const toml::node* table) const {
        world::Start start = places_.empty() ? world::Start() : places_.front().start;
        Entries entries = table != nullptr ? entries_of(*table, "start", true) : Entries();
        std::vector<StartSetting> settings;
        for (const auto& entry : entries) {
            const toml::node& node = *entry.second;
            if (!node.is_string() && !node.is_integer() && !node.is_boolean()) {
                fail(node, fmt::format("{} needs a whole number, true, false, or a name in quotes", entry.first));
            }
            const std::string value =
                node.is_string() ? plain_name(node.as_string()->get()) : std::to_string(node.value_or(std::int64_t{0}));
            settings.push_back({entry.first, value, fmt::format("line {}", node.source().begin.line)});
        }
        try {
            if (const std::optional<std::string> warning = apply_settings(start, settings, places_)) {
                files::print_warning(fmt::format("{}: {}", file_, *warning));
            }
        } catch (const BadSetting& error) {
            throw files::InputError(file_, error.origin, files::printable(error.what()));
        }
        return start;
    }

    std::filesystem::path read_path(Entries& entries, const std::string& key) const {
        const toml::node* node = take(entries, key);
        if (node == nullptr) {
            return {};
        }
        std::string text = text_of(*node, key);
        if (text.empty() || text.find('\0') != std::string::npos) {
            fail(*node, fmt::format("{} needs the name of a file", key));
        }
        std::ranges::replace(text, '\\', '/');
        return std::filesystem::path(file_).parent_path() / text;
    }

    template <class Enum>
    void read_choice(Entries& entries, const std::string& key, std::span<const std::string_view> names,
                     Enum& value) const {
        if (const toml::node* node = take(entries, key)) {
            const auto name = std::ranges::find(names, plain_name(text_of(*node, key)));
            if (name == names.end()) {
                fail(*node, fmt::format("{} must be one of {}", key, fmt::join(names, ", ")));
            }
            value = static_cast<Enum>(name - names.begin());
        }
    }

    void read_switch(Entries& entries, const std::string& key, bool& value) const {
        if (const toml::node* node = take(entries, key)) {
            if (!node->is_boolean()) {
                fail(*node, fmt::format("{} needs true or false", key));
            }
            value = node->value_or(value);
        }
    }

    /// Refuses the keys that only the other kind of scenario has.
    void refuse_keys(Entries& entries, std::initializer_list<const char*> keys, std::string_view reason) const {
        for (const char* const key : keys) {
            if (const toml::node* node = take(entries, key)) {
                fail(*node, fmt::format("{} {}", key, reason));
            }
        }
    }

    std::optional<ScenarioProgram> read_program(Entries& entries) const {
        ScenarioProgram result = {{read_path(entries, "program")}};
        program::Settings& settings = result.settings;
        if (settings.program.empty()) {
            refuse_keys(entries, {"disc", "bios", "symbols", "region", "controller", "timed", "exit", "tty"},
                        "needs a program, as in program = \"game.exe\"");
            return std::nullopt;
        }
        refuse_keys(entries, {"view", "start"}, "is for the world, and this scenario runs a program");
        settings.disc = read_path(entries, "disc");
        settings.bios = read_path(entries, "bios");
        settings.symbols = read_path(entries, "symbols");
        read_choice(entries, "region", program::kRegionNames, settings.region);
        read_choice(entries, "controller", program::kControllerNames, settings.controller);
        read_switch(entries, "timed", settings.timed_gpu);
        read_switch(entries, "tty", result.checks_tty);
        if (const toml::node* code = take(entries, "exit")) {
            result.exit_code = code->is_integer() ? code->value<int>() : std::nullopt;
            if (!result.exit_code) {
                fail(*code, "exit needs the program's exit code, as in exit = 0");
            }
        }
        return result;
    }

    PadTrack read_input(const toml::node* table) {
        std::vector<PadRun> runs;
        for (const auto& entry : table != nullptr ? entries_of(*table, "input") : Entries()) {
            const toml::node& node = *entry.second;
            const std::vector<std::string_view> ends = files::split_words(entry.first, "- ");
            if (ends.empty() || ends.size() > 2 || entry.first.front() == '-' || entry.first.back() == '-') {
                fail(node, fmt::format("'{}' is not a frame, or a range such as 30-60", entry.first));
            }
            const auto frame = [&](std::string_view end) {
                return checked_frame(node, files::parse_number<std::int64_t>(end), fmt::format("'{}'", end));
            };
            PadRun run = {frame(ends.front()), frame(ends.back())};
            if (run.last < run.first) {
                fail(node, fmt::format("the range {} runs backward", entry.first));
            }
            at(node, [&] { run.pad = parse_pad(text_of(node, "an input")); });
            runs.push_back(run);
        }
        return PadTrack(runs);
    }

    std::optional<Budget> read_budget(const toml::node* amount, const toml::node* first_frame) {
        if (amount == nullptr) {
            if (first_frame != nullptr) {
                fail(*first_frame, "budget_from needs a budget");
            }
            return std::nullopt;
        }
        Budget budget;
        at(*amount, [&] {
            budget = parse_budget(amount->is_integer() ? std::to_string(amount->value_or(std::int64_t{0}))
                                                       : text_of(*amount, "a budget that is not a whole number"));
        });
        budget.first_frame = first_frame != nullptr ? frame_of(*first_frame, "budget_from") : 1;
        return budget;
    }

    std::vector<std::uint32_t> read_shots(const toml::node* list) {
        std::vector<std::uint32_t> shots;
        if (list != nullptr && list->is_array()) {
            for (const toml::node& shot : *list->as_array()) {
                shots.push_back(frame_of(shot, "a shot"));
            }
        } else if (list != nullptr) {
            shots.push_back(frame_of(*list, "a shot"));
        }
        std::ranges::sort(shots);
        shots.erase(std::unique(shots.begin(), shots.end()), shots.end());
        return shots;
    }

    const std::string& file_;
    std::span<const NamedStart> places_;
    /// The last frame that may be named, and the last that has been.
    std::uint32_t limit_ = kMaxScenarioFrames, latest_ = 0;
};

/// Leaves out the settings that are as by default.
void write_program(std::ostream& out, const ScenarioProgram& scenario_program) {
    const program::Settings& settings = scenario_program.settings;
    const program::Settings usual;
    for (const auto& [key, path] : {std::pair("program", &settings.program), std::pair("disc", &settings.disc),
                                    std::pair("bios", &settings.bios), std::pair("symbols", &settings.symbols)}) {
        if (!path->empty()) {
            out << key << " = "
                << toml::toml_formatter(toml::value(path->generic_string()), toml::format_flags::allow_unicode_strings)
                << '\n';
        }
    }
    if (settings.region != usual.region) {
        out << fmt::format("region = \"{}\"\n", program::kRegionNames[static_cast<std::size_t>(settings.region)]);
    }
    if (settings.controller != usual.controller) {
        out << fmt::format("controller = \"{}\"\n",
                           program::kControllerNames[static_cast<std::size_t>(settings.controller)]);
    }
    out << (settings.timed_gpu ? "timed = true\n" : "") << (scenario_program.checks_tty ? "" : "tty = false\n");
    if (scenario_program.exit_code) {
        out << fmt::format("exit = {}\n", *scenario_program.exit_code);
    }
}

}  // namespace

Scenario parse_scenario(std::string_view text, const std::string& name, std::span<const NamedStart> places) {
    return ScenarioReader(name, places).read(parse_toml(text, name));
}

Scenario load_scenario(const std::filesystem::path& path, std::span<const NamedStart> places) {
    return parse_scenario(files::read_text(path, kMaxScenarioBytes), path.string(), places);
}

std::string format_scenario(const Scenario& scenario) {
    std::ostringstream out;
    out << fmt::format("version = {}\n", kScenarioVersion);
    if (!scenario.about.empty()) {
        out << "about = " << toml::value(scenario.about) << '\n';
    }
    if (scenario.program) {
        write_program(out, *scenario.program);
    }
    out << fmt::format("frames = {}\nshots = [{}]\n", scenario.frames, fmt::join(scenario.shots, ", "));
    if (scenario.budget) {
        out << fmt::format("budget = \"{}\"\nbudget_from = {}\n", scenario.budget->text(),
                           scenario.budget->first_frame);
    }
    for (const NamedView& view : views().subspan(1)) {
        out << (view.options == scenario.view ? fmt::format("view = \"{}\"\n", view.name) : "");
    }
    if (!scenario.program) {
        out << "\n[start]\nplace = \"blank\"\n";
        for (const auto& [name, value] : start_fields(scenario.start)) {
            out << fmt::format("\"{}\" = {}\n", name, value);
        }
    }
    out << "\n[input]\n";
    for (const PadRun& run : scenario.pads.runs()) {
        out << fmt::format("{}{} = \"{}\"\n", run.first, run.last == run.first ? "" : fmt::format("-{}", run.last),
                           format_pad(run.pad));
    }
    return out.str();
}

std::string pad_fault(const PadTrack& pads, machine::Controller controller) {
    const auto moves_stick = [](const PadRun& run) { return run.pad != world::Pad{run.pad.buttons}; };
    if (controller == machine::Controller::kNone && !pads.runs().empty()) {
        return "there is input, but the controller is \"none\"";
    }
    if (controller == machine::Controller::kDigital && std::ranges::any_of(pads.runs(), moves_stick)) {
        return "the input moves a stick, so the controller must be \"analog\"";
    }
    return "";
}

std::string shot_name(std::uint32_t frame) { return fmt::format("frame-{:05}.png", frame); }

}  // namespace psx::runtime
