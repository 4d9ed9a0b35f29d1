#include "tools/script/disassemble.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "tools/script/text_codec.hpp"

namespace psx::script {
namespace {

using world::kInstructionBytes;

/// The start of a string, on one line.
std::string excerpt(world::Bytes string) {
    constexpr std::size_t kLongest = 48;
    std::string text = decode_text(string.first(std::min(string.size(), kLongest)));
    std::ranges::replace(text, '\n', ' ');
    return text;
}

class Disassembler {
public:
    Disassembler(world::Bytes bytes, RuleSet rules, const Glossary& glossary)
        : bytes_(bytes), table_(bytes), rules_(rules), glossary_(glossary) {
        const auto table_end = static_cast<std::uint32_t>(4 * table_.size());
        terminated_ = is_zero_word(table_end);
        start_ = table_end + (terminated_ ? 4 : 0);
        end_ = static_cast<std::uint32_t>(bytes.size() / 4 * 4);
        padded_ = end_ == bytes.size() && end_ > start_ && is_zero_word(end_ - 4);
        end_ -= padded_ ? 4 : 0;
        find_labels();
    }

    std::string run() {
        write_table();
        // Blocks that start before this have no end: that is known from an earlier try.
        std::uint32_t shapeless = 0;
        for (at_ = start_; at_ < end_;) {
            const std::uint32_t first = at_;
            const std::size_t written = out_.size();
            const auto label = labels_.find(first);
            if (label != labels_.end()) {
                if ((label->second.entry || first >= shapeless) && write_script(label->second)) {
                    continue;
                }
                shapeless = std::max(shapeless, at_);
                at_ = first;
                out_.resize(written);
                out_ += label->second.entry ? "\nentry " + label->second.name + "\n" : label->second.name + ":\n";
            }
            write_instruction(1);
        }
        for (std::size_t at = bytes_.size() / 4 * 4; at < bytes_.size(); ++at) {
            out_ += fmt::format("    .byte 0x{:02X}\n", bytes_[at]);
        }
        return std::move(out_);
    }

private:
    struct Label {
        std::string name;
        bool entry = false;
    };

    bool is_zero_word(std::uint32_t offset) const {
        return world::holds(bytes_, offset, 4) && world::read_u32(bytes_, offset) == 0;
    }
    bool is_instruction(std::uint32_t offset) const { return offset >= start_ && offset < end_ && offset % 4 == 0; }

    void find_labels() {
        for (std::size_t i = 0; i < table_.size(); ++i) {
            if (is_instruction(table_.offset(i))) {
                labels_.try_emplace(table_.offset(i), Label{fmt::format("script_{}", i), true});
            }
        }
        for (std::uint32_t at = start_; at < end_; at += kInstructionBytes) {
            const Instruction jump = Instruction::at(bytes_, at);
            if (jump.op == Op::kJump && is_instruction(jump.arg)) {
                labels_.try_emplace(jump.arg, Label{fmt::format("at_{:04x}", jump.arg)});
            }
        }
    }

    void write_table() {
        constexpr std::size_t kPerLine = 8;
        bool in_order = true;
        std::string list;
        for (std::size_t i = 0; i < table_.size(); ++i) {
            const std::uint32_t offset = table_.offset(i);
            in_order = in_order && is_instruction(offset) && (i == 0 || offset > table_.offset(i - 1));
            list += i == 0 ? "table " : i % kPerLine == 0 ? ",\n      " : ", ";
            list += is_instruction(offset) ? labels_.at(offset).name : fmt::format("0x{:X}", offset);
        }
        out_ += in_order ? "" : list + "\n";
        out_ += terminated_ ? "" : "unterminated\n";
        out_ += padded_ ? "" : "unpadded\n";
    }

    Instruction here() const { return at_ < end_ ? Instruction::at(bytes_, at_) : Instruction(); }

    void write_line(int depth, const std::string& line) { out_ += std::string(4 * depth, ' ') + line + "\n"; }

