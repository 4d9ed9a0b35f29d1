// psx-spx: BIOS Interrupt/Exception Handling.
//
// While the chains are walked, S0 is the element, S1 the priority, and S2 belongs to the element. The program's
// functions keep these three, as any function must.
#include "machine/halt.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

namespace chain_element {
constexpr std::uint32_t kNext = 0, kSecondFunction = 4, kFirstFunction = 8, kBytes = 16;
}

constexpr std::uint32_t kPriorities = 4, kVblankCounter = 3;
constexpr std::uint32_t kFaultEventClass = 0xF0000010, kFirstCounterEventClass = 0xF2000000;
constexpr std::uint32_t kInterruptedSpec = 2, kGeneralInterruptSpec = 0x1000, kUnknownSyscallSpec = 0x4000;
constexpr std::uint32_t kReturnFromException = kB + 0x17;

std::uint32_t chain_head(Call& call, std::uint32_t priority) { return call.word(kChains) + 8 * priority; }
std::uint32_t saved(std::uint32_t thread, std::uint32_t number) {
    return thread + thread_block::kRegisters + 4 * number;
}

std::uint32_t own_element(Internal element) {
    constexpr std::array kElements = {kSyscallElement, kTimer0Element, kTimer1Element, kTimer2Element,
                                      kVblankElement,  kPadElement,    kDefaultElement};
    const auto index = static_cast<std::uint32_t>(std::ranges::find(kElements, element) - kElements.begin());
    return kChainElements + index * chain_element::kBytes;
}

void enqueue(Call& call, std::uint32_t priority, std::uint32_t element) {
    const std::uint32_t head = chain_head(call, priority);
    call.set_word(element + chain_element::kNext, call.word(head));
    call.set_word(head, element);
}

/// Returns the element, or 0 if it was not in the chain.
std::uint32_t dequeue(Call& call, std::uint32_t priority, std::uint32_t element) {
    for (std::uint32_t link = chain_head(call, priority); call.word(link) != 0; link = call.word(link)) {
        if (call.word(link) == element) {
            call.set_word(link, call.word(element + chain_element::kNext));
            return element;
        }
    }
    return 0;
}

/// Calls the next first function from the element in S0 on, or else leaves through the hook.
std::uint32_t walk_chains(Call& call) {
    std::uint32_t& element = call.r(kS0);
    while (element != 0 || ++call.r(kS1) < kPriorities) {
        if (element == 0) {
            element = call.word(chain_head(call, call.r(kS1)));
        } else if (const std::uint32_t function = call.word(element + chain_element::kFirstFunction)) {
            call.call_program(function, kAfterFirstFunction);
            return 0;
        } else {
            element = call.word(element + chain_element::kNext);
        }
    }
    long_jump(call, call.word(kExceptionHook));
    return 1;
}

std::uint32_t next_chain_element(Call& call) {
    call.r(kS0) = call.word(call.r(kS0) + chain_element::kNext);
    return walk_chains(call);
}

std::uint32_t after_first_function(Call& call) {
    const std::uint32_t second = call.r(kV0) != 0 ? call.word(call.r(kS0) + chain_element::kSecondFunction) : 0;
    if (second == 0) {
        return next_chain_element(call);
    }
    call.r(kA0) = call.r(kV0);
    call.call_program(second, kNextChainElement);
    return call.no_result();
}

std::uint32_t handle_exception(Call& call) {
    constexpr std::uint32_t kArgumentSpace = 16;
    const Cpu& cpu = call.console.cpu;
    save_registers(call, cpu.cop0[kEpc], cpu.cop0[kSr]);
    call.set_word(current_thread(call) + thread_block::kCause, cpu.cause(call.console.interrupts));
    call.r(kSp) = kExceptionStackTop - kArgumentSpace;
    call.r(kS1) = 0;
    call.r(kS0) = call.word(chain_head(call, 0));
    return walk_chains(call);
}

