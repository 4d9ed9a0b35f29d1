// psx-spx: BIOS Thread Functions.
#include "machine/halt.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::uint32_t kFirstThreadHandle = 0xFF000000;

std::uint32_t thread_count(Call& call) { return call.word(kThreads + 4) / thread_block::kBytes; }
std::uint32_t thread_at(Call& call, std::uint32_t index) { return call.word(kThreads) + index * thread_block::kBytes; }

std::uint32_t free_thread_index(Call& call) {
    for (std::uint32_t index = 0; index < thread_count(call); ++index) {
        if (call.word(thread_at(call, index) + thread_block::kStatus) != thread_block::kUsed) {
            return index;
        }
    }
    return kFailed;
}

/// As on a console, the thread's SR is whatever its block held: at first interrupts and the GTE are off.
std::uint32_t open_thread(Call& call) {
    const std::uint32_t index = free_thread_index(call);
    if (index == kFailed) {
        return kFailed;
    }
    const std::uint32_t thread = thread_at(call, index);
    call.set_word(thread + thread_block::kStatus, thread_block::kUsed);
    call.set_word(thread + thread_block::kEpc, call.argument(0));
    call.set_word(thread + thread_block::kRegisters + 4 * kSp, call.argument(1));
    call.set_word(thread + thread_block::kRegisters + 4 * kFp, call.argument(1));
    call.set_word(thread + thread_block::kRegisters + 4 * kGp, call.argument(2));
    return kFirstThreadHandle + index;
}

std::uint32_t close_thread(Call& call) {
    if (const std::uint32_t index = call.argument(0) & 0xFFFF; index < thread_count(call)) {
        call.set_word(thread_at(call, index) + thread_block::kStatus, thread_block::kFree);
    }
    return 1;
}

std::uint32_t change_thread(Call& call) {
    const std::uint32_t index = call.argument(0) & 0xFFFF;
    if (index >= thread_count(call)) {
        call.crash("was given the bad handle " + hex(call.argument(0)));
    }
    call.r(kV0) = 1;
    save_registers(call, call.r(kRa), sr::pushed(call.console.cpu.cop0[kSr]));
    call.set_word(call.word(kProcess), thread_at(call, index));
    return return_from_exception(call);
}

}  // namespace

Routines thread_routines() {
    return {
        {kB + 0x0E, "OpenTh", open_thread},
        {kB + 0x0F, "CloseTh", close_thread},
        {kB + 0x10, "ChangeTh", change_thread},
        {kC + 0x05, "get_free_TCB_slot", free_thread_index},
    };
}

}  // namespace psx::machine::detail::kernel
