// Mednafen, with our boot ROM and no display, and the reports that a console program sends through it.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "platform/files/folders.hpp"
#include "platform/files/process.hpp"
#include "platform/ps1/protocol/reports.hpp"
#include "tools/console/programs.hpp"

namespace psx::console {

/// The program crashed, gave up or fell silent, or the emulator ended.
class ConsoleFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// On PATH, or in Debian's folder for games.
std::optional<std::filesystem::path> find_mednafen();
/// Throws files::InputError, saying what to install, unless the emulator and the console's programs are there.
void require_console();

inline constexpr std::chrono::seconds kDefaultTimeLimit{120};

struct Launch {
    /// If null, the ROM boots the disc.
    const Executable* program = nullptr;
    /// A cue sheet, or empty for no disc.
    std::filesystem::path disc;
    /// The longest wait for the next report.
    std::chrono::seconds time_limit = kDefaultTimeLimit;
};

/// Mednafen's command line and environment for a launch. `home` is an empty folder, and gets the program.
std::vector<std::string> emulator_command(const Launch& launch, const std::filesystem::path& home);
files::ProcessOptions emulator_environment(const std::filesystem::path& home);

/// What ps1::Evidence sent. There are words only if it was in full.
struct ConsoleResult {
    ps1::Digest digest;
    std::vector<std::uint32_t> words;
};

/// The words of a result as pixels. Throws ConsoleFailure if their number is wrong.
golden::Picture picture_of(const ConsoleResult& result, int width, int height);

class Emulator {
public:
    explicit Emulator(const Launch& launch);

    // Each takes the next report, which must be of that kind, and throws ConsoleFailure otherwise.
    ConsoleResult evidence();
    ps1::FrameTiming timing();
    ps1::Usage usage();

private:
    struct Message {
        ps1::Report kind;
        std::vector<std::uint32_t> words;
    };

    Message next();
    template <class Value>
    static Value unpack(const Message& message, ps1::Report kind);

    std::chrono::seconds time_limit_;
    files::ScratchFolder home_;
    files::Process process_;
};

}  // namespace psx::console