/// The program's registers at the exception, with the PC on the instruction at fault.
CpuRegisters registers_at_fault(Call& call) {
    const std::uint32_t thread = current_thread(call);
    CpuRegisters registers;
    for (std::uint32_t number = 1; number < registers.r.size(); ++number) {
        registers.r[number] = call.word(saved(thread, number));
    }
    const bool in_delay_slot = (call.word(thread + thread_block::kCause) & cause::kInDelaySlot) != 0;
    registers.pc = call.word(thread + thread_block::kEpc) + (in_delay_slot ? 4 : 0);
    registers.hi = call.word(thread + thread_block::kHi);
    registers.lo = call.word(thread + thread_block::kLo);
    return registers;
}

Instruction instruction_at(Console& console, std::uint32_t address) {
    const std::uint8_t* const code = console.memory.readable(address & ~3U);
    return {code != nullptr ? read_as<std::uint32_t>(code) : 0};
}

[[noreturn]] void report_fault(Console& console, std::uint32_t cause_value, const CpuRegisters& registers) {
    constexpr std::uint32_t kFirstPcdrvBreak = 0x101, kLastPcdrvBreak = 0x107;
    const Instruction instruction = instruction_at(console, registers.pc);
    const std::uint32_t code = break_code(instruction);
    if (cause::exception_of(cause_value) == Exception::kBreak && code >= kFirstPcdrvBreak && code <= kLastPcdrvBreak) {
        throw Halt{Stop::Kind::kUnsupported, 0, "files on a host PC (PCDRV, break 0, " + hex(code, 3) + "h)",
                   registers};
    }
    throw Halt{Stop::Kind::kCrash, 0, describe_exception(console.cpu, cause_value, instruction), registers};
}

std::uint32_t unresolved_exception(Call& call) {
    report_fault(call.console, call.word(current_thread(call) + thread_block::kCause), registers_at_fault(call));
}

/// The program has set SR's BEV bit, and so sent its exceptions to the ROM, which has no handler.
std::uint32_t exception_in_rom(Call& call) {
    const Cpu& cpu = call.console.cpu;
    report_fault(call.console, cpu.cop0[kCause], {cpu.r, cpu.cop0[kEpc], cpu.hi, cpu.lo});
}

std::uint32_t system_call(Call& call) {
    enum Number : std::uint32_t { kNothing, kEnterCriticalSection, kExitCriticalSection, kChangeThread };
    constexpr std::uint32_t kInterruptBits = sr::kInterruptsWereOn | sr::kHardwareInterruptMask;
    const std::uint32_t thread = current_thread(call);
    const std::uint32_t status = call.word(thread + thread_block::kSr);
    call.set_word(thread + thread_block::kEpc, call.word(thread + thread_block::kEpc) + 4);
    switch (call.word(saved(thread, kA0))) {
        case kNothing:
            break;
        case kEnterCriticalSection:
            call.set_word(saved(thread, kV0), (status & kInterruptBits) == kInterruptBits ? 1 : 0);
            call.set_word(thread + thread_block::kSr, status & ~kInterruptBits);
            break;
        case kExitCriticalSection:
            call.set_word(thread + thread_block::kSr, status | kInterruptBits);
            break;
        case kChangeThread:
            call.set_word(saved(thread, kV0), 1);
            call.set_word(call.word(kProcess), call.word(saved(thread, kA1)));
            break;
        default:
            return deliver_event(call, kFaultEventClass, kUnknownSyscallSpec, address_of(kReturnFromException));
    }
    return return_from_exception(call);
}

/// Chain 0. Two `break` instructions end the program: that of PsyQ's start-up code, and that of PCSX-Redux's tests.
std::uint32_t syscall_element(Call& call) {
    constexpr std::uint32_t kMainReturnedBreak = 1, kExitBreak = 4 << 10;
    const Exception exception = cause::exception_of(call.word(current_thread(call) + thread_block::kCause));
    if (exception == Exception::kInterrupt) {
        return next_chain_element(call);
    }
    if (exception == Exception::kSyscall) {
        return system_call(call);
    }
    const CpuRegisters registers = registers_at_fault(call);
    const std::uint32_t code = break_code(instruction_at(call.console, registers.pc));
    if (exception == Exception::kBreak && (code == kMainReturnedBreak || code == kExitBreak)) {
        throw Halt{Stop::Kind::kExit, static_cast<std::int32_t>(registers.r[code == kExitBreak ? kA0 : kV0]), "",
                   registers};
    }
    return deliver_event(call, kFaultEventClass, kGeneralInterruptSpec, address_of(kUnresolvedException));
}

