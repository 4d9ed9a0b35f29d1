#include "tools/script/assemble.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "tools/script/section_builder.hpp"
#include "tools/script/spelling.hpp"
#include "tools/script/text_codec.hpp"

namespace psx::script {
namespace {

constexpr int kDeepestIf = 16;

bool at_label(const Tokens& tokens) { return tokens.peek(1).is(":"); }

bool at_definition(const Tokens& tokens) {
    const Token& word = tokens.peek();
    return !at_label(tokens) &&
           (word.is("version") || word.is("rules") || word.is("const") || word.is("text") || word.is("condition"));
}

Token take_new_name(Tokens& tokens, const Definitions& definitions) {
    Token name = tokens.take_name();
    if (definitions.constants.contains(name.text) || definitions.conditions.contains(name.text)) {
        tokens.fail(name.place, fmt::format("'{}' is already defined", name.text));
    }
    return name;
}

void define_text(Tokens& tokens, Definitions& definitions, Assembly& assembly) {
    const Token name = tokens.peek().kind == Token::Kind::kName ? take_new_name(tokens, definitions) : Token();
    const Place place = tokens.peek().place;
    const auto id = static_cast<int>(read_value(tokens, definitions, UINT8_MAX));
    if (name.kind == Token::Kind::kName) {
        definitions.constants[name.text] = id;
    }
    tokens.expect("=");
    if (tokens.peek().kind != Token::Kind::kString) {
        tokens.fail_expecting("a string in double quotes");
    }
    const Token& string = tokens.take();
    if (assembly.texts.contains(id)) {
        tokens.fail(place, fmt::format("text {} is already defined", id));
    }
    try {
        assembly.texts[id] = encode_text(string.text);
        assembly.text_places[id] = string.place;
    } catch (const std::invalid_argument& error) {
        tokens.fail(string.place, error.what());
    }
}

void define(Tokens& tokens, Definitions& definitions, Assembly& assembly) {
    const Token& word = tokens.take();
    if (word.is("version")) {
        if (read_value(tokens, definitions, UINT32_MAX) != kLanguageVersion) {
            tokens.fail(word.place, fmt::format("this psxworld reads version {} of the language", kLanguageVersion));
        }
    } else if (word.is("rules")) {
        if (!definitions.conditions.empty()) {
            tokens.fail(word.place, "'rules' must come before the first named condition");
        }
        if (!tokens.peek().is("retail") && !tokens.peek().is("reference")) {
            tokens.fail_expecting("'retail' or 'reference'");
        }
        definitions.rules = tokens.take().is("retail") ? RuleSet::kRetail : RuleSet::kReference;
    } else if (word.is("text")) {
        define_text(tokens, definitions, assembly);
    } else {
        const Token name = take_new_name(tokens, definitions);
        tokens.expect("=");
        if (word.is("const")) {
            const std::int64_t value = read_value(tokens, definitions, UINT32_MAX, 0);
            definitions.constants[name.text] = value;
        } else if (starts_condition(name.text)) {
            tokens.fail(name.place, fmt::format("'{}' is a word of the language", name.text));
        } else {
            std::vector<Phrase> conditions = read_conditions(tokens, definitions);
            definitions.conditions[name.text] = std::move(conditions);
        }
    }
    tokens.expect_end();
}

/// The second pass. It reads everything but the definitions.
class Assembler {
public:
    Assembler(Tokens tokens, const Definitions& definitions) : tokens_(std::move(tokens)), definitions_(definitions) {}

    void run(Assembly& assembly) {
        while (tokens_.next_statement()) {
            if (!at_definition(tokens_)) {
                const Place place = tokens_.peek().place;
                read_statement();
                tokens_.expect_end();
                check_size(section().code.bytes.size() + 4 * section().entries.size(), place);
            }
        }
        for (const auto& [which, builder] : sections_) {
            assembly.sections[which] = builder.build(tokens_, assembly.maps[which]);
        }
    }

private:
    SectionBuilder& section() { return sections_[current_]; }

    void check_size(std::size_t bytes, Place place) const {
        if (bytes > kMaxSectionBytes) {
            tokens_.fail(place, "a section holds at most 1 MiB");
        }
    }

    void read_statement() {
        if (at_label(tokens_)) {
            read_label(section().code);
        } else if (tokens_.accept("section")) {
            const std::optional<Section> named = section_named(tokens_.peek().text);
            if (!named) {
                tokens_.fail_expecting("'events', 'entrances', 'spawns' or 'stations'");
            }
            tokens_.take();
            current_ = *named;
        } else if (tokens_.peek().is("script") || tokens_.peek().is("block")) {
            read_script();
        } else if (tokens_.accept("entry")) {
            section().entries.push_back(tokens_.take_name());
            section().code.mark(section().entries.back());
        } else if (tokens_.peek().is("table")) {
            read_table();
        } else if (tokens_.accept("unterminated")) {
            section().terminated = false;
        } else if (tokens_.accept("unpadded")) {
            section().padded = false;
        } else if (tokens_.accept(".byte")) {
            do {
                section().code.bytes.push_back(static_cast<std::uint8_t>(read_value(tokens_, definitions_, UINT8_MAX)));
            } while (tokens_.accept(","));
        } else if (tokens_.peek().is("if") || at_close()) {
            tokens_.fail(tokens_.peek().place, fmt::format("this '{}' is in no script", tokens_.peek().text));
        } else {
            section().code.add(read_instruction(tokens_, definitions_));
        }
    }

    void read_label(Code& code) {
        code.mark(tokens_.take_name());
        tokens_.expect(":");
    }

