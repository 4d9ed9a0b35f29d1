#include "platform/runtime/toml_text.hpp"

#include <fmt/format.h>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::runtime {
namespace {

/// toml++ limits the nesting of values but not of dotted keys, and recurses over both.
void check_key_depth(std::string_view text, const std::string& file) {
    constexpr std::ptrdiff_t kMostDots = 256;
    std::size_t line = 1;
    std::ptrdiff_t dots = 0;
    for (const char c : text) {
        line += c == '\n' ? 1 : 0;
        dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
        if (dots > kMostDots) {
            throw files::InputError(file, fmt::format("line {}", line), "a line may have at most 256 dots");
        }
    }
}

/// `number` counts from 1.
std::string_view line_of(std::string_view text, std::size_t number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
        text.remove_prefix(text.find('\n') + 1);
    }
    return text.substr(0, text.find('\n'));
}

/// Names the usual slips, which the parser's own message does not.
std::string syntax_hint(std::string_view line) {
    const std::vector<std::string_view> words = files::split_words(line.substr(0, line.find('#')), "= \t\r");
    const std::string value = words.size() > 1 ? files::lower_case(words[1]) : "";
    if (!value.empty() && value[0] >= 'a' && value[0] <= 'z' && line.find('=') != std::string_view::npos &&
        words[1] != "true" && words[1] != "false") {
        return value == "true" || value == "false" ? " (write true and false in lower case)"
                                                   : R"( (text needs quotes, as in vehicle = "car"))";
    }
    return files::typography_hint(line);
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& name) {
    check_key_depth(text, name);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        throw files::InputError(name, fmt::format("line {}, column {}", at.line, at.column),
                                files::printable(error.description()) + syntax_hint(line_of(text, at.line)));
    }
}

}  // namespace psx::runtime
