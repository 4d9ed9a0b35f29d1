// The files in a project's folder, as a build reads them. Names are relative, in lower case and with forward slashes.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platform/game/findings.hpp"
#include "platform/game/listing.hpp"
#include "tools/mod/draft.hpp"

namespace psx::mod {

inline constexpr std::uint64_t kMaxProjectFileBytes = 256 << 20;
inline constexpr std::uint64_t kMaxProjectTextBytes = 16 << 20;

/// Holds the game's files as they were unpacked. A project's other files are differences from these.
inline constexpr std::string_view kOriginalFolder = "original/";
/// Lists the hash of each binary file as it was unpacked, so that a build need not decode what nobody has touched.
inline constexpr std::string_view kHashList = "original/hashes.txt";

/// Receives each file of a project as it is unpacked.
using Emit = std::function<void(const std::string& name, const Bytes& bytes)>;

/// A line of the hash list.
std::string hash_line(const std::string& name, const Bytes& bytes);

class ProjectFiles {
public:
    /// Throws files::InputError if two names differ only in their letter case.
    explicit ProjectFiles(const std::filesystem::path& folder);
    /// The members' paths are relative.
    explicit ProjectFiles(const game::Listing& members);

    /// The names directly in `folder`, such as "terrain/", that end in one of these ways.
    std::vector<std::string> names_in(std::string_view folder, std::initializer_list<std::string_view> endings) const;
    /// What messages call the file.
    std::string title(const std::string& name) const;
    bool has(const std::string& name) const { return members_.contains(name); }

    /// Each of these gives nothing if there is no such file, which leaves that part of the world as it was.
    std::optional<game::Source> open(const std::string& name);
    std::optional<Bytes> read(const std::string& name);
    std::optional<std::string> read_text(const std::string& name);
    /// Also gives nothing if the file is as it was unpacked.
    std::optional<Bytes> read_if_edited(const std::string& name);

    /// Whether the hash list has the file, with another hash than that of `bytes`.
    bool differs_from_list(const std::string& name, const Bytes& bytes) const;

    [[noreturn]] void fail(const std::string& name, const std::string& place, const std::string& cause) const;
    void warn(const std::string& name, const std::string& place, const std::string& cause);
    /// Says what the build did on its own, such as reducing a picture's colors.
    void note(const std::string& name, const std::string& text);

    /// Warns of each file that the build has not asked for, but that looks as if it was meant for it.
    void warn_of_unused_files();
    const std::vector<game::Finding>& warnings() const { return warnings_; }
    const std::vector<game::Finding>& notes() const { return notes_; }

private:
    std::map<std::string, game::ListedFile> members_;
    std::map<std::string, std::string> listed_hashes_;
    std::set<std::string> used_;
    std::vector<game::Finding> warnings_, notes_;
};

}  // namespace psx::mod
