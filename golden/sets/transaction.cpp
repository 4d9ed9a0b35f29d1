#include "golden/sets/transaction.hpp"

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/destination.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kJournalPrefix = ".psxworld-journal-";
/// In the journal: the paths of the golden folders, each ended by a zero byte. Giving the list its name is the commit.
constexpr std::string_view kCommitName = "committed";
constexpr std::string_view kPathEnd("\0", 1);
constexpr std::uint64_t kMaxCommitBytes = 1 << 30;

bool is_journal(const fs::path& path) {
    return path.filename().string().starts_with(kJournalPrefix) && fs::is_directory(files::own_status(path));
}

/// Waits if its update is still running.
void settle_journal(const fs::path& journal, SetLock::Purpose purpose) {
    std::optional<files::FolderLock> lock;
    try {
        lock.emplace(journal, SetLock::Purpose::kWrite);
    } catch (const files::InputError&) {
        if (fs::exists(journal)) {
            throw;
        }
    }
    const bool committed = fs::exists(journal / kCommitName);
    if (committed) {
        const files::Bytes bytes = files::read_file(journal / kCommitName, kMaxCommitBytes);
        const std::string list(bytes.begin(), bytes.end());
        for (const std::string_view golden : files::split_words(list, kPathEnd)) {
            const std::optional<Staging> staging = Staging::find(journal.parent_path() / golden);
            if (staging && staging->journal() == files::resolved(journal)) {
                staging->is_half_installed() || !staging->is_outdated() ? staging->install() : staging->discard();
            }
        }
    }
    if (committed || purpose == SetLock::Purpose::kWrite) {
        files::remove_tree(journal);
    }
}

void settle_member(const Member& member, SetLock::Purpose purpose) {
    std::optional<Staging> staging = Staging::find(member.golden);
    if (const std::optional<fs::path> journal = staging ? staging->journal() : std::nullopt;
        journal && is_journal(*journal)) {
        settle_journal(*journal, purpose);
        staging = Staging::find(member.golden);
    }
    if (staging && staging->is_half_installed()) {
        staging->install();
    } else if (staging && (purpose == SetLock::Purpose::kWrite || !fs::exists(staging->data()))) {
        staging->discard();
    }
}

fs::path new_journal_name(const fs::path& root) {
    return files::resolved(root) / std::string(kJournalPrefix).append(files::random_name());
}

}  // namespace

SetLock::SetLock(const GoldenSet& set, Purpose purpose) : lock_(set.root, purpose) {
    for (fs::path above = files::resolved(set.root); above.has_relative_path();) {
        above = above.parent_path();
        finish_whole_set_journal(above);
    }
    for (const fs::path& folder : set.folders) {
        finish_whole_set_journal(folder);
        for (const fs::directory_entry& entry : files::list_folder(folder)) {
            if (is_journal(entry.path())) {
                settle_journal(entry.path(), purpose);
            } else if (entry.path().filename() == kWholeSetGatheringName && purpose == Purpose::kWrite) {
                files::remove_tree(entry.path());
            }
        }
    }
    for (const Member& member : set.members) {
        settle_member(member, purpose);
    }
}

Transaction::Transaction(const fs::path& root)
    : journal_(new_journal_name(root)),
      cleanup_(
          [&] {
              if (std::error_code error; !fs::create_directory(journal_, error)) {
                  throw files::InputError(root.string(), "cannot be written: " + error.message());
              }
              running_.emplace(journal_, SetLock::Purpose::kWrite);
          },
          [this] { undo(); }) {}

const Staging& Transaction::stage(const Member& member) {
    const Staging* staging = nullptr;
    files::uninterrupted([&] {
        staging = &staged_.emplace_back(Staging::create(member.golden));
        fs::create_directory(staging->data());
    });
    staging->write_origin(journal_);
    return *staging;
}

void Transaction::drop(const Staging& staging) {
    files::uninterrupted([&] {
        staging.discard();
        staged_.remove_if([&](const Staging& other) { return &other == &staging; });
    });
}

void Transaction::commit() {
    std::string list;
    for (const Staging& staging : staged_) {
        const fs::path golden = files::resolved(staging.golden().parent_path()) / staging.golden().filename();
        list.append(golden.lexically_relative(journal_.parent_path()).generic_string()).append(kPathEnd);
    }
    files::write_file(journal_ / "list", list);
    // A signal that can be caught waits until the set is whole.
    cleanup_.dismiss([this] {
        files::move_into_place(journal_ / "list", journal_ / kCommitName);
        committed_ = true;
        for (const Staging& staging : staged_) {
            staging.install();
        }
        files::remove_tree(journal_);
    });
}

void Transaction::undo() const {
    if (!committed_) {
        for (const Staging& staging : staged_) {
            staging.discard();
        }
        files::try_to_remove_tree(journal_);
    }
}

}  // namespace psx::golden
