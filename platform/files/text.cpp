#include "platform/files/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <locale>
#include <utility>

namespace psx::files {
namespace {

/// Whether a well-formed character is a control character (to U+001F, U+007F to U+009F), or one that XML forbids (a
/// surrogate, U+FFFE, U+FFFF).
bool is_unprintable(std::string_view character) {
    return character < " " || (character >= "\x7F" && character < "\xC2\xA0") ||
           (character >= "\xED\xA0" && character < "\xEE") || character == "\xEF\xBF\xBE" ||
           character == "\xEF\xBF\xBF";
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
    static const auto& decoder =
        std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    text = text.substr(0, text.find('\0'));
    const auto* const first = reinterpret_cast<const char8_t*>(text.data());
    std::mbstate_t state{};
    return decoder.length(state, first, first + text.size(), text.size());
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const int length = std::max(1, std::countl_one(static_cast<std::uint8_t>(text.front())));
        const std::string_view character = text.substr(0, length);
        const bool shown = utf8_length(character) == character.size() && !is_unprintable(character);
        result += shown ? character : "?";
        text.remove_prefix(shown ? character.size() : 1);
    }
    return result;
}

std::string printable_lines(std::string_view text) {
    std::string result;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        result += printable(text.substr(0, end)) + '\n';
    }
    return result + printable(text);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return '"' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

std::string typography_hint(std::string_view line) {
    constexpr std::string_view kQuotes = "curly (smart) quotes; type straight ones, \" or '";
    constexpr std::string_view kDash = "a typographic dash; type a plain hyphen, -";
    constexpr auto kLookalikes = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"\u201C", kQuotes},
        {"\u201D", kQuotes},
        {"\u201E", kQuotes},
        {"\u2018", kQuotes},
        {"\u2019", kQuotes},
        {"\u2013", kDash},
        {"\u2014", kDash},
        {"\u2212", kDash},
        {"\u00A0", "a no-break space; type a plain space"},
    });
    for (const auto& [character, advice] : kLookalikes) {
        if (line.find(character) != std::string_view::npos) {
            return " (the line has " + std::string(advice) + ")";
        }
    }
    return "";
}

}  // namespace psx::files
