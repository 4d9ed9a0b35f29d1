// Watches a GPU, to record what it is sent or to explain what it draws. See Gpu::observe.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <psxworld/gpu/draw_time.hpp>
#include <psxworld/gpu/registers.hpp>

namespace psx::gpu {

/// A whole GP0 command that is about to run.
struct ObservedCommand {
    /// Opcode::length() words. An upload comes without its pixels. Each segment of a polyline comes as a command of its
    /// own, in the layout of a single line. A quad comes as two triangles if a GP1 word, a read, a vertical blank or a
    /// look at VRAM falls between its third and fourth vertices.
    std::span<const std::uint32_t> words;
    /// The settings before it runs.
    const DrawRegisters& registers;
    /// The link of the packet that completed it, if it came from Gpu::submit or Gpu::write_packet.
    std::optional<std::uint32_t> link;
    /// It is a polyline's second or later segment.
    bool continues_polyline = false;
    /// `y & 1` of the rows that interlace keeps it from drawing, or -1.
    int skipped_rows = -1;
    /// What it takes on a console, if the GPU counts time. Gpu::time() includes this already.
    DrawTime time;
};

/// The texel that a textured primitive has read for one pixel.
struct ObservedTexel {
    int x = 0, y = 0;                ///< the pixel
    int source_x = 0, source_y = 0;  ///< the halfword of VRAM that holds the texel
    bool missed = false;             ///< the texture cache had to load a line
    /// The palette index, or at 15 bits the color. The texel is stale if VRAM now has another value there.
    std::uint16_t value = 0, value_in_vram = 0;
    /// The color of `value`, where 0000 is transparent. The palette is stale if VRAM now gives it another color.
    std::uint16_t color = 0, color_in_vram = 0;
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
    /// The next call of on_gp0 has the words of the packet with this link.
    virtual void on_list_packet(std::uint32_t /*link*/) {}
    /// The state has been replaced, by Gpu::restore, Gpu::power_on or an assignment.
    virtual void on_state_replaced() {}

    virtual void on_command(const ObservedCommand& /*command*/) {}

    /// Asked once, by Gpu::observe. While pixels are watched, the reference rasterizer draws.
    virtual bool watches_pixels() const { return false; }
    /// Asked after each on_command, if pixels are watched. A command whose pixels are not wanted is drawn at full
    /// speed.
    virtual bool wants_pixels_of(const ObservedCommand& /*command*/) { return true; }
    /// Every write to VRAM by the last command, also one that changes nothing.
    virtual void on_pixel(int /*x*/, int /*y*/, std::uint16_t /*before*/, std::uint16_t /*after*/) {}
    /// Comes before the pixel is written, and also if the pixel then is not.
    virtual void on_texel_read(const ObservedTexel& /*texel*/) {}
    /// The last command would have written this pixel, but the pixel's mask bit protects it.
    virtual void on_masked_pixel(int /*x*/, int /*y*/) {}
};

}  // namespace psx::gpu
