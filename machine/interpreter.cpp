#include "machine/interpreter.hpp"

#include <algorithm>
#include <type_traits>

#include "machine/bios_watch.hpp"
#include "machine/io_map.hpp"

namespace psx::machine::detail {
namespace {

// Clocks on top of the one that every instruction takes. All were measured on consoles.
constexpr Clock kCacheMissClocks = 5, kUncachedFetchClocks = 5, kRamLoadClocks = 6, kRomClocksPerByte = 8;
constexpr Clock kDivideClocks = 36;

/// The multiplier stops early if `rs`, or its complement for a negative number, has few bits.
constexpr Clock multiply_clocks(std::uint32_t magnitude) {
    if (magnitude < 1U << 11) {
        return 6;
    }
    return magnitude < 1U << 20 ? 9 : 13;
}

constexpr std::int32_t as_signed(std::uint32_t value) { return static_cast<std::int32_t>(value); }

/// What an access outside the quick paths gives: a value, or an exception.
struct Access {
    std::uint32_t value = 0;
    std::optional<Exception> exception;
};

bool is_address_error(Cpu& cpu, std::uint32_t address, std::uint32_t size) {
    const bool is_error = address % size != 0 || (address >= kKseg0 && (cpu.cop0[kSr] & sr::kUserMode) != 0);
    if (is_error) {
        cpu.cop0[kBadVaddr] = address;
    }
    return is_error;
}

/// A fetch that did not match its cache tag.
[[gnu::noinline]] Access fetch_slowly(Console& console) {
    Cpu& cpu = console.cpu;
    const std::uint32_t pc = cpu.pipeline.pc;
    if (is_address_error(cpu, pc, 4)) {
        return {0, Exception::kLoadAddress};
    }
    if (is_rom(pc)) {
        console.clock += 4 * kRomClocksPerByte;
        return {read_as<std::uint32_t>(console.memory.readable(pc))};
    }
    if (!is_ram(pc)) {
        cpu.bus_error_address = pc;
        return {0, Exception::kFetchBus};
    }
    const bool is_watched = console.has_bios && watch_bios(console);
    if (pc >= kKseg1 || (cpu.cache_control & Cpu::kCacheEnabled) == 0) {
        console.clock += kUncachedFetchClocks;
    } else {
        // A tag keeps its segment so that a hit is one comparison, but KUSEG and KSEG0 share their lines.
        constexpr std::uint32_t kNeverMatches = 4;
        const std::uint32_t line = pc & ~InstructionCache::kWordBits;
        std::uint32_t& tag = cpu.cache.tag_for(pc);
        console.clock += ((tag ^ line) & ~(kKseg0 | kNeverMatches)) != 0 ? kCacheMissClocks : 0;
        tag = line | (is_watched ? kNeverMatches : 0);
    }
    return {console.memory.ram_word(pc)};
}

[[gnu::noinline]] Access load_slowly(Console& console, std::uint32_t address, std::uint32_t size) {
    if (is_address_error(console.cpu, address, size)) {
        return {0, Exception::kLoadAddress};
    }
    if (const std::uint8_t* bytes = console.memory.readable(address)) {
        console.clock += (is_ram(address) ? kRamLoadClocks : 0) + (is_rom(address) ? size * kRomClocksPerByte : 0);
        std::uint32_t value = 0;
        std::memcpy(&value, bytes, size);
        return {value};
    }
    if (const std::optional<std::uint32_t> value = read_io(console, physical(address), size)) {
        return {*value};
    }
    console.cpu.bus_error_address = address;
    return {0, Exception::kDataBus};
}

[[gnu::noinline]] Access store_slowly(Console& console, std::uint32_t address, std::uint32_t size,
                                      std::uint32_t value) {
    Cpu& cpu = console.cpu;
    if (is_address_error(cpu, address, size)) {
        return {0, Exception::kStoreAddress};
    }
    if ((cpu.cop0[kSr] & sr::kIsolateCache) != 0 && address < kKseg1) {
        cpu.cache.tag_for(address) = InstructionCache::kWordBits;
    } else if (std::uint8_t* bytes = console.memory.writable(address)) {
        std::memcpy(bytes, &value, size);
        console.memory.note_writer(address, cpu.device_access_pc);
    } else if (!is_rom(address) && !write_io(console, physical(address), size, value)) {
        cpu.bus_error_address = address;
        return {0, Exception::kDataBus};
    }
    return {};
}

[[gnu::noinline]] void write_cop0(Cpu& cpu, std::uint32_t number, std::uint32_t value) {
    if (number == kSr) {
        cpu.cop0[kSr] = value & sr::kWritable;
        if ((value & sr::kUserMode) != 0) {
            cpu.cache.flush();  // Only a fetch that misses checks the mode.
        }
    } else if (number == kCause) {
        cpu.cop0[kCause] = (cpu.cop0[kCause] & ~cause::kSoftwareInterrupts) | (value & cause::kSoftwareInterrupts);
    } else if (number == kBpc || number == kBda || number == kDcic || number == kBdam || number == kBpcm) {
        cpu.cop0[number] = value;
    }
}

/// The pipeline and the clock are copied into this object, and every member function is inlined into one loop, so that
/// the compiler keeps them in the host's registers. They are written back before any call that could read them.
class Interpreter {
public:
    Interpreter(Console& console, Clock until)
        : console_(console),
          ram_(console.memory.ram_bytes()),
          pipeline_(console.cpu.pipeline),
          clock_(console.clock),
          until_(until) {
        const bool is_plain = (cpu().cop0[kSr] & (sr::kUserMode | sr::kIsolateCache)) == 0;
        quick_loads_ = is_plain ? 0 : kNoQuickAccess;
        quick_stores_ = is_plain && console.memory.writers.empty() ? 0 : kNoQuickAccess;
    }

