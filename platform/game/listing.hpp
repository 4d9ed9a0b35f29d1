// The names in a folder, an archive or a disc. They are only ever matched, and never used to write.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/game/source.hpp"

namespace psx::game {

/// The most files that one archive or disc may have.
inline constexpr std::size_t kMaxMembers = 1U << 17;
/// A search of a folder stops after this many entries, and this many levels down.
inline constexpr std::size_t kMaxFolderEntries = 200'000;
inline constexpr int kMaxFolderDepth = 8;

struct ListedFile {
    /// As plain_path() gives it.
    std::string path;
    /// Opens the file, and unpacks it if need be.
    std::function<Source()> open;

    std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
    /// The folder's path, which ends in a slash.
    std::string_view folder() const { return std::string_view(path).substr(0, path.rfind('/') + 1); }
};
using Listing = std::vector<ListedFile>;

/// In lower case, with forward slashes, and with '?' for each control character.
std::string plain_path(std::string_view path);

/// Null if no member has that plain path.
const ListedFile* find_member(const Listing& listing, std::string_view path);

enum class Search {
    kEverywhere,
    /// Enters only folders whose names an install uses, so that it cannot stray into an unrelated game.
    kInstallFolders,
};

/// The files in and below a folder, nearest first, under their absolute paths.
Listing list_folder(const std::filesystem::path& folder, Search search);

/// An absolute path without "..", "." or a last slash.
std::filesystem::path full_path(const std::filesystem::path& path);

}  // namespace psx::game
