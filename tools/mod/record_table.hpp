// A list of fixed-size records in a game file, as a CSV table with a column for each field.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/mod/csv_table.hpp"
#include "tools/mod/project_files.hpp"

namespace psx::mod {

enum class Field : std::uint8_t {
    kU8,
    kU16,
    kS16,
    kS32,
    /// Stored as z, which grows northward, and shown as the map's y, which grows southward.
    kNorthward,
    /// Three bytes, shown as #RRGGBB.
    kColor,
};

struct Column {
    std::string name;
    std::size_t offset = 0;
    Field field = Field::kU8;
    /// If the field could hold more than makes sense.
    std::optional<std::int64_t> most;
};

struct Record {
    /// The values of the table's key columns, such as a rail's number and a point's. The rest are 0.
    std::array<int, 3> key{};
    Bytes bytes;

    bool operator==(const Record&) const = default;
};
using Records = std::vector<Record>;

struct RecordTable {
    /// The file is tables/NAME.csv.
    std::string name;
    std::string help;
    /// The columns that number the records. The last of them counts from 0 without gaps. With no keys, the rows' order
    /// is the records' order.
    std::vector<std::string> keys;
    std::size_t record_size = 0;
    std::vector<Column> columns;
    /// Gives nothing if the world has no such table.
    std::function<std::optional<Records>(const WorldFiles&)> read;
    /// Gets the records in the order of their keys. Throws std::length_error for what the format has no room for.
    std::function<void(const Records&, WorldFiles&)> write;
    /// The section whose entries the rows are, for the messages of the checks.
    std::optional<world::Section> section;
};

/// Numbers the whole records in `bytes` from 0.
Records split_records(world::Bytes bytes, std::size_t record_size);
Bytes join_records(const Records& records);

/// Reads the file as a table, and warns of the rows that it skips. Nothing if the project has no such file.
std::optional<CsvTable> read_csv(ProjectFiles& project, const std::string& name, std::vector<std::string> columns);

/// The rows in the order of their first `key_count` cells. Fails for a number that is repeated or missing.
std::vector<std::pair<std::array<int, 3>, const CsvTable::Row*>> numbered_rows(const CsvTable& csv,
                                                                               std::size_t key_count);

void unpack_table(const RecordTable& table, const WorldFiles& world, const Emit& emit);
/// Leaves the draft's bytes alone if the rows are as they were. The bytes of a record that no column shows are kept.
void build_table(const RecordTable& table, ProjectFiles& project, Draft& draft);

}  // namespace psx::mod
