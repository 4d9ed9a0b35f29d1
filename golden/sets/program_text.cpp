#include "golden/sets/program_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <psxworld/machine/machine.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

constexpr std::string_view kTimingTag = "psxworld-timing";

/// The line that holds a position, in quotation marks.
std::string quoted_line_at(std::string_view text, std::size_t position) {
    constexpr std::size_t kMostShown = 200;
    const std::size_t start = position == 0 ? 0 : text.rfind('\n', position - 1) + 1;
    if (start == text.size()) {
        return "nothing more";
    }
    return fmt::format("\"{}\"",
                       files::printable(text.substr(start, std::min(text.find('\n', start) - start, kMostShown))));
}

}  // namespace

void ProgramText::add(std::string_view text) {
    const std::string_view kept = text.substr(0, kMostBytes - text_.size());
    text_ += kept;
    bytes_left_out_ += text.size() - kept.size();
}

std::string ProgramText::whole() const {
    return bytes_left_out_ == 0 ? text_ : fmt::format("{}\n[and {} more bytes]\n", text_, bytes_left_out_);
}

void ProgramText::store(const std::filesystem::path& folder) const { files::write_file(folder / kTtyName, whole()); }

std::string ProgramText::difference_from(const std::filesystem::path& folder) const {
    if (!std::filesystem::exists(folder / kTtyName)) {
        return fmt::format("its text {} is missing", kTtyName);
    }
    const files::Bytes bytes = files::read_file(folder / kTtyName, 3 * kMostBytes);
    std::string expected(bytes.begin(), bytes.end());
    const std::string actual = whole();
    // The machine prints no carriage returns, so any in the file come from Git or an editor.
    std::erase(expected, '\r');
    if (expected.starts_with(files::kByteOrderMark) && !actual.starts_with(files::kByteOrderMark)) {
        expected.erase(0, files::kByteOrderMark.size());
    }
    if (expected == actual) {
        return "";
    }
    const auto differs = std::ranges::mismatch(expected, actual).in1;
    const auto position = static_cast<std::size_t>(differs - expected.begin());
    return fmt::format("the program's text differs from {} in line {}:\n  expected {}\n  printed  {}", kTtyName,
                       std::count(expected.begin(), differs, '\n') + 1, quoted_line_at(expected, position),
                       quoted_line_at(actual, position));
}

std::string ProgramText::last_lines() const {
    constexpr std::size_t kMostLines = 5, kMostTailBytes = 1000;
    const std::string_view tail = std::string_view(text_).substr(text_.size() - std::min(text_.size(), kMostTailBytes));
    const std::vector<std::string_view> lines = files::split_words(tail, "\n");
    std::string text = lines.empty() ? "" : "\n  the last that it printed:";
    for (const std::string_view line : std::span(lines).last(std::min(lines.size(), kMostLines))) {
        text += "\n    " + files::printable(line);
    }
    return text;
}

void write_timing_version(const std::filesystem::path& folder) {
    files::write_file(folder / kTimingName, fmt::format("{} {}\n", kTimingTag, machine::kTimingVersion));
}

int read_timing_version(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / kTimingName;
    if (!std::filesystem::exists(file)) {
        return machine::kTimingVersion;
    }
    const std::string text = files::lower_case(files::read_text(file, 1024));
    const std::vector<std::string_view> words = files::split_words(text, " \t\r\n");
    const std::optional<int> version =
        words.size() == 2 && words[0] == kTimingTag ? files::parse_number<int>(words[1]) : std::nullopt;
    if (!version) {
        throw files::InputError(file.string(), fmt::format("it should hold \"{}\" and a number", kTimingTag));
    }
    return *version;
}

}  // namespace psx::golden