    [[gnu::always_inline]] std::optional<std::uint32_t> run() {
        while (clock_ < until_) {
            step();
        }
        cpu().pipeline = pipeline_;
        console_.clock = clock_;
        return trap_;
    }

private:
    // An aligned address in KUSEG or KSEG0 is RAM if it has none of kRamBits, and the scratchpad if its kScratchpadBits
    // are kScratchpad. Adding kNoQuickAccess to what is expected makes both tests fail.
    static constexpr std::uint32_t kRamBits = 0x7F800000, kScratchpadBits = 0x7FFFFC00, kNoQuickAccess = 0x100;

    [[gnu::always_inline]] Cpu& cpu() { return console_.cpu; }
    [[gnu::always_inline]] std::uint32_t& r(std::uint32_t number) { return console_.cpu.r[number]; }

    [[gnu::always_inline]] void step() {
        ++clock_;
        pc_ = pipeline_.pc;
        if (cpu().cache.tag_for(pc_) == (pc_ & ~InstructionCache::kWordBits)) [[likely]] {
            instruction_ = {read_as<std::uint32_t>(ram_ + ram_offset(pc_))};
        } else if (!fetch()) {
            return;
        }
        // The operands are read before the load in flight lands, and the result is written after, so the result wins.
        s_ = r(instruction_.rs());
        t_ = r(instruction_.rt());
        r(pipeline_.load_register) = pipeline_.load_value;
        was_in_delay_slot_ = pipeline_.in_delay_slot;
        pipeline_.load_register = 0;
        pipeline_.in_delay_slot = false;
        pipeline_.pc = pipeline_.next_pc;
        pipeline_.next_pc += 4;
        execute();
        r(0) = 0;
    }

    [[gnu::always_inline]] bool fetch() {
        cpu().pipeline = pipeline_;
        console_.clock = clock_;
        const Access access = fetch_slowly(console_);
        clock_ = console_.clock;
        instruction_ = {access.value};
        if (access.exception) {
            cpu().enter_exception(*access.exception);
            pipeline_ = cpu().pipeline;
        }
        return !access.exception;
    }

    [[gnu::always_inline]] void raise(Exception exception, std::uint32_t coprocessor = 0) {
        cpu().pipeline = {pc_, pipeline_.pc, was_in_delay_slot_};
        cpu().enter_exception(exception, coprocessor);
        pipeline_ = cpu().pipeline;
    }

    [[gnu::always_inline]] void before_slow_access() {
        console_.clock = clock_;
        cpu().device_access_pc = pc_;
        r(0) = 0;
    }

    [[gnu::always_inline]] bool after_slow_access(const Access& access) {
        clock_ = console_.clock;
        if (access.exception) {
            raise(*access.exception);
        }
        return !access.exception;
    }

    /// Returns false if it raised an exception.
    template <class Value>
    [[gnu::always_inline]] bool read(std::uint32_t address, Value& value) {
        constexpr std::uint32_t kMisaligned = sizeof(Value) - 1;
        if ((address & (kRamBits | kMisaligned)) == quick_loads_) [[likely]] {
            clock_ += kRamLoadClocks;
            value = read_as<Value>(ram_ + ram_offset(address));
            return true;
        }
        if ((address & (kScratchpadBits | kMisaligned)) == kScratchpad + quick_loads_) {
            value = read_as<Value>(&console_.memory.scratchpad[address % kScratchpadBytes]);
            return true;
        }
        before_slow_access();
        const Access access = load_slowly(console_, address, sizeof(Value));
        value = static_cast<Value>(access.value);
        return after_slow_access(access);
    }

