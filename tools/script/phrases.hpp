// Reads the parts of a statement: values, conditions and actions.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/script/tokens.hpp"
#include "tools/script/vocabulary.hpp"

namespace psx::script {

/// An instruction, and where the source has it.
struct Phrase {
    Instruction instruction;
    Place place;
    /// A jump's goal, if it is a name.
    Token label;
};

/// What a source has given names to.
struct Definitions {
    RuleSet rules = RuleSet::kRetail;
    std::map<std::string, std::int64_t> constants;
    std::map<std::string, std::vector<Phrase>> conditions;
};

/// Numbers and names joined by + and -, coming to 0..most. `operand` is as for named_value().
std::int64_t read_value(Tokens& tokens, const Definitions& definitions, std::int64_t most, char operand = 'N');

/// One or more, joined by `and`; or `always`, for none.
std::vector<Phrase> read_conditions(Tokens& tokens, const Definitions& definitions);

/// An action, a jump, or any instruction in its dotted spelling.
Phrase read_instruction(Tokens& tokens, const Definitions& definitions);

/// Whether a condition of the language starts with this word.
bool starts_condition(std::string_view word);

}  // namespace psx::script
