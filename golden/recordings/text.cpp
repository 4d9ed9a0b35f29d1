#include "golden/recordings/text.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

WordReader::WordReader(ByteSource source) : source_(std::move(source)) {
    if (source_.peek(files::kByteOrderMark.size()).starts_with(files::kByteOrderMark)) {
        source_.consume(files::kByteOrderMark.size());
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
        fail(files::in_quotes(word("")) + " is one word too many");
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
        fail(fmt::format("{} is not {}", files::in_quotes(text), what));
    }
    return *result;
}

void WordReader::fail(const std::string& cause) const {
    // Other bytes do no harm in a comment, so they are blamed only where they come before any.
    const std::string_view words = std::string_view(line_).substr(0, line_.find('#'));
    throw files::InputError(source_.name(), fmt::format("line {}", line_number_),
                            files::utf8_length(words) == words.size() ? cause : std::string(files::kNotUtf8));
}

}  // namespace psx::golden
