// psx-spx: BIOS Memory Fill/Copy/Compare. Null pointers and negative lengths are refused as Sony's kernel refuses them.
// Its bugs in memcmp and memmove are left out, since programs can only avoid them.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

/// A length argument, or 0 if it is negative or the first argument is null.
std::uint32_t accepted_length(Call& call, std::uint32_t index) {
    return call.argument(0) != 0 && call.argument(index) >> 31 == 0 ? call.argument(index) : 0;
}

std::uint32_t fill_memory(Call& call, std::uint32_t value, std::uint32_t length) {
    call.fill(call.argument(0), value, length);
    return length != 0 ? call.argument(0) : 0;
}

std::uint32_t copy_memory(Call& call) {
    call.copy(call.argument(0), call.argument(1), accepted_length(call, 2));
    return call.argument(0);
}

std::uint32_t move_memory(Call& call) {
    const std::uint32_t to = call.argument(0);
    const std::uint32_t from = call.argument(1);
    if (to <= from) {
        return copy_memory(call);
    }
    for (std::uint32_t i = accepted_length(call, 2); i-- > 0;) {
        call.set_byte(to + i, call.byte(from + i));
    }
    return to;
}

std::uint32_t compare_memory(Call& call) {
    const std::uint32_t length = call.argument(1) != 0 ? accepted_length(call, 2) : 0;
    for (std::uint32_t i = 0; i < length; ++i) {
        const std::uint32_t left = call.byte(call.argument(0) + i);
        if (const std::uint32_t difference = left - call.byte(call.argument(1) + i)) {
            return difference;
        }
    }
    return 0;
}

std::uint32_t find_byte(Call& call) {
    for (std::uint32_t i = 0; i < accepted_length(call, 2); ++i) {
        if (call.byte(call.argument(0) + i) == (call.argument(1) & 0xFF)) {
            return call.argument(0) + i;
        }
    }
    return 0;
}

}  // namespace

Routines memory_routines() {
    return {
        {kA + 0x27, "bcopy",
         [](Call& call) {
             call.copy(call.argument(1), call.argument(0), accepted_length(call, 2));
             return call.argument(0);
         }},
        {kA + 0x28, "bzero", [](Call& call) { return fill_memory(call, 0, accepted_length(call, 1)); }},
        {kA + 0x29, "bcmp", compare_memory},
        {kA + 0x2A, "memcpy", copy_memory},
        {kA + 0x2B, "memset", [](Call& call) { return fill_memory(call, call.argument(1), accepted_length(call, 2)); }},
        {kA + 0x2C, "memmove", move_memory},
        {kA + 0x2D, "memcmp", compare_memory},
        {kA + 0x2E, "memchr", find_byte},
    };
}

}  // namespace psx::machine::detail::kernel
