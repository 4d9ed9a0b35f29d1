#include "machine/expansion_port.hpp"

#include "machine/halt.hpp"

namespace psx::machine::detail {
namespace {

std::string debug_message(Console& console) {
    constexpr std::size_t kLongestMessage = 1000;
    std::string text;
    for (std::uint32_t address = console.debug_message; address != 0 && text.size() < kLongestMessage; ++address) {
        const std::uint8_t* const byte = console.memory.readable(address);
        if (byte == nullptr || *byte == 0) {
            break;
        }
        text.push_back(static_cast<char>(*byte));
    }
    return text;
}

}  // namespace

void write_expansion_port(Console& console, std::uint32_t address, std::uint32_t value) {
    constexpr std::uint32_t kPutchar = 0x1F802080, kDebugBreak = 0x1F802081, kExit = 0x1F802082, kMessage = 0x1F802084;
    if (address == kPutchar) {
        console.output.print(value);
    } else if (address == kExit) {
        halt_with_exit(static_cast<std::int16_t>(value));
    } else if (address == kMessage) {
        console.debug_message = value;
    } else if (address == kDebugBreak && (value & 0xFF) == 0) {
        const std::string message = debug_message(console);
        halt_with_crash("a stop for the debugger" + (message.empty() ? "" : ": " + message));
    }
}

}  // namespace psx::machine::detail
