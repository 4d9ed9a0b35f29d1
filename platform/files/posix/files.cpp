#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <cstdio>

#include "platform/files/system.hpp"
#include "platform/files/words.hpp"

namespace psx::files::os {

namespace fs = std::filesystem;

int open_to_read(const fs::path& path) {
    // Without O_NONBLOCK, opening a named pipe waits for a writer for ever.
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status {};
    if (descriptor < 0 || fstat(descriptor, &status) != 0 || S_ISREG(status.st_mode)) {
        return descriptor;
    }
    if (S_ISDIR(status.st_mode)) {
        close(descriptor);
        errno = EISDIR;
        return -1;
    }
    fcntl(descriptor, F_SETFL, 0);
    return descriptor;
}

bool is_fifo(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool wait_for_input(int descriptor, int milliseconds) {
    pollfd pipe = {descriptor, POLLIN, 0};
    return poll(&pipe, 1, milliseconds) != 0;
}

std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> into) {
    return pread(descriptor, into.data(), into.size(), static_cast<off_t>(offset));
}

int create_file(const fs::path& path, fs::file_status like) {
    constexpr mode_t kReadAndWrite = 0666;
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kReadAndWrite);
    if (descriptor >= 0 && exists(like)) {
        fchmod(descriptor, static_cast<mode_t>(like.permissions() & fs::perms::all));
    }
    return descriptor;
}

int open_stream(const fs::path& path) { return open(path.c_str(), O_WRONLY | O_CLOEXEC); }

bool may_write_stream(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

bool is_open_for_writing(int descriptor) {
    const int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

std::optional<int> descriptor_named_by(const fs::path& path) {
    const std::optional<int> number = parse_number<int>(path.filename().string());
    std::error_code elsewhere;
    return number && fs::equivalent(path.parent_path(), "/dev/fd", elsewhere) ? number : std::nullopt;
}

fs::path path_of(std::string_view bytes) { return bytes; }

fs::path full_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(fs::absolute(path), error);
    return error ? full_path(path) : canonical;
}

fs::file_status link_status(const fs::path& path, std::error_code& error) { return fs::symlink_status(path, error); }

fs::path link_target(const fs::path& link) { return link.parent_path() / fs::read_symlink(link); }

std::optional<FileIdentity> identity_of_regular_file(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return FileIdentity(status.st_dev, status.st_ino);
}

bool rename(const fs::path& from, const fs::path& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

bool remove(const fs::path& path) { return std::remove(path.c_str()) == 0; }

void remove_all(const fs::path& path, std::error_code& error) { fs::remove_all(path, error); }

bool create_private_folder(const fs::path& path) { return mkdir(path.c_str(), S_IRWXU) == 0; }

std::optional<Lock> lock_folder(const fs::path& folder, bool exclusive) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return std::nullopt;
    }
    flock(descriptor, exclusive ? LOCK_EX : LOCK_SH);
    return Lock{descriptor};
}

void unlock(const Lock& lock) { close(lock.descriptor); }

}  // namespace psx::files::os
