#include "platform/ps1/program.hpp"

#include <algorithm>

#include "platform/ps1/host_link.hpp"
#include "platform/ps1/interrupts.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): addresses from exe.ld
extern "C" {
extern void (*const psx_constructors_start[])();
extern void (*const psx_constructors_end[])();
extern const std::uint32_t psx_payload_bytes;
extern std::uint32_t psx_payload[], psx_stack_bottom[], psx_stack_top[];
}
// NOLINTEND(modernize-avoid-c-arrays)

namespace psx::ps1 {
namespace {

constexpr std::uint32_t kUnusedStack = 0x57AC57AC;

}  // namespace

std::span<const std::uint32_t> payload() { return {psx_payload, psx_payload_bytes / 4}; }

std::span<std::uint8_t> free_memory() {
    return {reinterpret_cast<std::uint8_t*>(psx_payload + payload().size()),
            reinterpret_cast<std::uint8_t*>(psx_stack_bottom)};
}

std::span<std::uint8_t> scratchpad() {
    return {reinterpret_cast<std::uint8_t*>(0x1F800000), 1024};  // NOLINT(performance-no-int-to-ptr)
}

std::uint32_t stack_bytes_left() {
    const auto is_used = [](std::uint32_t word) { return word != kUnusedStack; };
    return 4 * (std::find_if(+psx_stack_bottom, +psx_stack_top, is_used) - psx_stack_bottom);
}

/// Called by exe_start.S.
extern "C" [[noreturn, gnu::used]] void psx_run_program() {
    constexpr std::size_t kOwnFrameWords = 64;
    std::fill_n(+psx_stack_bottom, psx_stack_top - psx_stack_bottom - kOwnFrameWords, kUnusedStack);
    start_interrupts();
    std::for_each(+psx_constructors_start, +psx_constructors_end, [](auto construct) { construct(); });
    program_main();
    halt();
}

}  // namespace psx::ps1
