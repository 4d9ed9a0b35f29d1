// The two text files in a program's golden data: what it printed, and the version of the machine's cycle model.
// Failures throw files::InputError.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace psx::golden {

inline constexpr std::string_view kTtyName = "tty.txt";
inline constexpr std::string_view kTimingName = "timing.txt";

class ProgramText {
public:
    /// Text past this is left out, and a last line says how much there was.
    static constexpr std::size_t kMostBytes = 16 << 20;

    void add(std::string_view text);

    void store(const std::filesystem::path& folder) const;
    /// The first line that differs from what is stored, or empty.
    std::string difference_from(const std::filesystem::path& folder) const;
    /// A heading and the last few lines, each after a line feed. Empty if nothing was printed.
    std::string last_lines() const;

private:
    std::string whole() const;

    std::string text_;
    std::size_t bytes_left_out_ = 0;
};

void write_timing_version(const std::filesystem::path& folder);
/// Gives the present version if the file is missing.
int read_timing_version(const std::filesystem::path& folder);

}  // namespace psx::golden
