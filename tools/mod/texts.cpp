#include "tools/mod/texts.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <stdexcept>

#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "tools/mod/record_table.hpp"
#include "tools/script/text_codec.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/text_encoding.hpp"

namespace psx::mod {
namespace {

using world::Section;
using Strings = std::vector<Bytes>;

/// Strings may overlap, so without these limits a small file could make a huge table.
constexpr std::size_t kMaxStrings = 1024, kMaxStringBytes = 4096;
constexpr std::uint8_t kEndOfTemplate = 0xFF;

struct TextTable {
    const char* name;
    const char* help;
    /// Nothing for namedic.bin.
    std::optional<Section> section;
};

constexpr std::array<TextTable, 4> kTextTables = {
    {{"text/dialogue.csv",
      "The strings that scripts show. A question must have a number below 128. Strings 0 to 48 must not move.",
      Section::kTexts},
     {"text/places.csv", "The name of the place behind each entrance.", Section::kPlaceNames},
     {"text/templates.csv",
      "Messages that the game joins from pieces. {text N} is a string of dialogue.csv and {value N} is filled in.",
      Section::kTemplates},
     {"text/words.csv", "The words that {word N} stands for.", std::nullopt}}};

/// A template's own bytes: those before the code that ends it.
world::Bytes template_bytes(world::Bytes bytes) {
    std::size_t length = 0;
    while (length < bytes.size() &&
           (bytes[length] != world::text::kValue || world::read_u8(bytes, length + 1) != kEndOfTemplate)) {
        length += bytes[length] == world::text::kValue ? 2 : 1;
    }
    return bytes.first(std::min(length, bytes.size()));
}

std::string decode_template(world::Bytes bytes) {
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += bytes[i] == world::text::kValue
                    ? fmt::format("{{value {}}}",
                                  static_cast<std::uint8_t>(world::read_u8(bytes, ++i) - world::text::kArgumentBase))
                    : fmt::format("{{text {}}}", bytes[i]);
    }
    return text;
}

Bytes encode_template(std::string_view text) {
    constexpr std::uint8_t kValues = 4;
    const std::string lower = files::lower_case(text);
    const std::vector<std::string_view> words = files::split_words(lower, "{} ");
    Bytes bytes;
    for (std::size_t i = 0; i < words.size(); i += 2) {
        const auto number = files::parse_number<std::uint8_t>(i + 1 < words.size() ? words[i + 1] : "");
        if (number && words[i] == "value" && *number < kValues) {
            bytes.insert(bytes.end(),
                         {world::text::kValue, static_cast<std::uint8_t>(world::text::kArgumentBase + *number)});
        } else if (number && words[i] == "text" && *number != world::text::kValue) {
            bytes.push_back(*number);
        } else {
            throw std::invalid_argument(
                "a template is made of {value 0} to {value 3}, and of {text N} for any N but 10");
        }
    }
    return bytes;
}

/// Nothing if the world lacks the table, or it is beyond our limits.
std::optional<Strings> read_strings(const TextTable& table, const WorldFiles& world) {
    const world::OffsetList list(table.section ? world.section(*table.section) : world::Bytes());
    const std::size_t count = table.section ? list.size() : world::read_u16(world.words(), 0);
    if (count > kMaxStrings || (!table.section && world.words().empty())) {
        return std::nullopt;
    }
    Strings strings;
    for (std::size_t i = 0; i < count; ++i) {
        // namedic.bin is a count and 16-bit offsets, of which 0 means none.
        const std::size_t word_offset = world::read_u16(world.words(), 2 + 2 * i);
        const world::Bytes rest = table.section      ? list[i]
                                  : word_offset == 0 ? world::Bytes()
                                                     : world::tail(world.words(), word_offset);
        const world::Bytes bytes =
            table.section == Section::kTemplates ? template_bytes(rest) : script::text_bytes(rest);
        if (bytes.size() > kMaxStringBytes) {
            return std::nullopt;
        }
        strings.emplace_back(bytes.begin(), bytes.end());
    }
    return strings;
}

void write_strings(const TextTable& table, Strings strings, WorldFiles& world) {
    for (Bytes& string : strings) {
        writers::put_all(string, table.section == Section::kTemplates ? Bytes{world::text::kValue, kEndOfTemplate}
                                                                      : Bytes{world::text::kEnd});
    }
    if (table.section) {
        world.replace(*table.section, writers::list_section(strings));
        return;
    }
    Bytes file;
    Bytes body;
    writers::put(file, static_cast<std::uint16_t>(strings.size()));
    for (const Bytes& string : strings) {
        writers::put(file, writers::counted<std::uint16_t>(2 + 2 * strings.size() + body.size(), "bytes of words"));
        writers::put_all(body, string);
    }
    writers::put_all(file, body);
    writers::pad_to_word(file);
    world.words() = file;
}

std::string replace_all(std::string text, std::string_view part, std::string_view replacement) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += replacement.size()) {
        text.replace(at, part.size(), replacement);
    }
    return text;
}

/// A spreadsheet runs a cell that starts like a formula, rewrites one that looks like a number, a date or a truth
/// value, and may trim spaces. The code {}, which stands for nothing, makes such a cell plain text.
std::string cell_of(const TextTable& table, const Bytes& string) {
    constexpr std::size_t kLongestDate = 24;
    if (table.section == Section::kTemplates) {
        return decode_template(string);
    }
    const std::string text = replace_all(script::decode_text(string), "\n", "\\n");
    const std::string lower = files::lower_case(text);
    const bool starts_plainly = text.empty() || (lower[0] >= 'a' && lower[0] <= 'z') || text[0] == '{';
    const bool may_be_date =
        text.size() <= kLongestDate && text.find_first_of("0123456789") != std::string::npos && text[0] != '{';
    const bool guarded = !starts_plainly || may_be_date || lower == "true" || lower == "false";
    return (guarded ? "{}" : "") + text + (text.ends_with(' ') ? "{}" : "");
}

