// Gives the same awkward values to every option that takes a number, an input or an output. The options come from the
// program's own declarations, so a new command is covered by being added.
// The three slowest cases start the program hundreds of times, and are left out of the sanitizer build.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <map>

#include "platform/files/file_io.hpp"
#include "platform/files/words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

namespace fs = std::filesystem;

struct ListedOption {
    std::string command, name, kind;
    bool required = false;
    std::int64_t least = 0, most = 0;

    bool positional() const { return !name.starts_with('-'); }
    bool is_output() const { return kind.starts_with("output"); }
};

const std::vector<ListedOption>& listed_options() {
    static const std::vector<ListedOption> options = [] {
        std::vector<ListedOption> all;
        const std::string listing = psxworld({"--list-options"}).out;
        for (const std::string_view line : files::split_words(listing, "\n")) {
            const std::vector<std::string_view> cells = files::split_words(line, "\t");
            all.push_back({std::string(cells.at(0)), std::string(cells.at(1)), std::string(cells.at(2)),
                           cells.at(3) == "required", std::stoll(std::string(cells.at(4))),
                           std::stoll(std::string(cells.at(5)))});
        }
        return all;
    }();
    return options;
}

std::vector<ListedOption> options_of_kind(std::string_view kind, std::size_t at_least) {
    std::vector<ListedOption> found;
    std::ranges::copy_if(listed_options(), std::back_inserter(found),
                         [&](const ListedOption& option) { return option.kind.starts_with(kind); });
    REQUIRE(found.size() >= at_least);
    return found;
}

constexpr std::string_view kPrecious = "the user's only copy\n";

/// A folder with a file of each awkward kind.
class AwkwardFolder {
public:
    AwkwardFolder() {
        for (const char* name : {"precious", "other", "game/precious"}) {
            files::write_file(dir_ / name, kPrecious);
        }
        fs::create_symlink("precious", dir_ / "link");
        fs::create_hard_link(dir_ / "precious", dir_ / "hard-link");
        fs::create_symlink("loop", dir_ / "loop");
        fs::create_symlink("gone", dir_ / "dangling");
        fs::create_directory_symlink("game", dir_ / "game-link");
        before_ = contents();
    }

    std::string operator/(const std::string& name) const { return (dir_ / name).string(); }

    /// Runs the option's command with these values. Other options that it needs get values that pass the common checks.
    Outcome run_with(const ListedOption& tested, const std::map<std::string, std::string>& values) const {
        std::vector<std::string> words;
        for (const std::string_view word : files::split_words(tested.command)) {
            words.emplace_back(word);
        }
        for (const ListedOption& option : listed_options()) {
            const auto given = values.find(option.name);
            if (option.command != tested.command || (given == values.end() && !option.required)) {
                continue;
            }
            if (!option.positional()) {
                words.push_back(option.name);
            }
            words.push_back(given != values.end() ? given->second : harmless_value(option));
        }
        return psxworld(words);
    }

    /// The run must end with status 2, say `message`, and leave every file as it was.
    void check_refused(const ListedOption& option, const std::map<std::string, std::string>& values,
                       const std::string& message) const {
        const Outcome outcome = run_with(option, values);
        INFO(fmt::format("{} {}: {}", option.command, values, outcome.err));
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, message));
        CHECK_FALSE(contains(outcome.err, "\x1B"));
        CHECK(contents() == before_);
    }

private:
    std::string harmless_value(const ListedOption& option) const {
        if (option.kind == "number") {
            return std::to_string(std::clamp<std::int64_t>(1, option.least, option.most));
        }
        return *this / (option.is_output() ? "new" + option.name : "other");
    }

    std::map<fs::path, std::string> contents() const {
        std::map<fs::path, std::string> all;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(dir_.path())) {
            std::string& content = all[entry.path()];
            if (fs::is_regular_file(entry.symlink_status())) {
                content = files::read_text(entry.path(), 1 << 20);
            }
        }
        return all;
    }

    TempDir dir_;
    std::map<fs::path, std::string> before_;
};

}  // namespace

