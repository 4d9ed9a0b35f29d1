// Runs the examples of README.md and docs/*.md with the installed package. Each page has a scratch folder of its own.
//
//   - A `c` or `cpp` block is a whole program, or Catch2 test cases. It runs twice, first to store its golden files.
//     A `text` block that comes next, after a line that ends "prints:", is its output.
//   - A `console` block is run as console_session.hpp describes.
//   - A block that follows the line <!-- file: NAME --> is saved as NAME.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "platform/files/file_io.hpp"

#include "tests/packaging/console_session.hpp"
#include "tests/packaging/consumer_folder.hpp"

namespace psx::test {
namespace {

std::vector<Block> manual_blocks() {
    std::vector<Block> blocks;
    read_blocks(source_dir() / "README.md", blocks);
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
        // The modding tutorial needs Blender, so it is a test of its own.
        if (entry.path().extension() == ".md" && entry.path().stem() != "modding-tutorial") {
            read_blocks(entry.path(), blocks);
        }
    }
    return blocks;
}

}  // namespace

TEST_CASE("an example's output is matched in order, with gaps") {
    CHECK(shows("one\ntwo 22 end\nthree\n", "one\ntwo ... end\n...\n"));
    CHECK_FALSE(shows("one\ntwo\n", "two\none\n"));
    CHECK_FALSE(shows("two 22 fin\n", "two ... end\n"));
}

TEST_CASE("an example states any exit status but 0") {
    const std::vector<ShownCommand> commands =
        commands_of("$ true \\\n  --now\nfine\n$ false\nwrong\n[exit status 1]\n");
    REQUIRE(commands.size() == 2);
    CHECK(commands[0].text == "true \\\n  --now");
    CHECK(commands[0].status == 0);
    CHECK(commands[1].output == "wrong\n");
    CHECK(commands[1].status == 1);
}

TEST_CASE("the manual's examples compile and run") {
    const ConsumerFolder folder;
    folder.install();
    const std::vector<Block> blocks = manual_blocks();
    REQUIRE(std::ranges::any_of(blocks, &Block::is_program));
    for (const Block& block : blocks) {
        if (block.is_program()) {
            files::write_file(folder.path() / "manual" / (block.program() + "." + block.language), block.text);
        }
    }
    folder.build("manual");

    std::string printed;
    for (const Block& block : blocks) {
        INFO(block.page << ".md, line " << block.line);
        if (!std::filesystem::exists(folder.path() / block.page)) {
            folder.shell(
                fmt::format(R"(mkdir -p {0}/golden && cp -r "$SOURCE/golden/scenarios" {0}/golden)", block.page));
        }
        constexpr std::string_view kFile = "<!-- file: ";
        if (block.introduction.starts_with(kFile)) {
            const std::string name = block.introduction.substr(kFile.size());
            files::write_file(folder.path() / block.page / name.substr(0, name.find(' ')), block.text);
        }
        if (block.is_program()) {
            const std::string program = "../manual/build/" + block.program();
            folder.shell("PSXWORLD_UPDATE_GOLDEN=1 " + program, block.page);
            printed = folder.shell(program, block.page);
        } else if (block.language == "text" && block.introduction.ends_with("prints:")) {
            CHECK(printed == block.text);
        } else if (block.language == "console") {
            run_session(folder, block.page, block.text);
        }
    }
}

}  // namespace psx::test
