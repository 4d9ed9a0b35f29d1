// Lines and words of the text files that the toolkit reads. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "golden/recordings/compression.hpp"

namespace psx::golden {

/// Takes a file apart into lines, and those into words. Any line ending, spacing and byte order mark will do. A word
/// that starts with # ends its line.
class WordReader {
public:
    static constexpr std::size_t kMaxLineBytes = 16 << 20;

    explicit WordReader(ByteSource source);

    /// Goes to the next line that has a word. False at the end of the file.
    bool next_line();
    bool line_finished() const { return rest_.empty() || rest_.front() == '#'; }
    /// Fails if the line has more words.
    void finish_line();

    /// `what` tells the user what should have been there.
    std::string_view word(std::string_view what);
    std::uint64_t hex(std::uint64_t most, std::string_view what) { return number(16, most, what); }
    std::uint64_t decimal(std::uint64_t most, std::string_view what) { return number(10, most, what); }

    /// From 1.
    std::uint64_t line() const { return line_number_; }
    /// How many bytes have been read, this line included.
    std::uint64_t offset() const { return source_.offset(); }
    [[noreturn]] void fail(const std::string& cause) const;

private:
    void read_line();
    void skip_blanks();
    std::uint64_t number(int base, std::uint64_t most, std::string_view what);

    ByteSource source_;
    std::string line_;
    std::string_view rest_;
    std::uint64_t line_number_ = 0;
};

}  // namespace psx::golden
