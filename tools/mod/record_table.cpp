#include "tools/mod/record_table.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <stdexcept>

#include "platform/files/little_endian.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::mod {
namespace {

struct FieldForm {
    std::size_t size = 0;
    std::int64_t least = 0, most = 0;
};

FieldForm form_of(Field field) {
    constexpr std::array<FieldForm, 6> kForms = {{{1, 0, UINT8_MAX},
                                                  {2, 0, UINT16_MAX},
                                                  {2, INT16_MIN, INT16_MAX},
                                                  {4, INT32_MIN, INT32_MAX},
                                                  {4, -std::int64_t{INT32_MAX}, -std::int64_t{INT32_MIN}},
                                                  {3, 0, 0xFFFFFF}}};
    return kForms[static_cast<std::size_t>(field)];
}

std::string format_field(const Column& column, world::Bytes record) {
    const world::Bytes at = record.subspan(column.offset);
    const std::int64_t word = static_cast<std::int32_t>(world::read_u32(at, 0));
    switch (column.field) {
        case Field::kU8:
            return std::to_string(at[0]);
        case Field::kU16:
            return std::to_string(world::read_u16(at, 0));
        case Field::kS16:
            return std::to_string(world::read_s16(at, 0));
        case Field::kS32:
            return std::to_string(word);
        case Field::kNorthward:
            return std::to_string(-word);
        default:
            return fmt::format("#{:02X}{:02X}{:02X}", at[0], at[1], at[2]);
    }
}

void parse_field(const Column& column, const CsvTable& csv, const CsvTable::Row& row, std::size_t place,
                 Bytes& record) {
    const std::string& cell = row.cells[place];
    // A game may hold a value that we would refuse from a user, and an untouched table must build.
    if (cell == format_field(column, record)) {
        return;
    }
    const FieldForm form = form_of(column.field);
    if (column.field != Field::kColor) {
        const std::int64_t value = csv.number(row, place, form.least, column.most.value_or(form.most));
        files::store_little_endian(record, column.offset, column.field == Field::kNorthward ? -value : value,
                                   form.size);
        return;
    }
    const std::vector<std::string_view> words = files::split_words(cell);
    const bool shaped = words.size() == 1 && words[0].size() == 7 && words[0][0] == '#';
    const auto color = files::parse_number<std::uint32_t>(shaped ? words[0].substr(1) : "", 16);
    if (!color) {
        csv.fail(row, place, fmt::format("{} is not a color such as #80A0FF", files::in_quotes(cell)));
    }
    for (std::size_t i = 0; i < form.size; ++i) {
        record[column.offset + i] = static_cast<std::uint8_t>(*color >> (16 - 8 * i));
    }
}

std::string file_of(const RecordTable& table) { return "tables/" + table.name + ".csv"; }

std::vector<std::string> column_names(const RecordTable& table) {
    std::vector<std::string> names = table.keys;
    for (const Column& column : table.columns) {
        names.push_back(column.name);
    }
    return names;
}

}  // namespace

Records split_records(world::Bytes bytes, std::size_t record_size) {
    Records records;
    for (; bytes.size() >= record_size; bytes = bytes.subspan(record_size)) {
        records.push_back({{static_cast<int>(records.size())}, Bytes(bytes.data(), bytes.data() + record_size)});
    }
    return records;
}

Bytes join_records(const Records& records) {
    Bytes bytes;
    for (const Record& record : records) {
        bytes.insert(bytes.end(), record.bytes.begin(), record.bytes.end());
    }
    return bytes;
}

std::optional<CsvTable> read_csv(ProjectFiles& project, const std::string& name, std::vector<std::string> columns) {
    const std::optional<std::string> text = project.read_text(name);
    if (!text) {
        return std::nullopt;
    }
    CsvTable csv(*text, project.title(name), std::move(columns));
    if (!csv.skipped_rows().empty()) {
        project.warn(name, csv.skipped_rows()[0].place(),
                     "the rows above the columns' names are not used; start a comment with \"# \"");
    }
    return csv;
}

std::vector<std::pair<std::array<int, 3>, const CsvTable::Row*>> numbered_rows(const CsvTable& csv,
                                                                               std::size_t key_count) {
    std::vector<std::pair<std::array<int, 3>, const CsvTable::Row*>> rows;
    for (const CsvTable::Row& row : csv.rows()) {
        std::array<int, 3> key = {static_cast<int>(rows.size())};
        for (std::size_t i = 0; i < key_count; ++i) {
            key[i] = static_cast<int>(csv.number(row, i, 0, kMaxCsvRows));
        }
        rows.emplace_back(key, &row);
    }
    std::ranges::sort(rows);
    for (std::size_t i = 0; key_count != 0 && i < rows.size(); ++i) {
        const auto& [key, row] = rows[i];
        const std::size_t last = key_count - 1;
        const bool goes_on = i != 0 && std::equal(key.begin(), key.begin() + last, rows[i - 1].first.begin());
        const int expected = goes_on ? rows[i - 1].first[last] + 1 : 0;
        if (key[last] < expected) {
            csv.fail(*row, last, fmt::format("{} is also the number of {}", key[last], rows[i - 1].second->place()));
        }
        if (key[last] > expected) {
            csv.fail(
                *row, last,
                fmt::format("there is a row {} but no row {}; the numbers must have no gaps", key[last], expected));
        }
    }
    return rows;
}

void unpack_table(const RecordTable& table, const WorldFiles& world, const Emit& emit) {
    const std::optional<Records> records = table.read(world);
    if (!records || records->size() >= kMaxCsvRows / 2) {
        return;
    }
    std::vector<std::vector<std::string>> rows = {column_names(table)};
    for (const Record& record : *records) {
        std::vector<std::string>& row = rows.emplace_back();
        for (std::size_t i = 0; i < table.keys.size(); ++i) {
            row.push_back(std::to_string(record.key[i]));
        }
        for (const Column& column : table.columns) {
            row.push_back(format_field(column, record.bytes));
        }
    }
    emit(file_of(table), format_csv(table.help, rows));
}

void build_table(const RecordTable& table, ProjectFiles& project, Draft& draft) {
    const std::string name = file_of(table);
    const std::optional<Records> before = table.read(draft.files);
    const std::optional<CsvTable> csv = before ? read_csv(project, name, column_names(table)) : std::nullopt;
    if (!before || !csv) {
        return;
    }
    const std::string title = project.title(name);
    Records after;
    for (const auto& [key, row] : numbered_rows(*csv, table.keys.size())) {
        const auto old = std::ranges::lower_bound(*before, key, {}, &Record::key);
        Record& record =
            after.emplace_back(old != before->end() && old->key == key ? *old : Record{key, Bytes(table.record_size)});
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            parse_field(table.columns[i], *csv, *row, table.keys.size() + i, record.bytes);
        }
        if (table.section) {
            draft.origins.add(checks::Subject::section(*table.section, key[0]), {title, row->place()});
        }
    }
    if (table.section) {
        draft.origins.add(checks::Subject::section(*table.section), {title, ""});
    }
    try {
        if (after != *before) {
            table.write(after, draft.files);
        }
    } catch (const std::length_error& error) {
        project.fail(name, "", error.what());
    }
}

}  // namespace psx::mod
