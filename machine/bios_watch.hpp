// What the machine learns by watching a user's BIOS run: its text, its fatal errors, and the start of its shell.
#pragma once

#include "machine/console.hpp"

namespace psx::machine::detail {

/// Thrown when the BIOS is about to start its shell while a program waits to be loaded in its place.
struct ShellReached {};

/// To be called before the instruction at the CPU's PC, which is in RAM, is fetched. Returns whether other instructions
/// in the same cache line may need the call too.
bool watch_bios(Console& console);

}  // namespace psx::machine::detail