    /// A device gets the whole of `value` even if the store is narrower.
    template <class Value>
    [[gnu::always_inline]] void write(std::uint32_t address, std::uint32_t value) {
        constexpr std::uint32_t kMisaligned = sizeof(Value) - 1;
        if ((address & (kRamBits | kMisaligned)) == quick_stores_) [[likely]] {
            write_as(ram_ + ram_offset(address), static_cast<Value>(value));
        } else if ((address & (kScratchpadBits | kMisaligned)) == kScratchpad + quick_stores_) {
            write_as(&console_.memory.scratchpad[address % kScratchpadBytes], static_cast<Value>(value));
        } else {
            before_slow_access();
            after_slow_access(store_slowly(console_, address, sizeof(Value), value));
            until_ = cpu().wants_interrupt(console_.interrupts) ? 0 : std::min(until_, console_.next_event);
        }
    }

    [[gnu::always_inline]] std::uint32_t address() const { return s_ + instruction_.signed_immediate(); }

    /// If the last instruction loaded the same register, that load never lands.
    [[gnu::always_inline]] void start_load(std::uint32_t value) {
        r(instruction_.rt()) = t_;
        pipeline_.load_register = instruction_.rt();
        pipeline_.load_value = value;
    }

    template <class Value>
    [[gnu::always_inline]] void load() {
        if (Value value = 0; read(address(), value)) {
            start_load(static_cast<std::uint32_t>(value));
        }
    }

    /// LWL and LWR. They merge with the load in flight, which has landed by now.
    [[gnu::always_inline]] void load_part(bool left) {
        if (std::uint32_t word = 0; read(address() & ~3U, word)) {
            const std::uint32_t bits = address() % 4 * 8;
            const std::uint32_t old = r(instruction_.rt());
            start_load(left ? (old & (0x00FFFFFFU >> bits)) | word << (24 - bits)
                            : (old & (0xFFFFFF00U << (24 - bits))) | word >> bits);
        }
    }

    /// SWL and SWR.
    [[gnu::always_inline]] void store_part(bool left) {
        const std::uint8_t* const bytes = console_.memory.writable(address() & ~3U);
        const std::uint32_t old = bytes != nullptr ? read_as<std::uint32_t>(bytes) : 0;
        const std::uint32_t bits = address() % 4 * 8;
        write<std::uint32_t>(address() & ~3U, left ? (old & (0xFFFFFF00U << bits)) | t_ >> (24 - bits)
                                                   : (old & (0x00FFFFFFU >> (24 - bits))) | t_ << bits);
    }

    [[gnu::always_inline]] void jump(std::uint32_t target) {
        pipeline_.in_delay_slot = true;
        pipeline_.next_pc = target;
    }

    [[gnu::always_inline]] void branch_if(bool taken) {
        jump(pipeline_.pc + (taken ? instruction_.signed_immediate() << 2 : 4));
    }

    [[gnu::always_inline]] void link(std::uint32_t number) { r(number) = pipeline_.pc + 4; }

    /// ADD, ADDI and SUB.
    [[gnu::always_inline]] void set_unless_overflow(std::uint32_t number, std::int64_t value) {
        if (value == static_cast<std::int32_t>(value)) {
            r(number) = static_cast<std::uint32_t>(value);
        } else {
            raise(Exception::kOverflow);
        }
    }

    [[gnu::always_inline]] void set_hi_lo(std::uint64_t hi, std::uint64_t lo, Clock clocks) {
        cpu().hi = static_cast<std::uint32_t>(hi);
        cpu().lo = static_cast<std::uint32_t>(lo);
        cpu().multiplier_ready = clock_ + clocks + 1;
    }

    [[gnu::always_inline]] void multiply(std::uint64_t product, std::uint32_t magnitude) {
        set_hi_lo(product >> 32, product, multiply_clocks(magnitude));
    }

    [[gnu::always_inline]] void divide_signed() {
        if (t_ == 0) {
            set_hi_lo(s_, as_signed(s_) < 0 ? 1 : ~0U, kDivideClocks);
        } else if (as_signed(t_) == -1) {
            set_hi_lo(0, 0 - s_, kDivideClocks);
        } else {
            set_hi_lo(as_signed(s_) % as_signed(t_), as_signed(s_) / as_signed(t_), kDivideClocks);
        }
    }

    [[gnu::always_inline]] void wait_until(Clock ready) { clock_ = std::max(clock_, ready); }

