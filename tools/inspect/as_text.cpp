#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/inspect/report.hpp"

namespace psx::inspect {
namespace {

std::string label_of(std::string key) {
    std::replace(key.begin(), key.end(), '_', ' ');
    return key;
}

std::string words_of(const Json& value) {
    if (value.is_array()) {
        std::string list;
        for (const Json& item : value) {
            list += (list.empty() ? "" : ", ") + words_of(item);
        }
        return list.empty() ? "none" : list;
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "yes" : "no";
    }
    if (value.is_null()) {
        return "unknown";
    }
    // A path may hold what a terminal would obey.
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    std::replace_if(
        text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, '?');
    return text;
}

/// The rows have the same keys in the same order, but may stop early.
std::string table_of(const Json& rows) {
    std::vector<std::vector<std::string>> lines(1);
    std::vector<std::size_t> widths;
    for (const Json& row : rows) {
        lines.emplace_back();
        for (const auto& [key, value] : row.items()) {
            const std::size_t column = lines.back().size();
            if (column == widths.size()) {
                lines[0].push_back(label_of(key));
                widths.push_back(key.size());
            }
            lines.back().push_back(words_of(value));
            widths[column] = std::max(widths[column], lines.back().back().size());
        }
    }
    std::string text;
    for (const std::vector<std::string>& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            text += "  " + line[column] +
                    (column + 1 < line.size() ? std::string(widths[column] - line[column].size(), ' ') : "\n");
        }
    }
    return text;
}

std::string lines_of(const Json& object, const std::string& indent) {
    std::string text;
    for (const auto& [key, value] : object.items()) {
        text += indent + label_of(key) + ":";
        if (value.is_object()) {
            text += fmt::format("\n{}", lines_of(value, indent + "  "));
        } else if (value.is_array() && !value.empty() && value[0].is_object()) {
            text += fmt::format("\n{}", table_of(value));
        } else {
            text += fmt::format(" {}\n", words_of(value));
        }
    }
    return text;
}

}  // namespace

std::string as_text(const Json& report) { return lines_of(report, ""); }

}  // namespace psx::inspect