    void write_instruction(int depth) {
        const Instruction instruction = here();
        const auto goal = labels_.find(instruction.arg);
        std::string line = spell_statement(instruction, rules_, goal != labels_.end() ? goal->second.name : "");
        const bool shows = instruction.op == Op::kShow || instruction.op == Op::kAsk;
        const std::string remark = excerpt(shows                          ? glossary_.texts[instruction.high()]
                                           : instruction.op == Op::kField ? glossary_.place_names[instruction.arg]
                                                                          : world::Bytes());
        write_line(depth, remark.empty() ? line : line + "  # " + remark);
        at_ += kInstructionBytes;
    }

    // The rest undo what the assembler does with each construct. They return false where the bytes are something else.

    /// Steps over a word that the source does not show, and that can therefore have no label.
    bool take(Op op) {
        const bool found = here() == Instruction{op} && is_plain();
        at_ += found ? kInstructionBytes : 0;
        return found;
    }

    bool is_plain() const { return at_ == named_ || !labels_.contains(at_); }

    bool write_label(int depth) {
        if (is_plain()) {
            return true;
        }
        const Label& label = labels_.at(at_);
        named_ = at_;
        write_line(depth, label.name + ":");
        return !label.entry;
    }

    std::optional<std::string> take_conditions(Op closer) {
        std::string line;
        for (std::size_t count = 0; !take(closer); ++count, at_ += kInstructionBytes) {
            const bool prefixed = rules_ == RuleSet::kRetail || take(Op::kGuard);
            const std::optional<std::string> condition = spell(here(), rules_);
            if (!prefixed || !condition || here().kind() != OpKind::kCondition || !is_plain() ||
                count == kMostConditions) {
                return std::nullopt;
            }
            line += (line.empty() ? "" : " and ") + *condition;
        }
        return line;
    }

    bool write_actions(int depth) {
        while (at_ < end_ && write_label(depth - 1)) {
            if (take(Op::kEndList)) {
                return true;
            }
            if (here().kind() == OpKind::kControl && here().op != Op::kJump) {
                break;
            }
            write_instruction(depth);
        }
        return false;
    }

    /// After the FF0A.
    bool write_if() {
        std::string keyword = "if ";
        do {
            const std::optional<std::string> conditions = take_conditions(Op::kThen);
            if (!conditions) {
                return false;
            }
            write_line(1, keyword + (conditions->empty() ? "always" : *conditions));
            if (!write_actions(2)) {
                return false;
            }
            keyword = "else if ";
        } while (take(Op::kElseIf));
        if (take(Op::kElse)) {
            write_line(1, "else");
            if (!write_actions(2)) {
                return false;
            }
        }
        write_line(1, "end");
        return true;
    }

    bool write_script(const Label& label) {
        named_ = at_;
        std::string head = (label.entry ? "\nscript " : "\nblock ") + label.name;
        if (label.entry && rules_ == RuleSet::kRetail) {
            const std::optional<std::string> guard = take(Op::kGuard) ? take_conditions(Op::kBody) : std::nullopt;
            if (!guard) {
                return false;
            }
            head += guard->empty() ? "" : " when " + *guard;
        }
        write_line(0, head);
        const bool needs_body_word = label.entry && rules_ == RuleSet::kReference;
        if (!write_label(0) ||
            !(take(Op::kIf) ? write_if() : (!needs_body_word || take(Op::kBody)) && write_actions(1))) {
            return false;
        }
        write_line(0, take(Op::kEndScript) ? "end" : "end open");
        return true;
    }

    world::Bytes bytes_;
    world::OffsetList table_;
    RuleSet rules_;
    const Glossary& glossary_;
    bool terminated_ = true, padded_ = true;
    /// The instructions lie between these.
    std::uint32_t start_ = 0, end_ = 0;
    std::map<std::uint32_t, Label> labels_;

    std::uint32_t at_ = 0;
    /// The offset whose label was written last.
    std::uint32_t named_ = 0;
    std::string out_;
};

}  // namespace

std::string source_header(RuleSet rules) {
    return fmt::format("version {}\nrules {}\n", kLanguageVersion, rules == RuleSet::kRetail ? "retail" : "reference");
}

std::string disassemble(world::Bytes bytes, Section section, RuleSet rules, const Glossary& glossary) {
    return fmt::format("\nsection {}\n{}", name_of(section), Disassembler(bytes, rules, glossary).run());
}

}  // namespace psx::script
