// The kernel's routines, in the groups of psx-spx's chapters, and what the groups ask of each other.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "machine/kernel/call.hpp"

namespace psx::machine::detail::kernel {

using Routines = std::vector<Routine>;

// boot.cpp
Routines boot_routines();
/// Such as "the kernel call B(47h)". Tables A, B and C are 0, 1 and 2.
std::string describe_call(std::uint32_t table, std::uint32_t number);

// events.cpp
Routines event_routines();
std::uint32_t open_event(Call& call, std::uint32_t event_class, std::uint32_t spec, std::uint32_t mode,
                         std::uint32_t function);
void close_events(Call& call, std::uint32_t event_class);
/// Marks the matching events, calls their functions, and goes on at `then`. Returns what V0 holds meanwhile.
std::uint32_t deliver_event(Call& call, std::uint32_t event_class, std::uint32_t spec, std::uint32_t then);

// exceptions.cpp
Routines exception_routines();
/// Adds the kernel's own elements to the chains, and removes the program's hook.
void install_exception_chains(Call& call);
/// Puts one of the kernel's own elements first in a chain, or takes it out.
void enqueue_element(Call& call, std::uint32_t priority, Internal element);
void dequeue_element(Call& call, std::uint32_t priority, Internal element);
std::uint32_t current_thread(Call& call);
/// Into the current thread's block, as an exception does.
void save_registers(Call& call, std::uint32_t pc, std::uint32_t status);
std::uint32_t return_from_exception(Call& call);

// heap.cpp. `heap` is kProgramHeap or kKernelHeap.
Routines heap_routines();
void init_heap(Call& call, std::uint32_t heap, std::uint32_t start, std::uint32_t bytes);
/// Returns 0 if there is no room.
std::uint32_t allocate(Call& call, std::uint32_t heap, std::uint32_t bytes);

// files.cpp
Routines file_routines();
void install_files(Call& call);

// jumps.cpp
Routines jump_routines();
/// Restores the registers of a setjmp buffer, and jumps to its return address.
void long_jump(Call& call, std::uint32_t buffer);
/// Calls a loaded program with two arguments. `header` has the fields of its PS-EXE header, and stays in S0 meanwhile.
void start_program(Call& call, std::uint32_t header, std::uint32_t first, std::uint32_t second, Internal then);

// tty.cpp
Routines tty_routines();
/// Never returns to the caller, but lets interrupts be taken.
std::uint32_t wait_for_input(Call& call);

// One file each.
Routines conversion_routines();
Routines gpu_routines();
Routines joypad_routines();
Routines memory_card_routines();
Routines memory_routines();
Routines sorting_routines();
Routines string_routines();
Routines thread_routines();
Routines timer_routines();

}  // namespace psx::machine::detail::kernel
