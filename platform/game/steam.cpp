#include "platform/game/steam.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>
#include <vector>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/destination.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/system.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/files/words.hpp"

namespace psx::game {
namespace {

/// Under the home folder: Valve's package, its link, Debian's package, Flatpak and Snap.
constexpr std::array kSteamRoots = {".local/share/Steam", ".steam/steam", ".steam/debian-installation",
                                    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                                    "snap/steam/common/.local/share/Steam"};

struct SteamApp {
    int id;
    const char* usual_folder;
};
constexpr std::array<SteamApp, 2> kSteamApps = {
    {{39150, "FINAL FANTASY VIII"}, {1026680, "FINAL FANTASY VIII Remastered"}}};

bool is_folder(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::is_directory(path, absent);
}

/// The values of the lines `"KEY" "VALUE"` in one of Steam's text files. Gives nothing for a file that is absent.
std::vector<std::string> steam_values(const std::filesystem::path& file, std::string_view key) {
    constexpr std::uint64_t kMaxSteamFileBytes = 16 << 20;
    std::vector<std::string> values;
    if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) {
        return values;
    }
    const files::Bytes bytes = files::read_file(file, kMaxSteamFileBytes);
    std::istringstream text(std::string(bytes.begin(), bytes.end()));
    for (std::string word; text >> std::quoted(word);) {
        if (files::lower_case(word) == key && text >> std::quoted(word)) {
            values.push_back(word);
        }
    }
    return values;
}

std::vector<std::string> steam_libraries(const std::vector<std::filesystem::path>& roots) {
    std::vector<std::string> libraries;
    const auto add = [&](const std::string& library) {
        const std::string real = library.empty() ? "" : files::resolved(files::os::path_of(library)).string();
        if (!real.empty() && std::ranges::find(libraries, real) == libraries.end()) {
            libraries.push_back(real);
        }
    };
    for (const std::filesystem::path& root : roots) {
        if (is_folder(root)) {
            add(root.string());
            for (const char* list : {"steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"}) {
                std::ranges::for_each(steam_values(root / list, "path"), add);
            }
        }
    }
    return libraries;
}

/// `roots` are where Steam may be installed. `searched` says that in words.
std::filesystem::path find_in_steam(const std::vector<std::filesystem::path>& roots, const std::string& searched) {
    const std::vector<std::string> libraries = steam_libraries(roots);
    for (const SteamApp& app : kSteamApps) {
        // Uninstalling can leave a folder behind, so a folder without a manifest comes second.
        for (const bool by_manifest : {true, false}) {
            for (const std::string& library : libraries) {
                const std::filesystem::path apps = std::filesystem::path(library) / "steamapps";
                const std::vector<std::string> names =
                    by_manifest ? steam_values(apps / fmt::format("appmanifest_{}.acf", app.id), "installdir")
                                : std::vector<std::string>{app.usual_folder};
                std::filesystem::path folder = apps / "common" / (names.empty() ? "" : names[0]);
                if (!names.empty() && is_folder(folder) && (by_manifest || is_folder(folder / "Data"))) {
                    return folder;
                }
            }
        }
    }
    throw files::InputError(
        "steam", libraries.empty() ? fmt::format("Steam was not found {}; give --game the game's folder", searched)
                                   : fmt::format("Final Fantasy VIII is not installed in any of Steam's libraries: {}",
                                                 fmt::join(libraries, ", ")));
}

}  // namespace

std::filesystem::path find_steam_game(const std::filesystem::path& home) {
    std::vector<std::filesystem::path> roots(kSteamRoots.size());
    std::ranges::transform(kSteamRoots, roots.begin(), [&](const char* root) { return home / root; });
    return find_in_steam(roots, fmt::format("under {}, in {}", home.string(), fmt::join(kSteamRoots, ", ")));
}

std::filesystem::path find_steam_game() {
    if (files::os::kIsWindows) {
        return find_in_steam({files::os::registered_path(R"(Software\Valve\Steam)", "SteamPath").value_or("")},
                             "through the registry");
    }
    const std::filesystem::path home = files::home_folder().value_or("");
    if (home.empty()) {
        throw files::InputError("steam", "HOME is not set, so Steam cannot be found; give --game the game's folder");
    }
    return find_steam_game(home);
}

}  // namespace psx::game
