// Runs the examples of README.md and docs/*.md with the installed package. Each page has a scratch folder of its own.
//
//   - A `c` or `cpp` block is a whole program, or Catch2 test cases. It runs twice, first to store its golden files.
//     A `text` block that comes next, after a line that ends "prints:", is its output.
//   - In a `console` block each "$ command" is run. The lines after it must be in its output, in order, where "..."
//     skips any text. If there are none it must succeed.
//   - A block that follows the line <!-- file: NAME --> is saved as NAME.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "platform/files/file_io.hpp"

#include "tests/packaging/workshop.hpp"

namespace psx::test {
namespace {

struct Block {
    std::string page;
    int line = 0;
    std::string language;
    std::string introduction;  ///< The last line before it that is not blank.
    std::string text;

    bool is_program() const { return language == "c" || language == "cpp"; }
    std::string program() const { return fmt::format("{}_{}", page, line); }
};

void read_blocks(const std::filesystem::path& file, std::vector<Block>& blocks) {
    std::istringstream lines(files::read_text(file, 1 << 20));
    std::string introduction;
    std::size_t indent = 0;
    bool inside = false;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
        if (line.compare(start, 3, "```") == 0) {
            inside = !inside;
            if (inside) {
                blocks.push_back({file.stem(), number, line.substr(start + 3), std::exchange(introduction, ""), ""});
                indent = start;
            }
        } else if (inside) {
            blocks.back().text += line.substr(std::min(indent, start)) + "\n";
        } else if (start < line.size()) {
            introduction = line.substr(start);
        }
    }
}

std::vector<Block> manual_blocks() {
    std::vector<Block> blocks;
    read_blocks(source_dir() / "README.md", blocks);
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
        if (entry.path().extension() == ".md") {
            read_blocks(entry.path(), blocks);
        }
    }
    return blocks;
}

bool shows(std::string_view output, std::string_view expected) {
    while (!expected.empty()) {
        const std::size_t length = std::min({expected.find('\n'), expected.find("..."), expected.size()});
        std::string_view part = expected.substr(0, length);
        expected.remove_prefix(std::min(expected.size(), length + (expected.substr(length).starts_with('.') ? 3 : 1)));
        part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
        part.remove_suffix(part.size() - (part.find_last_not_of(' ') + 1));
        const std::size_t found = output.find(part);
        if (found == std::string_view::npos) {
            return false;
        }
        output.remove_prefix(found + part.size());
    }
    return true;
}

void run_session(const Workshop& workshop, const Block& block) {
    std::vector<std::pair<std::string, std::string>> commands;
    std::istringstream lines(block.text);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("$ ")) {
            commands.emplace_back(line.substr(2), "");
            continue;
        }
        REQUIRE_FALSE(commands.empty());
        auto& [command, expected] = commands.back();
        command.ends_with('\\') ? command += "\n" + line : expected += line + "\n";
    }
    for (const auto& [command, expected] : commands) {
        const Outcome outcome = workshop.attempt("exec 2>&1; set +o pipefail\n" + command, block.page);
        INFO("$ " << command << "\n" << outcome.out);
        CHECK(shows(outcome.out, expected));
        CHECK(outcome.status <= (expected.empty() ? 0 : 2));
    }
}

}  // namespace

TEST_CASE("an example's output is matched in order, with gaps") {
    CHECK(shows("one\ntwo 22 end\nthree\n", "one\ntwo ... end\n...\n"));
    CHECK_FALSE(shows("one\ntwo\n", "two\none\n"));
    CHECK_FALSE(shows("two 22 fin\n", "two ... end\n"));
}

TEST_CASE("the manual's examples compile and run") {
    const Workshop workshop;
    workshop.install();
    const std::vector<Block> blocks = manual_blocks();
    REQUIRE(std::ranges::any_of(blocks, &Block::is_program));
    for (const Block& block : blocks) {
        if (block.is_program()) {
            files::write_file(workshop.path() / "manual" / (block.program() + "." + block.language), block.text);
        }
    }
    workshop.build("manual");

    std::string printed;
    for (const Block& block : blocks) {
        INFO(block.page << ".md, line " << block.line);
        if (!std::filesystem::exists(workshop.path() / block.page)) {
            workshop.shell(
                fmt::format(R"(mkdir -p {0}/golden && cp -r "$SOURCE/golden/scenarios" {0}/golden)", block.page));
        }
        constexpr std::string_view kFile = "<!-- file: ";
        if (block.introduction.starts_with(kFile)) {
            const std::string name = block.introduction.substr(kFile.size());
            files::write_file(workshop.path() / block.page / name.substr(0, name.find(' ')), block.text);
        }
        if (block.is_program()) {
            const std::string program = "../manual/build/" + block.program();
            workshop.shell("PSXWORLD_UPDATE_GOLDEN=1 " + program, block.page);
            printed = workshop.shell(program, block.page);
        } else if (block.language == "text" && block.introduction.ends_with("prints:")) {
            CHECK(printed == block.text);
        } else if (block.language == "console") {
            run_session(workshop, block);
        }
    }
}

}  // namespace psx::test
