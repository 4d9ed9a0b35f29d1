// Where an output's bytes really go, and whether they can. Failures throw InputError.
#pragma once

#include <filesystem>
#include <optional>

namespace psx::files {

struct Destination {
    /// With its symbolic links followed, even to a file that does not exist yet.
    std::filesystem::path path;
    /// What is there now.
    std::filesystem::file_status status;
    /// For a name such as /dev/stdout or /dev/fd/63, the open file that it stands for.
    std::optional<int> descriptor;

    /// A pipe, a device or an open file is written directly, and never replaced.
    bool is_stream() const { return descriptor || std::filesystem::is_other(status); }
};

/// Refuses a folder, and a name that no file can have.
Destination destination_of(const std::filesystem::path& file);

/// These throw what writing would throw, and leave nothing behind. Missing folders are no fault: writing makes them.
void require_writable_file(const std::filesystem::path& file);
void require_writable_folder(const std::filesystem::path& folder);

/// An absolute path with no links, "." or "..", and no final slash. It need not exist.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies below it, whatever links lead there.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace psx::files
