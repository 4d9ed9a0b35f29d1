// All the parts of the machine as one value, and the order in which their events happen.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <psxworld/gte/software_gte.hpp>
#include <psxworld/machine/machine.hpp>
#include "machine/cdrom_drive.hpp"
#include "machine/cpu.hpp"
#include "machine/dma_channels.hpp"
#include "machine/gpu_ports.hpp"
#include "machine/gpu_timings.hpp"
#include "machine/memory_map.hpp"
#include "machine/output.hpp"
#include "machine/serial_interfaces.hpp"
#include "machine/spu.hpp"
#include "machine/timers.hpp"

namespace psx::machine::detail {

/// When to look for an idle loop next, and what has been found in this frame. No program can tell its values.
struct IdleRecord {
    Clock next_look = 0, look_interval = 0;
    /// The clocks that were spent in idle loops, and the end of the last such stretch.
    Clock waited = 0, waited_until = 0;
};

struct Console {
    explicit Console(const Options& options);

    Cpu cpu;
    Clock clock = 0;
    /// The earliest time at which a device acts by itself.
    Clock next_event = 0;
    Memory memory;
    gte::SoftwareGte gte;
    Interrupts interrupts;
    DmaChannels dma;
    std::array<Timer, 3> timers{Timer(0), Timer(1), Timer(2)};
    GpuTimings video;
    GpuPorts gpu;
    Controllers controllers;
    ControllerPort controller_port;
    SerialPort serial_port;
    CdromDrive cdrom;
    Spu spu;
    /// 1F801000h to 1F801020h, and 1F801060h. They keep what is written, and have no effect.
    std::array<std::uint32_t, 9> memory_control{};
    std::uint32_t ram_size = 0;
    /// The address of the text that PCSX-Redux's debugger would show at the next stop.
    std::uint32_t debug_message = 0;

    Region region;
    bool has_bios, skips_idle_loops, is_timed;
    /// The program, until the first frame loads it.
    std::shared_ptr<const Program> program;
    /// A user's BIOS is starting up, and the program will be loaded in place of its shell.
    bool awaits_shell = false;

    Output output;
    IdleRecord idle;
    FrameLoad load;
    std::optional<Stop> stop;

    /// The time at which devices see an access. An instruction that began before an event may end after it, and the
    /// event is only handled then.
    Clock device_time() const { return std::min(clock, next_event - 1); }
    /// To be called after anything that may have changed a device's next event.
    void schedule();
    /// Handles what is due at `next_event`. Returns true if that is the end of the field, which is left for the caller.
    bool handle_event();
    void begin_field();
};

}  // namespace psx::machine::detail
