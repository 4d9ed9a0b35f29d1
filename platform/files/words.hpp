// What every reader of typed text needs, so that letter case and spacing never matter.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace psx::files {

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return lower;
}

/// The pieces between runs of separators.
inline std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = " \t\r") {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

/// Nothing unless all of `word` is a number that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view word, int base = 10) {
    Number value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

/// A number as a user types it: decimal even with leading zeros, or hexadecimal after 0x, with any sign and outer
/// spaces.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// The end of a message, "; did you mean 'NAME'?", if `word` is a slip or two away from one of the names. Else empty.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& names);

}  // namespace psx::files
