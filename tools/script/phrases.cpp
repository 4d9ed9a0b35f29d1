#include "tools/script/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/script/spelling.hpp"

namespace psx::script {
namespace {

constexpr bool is_condition(const Form& form) { return Instruction{form.op}.kind() == OpKind::kCondition; }

constexpr std::string_view first_word(std::string_view pattern) { return next_word(pattern); }

std::int64_t read_term(Tokens& tokens, const Definitions& definitions, char operand) {
    const Token& token = tokens.peek();
    if (token.kind != Token::Kind::kNumber && token.kind != Token::Kind::kName) {
        tokens.fail_expecting("a number or a constant");
    }
    tokens.take();
    if (const auto found = definitions.constants.find(token.text); found != definitions.constants.end()) {
        return found->second;
    }
    if (const std::optional<std::uint32_t> number = parse_number(token.text)) {
        return *number;
    }
    if (const std::optional<std::uint16_t> value = named_value(operand, token.text)) {
        return *value;
    }
    tokens.fail(token.place, token.kind == Token::Kind::kNumber
                                 ? fmt::format("'{}' is not a number of 32 bits", token.text)
                                 : fmt::format("no constant is called '{}'", token.text));
}

/// Reads the tokens as `form`. Returns the word of its pattern that they lack, or an empty one when they match.
std::string_view match(Tokens& tokens, const Definitions& definitions, const Form& form, Phrase& phrase, bool negated) {
    int shift = 0;
    const auto add = [&](std::int64_t value) {
        phrase.instruction.arg |= static_cast<std::uint16_t>(value << shift);
        shift += 8;
    };
    const std::int64_t most = form.operands == Operands::kWord ? UINT16_MAX : UINT8_MAX;
    phrase = {{form.op}, tokens.peek().place};
    for (std::string_view pattern = form.pattern; !pattern.empty();) {
        const std::string_view word = next_word(pattern);
        if (word == "L" && tokens.peek().kind == Token::Kind::kName) {
            phrase.label = tokens.take_name();
        } else if (is_operand(word)) {
            add(read_value(tokens, definitions, most, word[0]));
        } else if (!tokens.accept(word)) {
            return word;
        }
    }
    if (form.yes_or_no) {
        add(negated ? 0 : tokens.accept("==") ? read_value(tokens, definitions, most) : 1);
    }
    return {};
}

Phrase read_form(Tokens& tokens, const Definitions& definitions, bool condition) {
    const bool negated = condition && tokens.accept("not");
    const std::size_t start = tokens.position();
    const Token& first = tokens.peek();
    std::size_t furthest = start;
    std::string wanted = condition ? "a condition" : "an action";
    for (const Form& form : forms()) {
        if (is_condition(form) != condition || !first.is(first_word(form.pattern))) {
            continue;
        }
        if (form.rules.value_or(definitions.rules) != definitions.rules) {
            wanted += furthest == start && form.yes_or_no ? " of this rule set" : "";
            continue;
        }
        if (negated && !form.yes_or_no) {
            tokens.fail(first.place, fmt::format("the bytecode has no opposite of '{}': use if and else", first.text));
        }
        tokens.rewind(start);
        Phrase phrase;
        const std::string_view missing = match(tokens, definitions, form, phrase, negated);
        if (missing.empty()) {
            return phrase;
        }
        if (tokens.position() >= furthest) {
            wanted = tokens.position() == furthest ? fmt::format("{} or '{}'", wanted, missing)
                                                   : fmt::format("'{}'", missing);
            furthest = tokens.position();
        }
    }
    tokens.rewind(furthest);
    tokens.fail_expecting(wanted);
}

}  // namespace

std::int64_t read_value(Tokens& tokens, const Definitions& definitions, std::int64_t most, char operand) {
    const Place place = tokens.peek().place;
    std::int64_t value = tokens.peek().is("-") ? 0 : read_term(tokens, definitions, operand);
    while (tokens.peek().is("+") || tokens.peek().is("-")) {
        const bool plus = tokens.take().is("+");
        value += (plus ? 1 : -1) * read_term(tokens, definitions, operand);
    }
    if (value < 0 || value > most) {
        tokens.fail(place, fmt::format("{} does not fit here: the range is 0 to {}", value, most));
    }
    return value;
}

std::vector<Phrase> read_conditions(Tokens& tokens, const Definitions& definitions) {
    std::vector<Phrase> all;
    do {
        const Place place = tokens.peek().place;
        const bool negated = tokens.peek().is("not");
        const Token& name = tokens.peek(negated ? 1 : 0);
        const auto named = definitions.conditions.find(name.kind == Token::Kind::kName ? name.text : "");
        if (named != definitions.conditions.end()) {
            if (negated) {
                tokens.fail(place, "the bytecode has no opposite of a named condition: use if and else");
            }
            tokens.take();
            for (const Phrase& phrase : named->second) {
                all.push_back({phrase.instruction, place});
            }
        } else if (!tokens.accept("always")) {
            all.push_back(read_form(tokens, definitions, true));
        }
        if (all.size() > kMostConditions) {
            tokens.fail(place, fmt::format("a test has at most {} conditions", kMostConditions));
        }
    } while (tokens.accept("and"));
    if (tokens.peek().is("or")) {
        tokens.fail(tokens.peek().place, "the bytecode has no 'or': use else if");
    }
    return all;
}

Phrase read_instruction(Tokens& tokens, const Definitions& definitions) {
    const Place place = tokens.peek().place;
    if (!tokens.accept(".word")) {
        return read_form(tokens, definitions, tokens.accept(".test"));
    }
    const auto op = static_cast<Op>(read_value(tokens, definitions, UINT16_MAX));
    tokens.expect(",");
    return {{op, static_cast<std::uint16_t>(read_value(tokens, definitions, UINT16_MAX))}, place};
}

bool starts_condition(std::string_view word) {
    return word == "not" || word == "always" || std::ranges::any_of(forms(), [word](const Form& form) {
               return is_condition(form) && first_word(form.pattern) == word;
           });
}

}  // namespace psx::script
