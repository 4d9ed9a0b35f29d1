#include "machine/bios_watch.hpp"

#include "machine/halt.hpp"

namespace psx::machine::detail {
namespace {

constexpr std::uint32_t kShellEntry = 0x30000, kVectorA = 0xA0, kVectorB = 0xB0;

/// A BIOS has saved the program's registers in the current thread's block by now, as the built-in kernel does.
[[noreturn]] void report_unresolved_exception(Console& console) {
    constexpr std::uint32_t kProcessBlockPointer = 0x108, kSavedRegisters = 8;
    const Cpu& cpu = console.cpu;
    Memory& memory = console.memory;
    const std::uint32_t thread = memory.ram_word(memory.ram_word(kProcessBlockPointer));
    CpuRegisters registers = cpu.settled_registers();
    for (std::uint32_t number = 1; number < registers.r.size(); ++number) {
        registers.r[number] = memory.ram_word(thread + kSavedRegisters + 4 * number);
    }
    registers.pc = cpu.cop0[kEpc] + ((cpu.cop0[kCause] & cause::kInDelaySlot) != 0 ? 4 : 0);
    throw Halt{Stop::Kind::kCrash, 0, describe_exception(cpu, cpu.cop0[kCause], {memory.ram_word(registers.pc)}),
               registers};
}

/// Prints `count` bytes or, for a string, up to its zero byte.
void print_from_ram(Console& console, std::uint32_t address, std::optional<std::uint32_t> count) {
    constexpr std::uint32_t kMostBytes = 4096;
    for (std::uint32_t i = 0; i < std::min(count.value_or(kMostBytes), kMostBytes) && is_ram(address + i); ++i) {
        const std::uint8_t byte = console.memory.ram_bytes()[ram_offset(address + i)];
        if (byte == 0 && !count) {
            break;
        }
        console.output.print(byte);
    }
}

/// A BIOS's printf calls putchar through the vector. Its putchar, puts and write call each other directly.
void watch_call(Console& console, bool in_table_a) {
    constexpr std::uint32_t kStandardOutput = 1;
    const CpuRegisters registers = console.cpu.settled_registers();
    const auto is_call = [&](std::uint32_t in_a, std::uint32_t in_b) {
        return registers.r[kT1] == (in_table_a ? in_a : in_b);
    };
    if (is_call(0x3C, 0x3D)) {  // putchar
        console.output.print(registers.r[kA0]);
    } else if (is_call(0x3E, 0x3F)) {  // puts
        print_from_ram(console, registers.r[kA0], std::nullopt);
    } else if (is_call(0x03, 0x35) && registers.r[kA0] == kStandardOutput) {  // write
        print_from_ram(console, registers.r[kA1], registers.r[kA2]);
    } else if (is_call(0x06, 0x38) || is_call(0x3A, 0x38)) {  // exit and _exit
        halt_with_exit(static_cast<std::int32_t>(registers.r[kA0]));
    } else if (in_table_a && registers.r[kT1] == 0x40) {  // SystemErrorUnresolvedException
        report_unresolved_exception(console);
    }
}

}  // namespace

bool watch_bios(Console& console) {
    const std::uint32_t address = physical(console.cpu.pipeline.pc);
    if (address == kShellEntry && console.awaits_shell) {
        throw ShellReached();
    }
    if (address == kVectorA || address == kVectorB) {
        watch_call(console, address == kVectorA);
    }
    const std::uint32_t line = address & ~InstructionCache::kWordBits;
    return line == kVectorA || line == kVectorB;
}

}  // namespace psx::machine::detail
