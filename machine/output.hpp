// What the machine has to tell its host: the program's text, and warnings about the program.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace psx::machine::detail {

struct Output {
    std::string tty;
    /// Every warning so far, each once, and how many of them the host has taken.
    std::vector<std::string> warnings;
    std::size_t warnings_taken = 0;
    /// Something was printed or sent to the GPU in this frame.
    bool active = false;

    /// Prints the low byte.
    void print(std::uint32_t character) {
        active = true;
        if (const char byte = static_cast<char>(character); byte != '\r') {
            tty.push_back(byte);
        }
    }

    void warn(const std::string& text) {
        constexpr std::size_t kMostWarnings = 100;
        if (warnings.size() < kMostWarnings && std::ranges::find(warnings, text) == warnings.end()) {
            warnings.push_back(text);
        }
    }
};

}  // namespace psx::machine::detail
