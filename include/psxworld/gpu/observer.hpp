// Watches a GPU, to record what it is sent or to explain what it draws. See Gpu::observe.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <psxworld/gpu/registers.hpp>

namespace psx::gpu {

/// A whole GP0 command that is about to run.
struct ObservedCommand {
    /// Opcode::length() words. An upload comes without its pixels. Each segment of a polyline comes as a command of its
    /// own, in the layout of a single line.
    std::span<const std::uint32_t> words;
    /// The settings before it runs.
    const DrawRegisters& registers;
    /// The link of the packet that completed it, if it came from Gpu::submit.
    std::optional<std::uint32_t> link;
    /// It is a polyline's second or later segment.
    bool continues_polyline = false;
};

/// The calls must not write to the GPU that makes them.
class Observer {
public:
    virtual ~Observer() = default;

    /// Traffic on the ports, before it takes effect. A submitted list arrives as one call for each packet with words.
    virtual void on_gp0(std::span<const std::uint32_t> /*words*/) {}
    virtual void on_gp1(std::uint32_t /*word*/) {}
    virtual void on_read(std::uint32_t /*word*/) {}
    virtual void on_vblank() {}

    virtual void on_command(const ObservedCommand& /*command*/) {}

    /// Asked once, by Gpu::observe. While pixels are watched, the reference rasterizer draws.
    virtual bool watches_pixels() const { return false; }
    /// Every write to VRAM by the last command, also one that changes nothing.
    virtual void on_pixel(int /*x*/, int /*y*/, std::uint16_t /*before*/, std::uint16_t /*after*/) {}
};

}  // namespace psx::gpu
