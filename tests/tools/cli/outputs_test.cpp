// What happens to outputs and inputs that are not plain files, and to a run that is stopped.
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "platform/files/file_io.hpp"
#include "platform/files/process.hpp"
#include "tests/golden/recordings/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

/// Runs a shell command in the folder, with $P as the program.
Outcome shell_in(const TempDir& dir, const std::string& script) {
    return run({"timeout", "60", "bash", "-c", R"(cd "$0"; P="$1"; )" + script, dir.path(), psxworld_path()});
}

std::vector<std::string> temporary_files(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code changing;
    for (std::filesystem::recursive_directory_iterator at(folder, changing), end; at != end; at.increment(changing)) {
        const std::string name = at->path().filename().string();
        if (name.ends_with(".tmp") || name.starts_with('.') || contains(name, ".unfinished.")) {
            names.push_back(name);
        }
    }
    return names;
}

constexpr std::string_view kSmallStream = "gp0 020000F8 0 10010\nframe\n";

}  // namespace

TEST_CASE("an output is written through a link, a pipe and standard output") {
    const TempDir dir;
    saved(dir / "a.gpu", kSmallStream);
    const Outcome outcome = shell_in(dir, R"sh(set -e
        "$P" gpu replay a.gpu --vram plain.png
        echo old > target; chmod 600 target; ln -s target link
        "$P" gpu replay a.gpu --vram link; test -L link; cmp target plain.png; test "$(stat -c %a target)" = 600
        ln -s later dangling; "$P" gpu replay a.gpu --vram dangling; cmp later plain.png
        mkfifo pipe; cat pipe > piped & "$P" gpu replay a.gpu --vram pipe; test -p pipe; wait; cmp piped plain.png
        ln -s /dev/stdout out; "$P" gpu replay a.gpu --vram out | cmp - plain.png
        echo first > log; "$P" gpu replay a.gpu --vram out >> log; (echo first; cat plain.png) | cmp - log
        "$P" gpu replay a.gpu --vram "$(printf 'n%.0s' {1..250}).png")sh");
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    CHECK(temporary_files(dir.path()).empty());
}

TEST_CASE("a write that fails is reported, and the old file stays") {
    const TempDir dir;
    saved(dir / "a.gpu", kSmallStream);
    saved(dir / "old.png", "old");
    std::filesystem::create_symlink("/dev/full", dir / "full");
    const auto [script, message] = GENERATE(table<std::string, std::string>({
        {R"("$P" inspect --json > full)", "standard output: cannot be written: No space left"},
        {R"("$P" gpu dis a.gpu > full)", "standard output: cannot be written: No space left"},
        {R"("$P" --help > full)", "standard output: cannot be written"},
        {R"("$P" gpu replay a.gpu >&-)", "standard output: cannot be written"},
        {R"("$P" gpu replay a.gpu --vram full)", "full: cannot be written: No space left"},
        {R"(ulimit -f 1; "$P" gpu replay a.gpu --vram old.png)", "old.png: cannot be written: File too large"},
    }));
    const Outcome outcome = shell_in(dir, script);
    INFO(script << outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, message));
    CHECK(content_of(dir / "old.png") == "old");
    CHECK(temporary_files(dir.path()).empty());
}

TEST_CASE("a signal leaves no temporary file, and still ends the program") {
    const TempDir dir;
    saved(dir / "set/long.toml", "frames = 10000000\n");
    const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGALRM, SIGPIPE);
    // A shell's background job would inherit SIGINT as ignored.
    const std::vector<std::string> start = {"env", "--default-signal", psxworld_path()};
    for (std::vector<std::string> command :
         {std::vector<std::string>{"render", dir / "set/long.toml", "--out", dir / "out", "--dump", dir / "a.psxgpu"},
          {"golden", "update", dir / "set"}}) {
        command.insert(command.begin(), start.begin(), start.end());
        files::Process process(command);
        for (int waits = 0; temporary_files(dir.path()).size() < 2 && waits < 12000; ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        process.send(signal);
        CHECK(process.wait() == 128 + signal);
        CHECK(temporary_files(dir.path()).empty());
    }
}

TEST_CASE("an input may be a pipe, and a pipe that nobody writes to does not hang") {
    const TempDir dir;
    CHECK(shell_in(dir, R"("$P" render <(echo frames = 1) --out out)").status == 0);
    const Outcome outcome = shell_in(dir, R"(mkfifo p.toml; timeout 20 "$P" render p.toml --out out)");
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "p.toml: is a pipe that no program writes to"));
}

TEST_CASE("text that is not UTF-8 gets a message that says how to save it") {
    const TempDir dir;
    const std::string text = GENERATE(std::string("\xFF\xFE"
                                                  "f\0r\0\n\0",
                                                  8),
                                      std::string("f\0r\0\n\0", 6), "caf\xE9\n");
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"render", saved(dir / "a.toml", text), "--out", dir / "out"},
          {"script", "asm", saved(dir / "a.wms", text), "-o", dir / "a.bin"},
          {"script", "check", dir / "a.wms"},
          {"gpu", "replay", saved(dir / "a.gpu", text)},
          {"gte", "check", saved(dir / "a.txt", text)}}) {
        const Outcome outcome = psxworld(command);
        INFO(command.front() << outcome.err);
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "line 1: this is not UTF-8 text"));
    }
}

TEST_CASE("a command that takes several files reads them all before it runs any") {
    const TempDir dir;
    for (const auto& [group, failing] : {std::pair{"gpu", "expect 0 0 1\n"}, {"gte", "case a\nexpect 0 1\n"}}) {
        const Outcome outcome = psxworld({group, "check", saved(dir / "a", failing), saved(dir / "b", "slip\n")});
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "b: line 1"));
        CHECK(outcome.out.empty());
    }
}

TEST_CASE("a frame number with leading zeros is the frame that the picture of that name shows") {
    const TempDir dir;
    CHECK(psxworld({"gpu", "dis", saved(dir / "a.psxgpu", animation(70).bytes), "--frame", "00060"})
              .out.starts_with("frame 60\n"));
}

TEST_CASE("long work shows progress on a terminal", "[unsanitized]") {
    const TempDir dir;
    saved(dir / "set/long.toml", "frames = 10000000\n");
    const auto [arguments, label] = GENERATE(table<std::string, std::string>({
        {"render set/long.toml --out out", "render: "},
        {"golden update set", "updating: "},
        {"gpu replay <(yes frame)", "replay: "},
    }));
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
    const files::Process process({"bash", "-c", R"(cd "$0"; exec "$1" )" + arguments, dir.path(), psxworld_path()},
                                 {.errors = ptsname(terminal)});
    std::string shown;
    constexpr int kMillisecondsOfPatience = 60'000;
    for (pollfd ready = {terminal, POLLIN, 0};
         !contains(shown, " frames") && poll(&ready, 1, kMillisecondsOfPatience) > 0;) {
        char letter = 0;
        REQUIRE(read(terminal, &letter, 1) == 1);
        shown += letter;
    }
    CHECK(contains(shown, label));
    close(terminal);
}

}  // namespace psx::test
