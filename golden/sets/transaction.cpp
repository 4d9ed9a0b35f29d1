#include <psxworld/golden/sets/transaction.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>
#include <cerrno>
#include <cstring>
#include <vector>

#include <psxworld/golden/sets/member.hpp>
#include <psxworld/platform/files/file_io.hpp>
#include <psxworld/platform/files/input_error.hpp>

namespace psx::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kGathering = ".psxworld-update";
constexpr std::string_view kCommitted = ".psxworld-commit";
constexpr std::string_view kRemovalMark = ".remove";

/// Safe to run again after stopping anywhere.
void move_into_place(const fs::path& root) {
    const fs::path committed = root / kCommitted;
    if (!fs::is_directory(fs::symlink_status(committed))) {
        return;
    }
    const std::vector<fs::directory_entry> entries(fs::recursive_directory_iterator(committed), {});
    for (const fs::directory_entry& entry : entries) {
        fs::path target = root / entry.path().lexically_relative(committed);
        const bool removal = target.extension() == kRemovalMark;
        if (removal) {
            target.replace_extension();
        }
        if (!is_golden_data(target)) {
            continue;
        }
        if (removal) {
            fs::remove(target);
        } else {
            fs::create_directories(target.parent_path());
            fs::rename(entry.path(), target);
        }
    }
    fs::remove_all(committed);
}

}  // namespace

SetLock::SetLock(const fs::path& root, Purpose purpose) : folder_(open(root.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (folder_ < 0) {
        throw files::InputError(root.string(), fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    // A file system that has no locks still gets the transaction.
    flock(folder_, purpose == Purpose::kWrite ? LOCK_EX : LOCK_SH);
    try {
        if (fs::exists(root / kCommitted)) {
            flock(folder_, LOCK_EX);
            move_into_place(root);
        }
    } catch (...) {
        close(folder_);
        throw;
    }
}

SetLock::~SetLock() { close(folder_); }

Transaction::Transaction(fs::path root) : root_(std::move(root)), lock_(root_, SetLock::Purpose::kWrite) {
    fs::remove_all(root_ / kGathering);
    fs::create_directory(root_ / kGathering);
}

Transaction::~Transaction() {
    std::error_code left_for_the_next_update;
    fs::remove_all(root_ / kGathering, left_for_the_next_update);
}

fs::path Transaction::staged(const fs::path& path) const { return root_ / kGathering / path; }

void Transaction::remove(const fs::path& path) const { files::write_file(staged(path) += kRemovalMark, ""); }

void Transaction::commit() const {
    fs::rename(root_ / kGathering, root_ / kCommitted);
    move_into_place(root_);
}

}  // namespace psx::golden
