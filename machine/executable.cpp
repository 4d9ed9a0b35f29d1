#include "machine/executable.hpp"

#include <algorithm>
#include <string_view>

#include "machine/halt.hpp"

namespace psx::machine {
namespace detail {
namespace {

void check_in_ram(const std::string& what, std::uint32_t address, std::uint64_t bytes) {
    if (bytes != 0 && (!is_ram(address) || bytes > kRamBytes - ram_offset(address))) {
        throw LoadError(what + " of " + std::to_string(bytes) + " bytes at " + hex(address) +
                        " does not fit in the console's 2 MiB of RAM");
    }
}

}  // namespace

void check_program(const Program& program) {
    for (const Program::Section& section : program.sections) {
        check_in_ram("the code and data", section.address, section.bytes.size());
    }
    check_in_ram("the BSS", program.bss_address, program.bss_bytes);
    if (!is_ram(program.entry) || program.entry % 4 != 0) {
        throw LoadError("the entry point " + hex(program.entry) + " is not the address of an instruction in RAM");
    }
}

void copy_program(const Program& program, Memory& memory) {
    for (const Program::Section& section : program.sections) {
        std::ranges::copy(section.bytes, memory.ram_bytes() + ram_offset(section.address));
    }
    std::fill_n(memory.ram_bytes() + ram_offset(program.bss_address), program.bss_bytes, 0);
}

void enter_program(const Program& program, Cpu& cpu) {
    cpu.r[kGp] = program.global_pointer;
    cpu.r[kSp] = cpu.r[kFp] = program.stack_pointer != 0 ? program.stack_pointer : kDefaultStack;
    cpu.r[kA0] = 1;
    cpu.r[kA1] = 0;
    cpu.cache.flush();
    cpu.jump(program.entry);
}

}  // namespace detail

Program read_executable(std::span<const std::uint8_t> file) {
    namespace header = detail::exe_header;
    constexpr std::string_view kMagic = "PS-X EXE";
    if (file.size() < kMagic.size() || !std::ranges::equal(file.first(kMagic.size()), kMagic)) {
        throw LoadError("it is not a PS-EXE, which begins with \"PS-X EXE\"");
    }
    if (file.size() < header::kBytes) {
        throw LoadError("the PS-EXE is cut short: it has " + std::to_string(file.size()) +
                        " bytes, and its header alone takes 2048");
    }
    const auto field = [file](std::uint32_t offset) {
        return detail::read_as<std::uint32_t>(&file[header::kFieldsStart + offset]);
    };
    const std::span<const std::uint8_t> body = file.subspan(header::kBytes);
    const std::uint32_t size = field(header::kSize);
    if (size == 0) {
        throw LoadError("the PS-EXE's header gives the size of its code and data as 0");
    }
    if (size > body.size()) {
        throw LoadError("the PS-EXE is cut short: its header promises " + std::to_string(size) +
                        " bytes of code and data, and " + std::to_string(body.size()) + " follow");
    }
    Program program;
    program.sections.push_back({field(header::kAddress), {body.begin(), body.begin() + size}});
    program.entry = field(header::kEntry);
    program.global_pointer = field(header::kGlobalPointer);
    program.stack_pointer =
        field(header::kStackBase) != 0 ? field(header::kStackBase) + field(header::kStackOffset) : 0;
    program.bss_address = field(header::kBssAddress);
    program.bss_bytes = field(header::kBssSize);
    detail::check_program(program);
    return program;
}

}  // namespace psx::machine
