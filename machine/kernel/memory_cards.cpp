// psx-spx: BIOS Memory Card Functions. Both slots are empty, so every request is accepted and times out at once.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::uint32_t kCardHardwareEventClass = 0xF0000011, kCardSoftwareEventClass = 0xF4000001,
                        kTimeOutSpec = 0x100;
constexpr std::uint32_t kCardTimedOutStatus = 0x11;

std::uint32_t time_out_sector(Call& call) {
    call.push_frame(call.r(kRa));
    return deliver_event(call, kCardHardwareEventClass, kTimeOutSpec, address_of(kCardRequestEnded));
}

std::uint32_t time_out_card(Call& call) {
    call.push_frame(call.r(kRa));
    return deliver_event(call, kCardSoftwareEventClass, kTimeOutSpec, address_of(kCardRequestEnded));
}

std::uint32_t card_request_ended(Call& call) {
    call.pop_frame();
    return 1;
}

std::uint32_t no_card(Call& /*call*/) { return 0; }
std::uint32_t card_status(Call& /*call*/) { return kCardTimedOutStatus; }

}  // namespace

Routines memory_card_routines() {
    return {
        {kA + 0xAB, "_card_info", time_out_card},
        {kA + 0xAC, "_card_load", time_out_card},
        {kB + 0x4D, "_card_info_subfunc", time_out_sector},
        {kB + 0x4E, "_card_write", time_out_sector},
        {kB + 0x4F, "_card_read", time_out_sector},
        {kCardRequestEnded, "memory card handler", card_request_ended},
        {kB + 0x5C, "_card_status", card_status},
        {kB + 0x5D, "_card_wait", card_status},
        {kA + 0x55, "_bu_init", no_card},
        {kA + 0x70, "_bu_init", no_card},
        {kA + 0xAD, "_card_auto", no_card},
        {kB + 0x41, "format", no_card},
        {kB + 0x44, "rename", no_card},
        {kB + 0x45, "erase", no_card},
        {kB + 0x46, "undelete", no_card},
        {kB + 0x50, "_new_card", no_card},
        {kB + 0x58, "_card_chan", no_card},
    };
}

}  // namespace psx::machine::detail::kernel
