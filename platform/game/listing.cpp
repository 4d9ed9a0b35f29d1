#include "platform/game/listing.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/system.hpp"
#include "platform/files/terminal.hpp"

namespace psx::game {
namespace {

bool is_install_folder(std::string_view name) {
    constexpr std::array<std::string_view, 10> kNames = {"data", "world", "dat", "esk", "ff8",
                                                         "eng",  "fre",   "ger", "ita", "spa"};
    return name.starts_with("lang-") || std::find(kNames.begin(), kNames.end(), name) != kNames.end();
}

}  // namespace

std::string plain_path(std::string_view path) {
    std::string plain(path);
    for (char& c : plain) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        } else if (c == '\\') {
            c = '/';
        } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
            c = '?';
        }
    }
    return plain;
}

const ListedFile* find_member(const Listing& listing, std::string_view path) {
    const auto found =
        std::find_if(listing.begin(), listing.end(), [path](const ListedFile& member) { return member.path == path; });
    return found == listing.end() ? nullptr : &*found;
}

std::filesystem::path full_path(const std::filesystem::path& path) {
    const std::filesystem::path full = files::os::full_path(path.empty() ? "." : path);
    return full.has_filename() ? full : full.parent_path();
}

Listing list_folder(const std::filesystem::path& folder, Search search) {
    namespace fs = std::filesystem;
    Listing listing;
    std::size_t seen = 0;
    for (std::deque<std::pair<fs::path, int>> waiting = {{folder, 0}}; !waiting.empty(); waiting.pop_front()) {
        const auto& [path, depth] = waiting.front();
        std::error_code error;
        std::vector<fs::directory_entry> entries;
        for (fs::directory_iterator at(path.empty() ? "." : path, error);
             !error && at != fs::directory_iterator() && seen < kMaxFolderEntries; at.increment(error), ++seen) {
            entries.push_back(*at);
        }
        if (error && depth == 0 && search == Search::kEverywhere) {
            throw files::InputError(folder.string(), "cannot be read: " + error.message());
        }
        if (error && search == Search::kEverywhere) {
            files::print_warning(path.string() + ": cannot be read, so its files are left out: " + error.message());
        }
        std::sort(entries.begin(), entries.end());

        const std::string prefix = plain_path((full_path(path) / "").string());
        for (const fs::directory_entry& entry : entries) {
            const std::string name = plain_path(entry.path().filename().string());
            if (name.starts_with('.')) {
                continue;  // such as the "._wmx.obj" that macOS leaves
            }
            if (entry.is_regular_file(error)) {
                listing.push_back({prefix + name, [file = entry.path().string()] { return Source::of_file(file); }});
            } else if (entry.is_directory(error) && depth < kMaxFolderDepth &&
                       (search == Search::kEverywhere || is_install_folder(name))) {
                waiting.emplace_back(entry.path(), depth + 1);
            }
        }
    }
    return listing;
}

}  // namespace psx::game
