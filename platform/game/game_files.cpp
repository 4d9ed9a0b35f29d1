#include <psxworld/platform/game/game_files.hpp>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::game {

FileNames GameFiles::names() const {
    FileNames names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = world[i].name().empty() ? world::file_name(world::kGameFiles[i]) : world[i].name();
    }
    return names;
}

GameFiles find_game_files(const GameOptions& options) {
    GameFiles found = {.container = "loose files"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(options.path)) {
        for (const world::GameFile file : world::kGameFiles) {
            if (entry.path().filename() == world::file_name(file)) {
                found[file] = Source::of_file(entry.path());
            }
        }
    }
    if (found[world::GameFile::kWmx].name().empty()) {
        throw files::InputError(options.path.string(), "holds no world");
    }
    return found;
}

}  // namespace psx::game
