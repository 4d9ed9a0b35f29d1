#include "platform/files/destination.hpp"

#include <unistd.h>
#include <algorithm>
#include <cerrno>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/cleanup.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/system.hpp"

namespace psx::files {
namespace {

namespace fs = std::filesystem;

/// As many as Linux follows.
constexpr int kMostLinks = 40;
constexpr std::size_t kLongestFileName = 255;

[[noreturn]] void refuse_destination(const fs::path& path, int error) {
    throw InputError(path.string(), "cannot be written: " + std::generic_category().message(error));
}

Destination follow_links(const fs::path& path) {
    Destination destination = {path};
    for (int links = 0; links <= kMostLinks; ++links) {
        std::error_code error;
        destination.status = os::link_status(destination.path, error);
        destination.descriptor = os::descriptor_named_by(destination.path);
        if (error && error != std::errc::no_such_file_or_directory) {
            refuse_destination(path, error.value());
        }
        if (destination.descriptor || !fs::is_symlink(destination.status)) {
            return destination;
        }
        const fs::path target = os::link_target(destination.path);
        // On Windows, a drive that is mounted at a folder is a link with no other name.
        if (target == destination.path && fs::is_directory(target, error)) {
            return {target, fs::status(target)};
        }
        destination.path = target;
    }
    refuse_destination(path, ELOOP);
}

/// Tries it, in the nearest folder that exists: permissions alone do not tell, for root or on a network drive.
void require_new_file_in(fs::path folder, const fs::path& output) {
    std::error_code missing;
    for (; folder.has_relative_path() && !fs::exists(os::link_status(folder, missing)); folder = folder.parent_path()) {
        if (folder.filename().native().size() > kLongestFileName) {
            refuse_destination(output, ENAMETOOLONG);
        }
    }
    const fs::path probe = folder / (".psxworld-" + random_name());
    const Cleanup removed_at_once(
        [&] {
            const int descriptor = os::create_file(probe);
            if (descriptor < 0) {
                refuse_destination(output, errno);
            }
            close(descriptor);
        },
        [&] { os::remove(probe); });
}

}  // namespace

Destination destination_of(const fs::path& file) {
    Destination destination = follow_links(file);
    const fs::path name = destination.path.filename();
    if (fs::is_directory(destination.status) || name.empty() || name == "." || name == "..") {
        throw InputError(file.string(), "cannot be written: it names a folder, and a file's name is needed");
    }
    return destination;
}

void require_writable_file(const fs::path& file) {
    const Destination destination = destination_of(file);
    if (destination.descriptor) {
        if (!os::is_open_for_writing(*destination.descriptor)) {
            refuse_destination(file, EBADF);
        }
    } else if (destination.is_stream()) {
        if (!os::may_write_stream(destination.path)) {
            refuse_destination(file, errno);
        }
    } else if (destination.path.filename().native().size() > kLongestFileName) {
        refuse_destination(file, ENAMETOOLONG);
    } else {
        require_new_file_in(destination.path.parent_path(), file);
    }
}

void require_writable_folder(const fs::path& folder) {
    const Destination destination = follow_links(folder);
    if (fs::exists(destination.status) && !fs::is_directory(destination.status)) {
        throw InputError(folder.string(), "cannot be written: it names a file, and a folder's name is needed");
    }
    require_new_file_in(folder, folder);
}

fs::path resolved(const fs::path& path) {
    const fs::path result = os::real_path(path.empty() ? "." : path);
    return result.has_filename() ? result : result.parent_path();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    const fs::path inner = resolved(path);
    const fs::path outer = resolved(folder);
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

}  // namespace psx::files