/// Throws std::invalid_argument.
Bytes string_of(const TextTable& table, const std::string& cell) {
    for (const std::string_view error : {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#ERROR!", "Err:5"}) {
        if (cell.starts_with(error) && cell.size() <= error.size() + 2) {
            throw std::invalid_argument(fmt::format(
                "{} is a spreadsheet's error: it took the text for a formula; type the text again after {{}}",
                files::in_quotes(cell)));
        }
    }
    Bytes bytes = table.section == Section::kTemplates ? encode_template(cell)
                                                       : script::encode_text(replace_all(cell, "\\n", "\n"));
    if (bytes.size() > kMaxStringBytes) {
        throw std::invalid_argument(fmt::format("a string has at most {} bytes", kMaxStringBytes));
    }
    return bytes;
}

Strings parse_strings(const TextTable& table, const CsvTable& csv, const Strings& before, const std::string& title,
                      Origins& origins) {
    Strings after;
    for (const auto& [key, row] : numbered_rows(csv, 1)) {
        const std::size_t number = after.size();
        if (number == kMaxStrings) {
            csv.fail(*row, 0, fmt::format("a table has at most {} strings", kMaxStrings));
        }
        try {
            const bool exists = number < before.size();
            const std::string old_cell = exists ? cell_of(table, before[number]) : "";
            const bool untouched = exists && replace_all(row->cells[1], "\n", "\\n") == old_cell;
            after.push_back(untouched ? before[number] : string_of(table, row->cells[1]));
            if (exists && cell_of(table, after.back()) == old_cell) {
                after.back() = before[number];
            }
        } catch (const std::invalid_argument& error) {
            csv.fail(*row, 1, error.what());
        }
        if (table.section) {
            origins.add(checks::Subject::section(*table.section, key[0]), {title, row->place()});
        }
    }
    if (table.section) {
        origins.add(checks::Subject::section(*table.section), {title, ""});
    }
    return after;
}

void add_script_strings(const ScriptStrings& from_scripts, const Strings& before, Strings& after, Origins& origins) {
    for (const auto& [number, definition] : from_scripts) {
        const auto& [bytes, origin] = definition;
        const auto index = static_cast<std::size_t>(number);
        const checks::Subject subject = checks::Subject::section(Section::kTexts, number);
        after.resize(std::max(after.size(), index + 1));
        if (after[index] != (index < before.size() ? before[index] : Bytes()) && after[index] != bytes) {
            const Origin row = origins.find(subject).value_or(Origin());
            throw files::InputError(
                origin.file, origin.place,
                fmt::format("text {} is also changed in {}, {}; keep one of the two", number, row.file, row.place));
        }
        after[index] = bytes;
        origins.add(subject, origin);
    }
}

/// The game's program shows the first strings, and fills in the templates, by their numbers.
void check_fixed_numbers(const TextTable& table, const Strings& before, const Strings& after, ProjectFiles& project) {
    constexpr std::size_t kProgramStrings = 49;
    if (table.section == Section::kTemplates && after.size() < before.size()) {
        project.fail(table.name, "", fmt::format("the game's program needs all {} templates", before.size()));
    }
    for (std::size_t i = 0;
         table.section == Section::kTexts && i < std::min({kProgramStrings, before.size(), after.size()}); ++i) {
        for (std::size_t other = 0; !before[i].empty() && after[i] != before[i] && other < after.size(); ++other) {
            if (after[other] == before[i] && (other >= before.size() || before[other] != before[i])) {
                project.fail(
                    table.name, fmt::format("number {}", other),
                    fmt::format("this was string {}, and the game's program needs strings 0 to {} where they are", i,
                                kProgramStrings - 1));
            }
        }
    }
}

}  // namespace

void unpack_texts(const WorldFiles& world, const Emit& emit) {
    for (const TextTable& table : kTextTables) {
        if (const std::optional<Strings> strings = read_strings(table, world)) {
            std::vector<std::vector<std::string>> rows = {{"number", "text"}};
            for (const Bytes& string : *strings) {
                rows.push_back({std::to_string(rows.size() - 1), cell_of(table, string)});
            }
            const char* codes =
                table.section == Section::kTemplates
                    ? ""
                    : "\n\\n is a line break. Braces hold codes such as {red} and {page}. {} is nothing: it "
                      "keeps a spreadsheet from changing the text.";
            emit(table.name, format_csv(std::string(table.help) + codes, rows));
        }
    }
}

void build_texts(const ScriptStrings& from_scripts, ProjectFiles& project, Draft& draft) {
    for (const TextTable& table : kTextTables) {
        const std::optional<Strings> before = read_strings(table, draft.files);
        if (!before) {
            if (table.section == Section::kTexts && !from_scripts.empty()) {
                const Origin& origin = from_scripts.begin()->second.second;
                throw files::InputError(origin.file, origin.place,
                                        "the game's strings are too many or too long to be rewritten");
            }
            continue;
        }
        const std::optional<CsvTable> csv = read_csv(project, table.name, {"number", "text"});
        Strings after = csv ? parse_strings(table, *csv, *before, project.title(table.name), draft.origins) : *before;
        check_fixed_numbers(table, *before, after, project);
        if (table.section == Section::kTexts) {
            add_script_strings(from_scripts, *before, after, draft.origins);
        }
        try {
            if (after != *before) {
                write_strings(table, after, draft.files);
            }
        } catch (const std::length_error& error) {
            project.fail(table.name, "", error.what());
        }
    }
}

}  // namespace psx::mod
