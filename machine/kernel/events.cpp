// psx-spx: BIOS Event Functions.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::uint32_t kFirstEventHandle = 0xF1000000;

std::uint32_t event_count(Call& call) { return call.word(kEvents + 4) / event_block::kBytes; }
std::uint32_t event_at(Call& call, std::uint32_t index) { return call.word(kEvents) + index * event_block::kBytes; }

/// The address of the status of the event that the first argument names. A bad handle, such as the -1 of a failed
/// OpenEvent, gives the address of a word that says "free" instead.
std::uint32_t status_address(Call& call) {
    const std::uint32_t index = call.argument(0) & 0xFFFF;
    return index < event_count(call) ? event_at(call, index) + event_block::kStatus : kRomZero;
}

template <std::uint32_t Status>
std::uint32_t set_event_status(Call& call) {
    if (const std::uint32_t status = status_address(call); call.word(status) != event_block::kFree) {
        call.set_word(status, Status);
    }
    return 1;
}

std::uint32_t free_event_index(Call& call) {
    for (std::uint32_t index = 0; index < event_count(call); ++index) {
        if (call.word(event_at(call, index) + event_block::kStatus) == event_block::kFree) {
            return index;
        }
    }
    return kFailed;
}

bool event_matches(Call& call, std::uint32_t event, std::uint32_t status, std::uint32_t event_class,
                   std::uint32_t spec) {
    return call.word(event + event_block::kStatus) == status && call.word(event + event_block::kClass) == event_class &&
           call.word(event + event_block::kSpec) == spec;
}

enum DeliveryLocal : std::uint32_t { kDeliveredClass, kDeliveredSpec, kNextEventIndex };

std::uint32_t continue_delivery(Call& call) {
    const std::uint32_t event_class = call.local(kDeliveredClass);
    const std::uint32_t spec = call.local(kDeliveredSpec);
    const std::uint32_t count = event_count(call);
    for (std::uint32_t index = call.local(kNextEventIndex); index < count; ++index) {
        const std::uint32_t event = event_at(call, index);
        if (!event_matches(call, event, event_block::kWaiting, event_class, spec)) {
            continue;
        }
        const std::uint32_t mode = call.word(event + event_block::kMode);
        const std::uint32_t function = call.word(event + event_block::kFunction);
        if (mode == event_block::kBecomesReady) {
            call.set_word(event + event_block::kStatus, event_block::kReady);
        } else if (mode == event_block::kCallsFunction && function != 0) {
            call.set_local(kNextEventIndex, index + 1);
            call.call_program(function, kContinueDelivery);
            return 0;
        }
    }
    call.pop_frame();
    return 0;
}

std::uint32_t undeliver_event(Call& call) {
    for (std::uint32_t index = 0; index < event_count(call); ++index) {
        const std::uint32_t event = event_at(call, index);
        if (event_matches(call, event, event_block::kReady, call.argument(0), call.argument(1))) {
            call.set_word(event + event_block::kStatus, event_block::kWaiting);
        }
    }
    return call.no_result();
}

std::uint32_t test_event(Call& call) {
    const std::uint32_t status = status_address(call);
    if (call.word(status) != event_block::kReady) {
        return 0;
    }
    call.set_word(status, event_block::kWaiting);
    return 1;
}

/// The waiting is done by instructions in the ROM, so that time passes and interrupts are taken.
std::uint32_t wait_event(Call& call) {
    const std::uint32_t status = status_address(call);
    if (call.word(status) != event_block::kWaiting) {
        return test_event(call);
    }
    call.r(kT0) = status;
    call.r(kT2) = event_block::kWaiting;
    call.jump(kWaitLoop);
    return 0;
}

}  // namespace

std::uint32_t open_event(Call& call, std::uint32_t event_class, std::uint32_t spec, std::uint32_t mode,
                         std::uint32_t function) {
    const std::uint32_t index = free_event_index(call);
    if (index == kFailed) {
        return kFailed;
    }
    const std::uint32_t event = event_at(call, index);
    call.set_word(event + event_block::kClass, event_class);
    call.set_word(event + event_block::kStatus, event_block::kDisabled);
    call.set_word(event + event_block::kSpec, spec);
    call.set_word(event + event_block::kMode, mode);
    call.set_word(event + event_block::kFunction, function);
    return kFirstEventHandle + index;
}

void close_events(Call& call, std::uint32_t event_class) {
    for (std::uint32_t index = 0; index < event_count(call); ++index) {
        if (const std::uint32_t event = event_at(call, index); call.word(event + event_block::kClass) == event_class) {
            call.set_word(event + event_block::kStatus, event_block::kFree);
        }
    }
}

std::uint32_t deliver_event(Call& call, std::uint32_t event_class, std::uint32_t spec, std::uint32_t then) {
    call.push_frame(then);
    call.set_local(kDeliveredClass, event_class);
    call.set_local(kDeliveredSpec, spec);
    call.set_local(kNextEventIndex, 0);
    return continue_delivery(call);
}

Routines event_routines() {
    return {
        {kB + 0x07, "DeliverEvent",
         [](Call& call) { return deliver_event(call, call.argument(0), call.argument(1), call.r(kRa)); }},
        {kContinueDelivery, "DeliverEvent", continue_delivery},
        {kB + 0x08, "OpenEvent",
         [](Call& call) {
             return open_event(call, call.argument(0), call.argument(1), call.argument(2), call.argument(3));
         }},
        {kB + 0x09, "CloseEvent", set_event_status<event_block::kFree>},
        {kB + 0x0A, "WaitEvent", wait_event},
        {kB + 0x0B, "TestEvent", test_event},
        {kB + 0x0C, "EnableEvent", set_event_status<event_block::kWaiting>},
        {kB + 0x0D, "DisableEvent", set_event_status<event_block::kDisabled>},
        {kB + 0x20, "UnDeliverEvent", undeliver_event},
        {kC + 0x04, "get_free_EvCB_slot", free_event_index},
    };
}

}  // namespace psx::machine::detail::kernel
