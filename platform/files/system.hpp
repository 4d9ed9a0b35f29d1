// The calls that differ between operating systems. posix/ and windows/ each define them all.
// Open files are the C library's descriptors. A call that fails gives -1, false or nothing, and sets errno.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace psx::files::os {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

// Open files. Others may still rename, replace or remove them.

/// Does not wait for a pipe's writer. Fails with EISDIR for a folder.
int open_to_read(const std::filesystem::path& path);
/// Whether it is a pipe that may not have a writer yet.
bool is_fifo(int descriptor);
/// Whether bytes or the end arrive in time.
bool wait_for_input(int descriptor, int milliseconds);
/// Any thread may call this. Gives how many bytes were read.
std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> into);

/// Fails if the name is taken. The file gets the permissions of `like`, if that exists.
int create_file(const std::filesystem::path& path, std::filesystem::file_status like = {});
/// For a pipe or a device.
int open_stream(const std::filesystem::path& path);
bool may_write_stream(const std::filesystem::path& path);
int duplicate(int descriptor);
bool is_open_for_writing(int descriptor);
/// For a name such as /dev/fd/63.
std::optional<int> descriptor_named_by(const std::filesystem::path& path);

// Names.

/// Unlike the constructor, it takes bytes that are not UTF-8 on every system. They may then name no file.
std::filesystem::path path_of(std::string_view bytes);
/// Absolute, and with no "." or "..". Links stay.
std::filesystem::path full_path(const std::filesystem::path& path);
/// Absolute, with links followed as far as the path exists, and in the letter case that is stored.
std::filesystem::path real_path(const std::filesystem::path& path);
/// As std::filesystem::symlink_status, which on Windows knows no links. A junction is a link.
std::filesystem::file_status link_status(const std::filesystem::path& path, std::error_code& error);
/// The next step on the way from a link to its file.
std::filesystem::path link_target(const std::filesystem::path& link);

/// The same for every name of a file, whatever links lead to it.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
std::optional<FileIdentity> identity_of_regular_file(const std::filesystem::path& path);

/// Replaces a file at `to`, even one that is open.
bool rename(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file, a link or an empty folder.
bool remove(const std::filesystem::path& path);
/// As std::filesystem::remove_all, which on Windows would empty the folder that a link leads to.
void remove_all(const std::filesystem::path& path, std::error_code& error);
/// Fails if the name is taken. Other users cannot look into the folder.
bool create_private_folder(const std::filesystem::path& path);

// Locks on folders, which end with their process.

struct Lock {
    int descriptor = -1;
    /// Which byte of the open file is locked, where a folder itself cannot be.
    std::uint64_t byte = 0;
};
/// Waits its turn. Where there are no locks, it succeeds at once.
std::optional<Lock> lock_folder(const std::filesystem::path& folder, bool exclusive);
void unlock(const Lock& lock);

// Signals. On Windows, Ctrl-C is SIGINT, and Ctrl-Break and closing the console are SIGTERM.

/// From now on, a signal that ends the program first calls `clean`, on a thread of its own.
void before_fatal_signals(void (*clean)());
/// Until release_signals(), a signal that asks the program to quit only calls `note`, which must be fit for a handler.
std::vector<int> catch_quit_signals(void (*note)(int signal));
void release_signals(const std::vector<int>& caught);
/// As that signal would have ended the program.
void end_by(int signal);

// The program and its user.

/// Makes the standard streams pass UTF-8 unchanged, and keeps any file from being opened in place of a closed one.
void prepare_standard_streams();
/// Whether it shows text to a person, and obeys ANSI's escape codes.
bool standard_error_is_terminal();
/// Whether the terminal was opened for this program alone, as by a double click on Windows, and closes with it.
bool has_own_terminal();

/// In UTF-8, without the program's name, and with wildcards expanded where no shell has done that.
std::vector<std::string> arguments(int argc, char** argv);
std::filesystem::path program_file();
/// The value of an environment variable.
std::optional<std::filesystem::path> path_variable(const char* name);
/// A value in the user's part of Windows's registry.
std::optional<std::filesystem::path> registered_path(const char* key, const char* name);

}  // namespace psx::files::os
