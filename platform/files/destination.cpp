#include "platform/files/destination.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/cleanup.hpp"
#include "platform/files/words.hpp"

namespace psx::files {
namespace {

namespace fs = std::filesystem;

/// As many as Linux follows.
constexpr int kMostLinks = 40;

[[noreturn]] void refuse_destination(const fs::path& path, int error) {
    throw InputError(path.string(), "cannot be written: " + std::generic_category().message(error));
}

std::optional<int> descriptor_named_by(const fs::path& path) {
    const std::optional<int> number = parse_number<int>(path.filename().string());
    std::error_code elsewhere;
    return number && fs::equivalent(path.parent_path(), "/dev/fd", elsewhere) ? number : std::nullopt;
}

Destination follow_links(const fs::path& path) {
    Destination destination = {path};
    for (int links = 0; links <= kMostLinks; ++links) {
        std::error_code error;
        destination.status = fs::symlink_status(destination.path, error);
        destination.descriptor = descriptor_named_by(destination.path);
        if (error && error != std::errc::no_such_file_or_directory) {
            refuse_destination(path, error.value());
        }
        if (destination.descriptor || !fs::is_symlink(destination.status)) {
            return destination;
        }
        destination.path = destination.path.parent_path() / fs::read_symlink(destination.path);
    }
    refuse_destination(path, ELOOP);
}

/// Tries it, in the nearest folder that exists: permissions alone do not tell, for root or on a network drive.
void require_new_file_in(fs::path folder, const fs::path& output) {
    std::error_code missing;
    for (; !folder.empty() && !fs::exists(fs::symlink_status(folder, missing)); folder = folder.parent_path()) {
        if (folder.filename().native().size() > NAME_MAX) {
            refuse_destination(output, ENAMETOOLONG);
        }
    }
    std::string probe = (folder / ".psxworld-XXXXXX").string();
    const Cleanup removed_at_once(
        [&] {
            const int descriptor = mkstemp(probe.data());
            if (descriptor < 0) {
                refuse_destination(output, errno);
            }
            close(descriptor);
        },
        [&] { unlink(probe.c_str()); });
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
        const int flags = fcntl(*destination.descriptor, F_GETFL);
        if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
            refuse_destination(file, EBADF);
        }
    } else if (destination.is_stream()) {
        if (access(destination.path.c_str(), W_OK) != 0) {
            refuse_destination(file, errno);
        }
    } else if (destination.path.filename().native().size() > NAME_MAX) {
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
    const fs::path absolute = fs::absolute(path.empty() ? "." : path);
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(absolute, error);
    const fs::path result = error ? absolute.lexically_normal() : canonical;
    return result.has_filename() ? result : result.parent_path();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    const fs::path inner = resolved(path);
    const fs::path outer = resolved(folder);
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

}  // namespace psx::files