    void read_table() {
        const Place place = tokens_.take().place;
        if (section().table) {
            tokens_.fail(place, "this section already has a table");
        }
        SectionBuilder::Table& table = section().table.emplace();
        do {
            if (tokens_.peek().kind == Token::Kind::kNumber) {
                table.push_back(tokens_.peek());
                table.back().text = std::to_string(read_value(tokens_, definitions_, UINT32_MAX));
            } else {
                table.push_back(tokens_.take_name());
            }
        } while (tokens_.accept(","));
        check_size(4 * table.size(), place);
    }

    /// Goes on to the next line of something that `opener` began.
    void next_inside(const Token& opener) {
        tokens_.expect_end();
        const bool more = tokens_.next_statement();
        const Token& word = tokens_.peek();
        if (!more || (!at_label(tokens_) && (word.is("script") || word.is("block") || word.is("section")))) {
            tokens_.fail(opener.place, fmt::format("this '{}' has no 'end'", opener.text));
        }
    }

    bool at_close() const { return !at_label(tokens_) && (tokens_.peek().is("end") || tokens_.peek().is("else")); }

    void add(Code& code, const Phrase& phrase) {
        code.add(phrase);
        check_size(script_bytes_ += world::kInstructionBytes, phrase.place);
    }

    void add_conditions(Code& code) {
        for (const Phrase& condition : read_conditions(tokens_, definitions_)) {
            if (definitions_.rules == RuleSet::kReference) {
                code.add(Op::kGuard, condition.place);
            }
            add(code, condition);
        }
    }

    void read_script() {
        const Token opener = tokens_.take();
        const Token name = tokens_.take_name();
        const bool script = opener.is("script");
        const bool retail = definitions_.rules == RuleSet::kRetail;
        const bool guarded = script && tokens_.accept("when");
        Code& code = section().code;
        code.mark(name);
        script_bytes_ = 0;
        inner_ = {};
        if (script) {
            section().entries.push_back(name);
        }
        // The reference rules have no guard, so there it becomes an `if` around the body.
        if (script && (retail || guarded)) {
            code.add(retail ? Op::kGuard : Op::kIf, opener.place);
            if (guarded) {
                add_conditions(code);
            }
            code.add(retail ? Op::kBody : Op::kThen, opener.place);
        }
        next_inside(opener);
        if (script && !retail && !guarded && (at_label(tokens_) || !tokens_.peek().is("if"))) {
            code.add(Op::kBody, opener.place);
        }
        read_body(code, opener, guarded && !retail ? 1 : 0);
        const Place end = tokens_.peek().place;
        tokens_.expect("end");
        if (!tokens_.accept("open")) {
            code.add(Op::kEndScript, end);
        }
        code.append(inner_);
    }

    /// From its first line to the `else` or `end` that closes it.
    void read_body(Code& code, const Token& opener, int depth) {
        while (at_label(tokens_)) {
            read_label(code);
            next_inside(opener);
        }
        if (!tokens_.peek().is("if")) {
            read_actions(code, opener);
            return;
        }
        if (depth == 0) {
            read_if(code, 1);
        } else {
            // The bytecode's ifs do not nest. An inner one goes after the script, where only its own branch leads.
            const Place place = tokens_.peek().place;
            const Token label = {Token::Kind::kName, fmt::format("if@{}", place.line), place};
            add(code, {{Op::kJump}, place, label});
            code.add(Op::kEndList, place);
            Code inner;
            inner.mark(label);
            read_if(inner, depth + 1);
            inner.add(Op::kEndScript, tokens_.peek().place);
            inner_.append(inner);
        }
        next_inside(opener);
        if (!at_close()) {
            tokens_.fail(tokens_.peek().place,
                         "nothing can follow an 'if': only one list of actions runs, so put this "
                         "in its branches, or under 'else'");
        }
    }

    void read_actions(Code& code, const Token& opener) {
        for (; !at_close(); next_inside(opener)) {
            if (at_label(tokens_)) {
                read_label(code);
            } else if (tokens_.peek().is("if")) {
                tokens_.fail(tokens_.peek().place,
                             "an 'if' cannot follow actions: all tests come first, so put them in its branches");
            } else {
                add(code, read_instruction(tokens_, definitions_));
            }
        }
        code.add(Op::kEndList, tokens_.peek().place);
    }

    void read_if(Code& code, int depth) {
        const Token opener = tokens_.take();
        if (depth > kDeepestIf) {
            tokens_.fail(opener.place, fmt::format("ifs nest at most {} deep", kDeepestIf));
        }
        Place place = opener.place;
        for (Op op = Op::kIf;; op = tokens_.accept("if") ? Op::kElseIf : Op::kElse) {
            add(code, {{op}, place});
            if (op != Op::kElse) {
                add_conditions(code);
                code.add(Op::kThen, place);
            }
            next_inside(opener);
            read_body(code, opener, depth);
            place = tokens_.peek().place;
            if (op == Op::kElse || !tokens_.accept("else")) {
                break;
            }
        }
        tokens_.expect("end");
    }

    Tokens tokens_;
    const Definitions& definitions_;
    std::map<Section, SectionBuilder> sections_;
    Section current_ = Section::kEventScripts;
    /// Of the script being read: its nested ifs, and at least how long it is.
    Code inner_;
    std::size_t script_bytes_ = 0;
};

}  // namespace

Assembly assemble(std::string_view source, const std::string& file_name,
                  const std::map<std::string, std::int64_t>& constants) {
    Assembly assembly;
    Definitions definitions;
    for (const auto& [name, value] : constants) {
        definitions.constants[lower_case(name)] = value;
    }
    for (Tokens tokens(source, file_name); tokens.next_statement();) {
        if (at_definition(tokens)) {
            define(tokens, definitions, assembly);
        }
    }
    assembly.rules = definitions.rules;
    Assembler({source, file_name}, definitions).run(assembly);
    return assembly;
}

}  // namespace psx::script
