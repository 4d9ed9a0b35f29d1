// setjmp, longjmp and Exec: the calls that save a caller's registers and come back to them.
#include "machine/executable.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::array<std::uint32_t, 12> kJumpBufferRegisters = {kRa, kSp, kFp, 16, 17, 18, 19, 20, 21, 22, 23, kGp};
constexpr std::array<std::uint32_t, 5> kExecRegisters = {kSp, kFp, kGp, kRa, kS0};

void store_registers(Call& call, std::uint32_t address, std::span<const std::uint32_t> numbers) {
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
        call.set_word(address + 4 * i, call.r(numbers[i]));
    }
}

void return_with_registers(Call& call, std::uint32_t address, std::span<const std::uint32_t> numbers) {
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
        call.r(numbers[i]) = call.word(address + 4 * i);
    }
    call.jump(call.r(kRa));
}

}  // namespace

void start_program(Call& call, std::uint32_t header, std::uint32_t first, std::uint32_t second, Internal then) {
    store_registers(call, header + exe_header::kSavedRegisters, kExecRegisters);
    call.fill(call.word(header + exe_header::kBssAddress), 0, call.word(header + exe_header::kBssSize));
    if (const std::uint32_t stack = call.word(header + exe_header::kStackBase)) {
        call.r(kSp) = call.r(kFp) = stack + call.word(header + exe_header::kStackOffset);
    }
    call.r(kGp) = call.word(header + exe_header::kGlobalPointer);
    call.r(kS0) = header;
    call.r(kA0) = first;
    call.r(kA1) = second;
    call.call_program(call.word(header + exe_header::kEntry), then);
}

void long_jump(Call& call, std::uint32_t buffer) { return_with_registers(call, buffer, kJumpBufferRegisters); }

Routines jump_routines() {
    return {
        {kA + 0x13, "setjmp",
         [](Call& call) {
             store_registers(call, call.argument(0), kJumpBufferRegisters);
             return 0U;
         }},
        {kA + 0x14, "longjmp",
         [](Call& call) {
             long_jump(call, call.argument(0));
             return call.argument(1);
         }},
        {kA + 0x43, "Exec",
         [](Call& call) {
             start_program(call, call.argument(0), call.argument(1), call.argument(2), kExecReturned);
             return 0U;
         }},
        {kExecReturned, "Exec",
         [](Call& call) {
             return_with_registers(call, call.r(kS0) + exe_header::kSavedRegisters, kExecRegisters);
             return 1U;
         }},
    };
}

}  // namespace psx::machine::detail::kernel
