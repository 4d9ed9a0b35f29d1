#include <psxworld/machine/machine.hpp>

#include <utility>

#include <psxworld/gpu/packets/ports.hpp>
#include "machine/bios_watch.hpp"
#include "machine/console.hpp"
#include "machine/executable.hpp"
#include "machine/halt.hpp"
#include "machine/idle_loops.hpp"
#include "machine/interpreter.hpp"
#include "machine/kernel/kernel.hpp"

namespace psx::machine {
namespace detail {
namespace {

/// An interrupt waits for an instruction that is neither in a delay slot nor a GTE command. On a console it does not,
/// but handlers then have to work out what was run; here none of them needs to.
bool can_interrupt(Console& console) {
    const Pipeline& pipeline = console.cpu.pipeline;
    const std::uint8_t* const code = console.memory.readable(pipeline.pc & ~3U);
    return !pipeline.in_delay_slot && (code == nullptr || !Instruction{read_as<std::uint32_t>(code)}.is_gte_command());
}

/// Runs the program for a while, and no further than the next event.
void run_program(Console& console) {
    Clock until = console.skips_idle_loops ? std::min(console.next_event, console.idle.next_look) : console.next_event;
    if (console.cpu.wants_interrupt(console.interrupts)) {
        if (can_interrupt(console)) {
            console.cpu.enter_exception(Exception::kInterrupt);
            return;
        }
        until = console.clock + 1;
    }
    if (until <= console.clock) {
        look_for_idle_loop(console);
    } else if (const std::optional<std::uint32_t> trap = run_instructions(console, until)) {
        kernel::run_routine(console, *trap);
    }
}

void run_to_end_of_field(Console& console) {
    while (true) {
        if (console.clock < console.next_event) {
            run_program(console);
        } else if (console.handle_event()) {
            return;
        }
    }
}

void begin_next_field(Console& console) {
    if (console.spu.has_interrupt_enabled() && (console.interrupts.mask & bit_of(Irq::kSpu)) != 0) {
        console.output.warn("the program has enabled the SPU interrupt, which never comes because no voice plays");
    }
    console.interrupts.raise(Irq::kVblank);
    console.begin_field();
}

/// Lets a user's BIOS set up its kernel. The fields that this takes are not frames of the program.
void run_bios_to_shell(Console& console) {
    constexpr int kMostFields = 600;
    console.awaits_shell = true;
    try {
        for (int field = 0; field < kMostFields; ++field) {
            run_to_end_of_field(console);
            begin_next_field(console);
        }
    } catch (const ShellReached&) {
        console.awaits_shell = false;
        console.output.tty.clear();
        return;
    }
    halt_for_lack_of(
        "a BIOS that starts its shell at 80030000, where a program can be loaded; this one did not in 10 s");
}

void power_on(Console& console, const Program& program) {
    using namespace gpu::packets;
    if (console.region == Region::kPal) {
        console.gpu.write_gp1(gp1_word(Gp1::kDisplayMode, display_mode::kPal));
    }
    console.begin_field();
    if (!console.has_bios) {
        kernel::boot(console, program);
    } else if (program.disc_boot) {
        return;  // The BIOS boots the disc itself.
    } else {
        run_bios_to_shell(console);
    }
    copy_program(program, console.memory);
    enter_program(program, console.cpu);
}

Stop stop_of(Halt halt, const Cpu& cpu) {
    CpuRegisters here = {cpu.r, cpu.device_access_pc, cpu.hi, cpu.lo};
    return {halt.kind, halt.exit_code, std::move(halt.cause), halt.registers.value_or(here)};
}

/// Ends the field for the GPU, and sums up its time.
FrameLoad finish_frame(Console& console) {
    const Clock end = console.video.field_end();
    const Clock clocks = end - console.video.field_start();
    const bool was_idle = was_idle_at(console.idle, end);
    const Clock waited = console.idle.waited + (was_idle ? end - std::min(end, console.idle.waited_until) : 0);
    console.idle = {};
    return {.clocks = static_cast<std::uint32_t>(clocks),
            .cpu_clocks = static_cast<std::uint32_t>(clocks - std::min(clocks, waited)),
            .gpu_clocks = static_cast<std::uint32_t>(std::min(clocks, console.gpu.end_field(end))),
            .busy_at_blank = !was_idle || console.gpu.idle_at() > end,
            .had_output = std::exchange(console.output.active, false)};
}

}  // namespace
}  // namespace detail

Machine::Machine(const Program& program, const Options& options)
    : console_(std::make_unique<detail::Console>(options)) {
    detail::check_program(program);
    if (console_->has_bios && options.bios.size() != kBiosBytes) {
        throw LoadError("a BIOS has " + std::to_string(kBiosBytes) + " bytes, and this one has " +
                        std::to_string(options.bios.size()));
    }
    console_->memory.rom =
        console_->has_bios ? std::make_shared<const std::vector<std::uint8_t>>(options.bios) : detail::kernel::rom();
    console_->program = std::make_shared<const Program>(program);
}

Machine::Machine(const Machine& other) : console_(std::make_unique<detail::Console>(*other.console_)) {}
Machine::Machine(Machine&& other) noexcept = default;
Machine& Machine::operator=(Machine&& other) noexcept = default;
Machine::~Machine() = default;

Machine& Machine::operator=(const Machine& other) {
    if (console_ == nullptr) {
        *this = Machine(other);
    } else if (this != &other) {
        *console_ = *other.console_;
    }
    return *this;
}

void Machine::set_pad(int port, const Pad& pad) { console_->controllers.at(static_cast<std::size_t>(port)).pad = pad; }

bool Machine::run_frame() {
    detail::Console& console = *console_;
    if (console.stop) {
        console.gpu.chip.vblank();
        console.load = {.clocks = console.load.clocks};
        return false;
    }
    try {
        // Power comes on with the first frame, so that an observer of the GPU misses nothing.
        if (const std::shared_ptr<const Program> program = std::move(console.program)) {
            detail::power_on(console, *program);
        }
        detail::run_to_end_of_field(console);
    } catch (detail::Halt& halt) {
        console.stop = detail::stop_of(std::move(halt), console.cpu);
    }
    console.load = detail::finish_frame(console);
    if (!console.stop) {
        detail::begin_next_field(console);
    }
    return !console.stop;
}

const std::optional<Stop>& Machine::stop() const { return console_->stop; }
std::string Machine::take_tty() { return std::exchange(console_->output.tty, {}); }

std::vector<std::string> Machine::take_warnings() {
    detail::Output& output = console_->output;
    const std::span<const std::string> fresh = std::span(output.warnings).subspan(output.warnings_taken);
    output.warnings_taken = output.warnings.size();
    return {fresh.begin(), fresh.end()};
}

gpu::Gpu& Machine::gpu() { return console_->gpu.chip; }
const gpu::Gpu& Machine::gpu() const { return console_->gpu.chip; }

std::span<std::uint8_t, kRamBytes> Machine::ram() {
    return std::span<std::uint8_t, kRamBytes>(console_->memory.ram_bytes(), kRamBytes);
}

std::span<const std::uint8_t, kRamBytes> Machine::ram() const {
    return std::span<const std::uint8_t, kRamBytes>(console_->memory.ram_bytes(), kRamBytes);
}

CpuRegisters Machine::registers() const {
    return console_->stop ? console_->stop->registers : console_->cpu.settled_registers();
}

std::uint64_t Machine::clock() const { return console_->clock; }
const FrameLoad& Machine::frame_load() const { return console_->load; }
std::uint32_t Machine::last_device_access() const { return console_->cpu.device_access_pc; }

std::optional<std::uint32_t> Machine::writer_of(std::uint32_t address) const {
    const std::vector<std::uint32_t>& writers = console_->memory.writers;
    const std::uint32_t writer = writers.empty() ? 0 : writers[detail::ram_offset(address) / 4];
    return writer != 0 ? std::optional(writer) : std::nullopt;
}

}  // namespace psx::machine
