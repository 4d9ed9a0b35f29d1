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

/// One page that needs no other file, failures first. It stays under 20 MB: only the first failures have their pictures
/// in it, which are read back from `out` (evidence.hpp), and the others say where theirs are.
void write_html(const std::filesystem::path& path, std::string_view set, std::span<const Verdict> verdicts,
                const std::filesystem::path& out);

/// Whether write_html() made this file.
bool is_html_report(const std::filesystem::path& path);

/// `out`/report.html, or report-2.html and so on if the user has a file of that name.
std::filesystem::path default_report(const std::filesystem::path& out);

/// "N passed, N failed".
std::string tally(std::span<const Verdict> verdicts);

}  // namespace psx::golden
