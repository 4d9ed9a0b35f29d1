#include <algorithm>
#include <chrono>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/folders.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/files/written_files.hpp"
#include "tools/demo/demo.hpp"
#include "tools/demo/sources.hpp"

namespace psx::demo {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCachePrefix = "demo-";

fs::path cache_folder() {
    if (const std::optional<fs::path> folder = files::cache_folder()) {
        return *folder;
    }
    throw files::InputError(files::kCacheVariable,
                            "neither this nor HOME names a folder, so the demo world has no place");
}

/// Whether every file is there, and holds what was built.
bool is_whole(const fs::path& world) {
    const files::WrittenFiles written(world);
    return std::ranges::all_of(world::kGameFiles,
                               [&](world::GameFile file) { return written.is_unchanged(path_of(file)); });
}

/// Each file is replaced whole, so a program that has the world open can go on.
void rebuild(const fs::path& world) {
    const std::vector<fs::directory_entry> entries(fs::recursive_directory_iterator(world), {});
    for (const fs::directory_entry& entry : entries) {
        if (entry.path().extension() == ".tmp") {
            fs::remove(entry.path());  // from a build that was killed
        }
    }
    build(world);
    files::WrittenFiles written(world);
    for (const world::GameFile file : world::kGameFiles) {
        written.add(path_of(file));
    }
    written.save();
}

/// Other versions' worlds, once no program has asked for them in a day.
void remove_unused_worlds(const fs::path& cache) {
    const auto since = fs::file_time_type::clock::now() - std::chrono::hours(24);
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(cache, error)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(kCachePrefix) && name.size() == kCachePrefix.size() + source_key().size() &&
            entry.last_write_time(error) < since) {
            files::try_to_remove_tree(entry.path());
        }
    }
}

}  // namespace

fs::path cached_world() {
    const fs::path cache = cache_folder();
    fs::path world = cache / std::string(kCachePrefix).append(source_key());
    std::error_code error;
    if (!is_whole(world)) {
        fs::create_directories(world, error);
        if (error) {
            throw files::InputError(world.string(), "cannot be made for the demo world: " + error.message() + "; set " +
                                                        files::kCacheVariable + " to a folder that can be written");
        }
        const files::FolderLock lock(world, files::FolderLock::Purpose::kWrite);
        if (!is_whole(world)) {
            rebuild(world);
            remove_unused_worlds(cache);
        }
    }
    fs::last_write_time(world, fs::file_time_type::clock::now(), error);
    return world;
}

}  // namespace psx::demo
