#include "tools/inspect/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include <psxworld/platform/files/input_error.hpp>
#include "machine/executable.hpp"
#include "platform/files/text.hpp"
#include "platform/program/loader.hpp"

namespace psx::inspect {
namespace {

using machine::detail::ram_offset;

std::string address_text(std::uint32_t address) { return fmt::format("{:08x}", address); }

bool holds_address(const machine::Program::Section& section, std::uint32_t address) {
    return ram_offset(address) - ram_offset(section.address) < section.bytes.size();
}

/// Such as "Sony Computer Entertainment Inc. for Europe area".
std::string header_marker(const files::Bytes& file) {
    constexpr std::size_t kMarkerOffset = 0x4C, kLongestMarker = 128;
    const std::span<const std::uint8_t> bytes = std::span(file).subspan(kMarkerOffset, kLongestMarker);
    return files::printable(std::string(bytes.begin(), std::ranges::find(bytes, 0)));
}

void find_oddities(const program::LoadedProgram& loaded, std::size_t file_bytes, game::Findings& findings) {
    constexpr std::uint32_t kKernelRamBytes = 0x10000, kHeaderBytes = machine::detail::exe_header::kBytes;
    const machine::Program& program = loaded.program;
    const auto warn = [&](const std::string& cause) {
        findings.add(game::Finding::of(files::InputError(loaded.name, cause), world::Severity::kWarning));
    };
    if (std::ranges::none_of(program.sections,
                             [&](const auto& section) { return holds_address(section, program.entry); })) {
        warn("the entry point is outside what is loaded");
    }
    if (program.stack_pointer != 0 && !machine::detail::is_ram(program.stack_pointer - 1)) {
        warn("the stack is not in RAM");
    }
    if (loaded.format != program::Format::kExecutable) {
        return;
    }
    const machine::Program::Section& body = program.sections.front();
    if (ram_offset(body.address) < kKernelRamBytes) {
        warn("it is loaded into the first 64 KiB, which belong to the kernel");
    }
    if (body.bytes.size() % kHeaderBytes != 0) {
        warn("its size is not a multiple of 2048, which a console needs to load it from a disc");
    }
    if (file_bytes > kHeaderBytes + body.bytes.size()) {
        warn(fmt::format("{} bytes at its end are not loaded", file_bytes - kHeaderBytes - body.bytes.size()));
    }
}

}  // namespace

void describe_program(const std::filesystem::path& path, Json& report, game::Findings& findings) {
    const files::Bytes file = files::read_file(path, program::kMaxProgramBytes);
    const program::LoadedProgram loaded = program::parse_program(path.string(), file);
    const machine::Program& program = loaded.program;
    const bool is_elf = loaded.format == program::Format::kElf;
    report["program_format"] = is_elf ? "ELF" : "PS-EXE";
    report["entry"] = address_text(program.entry);
    report["global_pointer"] = address_text(program.global_pointer);
    report["stack_pointer"] =
        address_text(program.stack_pointer != 0 ? program.stack_pointer : machine::detail::kDefaultStack);
    if (is_elf) {
        report["functions"] = loaded.symbols.size();
    } else {
        report["bss_address"] = address_text(program.bss_address);
        report["bss_bytes"] = program.bss_bytes;
        report["marker"] = header_marker(file);
    }
    report["loaded"] = Json::array();
    for (const machine::Program::Section& section : program.sections) {
        report["loaded"].push_back({{"address", address_text(section.address)}, {"bytes", section.bytes.size()}});
    }
    find_oddities(loaded, file.size(), findings);
}

}  // namespace psx::inspect
