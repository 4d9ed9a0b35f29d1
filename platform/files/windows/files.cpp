#include <fcntl.h>
#include <io.h>
#include <xxhash.h>
#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>

#include "platform/files/system.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/files/windows/win32.hpp"
#include "platform/files/words.hpp"

namespace psx::files::os {

namespace fs = std::filesystem;

namespace {

int errno_of(DWORD error) {
    switch (error) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
        case ERROR_INVALID_DRIVE:
        case ERROR_BAD_NETPATH:
        case ERROR_BAD_NET_NAME:
            return ENOENT;
        case ERROR_ACCESS_DENIED:
        case ERROR_USER_MAPPED_FILE:
            return EACCES;
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION:
            return EBUSY;
        case ERROR_FILE_EXISTS:
        case ERROR_ALREADY_EXISTS:
            return EEXIST;
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL:
            return ENOSPC;
        case ERROR_INVALID_NAME:
        case ERROR_BAD_PATHNAME:
            return EINVAL;
        case ERROR_FILENAME_EXCED_RANGE:
            return ENAMETOOLONG;
        case ERROR_DIRECTORY:
            return ENOTDIR;
        case ERROR_DIR_NOT_EMPTY:
            return ENOTEMPTY;
        case ERROR_NOT_SAME_DEVICE:
            return EXDEV;
        case ERROR_WRITE_PROTECT:
            return EROFS;
        default:
            return EIO;
    }
}

/// Sets errno if the call that gave `result` failed.
bool succeeded(BOOL result) {
    if (result == FALSE) {
        errno = errno_of(GetLastError());
    }
    return result != FALSE;
}

/// Virus scanners and indexers open each new file for a moment, and meanwhile it cannot be renamed or removed.
template <class Call>
bool succeeds_with_patience(Call call) {
    constexpr DWORD kLongestWaitMilliseconds = 256;
    for (DWORD wait = 1; !succeeded(call()); wait *= 2) {
        if ((errno != EACCES && errno != EBUSY) || wait > kLongestWaitMilliseconds) {
            return false;
        }
        Sleep(wait);
    }
    return true;
}

constexpr DWORD kFolderToo = FILE_FLAG_BACKUP_SEMANTICS;
constexpr DWORD kLinkItself = kFolderToo | FILE_FLAG_OPEN_REPARSE_POINT;

class Handle {
public:
    Handle(const fs::path& path, DWORD access, DWORD flags = 0, DWORD disposition = OPEN_EXISTING)
        : handle_(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              disposition, flags, nullptr)) {
        succeeded(is_open());
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (const DWORD error = GetLastError(); is_open()) {
            CloseHandle(handle_);
            SetLastError(error);
        }
    }

    bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
    HANDLE get() const { return handle_; }

    /// The descriptor then owns the handle.
    int to_descriptor(int mode) {
        const int descriptor =
            is_open() ? _open_osfhandle(reinterpret_cast<std::intptr_t>(handle_), mode | _O_NOINHERIT) : -1;
        handle_ = descriptor < 0 ? handle_ : INVALID_HANDLE_VALUE;
        return descriptor;
    }

private:
    HANDLE handle_;
};

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as numbers
HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

OVERLAPPED position(std::uint64_t offset) {
    OVERLAPPED at{};
    at.Offset = static_cast<DWORD>(offset);
    at.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return at;
}

/// Such as NUL or \\.\pipe\name. To open a pipe only to look at it would use up its server.
bool is_device(const fs::path& path) { return full_path(path).native().starts_with(LR"(\\.\)"); }

