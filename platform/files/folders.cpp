#include "platform/files/folders.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <random>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::files {

namespace {

std::filesystem::path make_scratch_folder() {
    std::filesystem::path name = os::real_path(std::filesystem::temp_directory_path()) / ("psxworld-" + random_name());
    if (!os::create_private_folder(name)) {
        throw InputError(name.string(), fmt::format("cannot be made: {}", std::strerror(errno)));
    }
    return name;
}

}  // namespace

std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder) {
    std::vector<std::filesystem::directory_entry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        entries.push_back(*at);
    }
    if (error) {
        throw InputError(folder.string(), "cannot be read: " + error.message());
    }
    // As UTF-8, since Windows's own encoding has another order.
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry.path().string(); });
    return entries;
}

std::filesystem::file_status own_status(const std::filesystem::path& path) {
    std::error_code shown_by_the_status;
    return os::link_status(path, shown_by_the_status);
}

void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (!os::rename(from, to)) {
        throw InputError(to.string(), fmt::format("cannot be written: {}", std::strerror(errno)));
    }
}

void remove_tree(const std::filesystem::path& path) {
    std::error_code error;
    os::remove_all(path, error);
    if (error) {
        throw InputError(path.string(), "cannot be removed: " + error.message());
    }
}

void try_to_remove_tree(const std::filesystem::path& path) {
    std::error_code ignored;
    os::remove_all(path, ignored);
}

std::string random_name() {
    thread_local std::mt19937 random(std::random_device{}());
    return fmt::format("{:08x}", static_cast<std::uint32_t>(random()));
}

ScratchFolder::ScratchFolder()
    : removal_([this] { path_ = make_scratch_folder(); }, [this] { try_to_remove_tree(path_); }) {}

FolderLock::FolderLock(const std::filesystem::path& folder, Purpose purpose) {
    const std::optional<os::Lock> lock = os::lock_folder(folder, purpose == Purpose::kWrite);
    if (!lock) {
        throw InputError(folder.string(), fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    lock_ = *lock;
}

FolderLock::~FolderLock() { os::unlock(lock_); }

}  // namespace psx::files
