// Finds the program that a disc boots, by the lines of its SYSTEM.CNF, such as "BOOT = cdrom:\MAIN.EXE;1".
#include <algorithm>
#include <charconv>

#include "machine/disc_files.hpp"

namespace psx::machine {
namespace {

std::string_view trimmed(std::string_view text) {
    const auto is_blank = [](char c) { return c <= ' ' || c > '~'; };
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Empty if no line has the key.
std::string_view setting(std::string_view text, std::string_view key) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::size_t equals = line.find('=');
        if (equals != std::string_view::npos && detail::upper_case(trimmed(line.substr(0, equals))) == key) {
            return trimmed(line.substr(equals + 1));
        }
    }
    return {};
}

/// All numbers in the file are hexadecimal.
std::uint32_t number_setting(std::string_view text, std::string_view key, std::uint32_t otherwise) {
    std::string_view digits = setting(text, key);
    digits.remove_prefix(digits.starts_with("0x") || digits.starts_with("0X") ? 2 : 0);
    std::uint32_t value = otherwise;
    if (!digits.empty() && std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ec != std::errc()) {
        throw LoadError("SYSTEM.CNF: " + std::string(key) + " is not a hexadecimal number");
    }
    return value;
}

}  // namespace

Program read_boot_program(const Disc& disc) {
    detail::DiscFiles files(disc);
    if (!files.find("")) {
        throw LoadError("the disc has no ISO 9660 file system");
    }
    const std::optional<detail::DiscFile> file = files.find("SYSTEM.CNF");
    const std::vector<std::uint8_t> bytes =
        file ? files.read(*file, 0, Disc::kSectorBytes) : std::vector<std::uint8_t>();
    const std::string text(bytes.begin(), bytes.end());
    const std::string_view line = setting(text, "BOOT");
    if (line.empty() && !files.find("PSX.EXE")) {
        throw LoadError("the disc does not boot: it has neither a SYSTEM.CNF with a BOOT line nor a PSX.EXE");
    }
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    Program::DiscBoot boot;
    boot.file = line.empty() ? "PSX.EXE" : detail::without_device(name);
    boot.argument = trimmed(line.substr(name.size()));
    boot.threads = number_setting(text, "TCB", boot.threads);
    boot.events = number_setting(text, "EVENT", boot.events);
    Program program = files.read_program(boot.file);
    if (const std::uint32_t stack = number_setting(text, "STACK", 0); stack != 0) {
        program.stack_pointer = stack;
    }
    program.disc_boot = boot;
    return program;
}

}  // namespace psx::machine
