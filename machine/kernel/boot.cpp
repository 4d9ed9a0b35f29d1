// Setting the kernel up, finding a call's routine, and the ways in which a program ends.
#include <utility>

#include "machine/executable.hpp"
#include "machine/halt.hpp"
#include "machine/kernel/assembler.hpp"
#include "machine/kernel/kernel.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

struct JumpTable {
    std::uint32_t address, entries;
};

constexpr std::array<JumpTable, 3> kJumpTables = {{{kTableA, 0xC0}, {kTableB, 0x100}, {kTableC, 0x80}}};
constexpr std::uint32_t kExceptionHandler = kC + 0x06, kChangeClearPad = kB + 0x5B;
constexpr std::uint32_t kCdromEventClass = 0xF0000003;

void put_far_jump(Call& call, std::uint32_t at, std::uint32_t via, std::uint32_t routine) {
    for (const std::uint32_t word : far_jump(via, address_of(routine))) {
        call.set_word(std::exchange(at, at + 4), word);
    }
}

std::uint32_t install_call_vectors(Call& call) {
    for (std::uint32_t table = 0; table < kJumpTables.size(); ++table) {
        put_far_jump(call, kFirstCallVector + 16 * table, kT0, kDispatchA + table);
    }
    return call.no_result();
}

std::uint32_t install_exception_vector(Call& call) {
    put_far_jump(call, kExceptionVector, kK0, kExceptionHandler);
    return call.no_result();
}

void install_jump_tables(Call& call) {
    // PsyQ's pad library calls these three places behind B(5Bh).
    constexpr std::uint32_t kPadOutputOffset = 0x7A0, kPadsOnOffset = 0x884, kPadsOffOffset = 0x894;
    for (std::uint32_t table = 0; table < kJumpTables.size(); ++table) {
        for (std::uint32_t number = 0; number < kJumpTables[table].entries; ++number) {
            call.set_word(kJumpTables[table].address + 4 * number, address_of(table * kB + number));
        }
    }
    call.set_word(kTableC + 4 * (kExceptionHandler - kC), kPatchedExceptionHandler);
    call.set_word(kPatchedExceptionHandler, trap(kExceptionHandler));
    call.set_word(kTableB + 4 * (kChangeClearPad - kB), kPatchedChangeClearPad);
    call.set_word(kPatchedChangeClearPad, trap(kChangeClearPad));
    call.set_word(kPatchedChangeClearPad + kPadOutputOffset, trap(kSetPadOutput));
    call.set_word(kPatchedChangeClearPad + kPadsOnOffset, trap(kEnablePadReading));
    call.set_word(kPatchedChangeClearPad + kPadsOffOffset, trap(kDisablePadReading));
}

std::uint32_t allocate_blocks(Call& call, std::uint32_t table, std::uint32_t count, std::uint32_t block_bytes) {
    const std::uint32_t bytes = std::min(count, kKernelHeapBytes) * block_bytes;
    const std::uint32_t blocks = allocate(call, kKernelHeap, bytes);
    if (blocks == 0) {
        call.crash("has no room for that many threads and events in its 8 KiB");
    }
    call.fill(blocks, 0, bytes);
    call.set_word(table, blocks);
    call.set_word(table + 4, bytes);
    return blocks;
}

/// Makes all control blocks anew.
void configure(Call& call, std::uint32_t events, std::uint32_t threads, std::uint32_t stack) {
    constexpr std::uint32_t kChainCount = 4, kChainBytes = 8;
    threads = std::max(threads, 1U);
    init_heap(call, kKernelHeap, kKernelHeapStart, kKernelHeapBytes);
    allocate_blocks(call, kChains, kChainCount, kChainBytes);
    allocate_blocks(call, kEvents, events, event_block::kBytes);
    const std::uint32_t process = allocate_blocks(call, kProcess, 1, 4);
    const std::uint32_t first_thread = allocate_blocks(call, kThreads, threads, thread_block::kBytes);
    for (std::uint32_t thread = 0; thread < threads; ++thread) {
        call.set_word(first_thread + thread * thread_block::kBytes,
                      thread == 0 ? thread_block::kUsed : thread_block::kFree);
    }
    call.set_word(process, first_thread);
    call.set_word(kBootStack, stack);
    install_exception_chains(call);
}

void set_up_devices(Console& console) {
    constexpr std::uint32_t kDpcrAfterBoot = 0x9099, kCacheControlAfterBoot = 0x1E988, kRamSizeAfterBoot = 0xB88;
    console.memory_control = {0x1F000000, 0x1F802000, 0x0013243F, 0x00003022, 0x0013243F,
                              0x200931E1, 0x00020843, 0x00070777, 0x00031125};
    console.ram_size = kRamSizeAfterBoot;
    console.dma.write(DmaChannels::kDpcr, kDpcrAfterBoot, console.interrupts);
    console.cpu.cache_control = kCacheControlAfterBoot;
    console.cpu.cop0[kSr] = sr::kGteUsable;
}

/// Sony's CD driver takes five events. Here they only keep the program's handles the same.
std::uint32_t start_cdrom_driver(Call& call) {
    close_events(call, kCdromEventClass);
    for (const std::uint32_t spec : {0x10, 0x20, 0x40, 0x80, 0x8000}) {
        open_event(call, kCdromEventClass, spec, event_block::kBecomesReady, 0);
    }
    return 0;
}

std::uint32_t remove_cdrom_driver(Call& call) {
    close_events(call, kCdromEventClass);
    return 0;
}

