// The verdicts on a set, for CI servers and for people. Names and messages stay text, whatever they hold.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "golden/sets/verdict.hpp"

namespace psx::golden {

/// JUnit XML: one test case for each verdict.
void write_junit(const std::filesystem::path& path, std::string_view set, std::span<const Verdict> verdicts);

/// One page that needs no other file, failures first.
void write_html(const std::filesystem::path& path, std::string_view set, std::span<const Verdict> verdicts);

/// Whether write_html() made this file.
bool is_html_report(const std::filesystem::path& path);

/// Leaves the expected, actual and difference pictures in `out`/NAME, and removes those of an earlier run.
void leave_pictures(const std::filesystem::path& out, const Verdict& verdict);

/// "N passed, N failed".
std::string tally(std::span<const Verdict> verdicts);

}  // namespace psx::golden
