// How the script language spells each instruction. The assembler and the disassembler both work from these tables.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "world/data/rule_set.hpp"
#include "world/data/script_instruction.hpp"
#include "world/data/wmset.hpp"

namespace psx::script {

using world::Instruction;
using world::Op;
using world::OpKind;
using world::RuleSet;
using world::Section;

inline constexpr int kLanguageVersion = 1;
inline constexpr std::size_t kMaxSectionBytes = 1 << 20;
/// Joined by `and`.
inline constexpr std::size_t kMostConditions = 256;

/// What the instruction's 16-bit argument holds.
enum class Operands : std::uint8_t { kNothing, kWord, kLowByte, kTwoBytes };

struct Form {
    Op op;
    /// Words with a space between. Operands: N a number, V a vehicle, B buttons, C a context, P a spawn place, L a
    /// label.
    std::string_view pattern;
    Operands operands = Operands::kWord;
    /// The last operand is not in the pattern. It is 1, or 0 after `not`, or follows as `== N`.
    bool yes_or_no = false;
    /// Unset if both spell it so.
    std::optional<RuleSet> rules{};
};

std::span<const Form> forms();

constexpr bool is_operand(std::string_view word) { return word.size() == 1 && word[0] >= 'A' && word[0] <= 'Z'; }

/// Takes the first word off a pattern.
constexpr std::string_view next_word(std::string_view& pattern) {
    const std::string_view word = pattern.substr(0, pattern.find(' '));
    pattern.remove_prefix(std::min(pattern.size(), word.size() + 1));
    return word;
}

/// A built-in name, such as `garden`, for that letter of a pattern; any letter's if it is 0.
std::optional<std::uint16_t> named_value(char operand, std::string_view name);

/// Nothing for an unknown opcode, or one with bits set that it does not use. A jump goes to `label` if that is given.
std::optional<std::string> spell(Instruction instruction, RuleSet rules, std::string_view label = {});
/// As a line of its own, which any four bytes can be.
std::string spell_statement(Instruction instruction, RuleSet rules, std::string_view label = {});

struct SectionName {
    Section section;
    std::string_view name;
};
inline constexpr std::array<SectionName, 4> kScriptSections = {{{Section::kEntranceScripts, "entrances"},
                                                                {Section::kSpawnScripts, "spawns"},
                                                                {Section::kStationScripts, "stations"},
                                                                {Section::kEventScripts, "events"}}};

std::string_view name_of(Section section);
std::optional<Section> section_named(std::string_view name);

}  // namespace psx::script
