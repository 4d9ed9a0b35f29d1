// Changes the files of a set all together or not at all, even if the program is killed.
//
// New files, and marks for those that are to go, are gathered in a hidden folder at the top of the set. One rename of
// that folder commits them. Then they are moved into place; if that is cut short, the next user of the set finishes it.
#pragma once

#include <filesystem>

#include "platform/files/folders.hpp"

namespace psx::golden {

/// While it lives, no other process changes the set. Waits for one that is doing so, or finishes what it left undone.
class SetLock {
public:
    using Purpose = files::FolderLock::Purpose;

    SetLock(const std::filesystem::path& root, Purpose purpose);

private:
    files::FolderLock lock_;
};

class Transaction {
public:
    explicit Transaction(std::filesystem::path root);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    /// Drops all that is not committed.
    ~Transaction();

    /// Where to write the new version of `path`, which is relative to the top of the set.
    std::filesystem::path staged(const std::filesystem::path& path) const;
    void remove(const std::filesystem::path& path) const;
    void commit() const;

private:
    std::filesystem::path root_;
    SetLock lock_;
};

}  // namespace psx::golden
