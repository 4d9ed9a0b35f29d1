#include "tools/opening/dropped_files.hpp"

#include <algorithm>
#include <functional>

#include <psxworld/golden/recordings/reader.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/sets/member.hpp"
#include "platform/files/words.hpp"
#include "platform/game/disc_sheet.hpp"
#include "platform/game/game_files.hpp"
#include "platform/game/iroj.hpp"
#include "platform/game/save_file.hpp"
#include "platform/game/world_places.hpp"
#include "platform/program/loader.hpp"
#include "tools/mod/project.hpp"

namespace psx {
namespace {

namespace fs = std::filesystem;

std::string plain_name(const fs::path& path) { return files::lower_case(path.filename().string()); }

bool succeeds(const auto& attempt) {
    try {
        attempt();
        return true;
    } catch (const files::InputError&) {
        return false;
    }
}

bool is_whole_game(const fs::path& path) {
    return succeeds([&] { game::find_game_files({.path = path}); });
}

bool is_mod(const fs::path& path) {
    if (fs::is_directory(path)) {
        return mod::is_project(path) || (!is_whole_game(path) && !game::open_mod(path).members.empty());
    }
    return plain_name(path).ends_with(".iroj") || game::is_iroj(game::Source::of_file(path));
}

/// Moves the paths of one kind out of the list.
std::vector<fs::path> take(std::vector<fs::path>& paths, bool (*is_of_kind)(const fs::path&)) {
    const auto first = std::stable_partition(paths.begin(), paths.end(), std::not_fn(is_of_kind));
    std::vector<fs::path> taken(first, paths.end());
    paths.erase(first, paths.end());
    return taken;
}

void refuse_any(std::span<const fs::path> paths, const std::string& cause) {
    if (!paths.empty()) {
        throw files::InputError(paths[0].string(), cause);
    }
}

fs::path only(const std::vector<fs::path>& paths, const std::string& kind) {
    refuse_any(std::span(paths).subspan(paths.empty() ? 0 : 1), "only one " + kind + " can be opened at a time");
    return paths.empty() ? fs::path() : paths[0];
}

/// Of the files that make up one game or disc, the file to open. It leads to the others.
fs::path leading_file(const std::vector<fs::path>& paths) {
    const auto is_playlist = [](const fs::path& path) { return plain_name(path).find(".m3u") != std::string::npos; };
    const auto is_sheet = [](const fs::path& path) { return game::is_disc_sheet_name(plain_name(path)); };
    const auto sheet = std::ranges::find_if(paths, std::ranges::any_of(paths, is_playlist) ? +is_playlist : +is_sheet);
    if (sheet != paths.end()) {
        return *sheet;
    }
    const auto is_beside_first = [&](const fs::path& path) { return path.parent_path() == paths[0].parent_path(); };
    return paths.size() > 1 && std::ranges::all_of(paths, is_beside_first) ? paths[0].parent_path()
                                                                           : only(paths, "game");
}

bool is_named_as_world_file(const fs::path& path) {
    const std::string name = plain_name(path);
    const game::Listing alone = {{"esk/" + name}};
    return name.ends_with(".fs") || !game::world_members(alone).empty();
}

}  // namespace

DroppedFiles sort_dropped_files(std::vector<fs::path> paths) {
    std::ranges::sort(paths);
    DroppedFiles dropped = {.recordings = take(paths, golden::named_as_recording)};
    if (!dropped.recordings.empty()) {
        refuse_any(paths, "it cannot be opened together with a recording");
        refuse_any(std::span(dropped.recordings).subspan(std::min<std::size_t>(dropped.recordings.size(), 2)),
                   "only two recordings can be compared at a time");
        return dropped;
    }
    dropped.scenario = only(take(paths, golden::named_as_scenario), "scenario");
    std::vector<fs::path> programs = take(paths, program::is_meant_as_program);
    if (programs.size() == 2) {
        const auto is_elf = [](const fs::path& path) { return plain_name(path).ends_with(".elf"); };
        dropped.program.symbols = only(take(programs, is_elf), "program");
    }
    dropped.program.program = only(programs, "program");
    if (!dropped.program.program.empty()) {
        dropped.program.disc = leading_file(paths);
        return dropped;
    }
    dropped.save = only(take(paths, game::is_meant_as_save), "save");
    dropped.mods = take(paths, is_mod);
    const fs::path leading = leading_file(paths);
    const bool may_be_other = !leading.empty() && !is_whole_game(leading);
    if (may_be_other && program::is_disc(leading) && succeeds([&] { program::load_program({leading}); })) {
        dropped.program.program = leading;
    } else if (may_be_other && dropped.mods.empty() && std::ranges::any_of(paths, is_named_as_world_file) &&
               is_mod(paths[0].parent_path())) {
        dropped.mods.push_back(paths[0].parent_path());  // Some of the game's files, such as an edited wmset alone.
    } else {
        dropped.game = leading;
    }
    return dropped;
}

}  // namespace psx
