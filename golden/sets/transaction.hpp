// Changes the golden data of a set all together or not at all, even if the program is killed.
//
// Each member's new data is gathered in a staging folder (staging.hpp) that names the update's journal, a hidden folder
// at the top of the set. One rename in the journal commits them all. Then they are moved into place. If that is cut
// short, the next run that reaches any of those members, by whatever path, finishes the whole update before it reads.
#pragma once

#include <filesystem>
#include <list>
#include <optional>

#include "golden/sets/member.hpp"
#include "golden/sets/staging.hpp"
#include "platform/files/cleanup.hpp"
#include "platform/files/folders.hpp"

namespace psx::golden {

/// Waits for updates of the set's members that are running, and finishes those that were stopped after their commit.
/// While it exists, no update of the same folder starts.
class SetLock {
public:
    using Purpose = files::FolderLock::Purpose;

    /// For writing, it also removes what updates left that were stopped before their commit.
    SetLock(const GoldenSet& set, Purpose purpose);

private:
    files::FolderLock lock_;
};

/// Needs a SetLock for writing. What is not committed is dropped at the end of the scope, or at a signal.
class Transaction {
public:
    explicit Transaction(const std::filesystem::path& root);

    /// Any thread may call these two.
    const Staging& stage(const Member& member);
    void drop(const Staging& staging);

    void commit();

private:
    void undo() const;

    std::filesystem::path journal_;
    std::list<Staging> staged_;
    bool committed_ = false;
    /// Held for as long as the update runs, which tells other runs that it has not been killed.
    std::optional<files::FolderLock> running_;
    files::Cleanup cleanup_;
};

}  // namespace psx::golden
