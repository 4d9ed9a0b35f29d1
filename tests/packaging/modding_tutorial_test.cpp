// Runs docs/modding-tutorial.md from its first command to its last, with the installed package.
#include <cstdlib>
#include <vector>

#include "platform/files/file_io.hpp"

#include "tests/packaging/console_session.hpp"
#include "tests/packaging/consumer_folder.hpp"

namespace psx::test {

TEST_CASE("the modding tutorial works, and its result passes parity") {
    const ConsumerFolder folder;
    const auto has = [&folder](const std::string& test) { return folder.attempt(test).status == 0; };
    if (!have(has("command -v blender"), "Blender") || !have(has("command -v mogrify"), "ImageMagick") ||
        !have(has("PATH=$PATH:/usr/games command -v mednafen"), "mednafen") ||
        !have(has("command -v mipsel-linux-gnu-g++"), "the console's programs, which g++-mipsel-linux-gnu builds")) {
        return;
    }
    // Blender takes its Python library from the first python on the path, which must be the system's.
    const std::string path = "/usr/bin:" + folder.shell("printf %s \"$PATH\"");
    setenv("PATH", path.c_str(), 1);
    folder.install();
    std::vector<Block> blocks;
    read_blocks(source_dir() / "docs/modding-tutorial.md", blocks);
    int sessions = 0;
    for (const Block& block : blocks) {
        INFO("line " << block.line);
        constexpr std::string_view kFile = "<!-- file: ";
        if (block.introduction.starts_with(kFile)) {
            const std::string name = block.introduction.substr(kFile.size());
            files::write_file(folder.path() / name.substr(0, name.find(' ')), block.text);
        } else if (block.language == "console") {
            run_session(folder, ".", block.text);
            ++sessions;
        }
    }
    CHECK(sessions >= 8);
}

}  // namespace psx::test
