// The R3000A's state, and its exceptions (psx-spx: CPU Specifications). interpreter.cpp runs its instructions.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <psxworld/machine/machine.hpp>
#include "machine/clock.hpp"
#include "machine/instruction.hpp"
#include "machine/interrupts.hpp"

namespace psx::machine::detail {

/// CAUSE's ExcCode.
enum class Exception : std::uint8_t {
    kInterrupt = 0,
    kLoadAddress = 4,
    kStoreAddress = 5,
    kFetchBus = 6,
    kDataBus = 7,
    kSyscall = 8,
    kBreak = 9,
    kReservedInstruction = 10,
    kCoprocessorUnusable = 11,
    kOverflow = 12,
};

/// The bits of SR.
namespace sr {
inline constexpr std::uint32_t kInterruptsOn = 1 << 0, kUserMode = 1 << 1, kInterruptsWereOn = 1 << 2;
inline constexpr std::uint32_t kHardwareInterruptMask = 1 << 10, kIsolateCache = 1 << 16, kBootVectors = 1 << 22;
inline constexpr std::uint32_t kCop0Usable = 1 << 28, kGteUsable = 1 << 30;
inline constexpr std::uint32_t kWritable = 0xF27FFF3F;

/// The low six bits are a stack of three interrupt-enable and user-mode pairs. An exception pushes, and RFE pops.
constexpr std::uint32_t pushed(std::uint32_t value) { return (value & ~0x3FU) | (value << 2 & 0x3F); }
constexpr std::uint32_t popped(std::uint32_t value) { return (value & ~0xFU) | (value >> 2 & 0xF); }
}  // namespace sr

/// The bits of CAUSE.
namespace cause {
inline constexpr std::uint32_t kSoftwareInterrupts = 3 << 8, kHardwareInterrupt = 1 << 10;
inline constexpr std::uint32_t kBranchTaken = 1 << 30, kInDelaySlot = 1U << 31;

constexpr Exception exception_of(std::uint32_t value) { return static_cast<Exception>(value >> 2 & 31); }
}  // namespace cause

/// COP0's registers.
enum Cop0 : std::uint8_t {
    kBpc = 3,
    kBda = 5,
    kTar,
    kDcic,
    kBadVaddr,
    kBdam,
    kBpcm = 11,
    kSr,
    kCause,
    kEpc,
    kPrid,
};

/// What changes at every instruction.
struct Pipeline {
    /// The instruction to run next, and the one after it.
    std::uint32_t pc = 0, next_pc = 0;
    /// `pc` is in the delay slot of a branch, taken or not.
    bool in_delay_slot = false;
    /// The load in flight, which the instruction at `pc` does not see yet. Register 0 means that there is none.
    std::uint32_t load_register = 0, load_value = 0;
};

/// Only the tags are kept, to count time. Instructions always come from RAM, so they are never stale.
struct InstructionCache {
    static constexpr std::uint32_t kLineBytes = 16, kLines = 256;
    /// The bits of an address that choose a word within a line. A tag with any of them set matches no address.
    static constexpr std::uint32_t kWordBits = 12;

    std::array<std::uint32_t, kLines> tags{};

    InstructionCache() { flush(); }
    void flush() { tags.fill(kWordBits); }
    std::uint32_t& tag_for(std::uint32_t address) { return tags[address / kLineBytes % kLines]; }
    bool holds(std::uint32_t address) const { return tags[address / kLineBytes % kLines] == (address & ~kWordBits); }
};

struct Cpu {
    static constexpr std::uint32_t kResetVector = 0xBFC00000;
    static constexpr std::uint32_t kCacheEnabled = 1 << 11;

    std::array<std::uint32_t, 32> r{};
    std::uint32_t hi = 0, lo = 0;
    Pipeline pipeline{kResetVector, kResetVector + 4};
    std::array<std::uint32_t, 16> cop0{};
    /// The register at FFFE0130h.
    std::uint32_t cache_control = 0;
    InstructionCache cache;
    /// The earliest times at which an instruction that reads HI or LO, or the GTE, can end.
    Clock multiplier_ready = 0, gte_ready = 0;
    /// The instruction that last reached a device, and the address of the last bus error, for messages.
    std::uint32_t device_access_pc = 0, bus_error_address = 0;

    Cpu();

    void jump(std::uint32_t address) { pipeline = {address, address + 4}; }
    /// The registers as they will be once the load in flight has landed.
    CpuRegisters settled_registers() const;
    /// Whether loads and stores simply reach memory: the CPU is in kernel mode, and the cache is not isolated.
    bool is_in_plain_mode() const { return (cop0[kSr] & (sr::kUserMode | sr::kIsolateCache)) == 0; }
    /// CAUSE as MFC0 reads it.
    std::uint32_t cause(const Interrupts& interrupts) const {
        return cop0[kCause] | (interrupts.pending() != 0 ? cause::kHardwareInterrupt : 0);
    }
    bool wants_interrupt(const Interrupts& interrupts) const {
        return (cop0[kSr] & sr::kInterruptsOn) != 0 && (cause(interrupts) & cop0[kSr] & 0xFF00) != 0;
    }
    /// Takes an exception on the instruction at `pipeline.pc`.
    void enter_exception(Exception exception, std::uint32_t coprocessor = 0);
};

/// An exception in words, such as "a load from the misaligned address 80010001". `instruction` is the one at fault.
std::string describe_exception(const Cpu& cpu, std::uint32_t cause_value, Instruction instruction);

/// The two numbers of `break A, B`, as A << 10 | B.
constexpr std::uint32_t break_code(Instruction instruction) { return instruction.word >> 6 & 0xFFFFF; }

}  // namespace psx::machine::detail