bool has_folder_attribute(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

/// Empty if the path leads to nothing.
std::wstring final_name(const fs::path& path) {
    const Handle file(path, 0, kFolderToo);
    std::wstring name = text_from([&](wchar_t* text, DWORD room) {
        return file.is_open() ? GetFinalPathNameByHandleW(file.get(), text, room, 0) : 0;
    });
    constexpr std::wstring_view kShare = LR"(\\?\UNC\)", kDrive = LR"(\\?\)";
    return name.starts_with(kShare) ? name.replace(0, kShare.size(), LR"(\\)")
                                    : name.erase(0, name.starts_with(kDrive) ? kDrive.size() : 0);
}

std::uint64_t hash_of_name(const fs::path& path) {
    const std::wstring name = real_path(path).native();
    return XXH3_64bits(name.data(), name.size() * sizeof(wchar_t));
}

/// Replaces even an open file in one step, but needs Windows 10 and NTFS.
bool rename_as_posix(const fs::path& from, const fs::path& to) {
    constexpr auto kFileRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr DWORD kReplace = 1, kPosixSemantics = 2, kFlags = kReplace | kPosixSemantics;
    const std::wstring name = full_path(to).native();
    const std::size_t name_bytes = name.size() * sizeof(wchar_t);
    std::vector<FILE_RENAME_INFO> request(2 + name_bytes / sizeof(FILE_RENAME_INFO));
    std::memcpy(request.data(), &kFlags, sizeof kFlags);
    request[0].FileNameLength = static_cast<DWORD>(name_bytes);
    std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
                name_bytes);
    const Handle file(from, DELETE, kLinkItself);
    return file.is_open() && SetFileInformationByHandle(file.get(), kFileRenameInfoEx, request.data(),
                                                        static_cast<DWORD>(request.size() * sizeof request[0]));
}

/// Elsewhere an open file cannot be replaced, but it can step aside. It goes when it is closed.
bool rename_past_open_file(const fs::path& from, const fs::path& to) {
    const fs::path aside = fs::path(from) += ".old.tmp";
    if (has_folder_attribute(to) || !MoveFileExW(to.c_str(), aside.c_str(), MOVEFILE_REPLACE_EXISTING)) {
        return false;
    }
    const bool moved = MoveFileExW(from.c_str(), to.c_str(), 0);
    moved ? DeleteFileW(aside.c_str()) : MoveFileExW(aside.c_str(), to.c_str(), 0);
    return moved;
}

}  // namespace

int open_to_read(const fs::path& path) {
    const int descriptor = Handle(path, GENERIC_READ).to_descriptor(_O_RDONLY);
    if (descriptor < 0 && has_folder_attribute(path)) {
        errno = EISDIR;
    }
    return descriptor;
}

// A pipe can be opened only while its other end is there.
bool is_fifo(int /*descriptor*/) { return false; }
bool wait_for_input(int /*descriptor*/, int /*milliseconds*/) { return true; }

std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> into) {
    OVERLAPPED at = position(offset);
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(into.size(), 1 << 30));
    return succeeded(ReadFile(handle_of(descriptor), into.data(), wanted, &count, &at) ||
                     GetLastError() == ERROR_HANDLE_EOF)
               ? std::int64_t{count}
               : -1;
}

// A new file takes its permissions from its folder.
int create_file(const fs::path& path, fs::file_status /*like*/) {
    return Handle(path, GENERIC_WRITE, 0, CREATE_NEW).to_descriptor(_O_WRONLY);
}

int open_stream(const fs::path& path) { return Handle(path, GENERIC_WRITE).to_descriptor(_O_WRONLY); }

bool may_write_stream(const fs::path& path) { return is_device(path); }

int duplicate(int descriptor) { return _dup(descriptor); }

bool is_open_for_writing(int descriptor) { return descriptor != 0 && handle_of(descriptor) != INVALID_HANDLE_VALUE; }

std::optional<int> descriptor_named_by(const fs::path& path) {
    constexpr std::string_view kFolder = "/dev/fd/";
    const std::string name = path.string();
    if (name == "/dev/stdout") {
        return 1;
    }
    return name.starts_with(kFolder) ? parse_number<int>(name.substr(kFolder.size())) : std::nullopt;
}

