// Kills `golden update` just before each system call that changes a file, and follows with another command.
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <csignal>
#include <set>

#include "tests/golden/sets/scratch_set.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

namespace fs = std::filesystem;

bool changes_a_file(const __ptrace_syscall_info& call) {
    static const std::set<std::uint64_t> changing = {
#ifdef SYS_rename
        SYS_rename,    SYS_mkdir,   SYS_rmdir,    SYS_unlink, SYS_renameat,
#endif
        SYS_renameat2, SYS_mkdirat, SYS_unlinkat, SYS_write,  SYS_sendfile, SYS_copy_file_range};
    return changing.contains(call.entry.nr) || (call.entry.nr == SYS_openat && (call.entry.args[2] & O_CREAT) != 0);
}

/// With one job, all the work is on the main thread. Returns false if the update ended before that operation.
bool kill_update_at(const fs::path& set, int operation) {
    const std::string program = psxworld_path();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
        execl(program.c_str(), "psxworld", "golden", "update", set.c_str(), "--jobs", "1", nullptr);
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    REQUIRE(ptrace(PTRACE_SETOPTIONS, child, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL) == 0);
    while (ptrace(PTRACE_SYSCALL, child, nullptr, nullptr) == 0 && waitpid(child, &status, 0) > 0 &&
           WIFSTOPPED(status)) {
        __ptrace_syscall_info call{};
        ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof call, &call);
        if (call.op == PTRACE_SYSCALL_INFO_ENTRY && changes_a_file(call) && operation-- == 0) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            return true;
        }
    }
    REQUIRE(status == 0);
    return false;
}

/// The members of parent/set, in their `edition`th version. The first edition has no sub/c.gpu.
void write_members(const fs::path& parent, int edition, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        saved(parent / "set" / name, fmt::format("gp0 02{:06X} 0 10010\n", edition * 64));
    }
}

FileContents golden_data(const fs::path& parent, const std::string& member) {
    return visible_files(parent / "set" / (member + ".golden"));
}

bool has_hidden_entry(const fs::path& folder) {
    return std::ranges::any_of(fs::recursive_directory_iterator(folder),
                               [](const auto& entry) { return entry.path().filename().string().starts_with('.'); });
}

bool has_committed_journal(const fs::path& folder) {
    return std::ranges::any_of(fs::recursive_directory_iterator(folder),
                               [](const auto& entry) { return entry.path().filename() == "committed"; });
}

class KilledUpdate {
public:
    KilledUpdate() {
        for (int edition = 1; edition <= 3; ++edition) {
            const fs::path parent = editions_ / std::to_string(edition);
            write_members(parent, edition, {"a.gpu", "sub/b.gpu"});
            if (edition > 1) {
                write_members(parent, edition, {"sub/c.gpu"});
            }
            REQUIRE(psxworld({"golden", "update", parent}).status == 0);
            saved(parent / "set/a.gpu.golden/notes.txt", "mine");
        }
    }

    /// Kills an update from the first edition to the second.
    bool kill_at(int operation) const {
        fs::remove_all(killed());
        fs::copy(editions_ / "1", killed(), fs::copy_options::recursive);
        write_members(killed(), 2, {"a.gpu", "sub/b.gpu", "sub/c.gpu"});
        return kill_update_at(killed() / "set", operation);
    }

    fs::path killed() const { return editions_ / "killed"; }

    /// Works on a copy, which shows that a stopped update can be moved too.
    void follow_with(const std::string& verb, const std::string& folder) const {
        CAPTURE(verb, folder);
        const TempDir dir;
        const fs::path parent = dir / "parent";
        fs::copy(killed(), parent, fs::copy_options::recursive);
        const bool updates_all = verb == "update" && folder != "set/sub";
        if (verb == "update") {
            write_members(parent, 3, {"sub/b.gpu", "sub/c.gpu"});
            REQUIRE(psxworld({"golden", "update", parent / folder}).status == 0);
        }
        // A check of the parent comes last, since an old journal could undo the newer update then.
        const int status =
            psxworld({"golden", "check", verb == "check" ? parent / folder : parent, "--out", dir / "out"}).status;

        const bool took_effect = golden_data(parent, "a.gpu") == edition(2, "a.gpu");
        CHECK((took_effect || (!updates_all && golden_data(parent, "a.gpu") == edition(1, "a.gpu"))));
        CHECK(status == (took_effect ? 0 : 1));
        for (const char* member : {"sub/b.gpu", "sub/c.gpu"}) {
            CHECK(golden_data(parent, member) == edition(verb == "update" ? 3 : took_effect ? 2 : 1, member));
        }
        CHECK_FALSE((updates_all && has_hidden_entry(parent)));
    }

private:
    FileContents edition(int number, const std::string& member) const {
        return golden_data(editions_ / std::to_string(number), member);
    }

    TempDir editions_;
};

}  // namespace

TEST_CASE("an update that is killed at any file operation loses nothing, whatever follows", "[unsanitized]") {
    const KilledUpdate update;
    const std::vector<std::pair<std::string, std::string>> follow_ups = {{"update", "set/sub"}, {"check", "set/sub"},
                                                                         {"update", "set"},     {"check", "set"},
                                                                         {"update", "."},       {"check", "."}};
    int operation = 0;
    int after_commit = 0;
    for (; update.kill_at(operation); ++operation) {
        CAPTURE(operation);
        // The follow-ups take turns. After the commit, when the visible files change, half of them run each time,
        // and the update of the subfolder always does.
        const bool committed = has_committed_journal(update.killed());
        after_commit += committed ? 1 : 0;
        for (std::size_t i = 0; i < follow_ups.size(); ++i) {
            if (committed ? i == 0 || i % 2 == operation % 2U : i == operation % follow_ups.size()) {
                update.follow_with(follow_ups[i].first, follow_ups[i].second);
            }
        }
    }
    CHECK(operation > 50);
    CHECK(after_commit > 10);
}

TEST_CASE("a killed update does not overwrite golden data that was checked out after it", "[unsanitized]") {
    const KilledUpdate update;
    int operation = 0;
    while (update.kill_at(operation) && !has_committed_journal(update.killed())) {
        ++operation;
    }
    const fs::path hashes = update.killed() / "set/a.gpu.golden/hashes.txt";
    const std::string checked_out = "# from another branch\n" + content_of(hashes);
    saved(hashes, checked_out);
    CHECK(psxworld({"golden", "check", update.killed(), "--out", update.killed() / ".out"})
              .out.ends_with("2 passed, 1 failed\n"));
    CHECK(content_of(hashes) == checked_out);
}

}  // namespace psx::test
