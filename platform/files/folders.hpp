// Listing, moving and removing folders, and holding them for a while. Failures throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/files/cleanup.hpp"
#include "platform/files/system.hpp"

namespace psx::files {

/// What a folder holds, sorted by name.
std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder);

/// What is at the path itself: a link is not followed. Never throws.
std::filesystem::file_status own_status(const std::filesystem::path& path);

/// Renames a file or a folder in one step. A file at `to` is replaced.
void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to);

/// Removes whatever is there, with its contents, but nothing that a link leads to.
void remove_tree(const std::filesystem::path& path);
/// The same, but what cannot be removed is left.
void try_to_remove_tree(const std::filesystem::path& path);

/// Eight hexadecimal digits, to make a name that no other file has.
std::string random_name();

/// A new empty folder that is removed with its contents, also when a signal ends the program.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
    Cleanup removal_;
};

/// Waits for other threads and processes: any number may read, or one write. On a file system that has no locks it
/// does nothing, so what is written under it must still appear whole.
class FolderLock {
public:
    enum class Purpose { kRead, kWrite };

    FolderLock(const std::filesystem::path& folder, Purpose purpose);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    os::Lock lock_;
};

}  // namespace psx::files
