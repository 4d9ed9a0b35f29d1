// A world laid out on disk as each release has it.
#pragma once

#include <functional>

#include "platform/game/game.hpp"
#include "tests/kit/worlds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::kit {

struct Install {
    const char* name;
    /// The file that holds most of the world.
    const char* main_file;
    std::function<FileSet(const FileSet& world)> pack;
};

inline FileSet raw_disc(const FileSet& world, std::size_t sector_bytes, std::size_t data_at, bool pal = false) {
    return {{"disc.bin", with_sector_layout(pack_disc(world, {.pal = pal}), sector_bytes, data_at)}};
}

inline std::vector<Install> installs() {
    const auto archive = [](const char* stem, Method method) {
        return [=](const FileSet& world) { return pack_fs(stem, world, method); };
    };
    return {
        {"loose", "world/dat/wmx.obj", [](const FileSet& world) { return world; }},
        {"PC 2000, stored", "Data/world.fs", archive("Data/world", Method::kStored)},
        {"Steam, LZS", "Data/lang-en/world.fs", archive("Data/lang-en/world", Method::kLzs)},
        {"LZ4", "data/WORLD.fs", archive("data/WORLD", Method::kLz4)},
        {"Remastered", "main.zzz",
         [](const FileSet& world) {
             return FileSet{{"main.zzz", pack_zzz(pack_fs("data\\lang-en\\world", world, Method::kLz4))}};
         }},
        {"cooked disc", "disc.iso",
         [](const FileSet& world) {
             return FileSet{{"disc.iso", pack_disc(world)}};
         }},
        {"mode 2", "disc.bin", [](const FileSet& world) { return raw_disc(world, 2352, 24); }},
        {"mode 2, PAL", "disc.bin", [](const FileSet& world) { return raw_disc(world, 2352, 24, true); }},
        {"mode 1", "disc.bin", [](const FileSet& world) { return raw_disc(world, 2352, 16); }},
        {"2336", "disc.bin", [](const FileSet& world) { return raw_disc(world, 2336, 8); }},
    };
}

inline const FileSet& whole_small_world() {
    static const FileSet world = with_whole_terrain(small_world());
    return world;
}

/// What `file` of the game at that path holds.
inline Bytes bytes_at(const game::GameOptions& options, world::GameFile file) {
    return game::find_game_files(options)[file].read_all(64 << 20);
}

/// Exit status 2, and a message with each of the parts.
inline void check_refused(const test::Outcome& outcome, std::initializer_list<std::string> parts) {
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    for (const std::string& part : parts) {
        CAPTURE(part);
        CHECK(test::contains(outcome.err, part));
    }
}

}  // namespace psx::kit
