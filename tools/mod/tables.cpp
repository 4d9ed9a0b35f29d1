#include "tools/mod/tables.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "tools/writers/wmset.hpp"

namespace psx::mod {

std::vector<RecordTable> all_tables() {
    std::vector<RecordTable> all;
    for (const std::vector<RecordTable>& group : {land_tables(), place_tables(), ride_tables(), look_tables()}) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

RecordTable array_table(world::Section section, RecordTable table) {
    table.section = section;
    table.read = [section, size = table.record_size](const WorldFiles& world) {
        return split_records(world::section_records<std::uint8_t>(world.section(section)), size);
    };
    table.write = [section](const Records& records, WorldFiles& world) {
        world.replace(section, writers::record_section(join_records(records)));
    };
    return table;
}

RecordTable bounded_table(world::Section section, RecordTable table) {
    table.section = section;
    table.read = [section, size = table.record_size](const WorldFiles& world) {
        const world::Bytes bytes = world.section(section);
        return split_records(
            world::tail(bytes.first(std::min<std::size_t>(world::read_u32(bytes, 0), bytes.size())), 4), size);
    };
    table.write = [section](const Records& records, WorldFiles& world) {
        world.replace(section, writers::bounded_section(join_records(records)));
    };
    return table;
}

void require_row_count(const Records& records, std::size_t count) {
    if (records.size() != count) {
        throw std::length_error(fmt::format("the table has {} rows, and must keep its {}", records.size(), count));
    }
}

}  // namespace psx::mod
