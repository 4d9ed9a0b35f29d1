#include "tools/world/opening.hpp"

#include <fmt/format.h>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/system.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/game/game_files.hpp"
#include "platform/game/save_file.hpp"
#include "platform/program/loader.hpp"
#include "tools/game_options/game_options.hpp"

namespace psx::cli {
namespace {

template <class Question>
bool false_if_unreadable(Question question) {
    try {
        return question();
    } catch (const files::InputError&) {
        return false;
    }
}

std::vector<std::string> command_for(const std::filesystem::path& path) {
    const bool is_file = std::filesystem::is_regular_file(path);
    if (program::is_meant_as_program(path)) {
        return {"run", path.string(), "--window"};
    }
    if (is_file && game::SaveFile::is_save(game::Source::of_file(path))) {
        return {"play", "--save", path.string()};
    }
    const bool has_world = false_if_unreadable([&] {
        GameArguments arguments;
        arguments.path = path;
        game::find_game_files({arguments.options().path});
        return true;
    });
    if (!has_world && program::is_disc(path)) {
        return {"run", path.string(), "--window"};
    }
    const bool is_mod = !has_world && false_if_unreadable([&] { return !game::open_mod(path).members.empty(); });
    // Whatever else it is, `play` says what is wrong with it.
    return {"play", is_mod ? "--mod" : "--game", path.string()};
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

std::vector<std::string> words_to_open(const std::filesystem::path& path) {
    const bool from_desktop = files::os::has_own_terminal();
    std::vector<std::string> words =
        path.empty() ? std::vector<std::string>{"play"} : command_for(from_desktop ? files::os::full_path(path) : path);
    if (from_desktop && words[0] == "play") {
        move_to_saved_games();
    }
    return words;
}

}  // namespace psx::cli
