#include "tools/mod/csv_table.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::mod {
namespace {

using Row = CsvTable::Row;

/// Empty cells beyond these are dropped. A spreadsheet may add thousands to each row.
constexpr std::size_t kMaxCsvColumns = 256;

std::string csv_cell(std::string_view text) {
    if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

bool is_blank(std::string_view cell) { return cell.find_first_not_of(" \t") == std::string_view::npos; }

/// What libcsv's callbacks fill.
struct RowCollector {
    std::vector<Row> rows;
    Row row;
    std::size_t line = 1;

    static void end_cell(void* text, std::size_t size, void* self) {
        Row& row = static_cast<RowCollector*>(self)->row;
        if (row.cells.size() < kMaxCsvColumns || (size != 0 && row.cells.size() == kMaxCsvColumns)) {
            row.cells.push_back(size == 0 ? "" : std::string(static_cast<const char*>(text), size));
        }
    }

    static void end_row(int /*terminator*/, void* self) {
        RowCollector& collector = *static_cast<RowCollector*>(self);
        if (!std::ranges::all_of(collector.row.cells, is_blank)) {
            collector.rows.push_back(std::move(collector.row));
        }
        collector.row = {};
    }
};

struct SplitText {
    std::vector<Row> rows;
    /// The line of a row whose last quotation mark is never closed, or 0.
    std::size_t unclosed_line = 0;
};

SplitText split_csv(std::string_view text, char separator, const std::string& file) {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, separator);
    RowCollector collector;
    // The parser gets one line at a time, so that each row knows where it starts.
    for (; !text.empty(); ++collector.line) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string line = std::string(text.substr(0, end)) + '\n';
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        if (collector.row.line == 0 && line.find_first_not_of(" \t\n") != std::string::npos) {
            collector.row.line = collector.line;
        }
        csv_parse(&parser, line.data(), line.size(), RowCollector::end_cell, RowCollector::end_row, &collector);
        if (collector.rows.size() > kMaxCsvRows) {
            throw files::InputError(file, fmt::format("has more than the limit of {} rows", kMaxCsvRows));
        }
    }
    return {std::move(collector.rows), collector.row.line};
}

/// In lower case, with an underscore between its words.
std::string column_name(std::string_view cell) {
    return files::lower_case(fmt::format("{}", fmt::join(files::split_words(cell, " \t_-"), "_")));
}

bool is_comment(const Row& row) {
    const std::string& first = *std::ranges::find_if_not(row.cells, is_blank);
    // A color such as #80A0FF also starts with #, but is never alone in its row. A spreadsheet's error may be.
    const bool alone = std::ranges::count_if(row.cells, is_blank) + 1 == std::ssize(row.cells);
    const bool is_error = first.ends_with('!') || first.ends_with('?') || first == "#N/A";
    return first.starts_with("# ") || (first.starts_with('#') && alone && !is_error);
}

}  // namespace

files::Bytes format_csv(std::string_view help, const std::vector<std::vector<std::string>>& rows) {
    std::string text;
    for (const std::string_view line : files::split_words(help, "\n")) {
        text += csv_cell(fmt::format("# {}", line)) + "\n";
    }
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += csv_cell(row[i]) + (i + 1 < row.size() ? "," : "\n");
        }
    }
    // Without the mark, Excel takes the file for its system's legacy encoding.
    if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
        text.insert(0, files::kByteOrderMark);
    }
    return {text.begin(), text.end()};
}

CsvTable::CsvTable(std::string_view text, std::string file, std::vector<std::string> columns)
    : file_(std::move(file)), columns_(std::move(columns)) {
    // The separator is the one that splits some row into at least two of the columns' names.
    const auto is_header = [this](const Row& row) {
        return !is_comment(row) && std::ranges::count_if(row.cells, [this](const std::string& cell) {
                                       return std::ranges::find(columns_, column_name(cell)) != columns_.end();
                                   }) >= 2;
    };
    for (const char separator : {',', ';', '\t'}) {
        const SplitText split = split_csv(text, separator, file_);
        if (const auto header = std::ranges::find_if(split.rows, is_header); header != split.rows.end()) {
            if (split.unclosed_line != 0) {
                throw files::InputError(file_, Row{split.unclosed_line}.place(), "a quotation mark is never closed");
            }
            take_rows(split.rows, header - split.rows.begin());
            return;
        }
    }
    throw files::InputError(file_, fmt::format("no row names the columns: {}", fmt::join(columns_, ",")));
}

void CsvTable::take_rows(const std::vector<Row>& all, std::size_t header) {
    constexpr std::size_t kNote = SIZE_MAX, kUnnamed = SIZE_MAX - 1;
    const Row& names = all[header];
    // For each of the file's columns, its place among those that were asked for.
    std::vector<std::size_t> places;
    for (const std::string& cell : names.cells) {
        const std::string name = column_name(cell);
        const std::size_t place = std::ranges::find(columns_, name) - columns_.begin();
        if (name.empty() || name.starts_with("note") || name.starts_with("remark") || name.starts_with("comment")) {
            places.push_back(name.empty() ? kUnnamed : kNote);
        } else if (place == columns_.size()) {
            throw files::InputError(
                file_, names.place(),
                fmt::format("this table has no column {} (a column for remarks must be called note){}",
                            files::in_quotes(cell), files::did_you_mean(name, columns_)));
        } else if (std::ranges::find(places, place) != places.end()) {
            throw files::InputError(file_, names.place(), fmt::format("there are two columns called {}", name));
        } else {
            places.push_back(place);
        }
    }
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        if (std::ranges::find(places, place) == places.end()) {
            throw files::InputError(file_, names.place(), fmt::format("the column {} is missing", columns_[place]));
        }
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Row& row = all[i];
        if (is_comment(row) || row.cells == names.cells || files::lower_case(row.cells[0]).starts_with("sep=")) {
            continue;
        }
        if (i < header) {
            skipped_rows_.push_back(row);
            continue;
        }
        Row& taken = rows_.emplace_back(Row{row.line, std::vector<std::string>(columns_.size())});
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const std::size_t place = column < places.size() ? places[column] : kUnnamed;
            if (place == kUnnamed && !is_blank(row.cells[column])) {
                throw files::InputError(
                    file_, row.place(),
                    fmt::format("{} is in no column; a cell that holds a comma needs quotation marks",
                                files::in_quotes(row.cells[column])));
            }
            if (place < columns_.size()) {
                taken.cells[place] = row.cells[column];
            }
        }
    }
}

std::int64_t CsvTable::number(const Row& row, std::size_t column, std::int64_t least, std::int64_t most) const {
    std::string_view cell = row.cells[column];
    // A spreadsheet may show whole numbers with decimals. Three zeros could also be thousands, so those are refused.
    for (const std::string_view zeros : {".0", ",0", ".00", ",00"}) {
        cell.remove_suffix(cell.ends_with(zeros) ? zeros.size() : 0);
    }
    const std::optional<std::int64_t> value = files::parse_integer(cell);
    if (!value || *value < least || *value > most) {
        fail(row, column,
             fmt::format("{} is not a whole number from {} to {}{}", files::in_quotes(row.cells[column]), least, most,
                         value ? "" : ", written in plain digits"));
    }
    return *value;
}

void CsvTable::fail(const Row& row, std::size_t column, const std::string& cause) const {
    throw files::InputError(file_, fmt::format("{}, column {}", row.place(), columns_[column]), cause);
}

}  // namespace psx::mod
