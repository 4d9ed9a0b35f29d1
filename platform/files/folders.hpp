// Listing folders, and holding them for a while. Failures throw InputError.
#pragma once

#include <filesystem>
#include <vector>

#include "platform/files/cleanup.hpp"

namespace psx::files {

/// What a folder holds, sorted by name.
std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder);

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

    /// Others may have a turn in between.
    void change_to(Purpose purpose) const;

private:
    int descriptor_;
};

}  // namespace psx::files