    // clang-format off
    [[gnu::always_inline]] void execute() {
        const Instruction i = instruction_;
        switch (i.primary()) {
            using enum Primary;
            case kSpecial: return execute_special();
            case kBcondZ:
                branch_if((as_signed(s_) < 0) != ((i.rt() & 1) != 0));
                return (i.rt() & 30) == 16 ? link(kRa) : void();
            case kJal: link(kRa); [[fallthrough]];
            case kJ: return jump((pipeline_.pc & 0xF0000000) | i.jump_index() << 2);
            case kBeq: return branch_if(s_ == t_);
            case kBne: return branch_if(s_ != t_);
            case kBlez: return branch_if(as_signed(s_) <= 0);
            case kBgtz: return branch_if(as_signed(s_) > 0);
            case kAddi:
                return set_unless_overflow(i.rt(), std::int64_t{as_signed(s_)} + as_signed(i.signed_immediate()));
            case kAddiu: r(i.rt()) = s_ + i.signed_immediate(); return;
            case kSlti: r(i.rt()) = as_signed(s_) < as_signed(i.signed_immediate()) ? 1 : 0; return;
            case kSltiu: r(i.rt()) = s_ < i.signed_immediate() ? 1 : 0; return;
            case kAndi: r(i.rt()) = s_ & i.immediate(); return;
            case kOri: r(i.rt()) = s_ | i.immediate(); return;
            case kXori: r(i.rt()) = s_ ^ i.immediate(); return;
            case kLui: r(i.rt()) = i.immediate() << 16; return;
            case kLb: return load<std::int8_t>();
            case kLbu: return load<std::uint8_t>();
            case kLh: return load<std::int16_t>();
            case kLhu: return load<std::uint16_t>();
            case kLw: return load<std::uint32_t>();
            case kLwl: return load_part(true);
            case kLwr: return load_part(false);
            case kSb: return write<std::uint8_t>(address(), t_);
            case kSh: return write<std::uint16_t>(address(), t_);
            case kSw: return write<std::uint32_t>(address(), t_);
            case kSwl: return store_part(true);
            case kSwr: return store_part(false);
            case kCop0: return execute_cop0();
            case kCop2: return execute_cop2();
            case kLwc2: return load_gte();
            case kSwc2: return store_gte();
            // Coprocessors 1 and 3 are absent, and COP0 has no loads or stores. Once usable, these do nothing.
            case kCop1: case kCop3: case kLwc0: case kLwc1: case kLwc3: case kSwc0: case kSwc1: case kSwc3:
                check_usable();
                return;
            case kKernelTrap: return trap();
        }
        raise(Exception::kReservedInstruction);
    }

    [[gnu::always_inline]] void execute_special() {
        const Instruction i = instruction_;
        std::uint32_t& d = r(i.rd());
        switch (i.special()) {
            using enum Special;
            case kSll: d = t_ << i.shift(); return;
            case kSrl: d = t_ >> i.shift(); return;
            case kSra: d = as_signed(t_) >> i.shift(); return;
            case kSllv: d = t_ << (s_ & 31); return;
            case kSrlv: d = t_ >> (s_ & 31); return;
            case kSrav: d = as_signed(t_) >> (s_ & 31); return;
            case kJalr: link(i.rd()); [[fallthrough]];
            case kJr: return jump(s_);
            case kSyscall: return raise(Exception::kSyscall);
            case kBreak: return raise(Exception::kBreak);
            case kMfhi: wait_until(cpu().multiplier_ready); d = cpu().hi; return;
            case kMflo: wait_until(cpu().multiplier_ready); d = cpu().lo; return;
            case kMthi: cpu().hi = s_; return;
            case kMtlo: cpu().lo = s_; return;
            case kMult: return multiply(std::int64_t{as_signed(s_)} * as_signed(t_), as_signed(s_) < 0 ? ~s_ : s_);
            case kMultu: return multiply(std::uint64_t{s_} * t_, s_);
            case kDiv: return divide_signed();
            case kDivu: return set_hi_lo(t_ != 0 ? s_ % t_ : s_, t_ != 0 ? s_ / t_ : ~0U, kDivideClocks);
            case kAdd: return set_unless_overflow(i.rd(), std::int64_t{as_signed(s_)} + as_signed(t_));
            case kSub: return set_unless_overflow(i.rd(), std::int64_t{as_signed(s_)} - as_signed(t_));
            case kAddu: d = s_ + t_; return;
            case kSubu: d = s_ - t_; return;
            case kAnd: d = s_ & t_; return;
            case kOr: d = s_ | t_; return;
            case kXor: d = s_ ^ t_; return;
            case kNor: d = ~(s_ | t_); return;
            case kSlt: d = as_signed(s_) < as_signed(t_) ? 1 : 0; return;
            case kSltu: d = s_ < t_ ? 1 : 0; return;
        }
        raise(Exception::kReservedInstruction);
    }
    // clang-format on

