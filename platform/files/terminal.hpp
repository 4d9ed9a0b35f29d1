// What the program tells its user on standard error: warnings, errors and progress. Any thread may call these.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace psx::files {

/// Prints "psxworld: TEXT", made printable.
void print_error(std::string_view text);
/// Prints "psxworld: warning: TEXT", made printable.
void print_warning(std::string_view text);
/// Prints lines on standard output, made printable, and at once. Use this while a Progress may be showing.
void print_lines(std::string_view text);

/// A line such as "render: 1200 of 9000 frames (13%)" that is rewritten as work goes on, and erased at the end. It
/// shows only if standard error is a terminal, and only once the work has taken a moment.
class Progress {
public:
    /// `unit` is a plural. `total` is 0 if it is not known.
    Progress(std::string label, std::uint64_t total, std::string unit);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void advance(std::uint64_t count = 1);
    /// Raises the total.
    void expect_more(std::uint64_t count) { total_ += count; }

private:
    std::string label_, unit_;
    std::atomic<std::uint64_t> total_;
    bool on_terminal_;
    std::atomic<std::uint64_t> done_ = 0;
    std::chrono::steady_clock::time_point next_showing_;
};

/// Sends whatever is printed from now on to standard error, so that an output named /dev/stdout holds nothing else.
/// Returns a name for the former standard output.
std::string set_standard_output_aside();

/// Throws InputError if anything that was printed on standard output could not be written.
void finish_standard_output();

}  // namespace psx::files
