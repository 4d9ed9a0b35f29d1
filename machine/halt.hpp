// How any part of the machine stops the program. Machine::run_frame catches the Halt and keeps its Stop.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <psxworld/machine/machine.hpp>

namespace psx::machine::detail {

struct Halt {
    Stop::Kind kind = Stop::Kind::kExit;
    int exit_code = 0;
    std::string cause;
    /// Where the program was, if that is not where the CPU is now.
    std::optional<CpuRegisters> registers;
};

[[noreturn]] void halt_with_exit(std::int32_t code);
[[noreturn]] void halt_with_crash(std::string cause);
/// `feature` completes the sentence "the program needs ...".
[[noreturn]] void halt_for_lack_of(std::string feature);

/// In capitals, with zeros in front up to `digits`.
std::string hex(std::uint32_t value, int digits = 8);

}  // namespace psx::machine::detail