TEST_CASE("every option refuses an empty value") {
    const AwkwardFolder folder;
    for (const ListedOption& option : options_of_kind("", 100)) {
        folder.check_refused(option, {{option.name, ""}}, option.name);
    }
}

TEST_CASE("every number option refuses what is not a whole number in its range", "[unsanitized]") {
    const AwkwardFolder folder;
    for (const ListedOption& option : options_of_kind("number", 15)) {
        const std::string range = fmt::format("is not a whole number in the range {} to {}", option.least, option.most);
        for (const std::string& value : {std::string("1.5"), std::string("1e1"), std::string("1 2"), std::string("7x"),
                                         std::string("0x"), std::string("\x1B[2J"), std::string("18446744073709551617"),
                                         std::to_string(static_cast<std::uint64_t>(option.most) + 1)}) {
            folder.check_refused(option, {{option.name, value}}, range);
        }
    }
}

TEST_CASE("every number option reads leading zeros as decimal") {
    const AwkwardFolder folder;
    for (const ListedOption& option : options_of_kind("number", 15)) {
        // In octal, the first number would be in range and the second would not be a number.
        folder.check_refused(option, {{option.name, fmt::format("00{}", static_cast<std::uint64_t>(option.most) + 1)}},
                             "is not a whole number");
        const auto input = std::ranges::find_if(listed_options(), [&](const ListedOption& other) {
            return other.command == option.command && other.kind == "input";
        });
        if (option.least <= 9 && option.most >= 9 && input != listed_options().end()) {
            // The missing input stops the command once its numbers have been accepted.
            folder.check_refused(option, {{option.name, "009"}, {input->name, folder / "gone"}}, folder / "gone");
        }
    }
}

TEST_CASE("every input option names a path that leads nowhere", "[unsanitized]") {
    const AwkwardFolder folder;
    for (const ListedOption& option : options_of_kind("input", 30)) {
        for (const char* name : {"gone", "dangling", "loop", "precious/below"}) {
            folder.check_refused(option, {{option.name, folder / name}}, folder / name);
        }
        folder.check_refused(option, {{option.name, folder / "\x1B[2J"}}, folder / "?[2J");
    }
}

TEST_CASE("every output option is checked before the work starts") {
    const AwkwardFolder folder;
    for (const ListedOption& option : options_of_kind("output", 15)) {
        std::vector<std::string> paths = {folder / "precious/below", folder / "loop", folder / std::string(300, 'n'),
                                          "/proc/psxworld/out"};
        if (option.kind == "output-file") {
            paths.insert(paths.end(), {folder / "game", folder / "game-link", folder / "new/"});
        } else {
            paths.insert(paths.end(), {folder / "precious", folder / "link", "/dev/null"});
        }
        for (const std::string& path : paths) {
            folder.check_refused(option, {{option.name, path}}, path + ": cannot be written");
        }
    }
}

TEST_CASE("no output option replaces an input, or a file in an input folder, by any name", "[unsanitized]") {
    const AwkwardFolder folder;
    for (const ListedOption& output : options_of_kind("output-file", 8)) {
        for (const ListedOption& other : listed_options()) {
            if (other.command == output.command && other.kind == "input") {
                for (const char* name : {"precious", "link", "hard-link", "game/../precious"}) {
                    folder.check_refused(output, {{other.name, folder / "precious"}, {output.name, folder / name}},
                                         "is an input too");
                }
                folder.check_refused(output,
                                     {{other.name, folder / "game"}, {output.name, folder / "game-link/precious"}},
                                     "is part of the input");
            } else if (other.command == output.command && other.is_output() && other.name != output.name) {
                folder.check_refused(output, {{other.name, folder / "twice"}, {output.name, folder / "twice"}},
                                     "give each its own name");
            }
        }
    }
}

}  // namespace psx::test
