// Tells the files that we wrote in a folder from those that the user has put there or changed. The hidden file
// .psxworld-files lists ours: a line with its version, then a line for each file with a hash and the name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace psx::files {

/// Names are relative to the folder. Failures throw InputError.
class WrittenFiles {
public:
    /// A list that is missing, or that this release cannot read, counts as empty.
    explicit WrittenFiles(std::filesystem::path folder);

    /// Whether the file is on the list, and holds what it held then.
    bool is_unchanged(const std::filesystem::path& name) const;

    /// Lists a file that has just been written.
    void add(const std::filesystem::path& name);
    /// Deletes the listed files that are unchanged, and empties the list.
    void remove_unchanged();
    /// An empty list leaves no file.
    void save() const;

private:
    std::filesystem::path folder_;
    std::map<std::string, std::uint64_t> hashes_;
};

/// The XXH3 hash of a file's contents.
std::uint64_t hash_file(const std::filesystem::path& path);

}  // namespace psx::files
