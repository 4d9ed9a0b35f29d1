// The world's tables: which bytes of which file each column shows.
#pragma once

#include <vector>

#include "tools/mod/record_table.hpp"

namespace psx::mod {

std::vector<RecordTable> all_tables();

// The rest is for the files that define the tables.

/// Encounters, regions and the segments' texture sets.
std::vector<RecordTable> land_tables();
/// Where objects, arrivals, draw points and the map's places are, and what the entrances lead to.
std::vector<RecordTable> place_tables();
/// Rails, their stations and the cameras of the rides.
std::vector<RecordTable> ride_tables();
/// The sky and light, the pictures' places in VRAM, and the timing of their animations.
std::vector<RecordTable> look_tables();

/// Fills in how to read and write a section that is a plain array, closed by four zero bytes.
RecordTable array_table(world::Section section, RecordTable table);
/// The same for an array that follows its own end offset.
RecordTable bounded_table(world::Section section, RecordTable table);

/// Throws std::length_error unless there are exactly `count` records.
void require_row_count(const Records& records, std::size_t count);

}  // namespace psx::mod
