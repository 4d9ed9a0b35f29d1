// What a routine of the kernel sees: the caller's registers, and memory.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "machine/console.hpp"
#include "machine/kernel/layout.hpp"

namespace psx::machine::detail::kernel {

/// Routines are numbered A + n for A(n), B + n, C + n, and from kFirstInternal for those that no table lists.
inline constexpr std::uint32_t kA = 0, kB = 0x100, kC = 0x200, kFirstInternal = 0x300, kRoutineCount = 0x400;

enum Internal : std::uint32_t {
    kDispatchA = kFirstInternal,
    kDispatchB,
    kDispatchC,
    kJumpToZero,
    kReset,
    kRomException,
    kProgramReturned,
    kExecReturned,
    kAfterFirstFunction,
    kNextChainElement,
    kSyscallElement,
    kUnresolvedException,
    kTimer0Element,
    kTimer1Element,
    kTimer2Element,
    kVblankElement,
    kCounterDelivered,
    kPadElement,
    kDefaultElement,
    kDefaultDelivered,
    kContinueDelivery,
    kContinueSort,
    kContinueLinearSearch,
    kContinueBinarySearch,
    kEnablePadReading,
    kDisablePadReading,
    kSetPadOutput,
    kCardRequestEnded,
};

/// Where a program can jump to run a routine.
constexpr std::uint32_t address_of(std::uint32_t routine) { return kRoutineTraps + 4 * routine; }

inline constexpr std::uint32_t kFailed = ~0U;

/// Every access takes time. An address with no memory, or a call that goes on without end, crashes the program.
class Call {
public:
    Call(Console& machine, std::string_view name) : console(machine), name_(name) {}

    std::uint32_t& r(std::uint32_t number) { return console.cpu.r[number]; }
    /// From A0 to A3, and then from the stack.
    std::uint32_t argument(std::uint32_t index) { return index < 4 ? r(kA0 + index) : word(r(kSp) + 4 * index); }
    /// What a routine returns if it has no result.
    std::uint32_t no_result() { return r(kV0); }

    std::uint8_t byte(std::uint32_t address);
    std::uint32_t word(std::uint32_t address);
    void set_byte(std::uint32_t address, std::uint32_t value);
    void set_word(std::uint32_t address, std::uint32_t value);
    /// Up to the first zero byte, or `most` bytes.
    std::string text(std::uint32_t address, std::uint32_t most = ~0U);
    /// With a zero byte at its end.
    void set_text(std::uint32_t address, std::string_view text);
    void set_bytes(std::uint32_t address, std::span<const std::uint8_t> bytes);
    void fill(std::uint32_t address, std::uint32_t value, std::uint32_t count);
    /// Byte by byte, from the first.
    void copy(std::uint32_t to, std::uint32_t from, std::uint32_t count);

    std::uint32_t read_device(std::uint32_t address);
    void write_device(std::uint32_t address, std::uint32_t value);
    void print(std::string_view text);
    /// Counts work that takes as long as this many accesses.
    void spend(std::uint64_t accesses);

    /// A routine returns to RA unless it jumps.
    void jump(std::uint32_t address) { console.cpu.jump(address); }
    /// Calls a function of the program, which then returns to a routine.
    void call_program(std::uint32_t function, Internal then);

    /// A routine that calls the program keeps RA and `kFrameWords` values of its own in a frame on the stack.
    static constexpr std::uint32_t kFrameWords = 7;
    void push_frame(std::uint32_t return_address);
    std::uint32_t local(std::uint32_t index);
    void set_local(std::uint32_t index, std::uint32_t value);
    /// Returns to the address that push_frame() was given.
    void pop_frame();

    [[noreturn]] void crash(const std::string& cause) const;

    Console& console;

private:
    template <class Value>
    Value load(std::uint32_t address);
    template <class Value>
    void store(std::uint32_t address, Value value);

    std::string_view name_;
    std::uint64_t accesses_ = 0;
};

/// A routine returns the value of V0.
using Handler = std::uint32_t (*)(Call& call);

struct Routine {
    std::uint32_t number;
    const char* name;
    /// Null for a call that this kernel lacks.
    Handler handler = nullptr;
};

}  // namespace psx::machine::detail::kernel
