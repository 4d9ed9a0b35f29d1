#include "platform/ps1/host_link.hpp"

#include <psxworld/gpu/packets/environments.hpp>
#include "platform/ps1/interrupts.hpp"
#include "platform/ps1/io.hpp"

namespace psx::ps1 {
namespace {

void put(char character) {
    // An interrupt at the call's first instruction would have the emulator print the character twice.
    const CriticalSection section;
    register std::uint32_t argument asm("$4") = static_cast<std::uint8_t>(character);
    asm volatile(".set push\n.set noreorder\nli $10, 0xB0\njalr $10\nli $9, 0x3D\n.set pop"
                 : "+r"(argument)
                 :
                 : "$1", "$2", "$3", "$5", "$6", "$7", "$8", "$9", "$10", "$11", "$12", "$13", "$14", "$15", "$24",
                   "$25", "$31", "hi", "lo", "memory");
}

void begin_report(Report kind) {
    put(kReportMark);
    put(static_cast<char>(kind));
}

void show_red_screen() {
    kGpuDma.enable();
    io::kGp1.write(0);
    for (const std::uint32_t word : {0x02000080U, 0U, 240U << 16 | 320U}) {
        io::kGp0.write(word);
    }
    for (const std::uint32_t word : gpu::packets::DisplayEnvironment().words()) {
        io::kGp1.write(word);
    }
}

}  // namespace

void send(Report kind, std::span<const std::uint32_t> words) {
    begin_report(kind);
    for (const std::uint32_t word : words) {
        put(' ');
        for (int shift = 28; shift >= 0; shift -= 4) {
            if (word >> shift != 0 || shift == 0) {
                put("0123456789ABCDEF"[word >> shift & 15]);
            }
        }
    }
    put('\n');
}

void halt() {
    const CriticalSection section;
    while (true) {
        relax();
    }
}

void fail(const char* cause) {
    const CriticalSection section;
    show_red_screen();
    begin_report(Report::kFailure);
    for (; *cause != '\0'; ++cause) {
        put(*cause);
    }
    put('\n');
    halt();
}

extern "C" [[gnu::used]] void psx_crash(std::uint32_t cause, const std::uint32_t* epc, std::uint32_t bad_address) {
    show_red_screen();
    put('\n');
    send(Report::kCrash, {cause, reinterpret_cast<std::uintptr_t>(epc), bad_address});
    halt();
}

}  // namespace psx::ps1
