// Jumps over loops that only wait, with exactly the result of running them.
//
// The CPU is stepped through two turns of whatever loop it is in. Suppose that both turns run the same instructions on
// the same addresses, that each register and word of memory changes by the same amount in both, and that every
// instruction with a changing operand is an addition, a move or a comparison. Then each later turn makes the same
// changes again, until a comparison comes out the other way, a device's register changes, or an event is due. That many
// turns are applied at once. This covers loops that poll with no change at all, and those that count down a timeout in
// a register (PSn00bSDK's VSync) or on the stack (PsyQ's).
//
// Stepping is slow, and a loop that keeps a clock from a timer (PSYQo's) would need it after every tick. So a loop that
// polls a device and counts nothing is then followed at full speed, with a simpler argument: a turn that leaves the
// registers, memory and the instruction cache as they were repeats until the device changes or an event is due.
#pragma once

#include "machine/console.hpp"

namespace psx::machine::detail {

/// Runs the program for a short while, and skips ahead if it is in an idle loop. It never goes past a point at which
/// run_instructions() would return, and it sets the time of the next look.
void look_for_idle_loop(Console& console);

/// Whether the CPU was in an idle loop up to this time.
bool was_idle_at(const IdleRecord& record, Clock time);

}  // namespace psx::machine::detail
