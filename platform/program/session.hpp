// A program running on the machine, and what can be said about it in words.
//
//     program::Session session(loaded, {});
//     while (session.frame() < frames && session.step(pad)) {
//         use(golden::display_picture(session.machine().gpu()));
//     }
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "platform/program/loader.hpp"
#include "world/sim/core/pad.hpp"

namespace psx::program {

struct SessionOptions {
    gpu::Options gpu;
    /// Needed for origin_of(). It makes stores slower.
    bool trace_packets = false;
    bool skip_idle_loops = true;
};

class Session {
public:
    /// The program must outlive the session.
    Session(const LoadedProgram& program, const SessionOptions& options);

    /// Runs one frame with this pad in port 1, and returns whether the program can go on. Throws files::InputError if
    /// the disc cannot be read.
    bool step(world::Pad pad);

    /// How many frames have been run.
    std::uint32_t frame() const { return frame_; }
    machine::Machine& machine() { return machine_; }
    const machine::Machine& machine() const { return machine_; }

    /// What wrote the GPU packet at this address, such as "written by draw_cube+0x4c (80010a4c)", or what sent a
    /// command that is in no linked list. To be asked while the packet is being sent.
    std::string origin_of(std::optional<std::uint32_t> packet_address) const;

    /// Why the program has stopped. For a crash or a missing device, more lines follow with the place and registers.
    std::string describe_stop() const;
    /// The function that the CPU is in, and its registers, in several lines.
    std::string describe_position() const;
    /// Set if the program runs on, but has neither drawn nor printed for a good while: it has ended in a loop, or it
    /// hangs. The text says since when, and where the CPU is.
    std::optional<std::string> describe_silence() const;

private:
    const LoadedProgram& program_;
    machine::Machine machine_;
    std::uint32_t frame_ = 0, last_frame_with_output_ = 0, last_running_frame_ = 0;
};

}  // namespace psx::program
