// Cuts a script source into statements, and those into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace psx::script {

/// Both count from 1. Columns are characters.
struct Place {
    std::uint32_t line = 0, column = 0;

    std::string describe() const { return "line " + std::to_string(line) + ", column " + std::to_string(column); }
};

struct Token {
    enum class Kind : std::uint8_t { kEnd, kName, kNumber, kString, kSign };

    Kind kind = Kind::kEnd;
    /// A name is in lower case, and a string without its quotes and backslashes.
    std::string text;
    Place place;

    bool is(std::string_view word) const { return kind != Kind::kString && text == word; }
};

/// Reads a source a statement at a time. A statement is a line, and any that follow a line's last `and` or comma.
class Tokens {
public:
    Tokens(std::string_view source, std::string file);

    /// Goes to the next statement, skipping what is left of this one. False at the end of the source.
    bool next_statement();

    /// Past the statement's last token comes one of kind kEnd.
    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(position_ + ahead, tokens_.size() - 1)]; }
    const Token& take();
    /// Takes the token if it is `word`.
    bool accept(std::string_view word);
    void expect(std::string_view word);
    void expect_end() const;
    Token take_name();

    /// For trying one reading of a statement, and then another.
    std::size_t position() const { return position_; }
    void rewind(std::size_t position) { position_ = position; }

    /// These throw files::InputError.
    [[noreturn]] void fail(Place place, const std::string& cause) const;
    [[noreturn]] void fail_expecting(const std::string& what) const;

private:
    void skip(std::size_t bytes);
    void read_line();
    Token read_token();
    std::string read_string();

    std::string_view rest_;
    std::string file_;
    Place place_ = {1, 1};
    std::vector<Token> tokens_ = {Token()};
    std::size_t position_ = 0;
};

}  // namespace psx::script
