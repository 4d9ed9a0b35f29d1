#include "golden/recordings/text.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <bit>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool ends_line(char c) { return c == '\n' || c == '\r'; }

/// The length of the character that `text` starts with, or 0 if it is a control character or not UTF-8.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    if (lead < 0x80) {
        return lead >= ' ' && lead != 0x7F ? 1 : 0;
    }
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & 0x7FU >> length;
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (next & 0x3F);
    }
    constexpr std::array<std::uint32_t, 3> kLeast = {0xA0, 0x800, 0x10000};
    const bool surrogate = code >> 11 == 0xD800 >> 11;
    return code >= kLeast[length - 2] && code <= 0x10FFFF && !surrogate && (code | 1) != 0xFFFF ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        result += length == 0 ? "?" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return fmt::format("\"{}{}\"", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

WordReader::WordReader(ByteSource source) : source_(std::move(source)) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (source_.peek(kByteOrderMark.size()).starts_with(kByteOrderMark)) {
        source_.consume(kByteOrderMark.size());
    }
}

void WordReader::read_line() {
    line_.clear();
    ++line_number_;
    for (std::string_view piece = source_.peek(); !piece.empty(); piece = source_.peek()) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if(piece, ends_line) - piece.begin());
        line_.append(piece, 0, length);
        source_.consume(length);
        if (line_.size() > kMaxLineBytes) {
            fail(fmt::format("the line is longer than the limit of {} MiB", kMaxLineBytes >> 20));
        }
        if (length < piece.size()) {
            source_.consume(source_.peek(2).starts_with("\r\n") ? 2 : 1);
            break;
        }
    }
    rest_ = line_;
    skip_blanks();
}

bool WordReader::next_line() {
    while (!source_.peek().empty()) {
        read_line();
        if (!line_finished()) {
            return true;
        }
    }
    return false;
}

void WordReader::skip_blanks() { rest_.remove_prefix(std::ranges::find_if_not(rest_, is_blank) - rest_.begin()); }

void WordReader::finish_line() {
    if (!line_finished()) {
        fail(in_quotes(word("")) + " is one word too many");
    }
}

std::string_view WordReader::word(std::string_view what) {
    if (line_finished()) {
        fail(fmt::format("the line ends where {} should be", what));
    }
    const std::string_view result = rest_.substr(0, std::ranges::find_if(rest_, is_blank) - rest_.begin());
    rest_.remove_prefix(result.size());
    skip_blanks();
    return result;
}

std::uint64_t WordReader::number(int base, std::uint64_t most, std::string_view what) {
    const std::string_view text = word(what);
    const bool prefixed = base == 16 && (text.starts_with("0x") || text.starts_with("0X"));
    const auto result = files::parse_number<std::uint64_t>(text.substr(prefixed ? 2 : 0), base);
    if (!result || *result > most) {
        fail(fmt::format("{} is not {}", in_quotes(text), what));
    }
    return *result;
}

void WordReader::fail(const std::string& cause) const {
    throw files::InputError(source_.name(), fmt::format("line {}", line_number_), cause);
}

}  // namespace psx::golden
