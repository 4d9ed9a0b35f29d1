#include "platform/files/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <utility>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/system.hpp"
#include "platform/files/text.hpp"

namespace psx::files {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(200);
constexpr const char* kEraseLine = "\r\x1B[K";

std::mutex terminal_mutex;
bool progress_showing = false;
int standard_output_error = 0;

void erase_progress() {
    if (std::exchange(progress_showing, false)) {
        std::fputs(kEraseLine, stderr);
    }
}

void flush_standard_output() {
    if (std::fflush(stdout) != 0) {
        standard_output_error = errno;
    }
}

}  // namespace

void print_error(std::string_view text) {
    const std::scoped_lock lock(terminal_mutex);
    erase_progress();
    flush_standard_output();
    std::fputs(fmt::format("psxworld: {}\n", printable_lines(text)).c_str(), stderr);
}

void print_warning(std::string_view text) { print_error(fmt::format("warning: {}", text)); }

void print_lines(std::string_view text) {
    const std::scoped_lock lock(terminal_mutex);
    erase_progress();
    std::fputs(printable_lines(text).c_str(), stdout);
    flush_standard_output();
}

Progress::Progress(std::string label, std::uint64_t total, std::string unit)
    : label_(std::move(label)),
      unit_(std::move(unit)),
      total_(total),
      on_terminal_(os::standard_error_is_terminal()),
      next_showing_(std::chrono::steady_clock::now() + kProgressInterval) {}

Progress::~Progress() {
    const std::scoped_lock lock(terminal_mutex);
    erase_progress();
}

void Progress::advance(std::uint64_t count) {
    if (!on_terminal_) {
        return;
    }
    const std::uint64_t done = done_ += count;
    const std::scoped_lock lock(terminal_mutex);
    if (const auto now = std::chrono::steady_clock::now(); now >= next_showing_) {
        next_showing_ = now + kProgressInterval;
        const std::uint64_t total = total_;
        const std::string amount = total < std::max<std::uint64_t>(done, 1)
                                       ? fmt::format("{} {}", done, unit_)
                                       : fmt::format("{} of {} {} ({}%)", done, total, unit_, 100 * done / total);
        std::fputs(fmt::format("{}{}: {}", kEraseLine, label_, amount).c_str(), stderr);
        progress_showing = true;
    }
}

std::string set_standard_output_aside() {
    const int former = os::duplicate(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return fmt::format("/dev/fd/{}", former);
}

void finish_standard_output() {
    const int earlier_error = errno;
    const std::scoped_lock lock(terminal_mutex);
    flush_standard_output();
    if (std::ferror(stdout) != 0) {
        const int error = standard_output_error != 0 ? standard_output_error : earlier_error;
        throw InputError("standard output", "cannot be written: " + std::generic_category().message(error));
    }
}

}  // namespace psx::files
