// The built-in kernel, which stands in for Sony's BIOS (psx-spx: Kernel (BIOS)).
//
// Its routines are host code, but it keeps no state on the host. A program enters it by real instructions at 80h, A0h,
// B0h and C0h, which lead through jump tables in RAM to a ROM of trap instructions, one for each routine. Its control
// blocks lie in RAM, in Sony's layout, since programs read and rebuild them. A routine that calls the program keeps its
// place on the program's stack and goes on in another routine, because the call need not return.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "machine/console.hpp"

namespace psx::machine::detail::kernel {

std::shared_ptr<const std::vector<std::uint8_t>> rom();

/// Leaves RAM, the devices and the CPU as a BIOS does just before it loads the program.
void boot(Console& console, const Program& program);

/// Runs the routine whose trap instruction the CPU has just run.
void run_routine(Console& console, std::uint32_t number);

}  // namespace psx::machine::detail::kernel
