// Holds this build to what release 0.1.0 promised: programs written against it work, and the files that it stored open.
#include <nlohmann/json.hpp>

#include <sstream>
#include <string>
#include <vector>

#include "platform/files/file_io.hpp"
#include "tests/packaging/console_session.hpp"
#include "tests/packaging/consumer_folder.hpp"

namespace psx::test {
namespace {

const std::string kCopyStoredFiles = R"(cp -r "$SOURCE/tests/packaging/release-0.1.0" stored)";

void run_stored_page(const ConsumerFolder& folder, const std::string& page) {
    std::vector<Block> blocks;
    read_blocks(folder.path() / "stored" / page, blocks);
    REQUIRE_FALSE(blocks.empty());
    for (const Block& block : blocks) {
        run_session(folder, "stored", block.text);
    }
}

/// Of a JSON Lines file, the first line.
nlohmann::json first_value(const std::filesystem::path& path) {
    nlohmann::json value;
    std::istringstream(files::read_text(path, 1 << 20)) >> value;
    return value;
}

/// Every member of `stored` is in `current` with the same type. Arrays are compared by their first elements.
void check_same_members(const nlohmann::json& stored, const nlohmann::json& current) {
    if (stored.is_object()) {
        for (const auto& member : stored.items()) {
            INFO(member.key());
            REQUIRE(current.contains(member.key()));
            check_same_members(member.value(), current[member.key()]);
        }
    } else if (stored.is_array() && current.is_array() && !stored.empty() && !current.empty()) {
        check_same_members(stored.front(), current.front());
    } else {
        CHECK(std::string(stored.type_name()) == current.type_name());
    }
}

}  // namespace

TEST_CASE("a project written against release 0.1.0 builds, and restores that release's snapshots") {
    const ConsumerFolder folder;
    folder.install();
    folder.build("release-0.1.0");
    folder.shell(kCopyStoredFiles + " && xz -d stored/gpu.snapshot.xz");
    CHECK(folder.shell("../release-0.1.0/build/release_consumer", "stored") ==
          "typed GTE 1, ordering table 1, GTE snapshot 1, GPU snapshot 1\n");
}

TEST_CASE("the arguments of release 0.1.0 are taken, and the files that it stored open") {
    const ConsumerFolder folder;
    folder.install();
    folder.shell(kCopyStoredFiles);
    run_stored_page(folder, "commands.md");
    for (const std::string name : {"state.jsonl", "inspect.json"}) {
        INFO(name);
        check_same_members(first_value(folder.path() / "stored" / name),
                           first_value(folder.path() / "stored" / ("new-" + name)));
    }

    const bool has_console =
        folder.attempt(R"(PATH=$PATH:/usr/games && command -v mednafen && ls "$PREFIX/share/psxworld/ps1")").status ==
        0;
    if (have(has_console, "Mednafen and the PlayStation cross compiler")) {
        run_stored_page(folder, "console_commands.md");
    }
}

}  // namespace psx::test
