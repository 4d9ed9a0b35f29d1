#include "tools/script/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <psxworld/platform/files/input_error.hpp>
#include "tools/script/spelling.hpp"

namespace psx::script {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_name_part(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

Tokens::Tokens(std::string_view source, std::string file) : rest_(source), file_(std::move(file)) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    rest_.remove_prefix(rest_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

void Tokens::skip(std::size_t bytes) {
    const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
    place_.column += static_cast<std::uint32_t>(std::count_if(rest_.begin(), rest_.begin() + bytes, starts_character));
    rest_.remove_prefix(bytes);
}

std::string Tokens::read_string() {
    const Place start = place_;
    std::string text;
    for (skip(1); !rest_.starts_with('"'); skip(1)) {
        if (rest_.empty() || ends_line(rest_[0])) {
            fail(start, "this string has no closing quote on its line");
        }
        if (rest_[0] != '\\') {
            text += rest_[0];
        } else if (rest_.starts_with("\\n") || rest_.starts_with("\\\"")) {
            skip(1);
            text += rest_[0] == 'n' ? '\n' : '"';
        } else {
            fail(place_, "only n or a quote may follow a backslash");
        }
    }
    skip(1);
    return text;
}

Token Tokens::read_token() {
    constexpr std::size_t kLongestName = 100;
    const Place start = place_;
    const char first = rest_[0];
    if (first == '"') {
        return {Token::Kind::kString, read_string(), start};
    }
    Token::Kind kind = Token::Kind::kSign;
    std::size_t length = 1;
    if (is_name_part(first) || first == '.') {
        kind = is_digit(first) ? Token::Kind::kNumber : Token::Kind::kName;
        length = std::find_if_not(rest_.begin() + 1, rest_.end(), is_name_part) - rest_.begin();
    } else if (std::string_view("=<>!").find(first) != std::string_view::npos) {
        length = rest_.substr(1).starts_with('=') ? 2 : 1;
    } else if (std::string_view(",:+-").find(first) == std::string_view::npos) {
        fail(start, first > ' ' && first <= '~'
                        ? fmt::format("'{}' has no meaning here", first)
                        : fmt::format("the byte 0x{:02X} has no meaning here", static_cast<std::uint8_t>(first)));
    }
    if (length > kLongestName) {
        fail(start, fmt::format("a name or number has at most {} characters", kLongestName));
    }
    Token token = {kind, lower_case(rest_.substr(0, length)), start};
    skip(length);
    return token;
}

void Tokens::read_line() {
    constexpr std::size_t kMostTokens = 1 << 20;
    while (!rest_.empty() && !ends_line(rest_[0])) {
        if (rest_[0] == '#') {
            skip(std::find_if(rest_.begin(), rest_.end(), ends_line) - rest_.begin());
        } else if (rest_[0] == ' ' || rest_[0] == '\t') {
            skip(1);
        } else if (tokens_.size() == kMostTokens) {
            fail(place_, "this statement is too long");
        } else {
            tokens_.push_back(read_token());
        }
    }
}

bool Tokens::next_statement() {
    tokens_.clear();
    position_ = 0;
    Place end = place_;
    while (!rest_.empty() && (tokens_.empty() || tokens_.back().is("and") || tokens_.back().is(","))) {
        read_line();
        end = place_;
        if (!rest_.empty()) {
            skip(rest_.starts_with("\r\n") ? 2 : 1);
            place_ = {place_.line + 1, 1};
        }
    }
    tokens_.push_back({Token::Kind::kEnd, "", end});
    return tokens_.size() > 1;
}

const Token& Tokens::take() {
    const Token& token = peek();
    ++position_;
    return token;
}

bool Tokens::accept(std::string_view word) {
    const bool found = peek().is(word);
    position_ += found ? 1 : 0;
    return found;
}

void Tokens::expect(std::string_view word) {
    if (!accept(word)) {
        fail_expecting(fmt::format("'{}'", word));
    }
}

void Tokens::expect_end() const {
    if (peek().kind != Token::Kind::kEnd) {
        fail_expecting("the end of the line");
    }
}

Token Tokens::take_name() {
    if (peek().kind != Token::Kind::kName || peek().text[0] == '.') {
        fail_expecting("a name");
    }
    return take();
}

void Tokens::fail(Place place, const std::string& cause) const {
    throw files::InputError(file_, place.describe(), cause);
}

void Tokens::fail_expecting(const std::string& what) const {
    const Token& token = peek();
    const std::string found = token.kind == Token::Kind::kEnd      ? "the end of the line"
                              : token.kind == Token::Kind::kString ? "a string"
                                                                   : "'" + token.text + "'";
    fail(token.place, fmt::format("expected {}, found {}", what, found));
}

}  // namespace psx::script
