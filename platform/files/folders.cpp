#include "platform/files/folders.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::files {

namespace {

std::filesystem::path make_scratch_folder() {
    std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path() / "psxworld-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw InputError(name, fmt::format("cannot be made: {}", std::strerror(errno)));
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
    std::sort(entries.begin(), entries.end());
    return entries;
}

ScratchFolder::ScratchFolder()
    : removal_([this] { path_ = make_scratch_folder(); },
               [this] {
                   std::error_code ignored;
                   std::filesystem::remove_all(path_, ignored);
               }) {}

FolderLock::FolderLock(const std::filesystem::path& folder, Purpose purpose)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) {
        throw InputError(folder.string(), fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    change_to(purpose);
}

FolderLock::~FolderLock() { close(descriptor_); }

void FolderLock::change_to(Purpose purpose) const {
    flock(descriptor_, purpose == Purpose::kWrite ? LOCK_EX : LOCK_SH);
}

}  // namespace psx::files
