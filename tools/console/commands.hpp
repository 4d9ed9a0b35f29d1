// What the console's three commands share.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include <psxworld/golden/pictures/picture.hpp>
#include "tools/cli/command.hpp"
#include "tools/console/emulator.hpp"

namespace psx::cli {

inline constexpr const char* kParityHelp = "Run scenarios on the host and on an emulated console, and compare";
inline constexpr const char* kChipsHelp = "Compare our GPU and GTE with Mednafen's";

void add_disc_command(Command& program);
void add_parity_command(Command& program);
void add_chips_command(Command& program);

struct EmulatorArguments {
    std::filesystem::path out = "mismatches";
    std::int64_t seconds = console::kDefaultTimeLimit.count();

    /// Adds --out and --time-limit.
    void add_to(Command& command);
    std::chrono::seconds time_limit() const { return std::chrono::seconds(seconds); }
};

/// Writes STEM-host.png, STEM-console.png and STEM-diff.png. Returns indented lines that say how they differ and where
/// they are.
std::string leave_pictures(const std::filesystem::path& stem, const golden::Picture& host,
                           const golden::Picture& console);

}  // namespace psx::cli
