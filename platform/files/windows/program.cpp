#include <fcntl.h>
#include <io.h>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "platform/files/system.hpp"
#include "platform/files/windows/win32.hpp"

// The C library's own reader of the command line, which no header declares.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expand_wildcards,
                              int* new_mode);

namespace psx::files::os {
namespace {

UINT former_code_page = 0;

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != FALSE;
}

}  // namespace

void restore_console() {
    if (former_code_page != 0) {
        SetConsoleOutputCP(former_code_page);
    }
}

void prepare_standard_streams() {
    for (const auto& [stream, handle] : {std::pair(stdout, STD_OUTPUT_HANDLE), std::pair(stderr, STD_ERROR_HANDLE)}) {
        _setmode(_fileno(stream), _O_BINARY);
        // Or Wine's C library would send a console the bytes of a letter one by one, and it would show none.
        if (is_console(handle)) {
            std::setvbuf(stream, nullptr, _IONBF, 0);
        }
    }
    former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restore_console);
}

bool standard_error_is_terminal() {
    const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool has_own_terminal() {
    std::array<DWORD, 2> users{};
    return GetConsoleProcessList(users.data(), users.size()) == 1 && GetConsoleWindow() != nullptr &&
           is_console(STD_INPUT_HANDLE) && is_console(STD_ERROR_HANDLE);
}

std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
    int count = 0, new_mode = 0;
    wchar_t **words = nullptr, **environment = nullptr;
    if (__wgetmainargs(&count, &words, &environment, TRUE, &new_mode) < 0) {
        throw std::bad_alloc();
    }
    std::vector<std::string> result;
    for (int i = 1; i < count; ++i) {
        result.push_back(std::filesystem::path(words[i]).string());
    }
    return result;
}

std::filesystem::path program_file() {
    return text_from([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
}

std::optional<std::filesystem::path> path_variable(const char* name) {
    const std::wstring value = text_from(
        [&](wchar_t* text, DWORD room) { return GetEnvironmentVariableW(path_of(name).c_str(), text, room); });
    return value.empty() ? std::nullopt : std::optional<std::filesystem::path>(value);
}

std::optional<std::filesystem::path> registered_path(const char* key, const char* name) {
    std::array<wchar_t, 4096> value{};
    DWORD bytes = sizeof value;
    const LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, path_of(key).c_str(), path_of(name).c_str(), RRF_RT_REG_SZ,
                                        nullptr, value.data(), &bytes);
    return status == ERROR_SUCCESS ? std::optional<std::filesystem::path>(value.data()) : std::nullopt;
}

}  // namespace psx::files::os