fs::path path_of(std::string_view bytes) {
    std::wstring text(bytes.size(), L'\0');
    const auto size = static_cast<int>(bytes.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it
    text.resize(MultiByteToWideChar(CP_UTF8, 0, bytes.data(), size, text.data(), size));
    return text;
}

// The standard library's functions for this lose the first backslash of \\server\share.
fs::path full_path(const fs::path& path) {
    const std::wstring full =
        text_from([&](wchar_t* text, DWORD room) { return GetFullPathNameW(path.c_str(), room, text, nullptr); });
    return full.empty() ? path : fs::path(full);
}

fs::path real_path(const fs::path& path) {
    const fs::path full = full_path(path);
    if (std::wstring name = is_device(full) ? full.native() : final_name(full); !name.empty()) {
        return name;
    }
    const bool has_parent = full.has_relative_path() && full.parent_path().has_relative_path();
    return has_parent ? real_path(full.parent_path()) / full.filename() : full;
}

fs::file_status link_status(const fs::path& path, std::error_code& error) {
    error.clear();
    if (is_device(path)) {
        return fs::file_status(fs::file_type::character);
    }
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (!succeeded(attributes != INVALID_FILE_ATTRIBUTES)) {
        error.assign(errno, std::generic_category());
        return fs::file_status(errno == ENOENT ? fs::file_type::not_found : fs::file_type::none);
    }
    // Files in OneDrive and the like are reparse points too, but stand for no other name.
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
        FILE_ATTRIBUTE_TAG_INFO tag{};
        const Handle file(path, FILE_READ_ATTRIBUTES, kLinkItself);
        if (!GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof tag) || tag.ReparseTag == 0 ||
            IsReparseTagNameSurrogate(tag.ReparseTag)) {
            return fs::file_status(fs::file_type::symlink);
        }
    }
    return fs::file_status((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? fs::file_type::directory
                                                                        : fs::file_type::regular);
}

fs::path link_target(const fs::path& link) {
    std::wstring name = final_name(link);
    if (name.empty()) {
        throw fs::filesystem_error("this link leads nowhere", link, std::error_code(ENOENT, std::generic_category()));
    }
    return name;
}

std::optional<FileIdentity> identity_of_regular_file(const fs::path& path) {
    BY_HANDLE_FILE_INFORMATION file{};
    if (is_device(path) || !GetFileInformationByHandle(Handle(path, 0).get(), &file) ||
        (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        return std::nullopt;
    }
    // Some network drives do not number their files.
    const std::uint64_t index = std::uint64_t{file.nFileIndexHigh} << 32 | file.nFileIndexLow;
    return FileIdentity(file.dwVolumeSerialNumber, index != 0 ? index : hash_of_name(path));
}

bool rename(const fs::path& from, const fs::path& to) {
    const auto in_one_step = [&] {
        return rename_as_posix(from, to) || MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
    };
    return succeeds_with_patience(in_one_step) || (errno == EACCES && rename_past_open_file(from, to));
}

bool remove(const fs::path& path) {
    // A file that is marked read-only cannot be deleted.
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        SetFileAttributesW(path.c_str(), attributes & ~FILE_ATTRIBUTE_READONLY);
    }
    const auto call = has_folder_attribute(path) ? RemoveDirectoryW : DeleteFileW;
    return succeeds_with_patience([&] { return call(path.c_str()); });
}

void remove_all(const fs::path& path, std::error_code& error) {
    const fs::file_status status = link_status(path, error);
    if (status.type() == fs::file_type::not_found) {
        error.clear();
        return;
    }
    if (is_directory(status)) {
        for (fs::directory_iterator at(path, error), end; !error && at != end;) {
            if (os::remove_all(at->path(), error); !error) {
                at.increment(error);
            }
        }
    }
    if (!error && !os::remove(path)) {
        error.assign(errno, std::generic_category());
    }
}

// The folder for temporary files is the user's own.
bool create_private_folder(const fs::path& path) { return succeeded(CreateDirectoryW(path.c_str(), nullptr)); }

// A folder cannot be locked. So one empty file stands for all folders, and the hash of a folder's name is its byte.
std::optional<Lock> lock_folder(const fs::path& folder, bool exclusive) {
    if (!Handle(folder, 0, kFolderToo).is_open()) {
        return std::nullopt;
    }
    Lock lock = {.byte = hash_of_name(folder) >> 2};
    if (const std::optional<fs::path> cache = cache_folder()) {
        std::error_code goes_without_locks;
        fs::create_directories(*cache, goes_without_locks);
        lock.descriptor = Handle(*cache / "locks", GENERIC_READ, 0, OPEN_ALWAYS).to_descriptor(_O_RDONLY);
    }
    if (OVERLAPPED at = position(lock.byte); lock.descriptor >= 0) {
        LockFileEx(handle_of(lock.descriptor), exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0, 0, 1, 0, &at);
    }
    return lock;
}

void unlock(const Lock& lock) {
    if (OVERLAPPED at = position(lock.byte); lock.descriptor >= 0) {
        UnlockFileEx(handle_of(lock.descriptor), 0, 1, 0, &at);
        _close(lock.descriptor);
    }
}

}  // namespace psx::files::os
