// Windows calls a console's handlers on a new thread. After the console is closed, it ends the program as soon as the
// handler returns, or else after five seconds.
#include <atomic>
#include <csignal>

#include "platform/files/system.hpp"
#include "platform/files/windows/win32.hpp"

namespace psx::files::os {
namespace {

std::atomic<void (*)()> cleaner = nullptr;
std::atomic<void (*)(int)> quit_noter = nullptr;

BOOL WINAPI on_console_event(DWORD event) {
    const int signal = event == CTRL_C_EVENT ? SIGINT : SIGTERM;
    if (const auto note = quit_noter.load()) {
        note(signal);
        if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
            Sleep(INFINITE);
        }
        return TRUE;
    }
    if (const auto clean = cleaner.load()) {
        clean();
    }
    end_by(signal);
    return TRUE;
}

void handle_console_events() {
    [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(on_console_event, TRUE);
}

}  // namespace

void before_fatal_signals(void (*clean)()) {
    cleaner = clean;
    handle_console_events();
}

std::vector<int> catch_quit_signals(void (*note)(int signal)) {
    quit_noter = note;
    handle_console_events();
    return {SIGINT, SIGTERM};
}

void release_signals(const std::vector<int>& /*caught*/) { quit_noter = nullptr; }

void end_by(int /*signal*/) {
    restore_console();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

}  // namespace psx::files::os