    /// Raises an exception, and returns false, if SR has the instruction's coprocessor off.
    [[gnu::always_inline]] bool check_usable() {
        const bool usable = (cpu().cop0[kSr] & sr::kCop0Usable << instruction_.coprocessor()) != 0;
        if (!usable) {
            raise(Exception::kCoprocessorUnusable, instruction_.coprocessor());
        }
        return usable;
    }

    [[gnu::always_inline]] void execute_cop0() {
        constexpr std::uint32_t kRfe = 0x10;
        const Instruction i = instruction_;
        if ((cpu().cop0[kSr] & sr::kUserMode) != 0 && !check_usable()) {
            return;
        }
        const bool exists = i.rd() >= kBpc && i.rd() != 4 && i.rd() != 10;
        if (i.is_cop_command() && (i.word & 63) == kRfe) {
            write_cop0(cpu(), kSr, sr::popped(cpu().cop0[kSr]));
        } else if (i.cop_move() == CopMove::kToData) {
            write_cop0(cpu(), i.rd(), t_);
        } else if (i.cop_move() == CopMove::kFromData && exists) {
            const std::uint32_t stored = i.rd() < cpu().cop0.size() ? cpu().cop0[i.rd()] : 0;
            start_load(i.rd() == kCause ? cpu().cause(console_.interrupts) : stored);
        } else {
            raise(Exception::kReservedInstruction);
        }
        until_ = 0;  // The mode may have changed, and an interrupt may be due.
    }

    [[gnu::always_inline]] void execute_cop2() {
        constexpr std::uint32_t kFirstControlRegister = 32;
        const Instruction i = instruction_;
        if (!check_usable()) {
            return;
        }
        const bool is_control = i.cop_move() == CopMove::kFromControl || i.cop_move() == CopMove::kToControl;
        const auto reg = static_cast<gte::Register>(i.rd() + (is_control ? kFirstControlRegister : 0));
        if (i.is_cop_command()) {
            wait_until(cpu().gte_ready);
            console_.gte.execute(i.word);
            cpu().gte_ready = clock_ + gte::clocks_of(i.word) + 1;
        } else if (i.cop_move() == CopMove::kFromData || i.cop_move() == CopMove::kFromControl) {
            wait_until(cpu().gte_ready);
            start_load(console_.gte.read(reg));
        } else if (i.cop_move() == CopMove::kToData || i.cop_move() == CopMove::kToControl) {
            console_.gte.write(reg, t_);
        } else if (i.cop_move() == CopMove::kBranch) {
            branch_if((i.rt() & 1) == 0);  // The GTE's condition flag is always false.
        } else {
            raise(Exception::kReservedInstruction);
        }
    }

    [[gnu::always_inline]] void load_gte() {
        if (std::uint32_t word = 0; check_usable() && read(address(), word)) {
            console_.gte.write(static_cast<gte::Register>(instruction_.rt()), word);
        }
    }

    [[gnu::always_inline]] void store_gte() {
        if (check_usable()) {
            wait_until(cpu().gte_ready);
            write<std::uint32_t>(address(), console_.gte.read(static_cast<gte::Register>(instruction_.rt())));
        }
    }

    [[gnu::always_inline]] void trap() {
        constexpr std::uint32_t kKernelRamBytes = 0x10000, kNumberBits = 0x3FF;
        if (!console_.has_bios && (is_rom(pc_) || physical(pc_) < kKernelRamBytes)) {
            trap_ = instruction_.word & kNumberBits;
            until_ = 0;
        } else {
            raise(Exception::kReservedInstruction);
        }
    }

    Console& console_;
    std::uint8_t* ram_;
    Pipeline pipeline_;
    Clock clock_;
    Clock until_;
    std::uint32_t quick_loads_ = 0, quick_stores_ = 0;
    std::optional<std::uint32_t> trap_;

    // The instruction being run: its address, its word, and its rs and rt operands.
    std::uint32_t pc_ = 0;
    Instruction instruction_;
    std::uint32_t s_ = 0, t_ = 0;
    bool was_in_delay_slot_ = false;
};

}  // namespace

std::optional<std::uint32_t> run_instructions(Console& console, Clock until) {
    return Interpreter(console, until).run();
}

}  // namespace psx::machine::detail
