// Collects one section's instructions, labels and table, and then lays them out.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/script/assemble.hpp"
#include "tools/script/phrases.hpp"

namespace psx::script {

/// Instructions that stay together, with the labels among them.
struct Code {
    struct Mark {
        std::size_t offset = 0;
        Token label;
    };

    std::vector<std::uint8_t> bytes;
    std::vector<Mark> labels, jumps;
    std::vector<std::pair<std::size_t, Place>> places;

    void add(const Phrase& phrase);
    void add(Op op, Place place) { add({{op}, place}); }
    void mark(const Token& label) { labels.push_back({bytes.size(), label}); }
    void append(const Code& other);
};

struct SectionBuilder {
    /// Labels, or numbers.
    using Table = std::vector<Token>;

    Code code;
    /// The scripts, in the order of the source.
    Table entries;
    /// Replaces that order.
    std::optional<Table> table;
    /// A zero word closes the table, and another the section.
    bool terminated = true, padded = true;

    /// `tokens` reports the errors.
    std::vector<std::uint8_t> build(const Tokens& tokens, SourceMap& map) const;
};

}  // namespace psx::script
