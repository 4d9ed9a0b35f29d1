// Users' text: checking that it is UTF-8, and making it safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace psx::files {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
inline constexpr std::string_view kNotUtf8 =
    "this is not UTF-8 text; open the file in your editor, and use Save As with the encoding UTF-8";

/// How many of the first bytes are UTF-8 text. A zero byte is not text.
std::size_t utf8_length(std::string_view text);

/// With each control character and each byte that is not UTF-8 made a question mark: safe for a terminal or XML.
std::string printable(std::string_view text);

/// As printable(), but line feeds are kept.
std::string printable_lines(std::string_view text);

/// As printable(), cut short and in quotation marks.
std::string in_quotes(std::string_view text);

/// The end of a message about a line that could not be parsed, if the line holds a character that word processors put
/// in place of a plain one, such as a curly quotation mark. Else empty.
std::string typography_hint(std::string_view line);

}  // namespace psx::files
