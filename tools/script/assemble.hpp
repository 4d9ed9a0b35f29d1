// From the script language (docs/scripts.md) to the game's bytecode.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/script/tokens.hpp"
#include "tools/script/vocabulary.hpp"

namespace psx::script {

inline constexpr std::size_t kMaxSourceBytes = 16 << 20;

/// Leads from a section's offsets back to the source.
struct SourceMap {
    std::map<std::uint32_t, Place> places;
    std::map<std::uint32_t, std::string> labels;
};

struct Assembly {
    /// The sections that the source has, each complete with its table.
    std::map<Section, std::vector<std::uint8_t>> sections;
    /// Strings of section 13, with no closing zero.
    std::map<int, std::vector<std::uint8_t>> texts;
    std::map<Section, SourceMap> maps;
    /// Where the source defines each of the strings.
    std::map<int, Place> text_places;
    RuleSet rules = RuleSet::kRetail;
};

/// `constants` are as if the source began by defining them. Throws files::InputError, with the line and column.
Assembly assemble(std::string_view source, const std::string& file_name,
                  const std::map<std::string, std::int64_t>& constants = {});

}  // namespace psx::script
