#include "platform/files/words.hpp"

#include <limits>
#include <numeric>
#include <utility>

namespace psx::files {
namespace {

/// How many letters must be added, removed or replaced to make one word of the other (the Levenshtein distance).
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
            diagonal = std::exchange(row[i], best);
        }
    }
    return row.back();
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    if (words.size() != 1) {
        return std::nullopt;
    }
    std::string_view digits = words.front();
    const bool negative = digits.starts_with('-');
    digits.remove_prefix(negative || digits.starts_with('+') ? 1 : 0);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    const auto size = parse_number<std::uint64_t>(digits.substr(hexadecimal ? 2 : 0), hexadecimal ? 16 : 10);
    constexpr std::uint64_t kMost = std::numeric_limits<std::int64_t>::max();
    if (!size || *size > kMost + (negative ? 1 : 0)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(negative ? 0 - *size : *size);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& names) {
    constexpr std::size_t kMostSlips = 2;
    constexpr std::size_t kLongestName = 100;
    const std::string typed = lower_case(word.substr(0, kLongestName));
    const auto distance = [&](const std::string& name) { return edit_distance(typed, lower_case(name)); };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    const bool close = nearest != names.end() && distance(*nearest) <= std::min(kMostSlips, (typed.size() + 1) / 2);
    return close ? "; did you mean '" + *nearest + "'?" : "";
}

}  // namespace psx::files
