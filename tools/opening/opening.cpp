#include "tools/opening/opening.hpp"

#include <fmt/format.h>

#include "platform/files/system.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/game/listing.hpp"
#include "tools/opening/dropped_files.hpp"

namespace psx::cli {
namespace {

std::vector<std::string> command_for(const DroppedFiles& dropped) {
    if (dropped.recordings.size() == 1) {
        return {"gpu", "profile", dropped.recordings[0].string()};
    }
    if (dropped.recordings.size() == 2) {
        return {"gpu", "diff", dropped.recordings[0].string(), dropped.recordings[1].string()};
    }
    // For a scenario of the world, `run` says which command takes it.
    const std::filesystem::path& program = dropped.scenario.empty() ? dropped.program.program : dropped.scenario;
    std::vector<std::string> words = {"play"};
    const auto add = [&words](const char* option, const std::filesystem::path& path) {
        if (!path.empty()) {
            words.insert(words.end(), {option, path.string()});
        }
    };
    if (!program.empty()) {
        words = {"run", program.string(), "--window"};
        add("--disc", dropped.program.disc);
        add("--symbols", dropped.program.symbols);
        return words;
    }
    add("--game", dropped.game);
    add("--save", dropped.save);
    for (const std::filesystem::path& mod : dropped.mods) {
        add("--mod", mod);
    }
    return words;
}

/// The desktop starts a program in a folder that the user did not choose, and that often cannot be written.
void move_to_saved_games() {
    if (const std::optional<std::filesystem::path> home = files::home_folder()) {
        const std::filesystem::path folder = *home / "Saved Games" / "psxworld";
        std::filesystem::create_directories(folder);
        std::filesystem::current_path(folder);
        files::print_lines(fmt::format("screenshots and new games' saves go to {}\n", folder.string()));
    }
}

}  // namespace

std::vector<std::string> words_to_open(std::vector<std::filesystem::path> paths) {
    for (std::filesystem::path& path : paths) {
        path = game::full_path(path);
    }
    std::vector<std::string> words = command_for(sort_dropped_files(std::move(paths)));
    if (words[0] == "play" && files::os::has_own_terminal()) {
        move_to_saved_games();
    }
    return words;
}

}  // namespace psx::cli