constexpr Irq irq_of_counter(std::uint32_t counter) {
    return counter < kVblankCounter ? timer_irq(counter) : Irq::kVblank;
}

/// Chain 1.
template <std::uint32_t Counter>
std::uint32_t counter_element(Call& call) {
    if (!call.console.interrupts.is_pending(irq_of_counter(Counter))) {
        return next_chain_element(call);
    }
    call.r(kS2) = Counter;
    return deliver_event(call, kFirstCounterEventClass + Counter, kInterruptedSpec, address_of(kCounterDelivered));
}

std::uint32_t counter_delivered(Call& call) {
    if (call.word(kCounterAcknowledges + 4 * call.r(kS2)) == 0) {
        return next_chain_element(call);
    }
    call.console.interrupts.acknowledge(irq_of_counter(call.r(kS2)));
    return return_from_exception(call);
}

/// Chain 3: an event for each pending interrupt from the one in S2 on. Timer 2 shares the class of timer 1.
std::uint32_t deliver_default_events(Call& call) {
    constexpr std::array<std::uint32_t, kIrqCount> kClasses = {1, 2, 3, 4, 5, 6, 6, 8, 11, 9, 10};
    constexpr std::uint32_t kHardwareEventClass = 0xF0000000;
    for (std::uint32_t& irq = call.r(kS2); irq < kIrqCount; ++irq) {
        if (call.console.interrupts.is_pending(static_cast<Irq>(irq))) {
            return deliver_event(call, kHardwareEventClass + kClasses[irq], kGeneralInterruptSpec,
                                 address_of(kDefaultDelivered));
        }
    }
    return next_chain_element(call);
}

std::uint32_t default_element(Call& call) {
    call.r(kS2) = 0;
    return deliver_default_events(call);
}

std::uint32_t default_delivered(Call& call) {
    const std::uint32_t irq = call.r(kS2)++ % kIrqCount;
    if (call.word(kInterruptAcknowledges + 4 * irq) != 0) {
        call.console.interrupts.acknowledge(static_cast<Irq>(irq));
    }
    return deliver_default_events(call);
}

std::uint32_t reset_hook(Call& call) {
    call.set_word(kDefaultExceptionHook, address_of(kReturnFromException));
    call.set_word(kDefaultExceptionHook + 4, kExceptionStackTop - 4);
    call.set_word(kExceptionHook, kDefaultExceptionHook);
    return kDefaultExceptionHook;
}

void enqueue_counters(Call& call, std::uint32_t priority) {
    for (std::uint32_t counter = 0; counter <= kVblankCounter; ++counter) {
        call.console.interrupts.mask &= ~bit_of(irq_of_counter(counter));
        call.set_word(kCounterAcknowledges + 4 * counter, 1);
        enqueue_element(call, priority, static_cast<Internal>(kTimer0Element + counter));
    }
}

template <Internal Element>
std::uint32_t enqueue_own(Call& call) {
    enqueue_element(call, call.argument(0), Element);
    return 0;
}

/// Sets one of `Count` flags, and returns what it was.
template <std::uint32_t Flags, std::uint32_t Count>
std::uint32_t exchange_flag(Call& call) {
    if (call.argument(0) >= Count) {
        return 0;
    }
    const std::uint32_t old = call.word(Flags + 4 * call.argument(0));
    call.set_word(Flags + 4 * call.argument(0), call.argument(1));
    return old;
}

}  // namespace

std::uint32_t current_thread(Call& call) { return call.word(call.word(kProcess)); }

