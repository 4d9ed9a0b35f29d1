#include "machine/interpreter.hpp"

#include <algorithm>
#include <utility>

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

/// Gives the cache line for `pc` its tag, and returns the clocks that this takes.
Clock fill_cache_line(InstructionCache& cache, std::uint32_t pc, bool is_watched) {
    // A tag keeps its segment so that a hit is one comparison, but KUSEG and KSEG0 share their lines.
    constexpr std::uint32_t kNeverMatches = 4;
    const std::uint32_t line = pc & ~InstructionCache::kWordBits;
    const std::uint32_t old_tag = std::exchange(cache.tag_for(pc), line | (is_watched ? kNeverMatches : 0));
    return ((old_tag ^ line) & ~(kKseg0 | kNeverMatches)) != 0 ? kCacheMissClocks : 0;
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
        console.clock += fill_cache_line(cpu.cache, pc, is_watched);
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

[[gnu::always_inline]] inline bool can_start_quick_path(const Cpu& cpu, const Pipeline& pipeline) {
    return pipeline.load_register == 0 && !pipeline.in_delay_slot && cpu.cache.holds(pipeline.pc) &&
           cpu.is_in_plain_mode();
}

/// The interpreter is compiled for each path from one description of the instructions.
enum class Path : std::uint8_t {
    /// Runs any instruction, and moves the whole pipeline for each.
    kFull,
    /// Runs the ordinary instructions, which are nearly all, with no pipeline: it checks the cache once for a line, and
    /// lets a load land at once if the next instruction cannot tell. It stops before an instruction that reaches a
    /// device or COP0, raises an exception, or branches in a delay slot.
    kQuick,
};

/// The pipeline and the clock are copied into this object, and every member function is inlined into one loop, so that
/// the compiler keeps them in the host's registers. They are written back before any call that could read them.
template <Path ThisPath, Effects AllowedEffects = Effects::kAny>
class Interpreter {
public:
    Interpreter(Console& console, Clock until)
        : console_(console), ram_(console.memory.ram_bytes()), clock_(console.clock), until_(until) {
        const bool is_plain = kIsQuick || cpu().is_in_plain_mode();
        quick_loads_ = is_plain ? 0 : kNoQuickAccess;
        quick_stores_ = is_plain && console.memory.writers.empty() ? 0 : kNoQuickAccess;
    }

    /// The full path's loop. It hands over to the quick path wherever that can start.
    [[gnu::always_inline]] std::optional<std::uint32_t> run() {
        pipeline_ = cpu().pipeline;
        while (clock_ < until_) {
            step();
            if (clock_ < until_ && can_start_quick_path(cpu(), pipeline_)) {
                cpu().jump(pipeline_.pc);
                console_.clock = clock_;
                run_ordinary_instructions(console_, until_, Effects::kAny);
                pipeline_ = cpu().pipeline;
                clock_ = console_.clock;
            }
        }
        cpu().pipeline = pipeline_;
        console_.clock = clock_;
        return trap_;
    }

    /// The quick path's loop.
    [[gnu::always_inline]] void run_quickly() {
        pc_ = cpu().pipeline.pc;
        while (clock_ < until_ && (cpu().cache.holds(pc_) || fill_line_quickly())) {
            stretch_end_ = std::min((pc_ | (InstructionCache::kLineBytes - 1)) + 1, after_delay_slot_);
            const std::uint8_t* code = ram_ + ram_offset(pc_);
            do {
                ++clock_;
                instruction_ = {read_as<std::uint32_t>(code)};
                code += 4;
                execute();
                r(0) = 0;
                pc_ += 4;
            } while (pc_ != stretch_end_ && clock_ < until_);
            if (pc_ == after_delay_slot_) {
                pc_ = jump_target_;
                after_delay_slot_ = kNoJump;
            }
        }
        Pipeline& pipeline = cpu().pipeline;
        pipeline.pc = pc_;
        pipeline.in_delay_slot = after_delay_slot_ != kNoJump;
        pipeline.next_pc = pipeline.in_delay_slot ? jump_target_ : pc_ + 4;
        console_.clock = clock_;
    }

private:
    static constexpr bool kIsQuick = ThisPath == Path::kQuick;
    static constexpr bool kRegistersOnly = AllowedEffects == Effects::kRegistersOnly;
    // An aligned address in KUSEG or KSEG0 is RAM if it has none of kRamBits, and the scratchpad if its kScratchpadBits
    // are kScratchpad. Adding kNoQuickAccess to what is expected makes both tests fail.
    static constexpr std::uint32_t kRamBits = 0x7F800000, kScratchpadBits = 0x7FFFFC00, kNoQuickAccess = 0x100;
    static constexpr std::uint32_t kNoJump = ~0U, kNop = 0;

    [[gnu::always_inline]] Cpu& cpu() { return console_.cpu; }
    [[gnu::always_inline]] std::uint32_t& r(std::uint32_t number) { return console_.cpu.r[number]; }
    [[gnu::always_inline]] std::uint32_t s() { return kIsQuick ? r(instruction_.rs()) : s_; }
    [[gnu::always_inline]] std::uint32_t t() { return kIsQuick ? r(instruction_.rt()) : t_; }
    /// The address of a branch's delay slot.
    [[gnu::always_inline]] std::uint32_t delay_slot() const { return kIsQuick ? pc_ + 4 : pipeline_.pc; }

    [[gnu::always_inline]] Instruction instruction_at(std::uint32_t address) const {
        return {read_as<std::uint32_t>(ram_ + ram_offset(address))};
    }

    /// Ends the quick path before this instruction, which must have had no effect so far.
    [[gnu::always_inline]] void leave_to_full_path() {
        pc_ -= 4;
        --clock_;
        until_ = 0;
    }

    /// The quick path starts on a cache hit, so the cache is on. Returns false if the fetch is not ordinary.
    [[gnu::always_inline]] bool fill_line_quickly() {
        if (kRegistersOnly || console_.has_bios || (pc_ & (kRamBits | 3)) != 0 || clock_ + kCacheMissClocks >= until_) {
            return false;
        }
        clock_ += fill_cache_line(cpu().cache, pc_, false);
        return true;
    }

    [[gnu::always_inline]] void step() {
        ++clock_;
        pc_ = pipeline_.pc;
        if (cpu().cache.holds(pc_)) [[likely]] {
            instruction_ = instruction_at(pc_);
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
        if (kIsQuick) {
            return leave_to_full_path();
        }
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

    /// Returns false if the instruction cannot go on.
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
        if (kIsQuick) {
            leave_to_full_path();
            return false;
        }
        before_slow_access();
        const Access access = load_slowly(console_, address, sizeof(Value));
        value = static_cast<Value>(access.value);
        return after_slow_access(access);
    }

    /// Where a store goes in RAM or the scratchpad, or null if it needs store_slowly().
    [[gnu::always_inline]] std::uint8_t* place_to_store(std::uint32_t address, std::uint32_t size) {
        if ((address & (kRamBits | (size - 1))) == quick_stores_) [[likely]] {
            return ram_ + ram_offset(address);
        }
        const bool in_scratchpad = (address & (kScratchpadBits | (size - 1))) == kScratchpad + quick_stores_;
        return in_scratchpad ? &console_.memory.scratchpad[address % kScratchpadBytes] : nullptr;
    }

    /// A device gets the whole of `value` even if the store is narrower.
    template <class Value>
    [[gnu::always_inline]] void write(std::uint32_t address, std::uint32_t value) {
        std::uint8_t* const bytes = place_to_store(address, sizeof(Value));
        if (bytes != nullptr && (!kRegistersOnly || read_as<Value>(bytes) == static_cast<Value>(value))) [[likely]] {
            write_as(bytes, static_cast<Value>(value));
        } else if (kIsQuick) {
            leave_to_full_path();
        } else {
            before_slow_access();
            after_slow_access(store_slowly(console_, address, sizeof(Value), value));
            until_ = cpu().wants_interrupt(console_.interrupts) ? 0 : std::min(until_, console_.next_event);
        }
    }

    [[gnu::always_inline]] std::uint32_t address() { return s() + instruction_.signed_immediate(); }

    /// Whether the next instruction starts in this run, and names register `number` in neither operand field.
    [[gnu::always_inline]] bool next_instruction_ignores(std::uint32_t number) const {
        std::uint32_t next = pc_ + 4;
        if (next == after_delay_slot_) {
            next = jump_target_;
            if ((next & (kRamBits | 3)) != 0) {
                return false;
            }
        }
        const Instruction instruction = instruction_at(next);
        return instruction.rs() != number && instruction.rt() != number && clock_ < until_;
    }

    [[gnu::always_inline]] void start_load(std::uint32_t value) {
        const std::uint32_t number = instruction_.rt();
        if (!kIsQuick) {
            r(number) = t();  // If the last instruction loaded the same register, that load never lands.
            pipeline_.load_register = number;
            pipeline_.load_value = value;
        } else if (next_instruction_ignores(number)) [[likely]] {
            r(number) = value;
        } else {
            cpu().pipeline.load_register = number;
            cpu().pipeline.load_value = value;
            until_ = 0;
        }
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
        write<std::uint32_t>(address() & ~3U, left ? (old & (0xFFFFFF00U << bits)) | t() >> (24 - bits)
                                                   : (old & (0x00FFFFFFU >> (24 - bits))) | t() << bits);
    }

    /// The return address goes to the register `link`, unless that is 0.
    [[gnu::always_inline]] void jump(std::uint32_t target, std::uint32_t link = 0) {
        if (!kIsQuick) {
            pipeline_.in_delay_slot = true;
            pipeline_.next_pc = target;
        } else if (after_delay_slot_ == kNoJump) [[likely]] {
            after_delay_slot_ = pc_ + 8;
            stretch_end_ = std::min(stretch_end_, after_delay_slot_);
            jump_target_ = target;
        } else {
            return leave_to_full_path();
        }
        if (link != 0) {
            r(link) = delay_slot() + 4;
        }
    }

    [[gnu::always_inline]] void branch_if(bool taken, std::uint32_t link = 0) {
        jump(delay_slot() + (taken ? instruction_.signed_immediate() << 2 : 4), link);
    }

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
        if (t() == 0) {
            set_hi_lo(s(), as_signed(s()) < 0 ? 1 : ~0U, kDivideClocks);
        } else if (as_signed(t()) == -1) {
            set_hi_lo(0, 0 - s(), kDivideClocks);
        } else {
            set_hi_lo(as_signed(s()) % as_signed(t()), as_signed(s()) / as_signed(t()), kDivideClocks);
        }
    }

    [[gnu::always_inline]] void wait_until(Clock ready) { clock_ = std::max(clock_, ready); }

    // clang-format off
    [[gnu::always_inline]] void execute() {
        const Instruction i = instruction_;
        switch (i.primary()) {
            using enum Primary;
            case kSpecial: return i.word == kNop ? void() : execute_special();
            case kBcondZ:
                return branch_if((as_signed(s()) < 0) != ((i.rt() & 1) != 0), (i.rt() & 30) == 16 ? kRa : 0);
            case kJal: return jump((delay_slot() & 0xF0000000) | i.jump_index() << 2, kRa);
            case kJ: return jump((delay_slot() & 0xF0000000) | i.jump_index() << 2);
            case kBeq: return branch_if(s() == t());
            case kBne: return branch_if(s() != t());
            case kBlez: return branch_if(as_signed(s()) <= 0);
            case kBgtz: return branch_if(as_signed(s()) > 0);
            case kAddi:
                return set_unless_overflow(i.rt(), std::int64_t{as_signed(s())} + as_signed(i.signed_immediate()));
            case kAddiu: r(i.rt()) = s() + i.signed_immediate(); return;
            case kSlti: r(i.rt()) = as_signed(s()) < as_signed(i.signed_immediate()) ? 1 : 0; return;
            case kSltiu: r(i.rt()) = s() < i.signed_immediate() ? 1 : 0; return;
            case kAndi: r(i.rt()) = s() & i.immediate(); return;
            case kOri: r(i.rt()) = s() | i.immediate(); return;
            case kXori: r(i.rt()) = s() ^ i.immediate(); return;
            case kLui: r(i.rt()) = i.immediate() << 16; return;
            case kLb: return load<std::int8_t>();
            case kLbu: return load<std::uint8_t>();
            case kLh: return load<std::int16_t>();
            case kLhu: return load<std::uint16_t>();
            case kLw: return load<std::uint32_t>();
            case kLwl: return load_part(true);
            case kLwr: return load_part(false);
            case kSb: return write<std::uint8_t>(address(), t());
            case kSh: return write<std::uint16_t>(address(), t());
            case kSw: return write<std::uint32_t>(address(), t());
            case kSwl: return store_part(true);
            case kSwr: return store_part(false);
            case kCop0: return kIsQuick ? leave_to_full_path() : execute_cop0();
            case kCop2: return execute_cop2();
            case kLwc2: return load_gte();
            case kSwc2: return store_gte();
            case kKernelTrap: return kIsQuick ? leave_to_full_path() : trap();
            default: return kIsQuick ? leave_to_full_path() : execute_absent();
        }
    }

    /// Coprocessors 1 and 3 are absent, and COP0 has no loads or stores. Once usable, their instructions do nothing.
    [[gnu::always_inline]] void execute_absent() {
        switch (instruction_.primary()) {
            using enum Primary;
            case kCop1: case kCop3: case kLwc0: case kLwc1: case kLwc3: case kSwc0: case kSwc1: case kSwc3:
                check_usable();
                return;
            default: return raise(Exception::kReservedInstruction);
        }
    }

    [[gnu::always_inline]] void execute_special() {
        const Instruction i = instruction_;
        std::uint32_t& d = r(i.rd());
        switch (i.special()) {
            using enum Special;
            case kSll: d = t() << i.shift(); return;
            case kSrl: d = t() >> i.shift(); return;
            case kSra: d = as_signed(t()) >> i.shift(); return;
            case kSllv: d = t() << (s() & 31); return;
            case kSrlv: d = t() >> (s() & 31); return;
            case kSrav: d = as_signed(t()) >> (s() & 31); return;
            case kJalr: return jump(s(), i.rd());
            case kJr: return jump(s());
            case kSyscall: return raise(Exception::kSyscall);
            case kBreak: return raise(Exception::kBreak);
            case kMfhi: wait_until(cpu().multiplier_ready); d = cpu().hi; return;
            case kMflo: wait_until(cpu().multiplier_ready); d = cpu().lo; return;
            case kMthi: cpu().hi = s(); return;
            case kMtlo: cpu().lo = s(); return;
            case kMult: return multiply(std::int64_t{as_signed(s())} * as_signed(t()), as_signed(s()) < 0 ? ~s() : s());
            case kMultu: return multiply(std::uint64_t{s()} * t(), s());
            case kDiv: return divide_signed();
            case kDivu: return set_hi_lo(t() != 0 ? s() % t() : s(), t() != 0 ? s() / t() : ~0U, kDivideClocks);
            case kAdd: return set_unless_overflow(i.rd(), std::int64_t{as_signed(s())} + as_signed(t()));
            case kSub: return set_unless_overflow(i.rd(), std::int64_t{as_signed(s())} - as_signed(t()));
            case kAddu: d = s() + t(); return;
            case kSubu: d = s() - t(); return;
            case kAnd: d = s() & t(); return;
            case kOr: d = s() | t(); return;
            case kXor: d = s() ^ t(); return;
            case kNor: d = ~(s() | t()); return;
            case kSlt: d = as_signed(s()) < as_signed(t()) ? 1 : 0; return;
            case kSltu: d = s() < t() ? 1 : 0; return;
        }
        raise(Exception::kReservedInstruction);
    }
    // clang-format on

    /// Raises an exception, and returns false, if SR has the instruction's coprocessor off.
    /// A run that may change only the CPU's registers takes every coprocessor to be off, and so stops there.
    [[gnu::always_inline]] bool check_usable() {
        const bool usable = !kRegistersOnly && (cpu().cop0[kSr] & sr::kCop0Usable << instruction_.coprocessor()) != 0;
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
            write_cop0(cpu(), i.rd(), t());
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
            console_.gte.write(reg, t());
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
        if (kIsQuick && place_to_store(address(), 4) == nullptr) {
            leave_to_full_path();  // This must come before the wait, which is an effect.
        } else if (check_usable()) {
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
    Clock clock_;
    Clock until_;
    std::uint32_t quick_loads_ = 0, quick_stores_ = 0;
    /// The instruction being run, and its address.
    Instruction instruction_;
    std::uint32_t pc_ = 0;

    // For the full path.
    Pipeline pipeline_;
    /// The instruction's rs and rt operands.
    std::uint32_t s_ = 0, t_ = 0;
    bool was_in_delay_slot_ = false;
    std::optional<std::uint32_t> trap_;

    // For the quick path.
    /// The jump that is under way takes effect when `pc_` reaches `after_delay_slot_`.
    std::uint32_t after_delay_slot_ = kNoJump, jump_target_ = 0;
    /// The end of the cache line or of the delay slot, whichever comes first.
    std::uint32_t stretch_end_ = 0;
};

}  // namespace

std::optional<std::uint32_t> run_instructions(Console& console, Clock until) {
    return Interpreter<Path::kFull>(console, until).run();
}

[[gnu::noinline]] void run_ordinary_instructions(Console& console, Clock until, Effects effects) {
    if (!can_start_quick_path(console.cpu, console.cpu.pipeline)) {
        return;
    }
    if (effects == Effects::kAny) {
        Interpreter<Path::kQuick>(console, until).run_quickly();
    } else {
        Interpreter<Path::kQuick, Effects::kRegistersOnly>(console, until).run_quickly();
    }
}

}  // namespace psx::machine::detail
