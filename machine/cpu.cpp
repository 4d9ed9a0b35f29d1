#include "machine/cpu.hpp"

#include "machine/halt.hpp"

namespace psx::machine::detail {
namespace {

std::string describe_break(std::uint32_t code) {
    // Compilers put these two after a division.
    constexpr std::uint32_t kDivisionOverflow = 6 << 10, kDivisionByZero = 7 << 10;
    if (code == kDivisionByZero) {
        return "a division by zero (break 7)";
    }
    if (code == kDivisionOverflow) {
        return "a division that overflows (break 6)";
    }
    return "the instruction break " + std::to_string(code >> 10) + ", " + std::to_string(code & 1023);
}

std::string describe_bad_address(const Cpu& cpu) {
    const bool was_user_mode = (sr::popped(cpu.cop0[kSr]) & sr::kUserMode) != 0;
    const bool is_protected = was_user_mode && cpu.cop0[kBadVaddr] >> 31 != 0;
    return (is_protected ? "the kernel-mode address " : "the misaligned address ") + hex(cpu.cop0[kBadVaddr]);
}

}  // namespace

Cpu::Cpu() {
    constexpr std::uint32_t kProcessorRevision = 2;
    cop0[kSr] = sr::kBootVectors;
    cop0[kPrid] = kProcessorRevision;
}

CpuRegisters Cpu::settled_registers() const {
    CpuRegisters registers = {r, pipeline.pc, hi, lo};
    registers.r[pipeline.load_register] = pipeline.load_value;
    registers.r[0] = 0;
    return registers;
}

void Cpu::enter_exception(Exception exception, std::uint32_t coprocessor) {
    constexpr std::uint32_t kRamVector = 0x80000080, kRomVector = 0xBFC00180;
    r = settled_registers().r;
    cop0[kCause] =
        (cop0[kCause] & cause::kSoftwareInterrupts) | static_cast<std::uint32_t>(exception) << 2 | coprocessor << 28;
    cop0[kEpc] = pipeline.pc;
    if (pipeline.in_delay_slot) {
        cop0[kEpc] -= 4;
        cop0[kTar] = pipeline.next_pc;
        cop0[kCause] |= cause::kInDelaySlot | (pipeline.next_pc != pipeline.pc + 4 ? cause::kBranchTaken : 0);
    }
    cop0[kSr] = sr::pushed(cop0[kSr]);
    jump((cop0[kSr] & sr::kBootVectors) != 0 ? kRomVector : kRamVector);
}

std::string describe_exception(const Cpu& cpu, std::uint32_t cause_value, Instruction instruction) {
    switch (cause::exception_of(cause_value)) {
        case Exception::kInterrupt:
            return "an interrupt with no handler";
        case Exception::kLoadAddress:
            return (cpu.cop0[kBadVaddr] == cpu.cop0[kEpc] ? "a jump to " : "a load from ") + describe_bad_address(cpu);
        case Exception::kStoreAddress:
            return "a store to " + describe_bad_address(cpu);
        case Exception::kFetchBus:
            return "a bus error: a jump to " + hex(cpu.bus_error_address) + ", where no code can run";
        case Exception::kDataBus:
            return "a bus error: there is no memory or device at " + hex(cpu.bus_error_address);
        case Exception::kSyscall:
            return "a system call with no handler";
        case Exception::kBreak:
            return describe_break(break_code(instruction));
        case Exception::kReservedInstruction:
            return "the reserved instruction " + hex(instruction.word) + ", which MIPS I lacks";
        case Exception::kCoprocessorUnusable:
            return "an instruction for coprocessor " + std::to_string(cause_value >> 28 & 3) + ", which SR has off";
        case Exception::kOverflow:
            return "an arithmetic overflow";
    }
    return "an exception with CAUSE " + hex(cause_value);
}

}  // namespace psx::machine::detail
