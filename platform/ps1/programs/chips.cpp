// chips.exe: gives the GPU and the GTE the commands in its payload, and reports the resulting VRAM and registers.
#include <utility>

#include <psxworld/gte/detail/cop2.hpp>
#include "platform/ps1/evidence.hpp"
#include "platform/ps1/gpu_chip.hpp"
#include "platform/ps1/host_link.hpp"
#include "platform/ps1/io.hpp"
#include "platform/ps1/program.hpp"
#include "platform/ps1/protocol/chips_job.hpp"

namespace psx::ps1 {
namespace {

struct RegisterAccess {
    std::uint32_t (*read)();
    void (*write)(std::uint32_t);
};

template <gte::Register Reg>
constexpr RegisterAccess kAccess = {[] { return gte::detail::Cop2().read<Reg>(); },
                                    [](std::uint32_t value) {
                                        gte::detail::Cop2().write<Reg>(value);
                                        gte::detail::Cop2::settle();
                                    }};

constexpr auto kRegisters = []<std::size_t... Number>(std::index_sequence<Number...>) {
    return std::array{kAccess<static_cast<gte::Register>(Number)>...};
}
(std::make_index_sequence<gte::kRegisterCount>());

/// A GTE command's operands are part of its instruction word, so the instruction is assembled here and run from
/// uncached memory.
void run_gte(std::uint32_t word) {
    constexpr std::uint32_t kCop2 = 0x4A000000, kWaitForFlag = 0x4840F800, kReturn = 0x03E00008, kNop = 0;
    std::array<std::uint32_t, 4> code = {kCop2 | (word & 0x1FFFFFF), kWaitForFlag, kReturn, kNop};
    asm volatile("" : : "r"(code.data()) : "memory");
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    reinterpret_cast<void (*)()>(reinterpret_cast<std::uintptr_t>(code.data()) | 0xA0000000)();
}

void write_gp0(std::span<const std::uint32_t> command) {
    constexpr std::size_t kLongestPolygon = 12;
    const bool upload = command[0] >> 29 == 5;
    const std::size_t at_once = std::min(command.size(), upload ? 3 : kLongestPolygon);
    gpu_chip::write_command(command.first(at_once));
    if (upload) {
        gpu_chip::write_words(command.subspan(at_once));
        return;
    }
    // The rest of a polyline. The GPU does not say when it has room for more, so each line gets time to be drawn.
    for (const std::uint32_t word : command.subspan(at_once)) {
        for (int i = 0; i < 16; ++i) {
            relax();
        }
        io::kGp0.write(word);
    }
}

void check_gte(Evidence evidence) {
    std::array<std::uint32_t, gte::kRegisterCount> values;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = kRegisters[i].read();
    }
    evidence.add(values);
    evidence.send_digest();
}

void check_vram(Evidence evidence) {
    evidence.add_vram({{0, 0}, {1024, 512}});
    evidence.send_digest();
}

}  // namespace

void program_main() {
    const std::span<const std::uint32_t> job = payload();
    bool in_full = false;
    for (std::size_t at = 0; at < job.size();) {
        const std::uint32_t number = job[at] >> 8;
        switch (static_cast<ChipStep>(job[at++] & 0xFF)) {
            case ChipStep::kInFull:
                in_full = true;
                break;
            case ChipStep::kResetGpu:
                gpu_chip::reset();
                break;
            case ChipStep::kGp0:
                write_gp0(job.subspan(at, number));
                at += number;
                break;
            case ChipStep::kGp1:
                gpu_chip::write_gp1(job[at++]);
                break;
            case ChipStep::kCheckVram:
                check_vram(Evidence(in_full));
                break;
            case ChipStep::kResetGte:
                for (const RegisterAccess& each : kRegisters) {
                    each.write(0);
                }
                break;
            case ChipStep::kWriteGte:
                kRegisters[number].write(job[at++]);
                break;
            case ChipStep::kRunGte:
                run_gte(job[at++]);
                break;
            case ChipStep::kCheckGte:
                check_gte(Evidence(in_full));
                break;
        }
    }
}

}  // namespace psx::ps1