template <std::uint32_t Table>
std::uint32_t dispatch(Call& call) {
    const std::uint32_t number = call.r(kT1);
    if (number >= kJumpTables[Table].entries) {
        halt_for_lack_of(describe_call(Table, number));
    }
    call.jump(call.word(kJumpTables[Table].address + 4 * number));
    return call.no_result();
}

std::uint32_t exit_program(Call& call) { halt_with_exit(static_cast<std::int32_t>(call.argument(0))); }

std::uint32_t set_configuration(Call& call) {
    configure(call, call.argument(0), call.argument(1), call.argument(2));
    return 0;
}

std::uint32_t get_configuration(Call& call) {
    call.set_word(call.argument(0), call.word(kEvents + 4) / event_block::kBytes);
    call.set_word(call.argument(1), call.word(kThreads + 4) / thread_block::kBytes);
    call.set_word(call.argument(2), call.word(kBootStack));
    return call.no_result();
}

std::uint32_t system_information(Call& call) {
    constexpr std::uint32_t kFlags = 3, kRamKilobytes = 5;
    const std::array<std::uint32_t, 3> first = {kKernelDate, kFlags, kVersionText};
    const std::uint32_t index = call.argument(0);
    if (index == kRamKilobytes) {
        return call.word(kRamMegabytes) << 10;
    }
    return index < first.size() ? first[index] : 0;
}

std::uint32_t nothing_to_do(Call& /*call*/) { return 0; }

}  // namespace

std::string describe_call(std::uint32_t table, std::uint32_t number) {
    return std::string("the kernel call ") + static_cast<char>('A' + table) + "(" + hex(number, 2) + "h)";
}

void boot(Console& console, const Program& program) {
    const Program::DiscBoot settings = program.disc_boot.value_or(Program::DiscBoot());
    Call call(console, "start");
    call.set_word(0, trap(kJumpToZero));
    call.set_word(kRamMegabytes, kRamBytes >> 20);
    call.set_word(kRamMegabytes + 8, 0xFF);
    call.set_text(kBootArgument, settings.argument.substr(0, kBootArgumentBytes - 1));
    install_exception_vector(call);
    install_call_vectors(call);
    install_jump_tables(call);
    install_files(call);
    configure(call, settings.events, settings.threads,
              program.stack_pointer != 0 ? program.stack_pointer : kDefaultStack);
    if (program.disc_boot) {
        start_cdrom_driver(call);
    }
    set_up_devices(console);
    console.cpu.r[kRa] = address_of(kProgramReturned);
    console.clock = 0;  // Time begins with the program.
}

Routines boot_routines() {
    return {
        {kDispatchA, "table A", dispatch<0>},
        {kDispatchB, "table B", dispatch<1>},
        {kDispatchC, "table C", dispatch<2>},
        {kJumpToZero, "address 0",
         [](Call&) -> std::uint32_t { halt_with_crash("a jump to address 0, as through a null pointer"); }},
        {kReset, "reset",
         [](Call&) -> std::uint32_t { halt_for_lack_of("a reset of the console (a jump to BFC00000)"); }},
        {kProgramReturned, "exit",
         [](Call& call) -> std::uint32_t { halt_with_exit(static_cast<std::int32_t>(call.r(kV0))); }},
        {kB + 0x38, "exit", exit_program},
        {kA + 0x3A, "_exit", exit_program},
        {kA + 0xA1, "SystemError", [](Call& call) -> std::uint32_t { call.crash("was called"); }},
        {kA + 0x44, "FlushCache",
         [](Call& call) {
             call.console.cpu.cache.flush();
             return call.no_result();
         }},
        {kA + 0x45, "init_a0_b0_c0_vectors", install_call_vectors},
        {kC + 0x07, "InstallExceptionHandlers", install_exception_vector},
        {kA + 0x54, "_96_init", start_cdrom_driver},
        {kA + 0x71, "_96_init", start_cdrom_driver},
        {kA + 0x56, "_96_remove", remove_cdrom_driver},
        {kA + 0x72, "_96_remove", remove_cdrom_driver},
        {kA + 0x9C, "SetConf", set_configuration},
        {kA + 0x9D, "GetConf", get_configuration},
        {kA + 0x9F, "SetMem",
         [](Call& call) {
             call.set_word(kRamMegabytes, call.argument(0));
             return call.no_result();
         }},
        {kA + 0xB4, "GetSystemInfo", system_information},
        {kB + 0x56, "GetC0Table", [](Call&) { return kTableC; }},
        {kB + 0x57, "GetB0Table", [](Call&) { return kTableB; }},
        // The devices are built in, and the kernel reads the disc without the drive's interrupts.
        {kA + 0x95, "CdInitSubFunc", nothing_to_do},
        {kA + 0x96, "AddCDROMDevice", nothing_to_do},
        {kA + 0x97, "AddMemCardDevice", nothing_to_do},
        {kA + 0x98, "AddDuartTtyDevice", nothing_to_do},
        {kA + 0x99, "add_nullcon_driver", nothing_to_do},
        {kA + 0x9E, "SetCdromIrqAutoAbort", nothing_to_do},
        {kA + 0xA2, "EnqueueCdIntr", nothing_to_do},
        {kA + 0xA3, "DequeueCdIntr", nothing_to_do},
        {kB + 0x48, "DelDrv", nothing_to_do},
        {kC + 0x12, "InstallDevices", nothing_to_do},
        {kC + 0x13, "FlushStdInOutPut", nothing_to_do},
        {kC + 0x1B, "KernelRedirect", nothing_to_do},
        {kC + 0x1C, "AdjustA0Table", nothing_to_do},
    };
}

}  // namespace psx::machine::detail::kernel
