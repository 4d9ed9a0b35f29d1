#include "platform/program/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "platform/files/text.hpp"

namespace psx::program {
namespace {

constexpr std::array<std::string_view, 32> kRegisterNames = {
    "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3", "t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7",
    "s0",   "s1", "s2", "s3", "s4", "s5", "s6", "s7", "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra"};
constexpr std::size_t kReturnAddressRegister = 31;

machine::Options machine_options(const LoadedProgram& program, const SessionOptions& session) {
    machine::Options options = program.options;
    options.gpu = session.gpu;
    options.trace_stores = session.trace_packets;
    options.skip_idle_loops = session.skip_idle_loops;
    return options;
}

/// The world, like PsyQ, has the two bytes of buttons the other way round.
machine::Pad pad_of(world::Pad pad) {
    return {static_cast<std::uint16_t>(pad.buttons << 8 | pad.buttons >> 8), pad.left_x, pad.left_y, pad.right_x,
            pad.right_y};
}

}  // namespace

Session::Session(const LoadedProgram& program, const SessionOptions& options)
    : program_(program), machine_(program.program, machine_options(program, options)) {}

bool Session::step(world::Pad pad) {
    ++frame_;
    last_running_frame_ = machine_.stop() ? last_running_frame_ : frame_;
    machine_.set_pad(0, pad_of(pad));
    const bool goes_on = machine_.run_frame();
    last_frame_with_output_ = machine_.frame_load().had_output ? frame_ : last_frame_with_output_;
    return goes_on;
}

/// The tag is written by whatever links the packet, so the first word after it is the better witness.
std::string Session::origin_of(std::optional<std::uint32_t> packet_address) const {
    if (!packet_address) {
        return "sent by " + program_.symbols.describe(machine_.last_device_access());
    }
    const std::optional<std::uint32_t> writer = machine_.writer_of(*packet_address + 4);
    return writer ? "written by " + program_.symbols.describe(*writer) : "part of the program's data";
}

std::string Session::describe_position() const {
    constexpr std::size_t kRegistersInALine = 8;
    const machine::CpuRegisters registers = machine_.registers();
    std::string text = fmt::format("  pc {}\n  ra {}", program_.symbols.describe(registers.pc),
                                   program_.symbols.describe(registers.r[kReturnAddressRegister]));
    for (std::size_t number = 1; number < kReturnAddressRegister; ++number) {
        text += fmt::format("{}  {} {:08x}", number % kRegistersInALine == 1 ? "\n" : "", kRegisterNames[number],
                            registers.r[number]);
    }
    return text + fmt::format("  hi {:08x}  lo {:08x}", registers.hi, registers.lo);
}

std::string Session::describe_stop() const {
    const machine::Stop stop = machine_.stop().value_or(machine::Stop());
    if (stop.kind == machine::Stop::Kind::kExit) {
        return fmt::format("frame {}: the program exited with code {}", last_running_frame_, stop.exit_code);
    }
    const std::string cause = files::printable(stop.cause);
    const std::string what = stop.kind == machine::Stop::Kind::kCrash
                                 ? fmt::format("crashed in {}: {}", program_.symbols.describe(stop.registers.pc), cause)
                                 : fmt::format("needs what this machine lacks: {}", cause);
    return fmt::format("frame {}: the program {}\n{}", last_running_frame_, what, describe_position());
}

std::optional<std::string> Session::describe_silence() const {
    // Half of a short run, or a second of a long one. A program that waits for the next blank is not yet silent.
    constexpr std::uint32_t kFewestFrames = 4, kEnoughFrames = 60;
    const std::uint32_t silent_frames = frame_ - last_frame_with_output_;
    if (machine_.stop() || silent_frames < std::clamp(frame_ / 2, kFewestFrames, kEnoughFrames)) {
        return std::nullopt;
    }
    return fmt::format("the program has drawn and printed nothing{}; it waits or hangs here:\n{}",
                       last_frame_with_output_ != 0 ? fmt::format(" since frame {}", last_frame_with_output_) : "",
                       describe_position());
}

}  // namespace psx::program
