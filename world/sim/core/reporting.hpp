#pragma once

#include "world/data/diagnostic.hpp"
#include "world/data/wmset.hpp"

namespace psx::world {

/// Reports faults in one section of the wmset file.
inline PartReporter section_reporter(Reporter& reporter, Section section) {
    return {reporter, GameFile::kWmset, static_cast<std::int32_t>(section)};
}

}  // namespace psx::world
