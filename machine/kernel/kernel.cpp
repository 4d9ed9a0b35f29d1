// The table of routines, and the ROM that leads to them.
#include "machine/kernel/kernel.hpp"

#include <array>

#include "machine/halt.hpp"
#include "machine/kernel/assembler.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

/// The calls that psx-spx documents and this kernel lacks, so that a message can name them.
Routines missing_routines() {
    return {
        {kA + 0x0B, "atof"},
        {kA + 0x32, "strtod"},
        {kA + 0x78, "CdAsyncSeekL"},
        {kA + 0x7C, "CdAsyncGetStatus"},
        {kA + 0x7E, "CdAsyncReadSector"},
        {kA + 0x81, "CdAsyncSetMode"},
        {kA + 0x94, "CdromGetInt5errCode"},
        {kA + 0xA0, "_boot"},
        {kB + 0x47, "AddDrv"},
        {kB + 0x49, "PrintInstalledDevices"},
        {kB + 0x53, "Krom2Offset"},
        {kB + 0x59, "testdevice"},
        {kC + 0x09, "SysInitKernelVariables"},
        {kC + 0x19, "_ioabort"},
    };
}

using RoutineTable = std::array<Routine, kRoutineCount>;

const RoutineTable& routine_table() {
    static const RoutineTable table = [] {
        RoutineTable routines{};
        for (const auto group :
             {boot_routines, conversion_routines, event_routines, exception_routines, file_routines, gpu_routines,
              heap_routines, joypad_routines, jump_routines, memory_card_routines, memory_routines, missing_routines,
              sorting_routines, string_routines, thread_routines, timer_routines, tty_routines}) {
            for (const Routine& routine : group()) {
                routines[routine.number] = routine;
            }
        }
        // The file and TTY calls are in both tables.
        std::copy_n(&routines[kB + 0x32], 10, &routines[kA + 0x00]);
        std::copy_n(&routines[kB + 0x3C], 4, &routines[kA + 0x3B]);
        return routines;
    }();
    return table;
}

std::vector<std::uint8_t> build_rom() {
    constexpr std::uint32_t kDateAddress = kRomStart + 0x100, kRomExceptionVector = kRomStart + 0x180;
    constexpr std::string_view kVersion = "psxworld";
    std::vector<std::uint8_t> bytes(kBiosBytes);
    const auto put = [&bytes](std::uint32_t address, std::initializer_list<std::uint32_t> words) {
        std::memcpy(&bytes[address - kRomStart], words.begin(), 4 * words.size());
    };
    put(kRomStart, {trap(kReset)});
    put(kDateAddress, {kKernelDate});
    std::ranges::copy(kVersion, &bytes[kVersionText - kRomStart]);
    put(kRomExceptionVector, {trap(kRomException)});
    // Waits while the word at T0 equals T2, and then calls WaitEvent again.
    put(kWaitLoop, {lw(kT1, kT0), kNop, beq(kT1, kT2, -3), kNop, trap(kB + 0x0A)});
    put(kEndlessLoop, {beq(0, 0, -1), kNop});
    // A hollow box of 16 x 15 pixels, with one bit for each pixel.
    for (std::uint32_t row = 1; row < 14; ++row) {
        const bool is_edge = row == 1 || row == 13;
        bytes[kGlyph - kRomStart + 2 * row] = is_edge ? 0x3F : 0x20;
        bytes[kGlyph - kRomStart + 2 * row + 1] = is_edge ? 0xFC : 0x04;
    }
    for (std::uint32_t routine = 0; routine < kRoutineCount; ++routine) {
        put(address_of(routine), {trap(routine)});
    }
    return bytes;
}

}  // namespace

std::shared_ptr<const std::vector<std::uint8_t>> rom() {
    static const auto image = std::make_shared<const std::vector<std::uint8_t>>(build_rom());
    return image;
}

void run_routine(Console& console, std::uint32_t number) {
    Cpu& cpu = console.cpu;
    const Routine& routine = routine_table()[number];
    cpu.device_access_pc = cpu.r[kRa] - 8;
    if (routine.handler == nullptr) {
        halt_for_lack_of(describe_call(number / kB, number % kB) +
                         (routine.name != nullptr ? std::string(", ") + routine.name : ""));
    }
    cpu.jump(cpu.r[kRa]);
    Call call(console, routine.name);
    const std::uint32_t result = routine.handler(call);
    cpu.r[kV0] = result;
}

}  // namespace psx::machine::detail::kernel
