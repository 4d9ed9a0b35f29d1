// psx-spx: BIOS Joypad Functions. The kernel asks the controllers directly, without the port.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::uint32_t kPadPriority = 2, kPadBufferBytes = 0x22;
constexpr std::uint32_t kVblankAcknowledges = kCounterAcknowledges + 4 * 3;

void init_pads(Call& call, std::uint32_t first, std::uint32_t first_bytes, std::uint32_t second,
               std::uint32_t second_bytes) {
    call.set_word(kPadBuffers, first);
    call.set_word(kPadBuffers + 4, second);
    call.fill(first, 0, first != 0 ? first_bytes : 0);
    call.fill(second, 0, second != 0 ? second_bytes : 0);
    call.set_word(kPadWordAddress, 0);
    call.set_word(kPadsAreRead, 1);
}

std::uint32_t start_pads(Call& call) {
    Console& console = call.console;
    enqueue_element(call, kPadPriority, kPadElement);
    console.interrupts.acknowledge(Irq::kVblank);
    console.interrupts.mask |= bit_of(Irq::kVblank);
    call.set_word(kPadAcknowledges, 1);
    call.set_word(kVblankAcknowledges, 0);
    console.cpu.cop0[kSr] |= sr::kInterruptsOn | sr::kHardwareInterruptMask;
    return 1;
}

std::uint32_t stop_pads(Call& call) {
    dequeue_element(call, kPadPriority, kPadElement);
    call.set_word(kVblankAcknowledges, 1);
    call.console.cpu.cop0[kSr] |= sr::kInterruptsOn | sr::kHardwareInterruptMask;
    return 1;
}

std::uint32_t init_pad_word(Call& call) {
    constexpr std::uint32_t kOnlyType = 0x20000000;
    if ((call.argument(0) & ~1U) != kOnlyType) {
        return 0;
    }
    init_pads(call, kOwnPadBuffers, kPadBufferBytes, kOwnPadBuffers + kPadBufferBytes, kPadBufferBytes);
    call.set_word(kPadWordAddress, call.argument(1));
    start_pads(call);
    return 2;
}

/// Port 1 is the low half, with its first byte of buttons on top. Anything but a digital pad reads as no button held.
std::uint32_t read_pad_word(Call& call) {
    constexpr std::uint32_t kDigitalPadId = 0x41;
    std::uint32_t word = 0;
    for (std::uint32_t port = 0; port < 2; ++port) {
        const std::uint32_t buffer = kOwnPadBuffers + port * kPadBufferBytes;
        const bool is_digital = call.byte(buffer) == 0 && call.byte(buffer + 1) == kDigitalPadId;
        const std::uint32_t first = call.byte(buffer + 2);
        word |= (is_digital ? first << 8 | call.byte(buffer + 3) : 0xFFFF) << 16 * port;
    }
    if (const std::uint32_t address = call.word(kPadWordAddress)) {
        call.set_word(address, word);
    }
    return word;
}

void read_pad(Call& call, const PluggedController& controller, std::uint32_t buffer) {
    constexpr std::uint32_t kAnswered = 0, kSilent = 0xFF;
    call.set_byte(buffer, controller.kind == Controller::kNone ? kSilent : kAnswered);
    if (controller.kind != Controller::kNone) {
        const std::array<std::uint8_t, 6> data = controller.data();
        call.set_byte(buffer + 1, controller.id());
        call.set_bytes(buffer + 2, std::span(data).first(controller.data_bytes()));
    }
}

/// Chain 2.
std::uint32_t pad_element(Call& call) {
    Console& console = call.console;
    if (!console.interrupts.is_pending(Irq::kVblank)) {
        return 0;
    }
    if (call.word(kPadsAreRead) != 0) {
        for (std::uint32_t port = 0; port < console.controllers.size(); ++port) {
            if (const std::uint32_t buffer = call.word(kPadBuffers + 4 * port)) {
                read_pad(call, console.controllers[port], buffer);
            }
        }
        read_pad_word(call);
    }
    if (call.word(kPadAcknowledges) != 0) {
        console.interrupts.acknowledge(Irq::kVblank);
    }
    return 0;
}

template <std::uint32_t On>
std::uint32_t set_pad_reading(Call& call) {
    call.set_word(kPadsAreRead, On);
    return call.no_result();
}

}  // namespace

Routines joypad_routines() {
    return {
        {kB + 0x12, "InitPAD2",
         [](Call& call) {
             init_pads(call, call.argument(0), call.argument(1), call.argument(2), call.argument(3));
             return 1U;
         }},
        {kB + 0x13, "StartPAD2", start_pads},
        {kB + 0x14, "StopPAD2", stop_pads},
        {kB + 0x15, "PAD_init2", init_pad_word},
        {kB + 0x16, "PAD_dr", read_pad_word},
        {kB + 0x5B, "ChangeClearPAD",
         [](Call& call) {
             const std::uint32_t old = call.word(kPadAcknowledges);
             call.set_word(kPadAcknowledges, call.argument(0));
             return old;
         }},
        {kPadElement, "pad handler", pad_element},
        {kEnablePadReading, "pad handler", set_pad_reading<1>},
        {kDisablePadReading, "pad handler", set_pad_reading<0>},
        // The output is for rumble motors, which these controllers lack.
        {kSetPadOutput, "pad handler", [](Call& call) { return call.no_result(); }},
        // Memory cards share the pads' handler.
        {kB + 0x4A, "InitCARD2",
         [](Call& call) {
             call.set_word(kPadsAreRead, call.argument(0));
             return 0U;
         }},
        {kB + 0x4B, "StartCARD2", start_pads},
        {kB + 0x4C, "StopCARD2", stop_pads},
    };
}

}  // namespace psx::machine::detail::kernel
