#include "golden/sets/transaction.hpp"

#include <vector>

#include "golden/sets/member.hpp"
#include "platform/files/file_io.hpp"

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

SetLock::SetLock(const fs::path& root, Purpose purpose) : lock_(root, purpose) {
    if (fs::exists(root / kCommitted)) {
        lock_.change_to(Purpose::kWrite);
        move_into_place(root);
    }
}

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
