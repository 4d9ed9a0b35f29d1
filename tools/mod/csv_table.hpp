// Tables as CSV files, which people edit in a text editor or a spreadsheet. libcsv splits and quotes the cells.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files/file_io.hpp"

namespace psx::mod {

inline constexpr std::size_t kMaxCsvRows = 1 << 17;

/// The lines of `help` become comments above the rows, of which the first names the columns.
files::Bytes format_csv(std::string_view help, const std::vector<std::vector<std::string>>& rows);

/// Cells may be separated by commas, semicolons or tabs. Columns may be in any order, and their names in any letter
/// case. Empty rows, rows that start with # and a column named "note" are for people. Failures throw files::InputError.
class CsvTable {
public:
    struct Row {
        std::size_t line = 0;
        /// In the order of the columns that were asked for.
        std::vector<std::string> cells;

        std::string place() const { return "line " + std::to_string(line); }
    };

    /// `file` is for messages.
    CsvTable(std::string_view text, std::string file, std::vector<std::string> columns);

    const std::vector<Row>& rows() const { return rows_; }
    /// The rows above the columns' names that are not comments, such as a title.
    const std::vector<Row>& skipped_rows() const { return skipped_rows_; }

    std::int64_t number(const Row& row, std::size_t column, std::int64_t least, std::int64_t most) const;
    [[noreturn]] void fail(const Row& row, std::size_t column, const std::string& cause) const;

private:
    void take_rows(const std::vector<Row>& all, std::size_t header);

    std::string file_;
    std::vector<std::string> columns_;
    std::vector<Row> rows_, skipped_rows_;
};

}  // namespace psx::mod
