// A mistake that the checks found in a world, and the part of the world that it concerns.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "world/data/storage.hpp"
#include "world/data/wmset.hpp"

namespace psx::checks {

enum class Level : std::uint8_t {
    kNote,     ///< worth knowing, and not a mistake
    kWarning,  ///< the world runs, but probably not as its author meant
    kFault,    ///< breaks a rule of the real game or of its mod tools, although our engine may run the world
};

struct Subject {
    static constexpr int kWhole = -1;

    world::GameFile file = world::GameFile::kWmset;
    /// A segment, a texl slot, a rail or a wmset section.
    int part = kWhole;
    /// Within the part: a block, a cell of a page, or an entry of a section.
    int entry = kWhole;
    /// Within a block.
    int triangle = kWhole;
    /// From the start of a script section.
    std::optional<std::uint32_t> offset;

    static Subject section(world::Section section, int entry = kWhole) {
        return {world::GameFile::kWmset, static_cast<int>(section), entry};
    }
    static Subject script(world::Section section, std::uint32_t offset) {
        return {.part = static_cast<int>(section), .offset = offset};
    }

    /// Such as "segment 305, block 5, triangle 17" or "section 41, picture 15".
    std::string describe() const;

    auto operator<=>(const Subject&) const = default;
};

struct Issue {
    Level level = Level::kWarning;
    Subject subject;
    std::string cause;
    /// What the subject clashes with, such as the block across a torn seam.
    std::optional<Subject> other;
};
using Issues = std::vector<Issue>;

/// Where a cause recurs in one part of a file, keeps its first issue, and adds the number of the others to its cause.
Issues summarize(const Issues& issues);

/// The issues of `after` that `before` does not have. A script keeps its issues when an edit moves it.
Issues new_issues(const Issues& before, const Issues& after);

}  // namespace psx::checks
