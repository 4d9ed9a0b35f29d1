#include "tools/console/emulator.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <bit>
#include <cstdlib>
#include <sstream>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::console {
namespace {

std::filesystem::path mednafen_path() {
    if (const std::optional<std::filesystem::path> path = find_mednafen()) {
        return *path;
    }
    throw files::InputError("mednafen", "the emulator is not on PATH: install it (apt install mednafen)");
}

std::string describe_crash(std::span<const std::uint32_t> words) {
    constexpr std::array kCauses = {"an interrupt",
                                    "a TLB fault",
                                    "a TLB fault",
                                    "a TLB fault",
                                    "a misaligned load",
                                    "a misaligned store",
                                    "a bus error on a fetch",
                                    "a bus error",
                                    "a system call",
                                    "a break",
                                    "an unknown instruction",
                                    "a coprocessor that is off",
                                    "an arithmetic overflow"};
    const std::uint32_t code = words[0] >> 2 & 31;
    const bool in_delay_slot = words[0] >> 31 != 0;
    return fmt::format("the console crashed at {:08X}: {}{}", words[1] + (in_delay_slot ? 4 : 0),
                       code < kCauses.size() ? kCauses[code] : "an unknown exception",
                       code == 4 || code == 5 ? fmt::format(" of address {:08X}", words[2]) : "");
}

}  // namespace

std::vector<std::string> emulator_command(const Launch& launch, const std::filesystem::path& home) {
    std::vector<std::string> command = {mednafen_path().string()};
    const auto set = [&command](const char* name, const std::string& value) {
        command.insert(command.end(), {name, value});
    };
    set("-force_module", "psx");
    set("-psx.bios_na", program_path("boot.rom").string());
    set("-psx.region_autodetect", "0");
    set("-psx.region_default", "na");
    set("-psx.dbg_level", "2");  // Prints what is given to the BIOS's putchar.
    set("-netplay.host", "");
    set("-sound", "0");
    set("-nothrottle", "1");
    set("-video.driver", "softfb");
    set("-psx.xscale", "1");
    set("-psx.yscale", "1");
    set("-psx.correct_aspect", "0");
    // Nobody looks at the picture, so the emulator need scale only one line of it.
    set("-psx.slstart", "0");
    set("-psx.slend", "0");

    const std::string disc = launch.disc.empty() ? "" : std::filesystem::absolute(launch.disc).string();
    if (launch.program == nullptr) {
        command.push_back(disc);
    } else {
        files::write_file(home / "program.exe", launch.program->bytes());
        set("-psx.dbg_exe_cdpath", disc);
        command.push_back((home / "program.exe").string());
    }
    return command;
}

files::ProcessOptions emulator_environment(const std::filesystem::path& home) {
    return {.environment = std::vector<std::string>{"HOME=" + home.string(), "MEDNAFEN_HOME=" + home.string(),
                                                    "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy",
                                                    "SDL_FRAMEBUFFER_ACCELERATION=0"}};
}

std::optional<std::filesystem::path> find_mednafen() {
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        for (const char* const name : {"mednafen", "../games/mednafen"}) {
            std::filesystem::path program = std::filesystem::path(folder) / name;
            if (!folder.empty() && access(program.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(program)) {
                return program;
            }
        }
    }
    return std::nullopt;
}

void require_console() {
    program_path("boot.rom");
    mednafen_path();
}

golden::Picture picture_of(const ConsoleResult& result, int width, int height) {
    golden::Picture picture = {width, height};
    for (const std::uint32_t word : result.words) {
        picture.pixels.insert(picture.pixels.end(), {word & 0xFFFF, word >> 16});
    }
    if (std::ssize(picture.pixels) != width * height) {
        throw ConsoleFailure(fmt::format("the console's picture is not {} x {}", width, height));
    }
    return picture;
}

Emulator::Emulator(const Launch& launch)
    : time_limit_(launch.time_limit),
      process_(emulator_command(launch, home_.path()), emulator_environment(home_.path())) {}

Emulator::Message Emulator::next() {
    const files::Process::Deadline deadline = std::chrono::steady_clock::now() + time_limit_;
    std::string last_words;
    while (const std::optional<std::string> line = process_.read_line(deadline)) {
        if (line->size() < 2 || line->front() != ps1::kReportMark) {
            last_words = line->empty() ? last_words : *line;
            continue;
        }
        Message message = {static_cast<ps1::Report>((*line)[1])};
        if (message.kind == ps1::Report::kFailure) {
            throw ConsoleFailure("the console gave up: " + line->substr(2));
        }
        std::istringstream text(line->substr(2));
        for (std::uint32_t word = 0; text >> std::hex >> word;) {
            message.words.push_back(word);
        }
        if (message.kind == ps1::Report::kCrash && message.words.size() == 3) {
            throw ConsoleFailure(describe_crash(message.words));
        }
        return message;
    }
    throw ConsoleFailure(process_.ended()
                             ? "the emulator ended: " + last_words
                             : fmt::format("the console was silent for the time limit of {} s", time_limit_.count()));
}

template <class Value>
Value Emulator::unpack(const Message& message, ps1::Report kind) {
    std::array<std::uint32_t, sizeof(Value) / 4> words{};
    if (message.kind != kind || message.words.size() != words.size()) {
        throw ConsoleFailure(fmt::format("the console sent a report '{}' of {} words where '{}' was due",
                                         static_cast<char>(message.kind), message.words.size(),
                                         static_cast<char>(kind)));
    }
    std::ranges::copy(message.words, words.begin());
    return std::bit_cast<Value>(words);
}

ConsoleResult Emulator::evidence() {
    ConsoleResult result;
    Message message = next();
    for (; message.kind == ps1::Report::kData; message = next()) {
        result.words.insert(result.words.end(), message.words.begin(), message.words.end());
    }
    result.digest = unpack<ps1::Digest>(message, ps1::Report::kDigest);
    if (!result.words.empty() && ps1::Digest::of(result.words) != result.digest) {
        throw ConsoleFailure("the console's data was garbled on its way through the emulator's output");
    }
    return result;
}

ps1::FrameTiming Emulator::timing() { return unpack<ps1::FrameTiming>(next(), ps1::Report::kTiming); }
ps1::Usage Emulator::usage() { return unpack<ps1::Usage>(next(), ps1::Report::kUsage); }

}  // namespace psx::console