void save_registers(Call& call, std::uint32_t pc, std::uint32_t status) {
    const std::uint32_t thread = current_thread(call);
    const Cpu& cpu = call.console.cpu;
    for (std::uint32_t number = 1; number < cpu.r.size(); ++number) {
        call.set_word(saved(thread, number), cpu.r[number]);
    }
    call.set_word(thread + thread_block::kEpc, pc);
    call.set_word(thread + thread_block::kHi, cpu.hi);
    call.set_word(thread + thread_block::kLo, cpu.lo);
    call.set_word(thread + thread_block::kSr, status);
}

std::uint32_t return_from_exception(Call& call) {
    const std::uint32_t thread = current_thread(call);
    Cpu& cpu = call.console.cpu;
    for (std::uint32_t number = 1; number < cpu.r.size(); ++number) {
        cpu.r[number] = call.word(saved(thread, number));
    }
    cpu.hi = call.word(thread + thread_block::kHi);
    cpu.lo = call.word(thread + thread_block::kLo);
    cpu.cop0[kSr] = sr::popped(call.word(thread + thread_block::kSr)) & sr::kWritable;
    cpu.r[kK0] = call.word(thread + thread_block::kEpc);
    call.jump(cpu.r[kK0]);
    return cpu.r[kV0];
}

void dequeue_element(Call& call, std::uint32_t priority, Internal element) {
    dequeue(call, priority, own_element(element));
}

void enqueue_element(Call& call, std::uint32_t priority, Internal element) {
    dequeue_element(call, priority, element);
    call.set_word(own_element(element) + chain_element::kFirstFunction, address_of(element));
    enqueue(call, priority, own_element(element));
}

void install_exception_chains(Call& call) {
    enqueue_element(call, 0, kSyscallElement);
    enqueue_counters(call, 1);
    enqueue_element(call, 3, kDefaultElement);
    reset_hook(call);
}

Routines exception_routines() {
    constexpr const char* kHandler = "exception handler";
    return {
        {kC + 0x06, kHandler, handle_exception},
        {kAfterFirstFunction, kHandler, after_first_function},
        {kNextChainElement, kHandler, next_chain_element},
        {kSyscallElement, kHandler, syscall_element},
        {kTimer0Element, kHandler, counter_element<0>},
        {kTimer1Element, kHandler, counter_element<1>},
        {kTimer2Element, kHandler, counter_element<2>},
        {kVblankElement, kHandler, counter_element<kVblankCounter>},
        {kCounterDelivered, kHandler, counter_delivered},
        {kDefaultElement, kHandler, default_element},
        {kDefaultDelivered, kHandler, default_delivered},
        {kUnresolvedException, kHandler, unresolved_exception},
        {kRomException, kHandler, exception_in_rom},
        {kA + 0x40, "SystemErrorUnresolvedException", unresolved_exception},
        {kReturnFromException, "ReturnFromException", return_from_exception},
        {kB + 0x18, "ResetEntryInt", reset_hook},
        {kB + 0x19, "HookEntryInt",
         [](Call& call) {
             call.set_word(kExceptionHook, call.argument(0));
             return call.no_result();
         }},
        {kC + 0x00, "EnqueueTimerAndVblankIrqs",
         [](Call& call) {
             enqueue_counters(call, call.argument(0));
             return 0U;
         }},
        {kC + 0x01, "EnqueueSyscallHandler", enqueue_own<kSyscallElement>},
        {kC + 0x02, "SysEnqIntRP",
         [](Call& call) {
             enqueue(call, call.argument(0), call.argument(1));
             return 0U;
         }},
        {kC + 0x03, "SysDeqIntRP", [](Call& call) { return dequeue(call, call.argument(0), call.argument(1)); }},
        {kC + 0x0A, "ChangeClearRCnt", exchange_flag<kCounterAcknowledges, kVblankCounter + 1>},
        {kC + 0x0C, "InitDefInt", enqueue_own<kDefaultElement>},
        {kC + 0x0D, "SetIrqAutoAck", exchange_flag<kInterruptAcknowledges, kIrqCount>},
    };
}

}  // namespace psx::machine::detail::kernel
