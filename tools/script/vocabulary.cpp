#include "tools/script/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/script/spelling.hpp"
#include "world/data/text_encoding.hpp"

namespace psx::script {
namespace {

using enum Operands;

constexpr std::array kForms = std::to_array<Form>({
    {Op::kGuard, ".guard", kNothing},
    {Op::kBody, ".body", kNothing},
    {Op::kIf, ".if", kNothing},
    {Op::kThen, ".then", kNothing},
    {Op::kElseIf, ".elseif", kNothing},
    {Op::kElse, ".else", kNothing},
    {Op::kEndList, ".done", kNothing},
    {Op::kEndScript, ".end", kNothing},
    {Op::kJump, "goto L"},

    {Op::kStoryFrom, "story >= N"},
    {Op::kStoryBelow, "story < N"},
    {Op::kSegment, "segment == N"},
    {Op::kSquare, "square == N"},
    {Op::kVehicle, "vehicle == V"},
    {Op::kXBelow, "x < N"},
    {Op::kYBelow, "y < N"},
    {Op::kXAbove, "x > N"},
    {Op::kYAbove, "y > N"},
    {Op::kSees, "sees N"},
    {Op::kTakingOff, "taking_off V"},
    {Op::kLanding, "landing V"},
    {Op::kTouches, "touches N"},
    {Op::kTouchesProp, "touches_prop N"},
    {Op::kFaces, "faces N"},
    {Op::kFacesProp, "faces_prop N"},
    {Op::kNever, "never", kNothing},
    {Op::kPressed, "pressed B"},
    {Op::kStoodOnTrigger, "was_on_trigger", kWord, true},
    {Op::kTriangle, "triangle == N"},
    {Op::kContext, "context == C"},
    {Op::kBit, "bit N", kTwoBytes, true},
    {Op::kAnswered, "answered N"},
    {Op::kAnswer, "answer == N"},
    {Op::kWindow, "ready N", kTwoBytes, true, RuleSet::kRetail},
    {Op::kWindow, "showing N", kTwoBytes, true, RuleSet::kReference},
    {Op::kVarEquals, "var N == N", kTwoBytes},
    {Op::kRandom, "random < N"},
    {Op::kVarBelow, "var N < N", kTwoBytes, false, RuleSet::kRetail},
    {Op::kVarAbove, "var N > N", kTwoBytes, false, RuleSet::kRetail},
    {Op::kVarBelow, "var N > N", kTwoBytes, false, RuleSet::kReference},
    {Op::kVarAbove, "var N < N", kTwoBytes, false, RuleSet::kReference},
    {Op::kOnTrigger, "on_trigger", kWord, true, RuleSet::kRetail},
    {Op::kOnTrigger, "off_trigger", kWord, true, RuleSet::kReference},
    {Op::kGround, "ground == N", kLowByte},
    {Op::kLastBattle, "last_battle == N"},
    {Op::kBattleResult, "won", kWord, true, RuleSet::kRetail},
    {Op::kBattleResult, "escaped", kWord, true, RuleSet::kReference},
    {Op::kMoving, "moving", kWord, true},
    {Op::kBattleFlag, "battle_flag == N"},

    {Op::kField, "field N"},
    {Op::kBattle, "battle N"},
    {Op::kShow, "show N , N", kTwoBytes},
    {Op::kAsk, "ask N , N", kTwoBytes},
    {Op::kClose, "close N"},
    {Op::kSetContext, "set context = C", kLowByte},
    {Op::kSetBit, "set bit N = N", kTwoBytes},
    {Op::kSetVar, "set var N = N", kTwoBytes},
    {Op::kConsume, "consume", kNothing},
    {Op::kGive, "give N , N", kTwoBytes},
    {Op::kSpawn, "spawn N , P", kTwoBytes},
    {Op::kSpawnToo, "spawn_too N , P", kTwoBytes},
    {Op::kStation, "station N"},
});

struct NamedValue {
    char operand;
    std::string_view name;
    std::uint16_t value;
};

constexpr std::array kNamedValues = std::to_array<NamedValue>({
    {'V', "garden", 48},
    {'V', "chocobo", 49},
    {'V', "ragnarok", 50},
    {'V', "foot", 128},
    {'V', "train", 131},
    {'V', "car", 132},
    {'V', "rental_car", 133},
    {'C', "free", 0},
    {'C', "full_map", 12},
    {'C', "autopilot", 13},
    {'C', "held", 14},
    {'B', "any", world::kAnyButton},
    {'P', "nowhere", 255},
});

std::string spell_value(char operand, std::uint16_t value) {
    for (const NamedValue& named : kNamedValues) {
        if (named.operand == operand && named.value == value) {
            return std::string(named.name);
        }
    }
    std::string buttons;
    for (std::size_t bit = 0; operand == 'B' && bit < world::text::kButtonNames.size(); ++bit) {
        if ((value >> bit & 1) != 0) {
            buttons += (buttons.empty() ? "" : " + ") + lower_case(world::text::kButtonNames[bit]);
        }
    }
    return buttons.empty() ? std::to_string(value) : buttons;
}

}  // namespace

std::span<const Form> forms() { return kForms; }

std::optional<std::uint16_t> named_value(char operand, std::string_view name) {
    for (const NamedValue& named : kNamedValues) {
        if ((operand == 0 || named.operand == operand) && named.name == name) {
            return named.value;
        }
    }
    for (std::size_t bit = 0; (operand == 0 || operand == 'B') && bit < world::text::kButtonNames.size(); ++bit) {
        if (lower_case(world::text::kButtonNames[bit]) == name) {
            return static_cast<std::uint16_t>(1 << bit);
        }
    }
    return std::nullopt;
}

std::optional<std::string> spell(Instruction instruction, RuleSet rules, std::string_view label) {
    const auto form = std::find_if(kForms.begin(), kForms.end(), [&](const Form& candidate) {
        return candidate.op == instruction.op && candidate.rules.value_or(rules) == rules;
    });
    if (form == kForms.end() || (form->operands == kNothing && instruction.arg != 0) ||
        (form->operands == kLowByte && instruction.high() != 0)) {
        return std::nullopt;
    }
    std::uint16_t value = form->operands == kTwoBytes ? instruction.low() : instruction.arg;
    std::string line;
    for (std::string_view pattern = form->pattern; !pattern.empty();) {
        const std::string_view word = next_word(pattern);
        line += line.empty() || word == "," ? "" : " ";
        if (is_operand(word)) {
            line += word == "L" && !label.empty() ? std::string(label) : spell_value(word[0], value);
            value = instruction.high();
        } else {
            line += word;
        }
    }
    if (!form->yes_or_no || value == 1) {
        return line;
    }
    return value == 0 ? "not " + line : fmt::format("{} == {}", line, value);
}

std::string spell_statement(Instruction instruction, RuleSet rules, std::string_view label) {
    const std::optional<std::string> spelled = spell(instruction, rules, label);
    if (!spelled) {
        return fmt::format(".word 0x{:04X}, 0x{:04X}", static_cast<std::uint16_t>(instruction.op), instruction.arg);
    }
    return instruction.kind() == OpKind::kCondition ? ".test " + *spelled : *spelled;
}

std::string_view name_of(Section section) {
    for (const SectionName& entry : kScriptSections) {
        if (entry.section == section) {
            return entry.name;
        }
    }
    return {};
}

std::optional<Section> section_named(std::string_view name) {
    for (const SectionName& entry : kScriptSections) {
        if (entry.name == name) {
            return entry.section;
        }
    }
    return std::nullopt;
}

}  // namespace psx::script
