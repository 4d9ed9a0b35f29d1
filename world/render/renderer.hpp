// Draws a State. The picture depends on the State alone, so frames may be skipped, repeated or drawn in any order.
//
//     Renderer renderer(stage, port);
//     step(state, stage, pad);
//     renderer.draw(state);
//     renderer.present();
//
// A console overlaps the CPU with the GPU: step, build(), wait for the vertical blank, present(), submit().
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/world/render/gpu_port.hpp>
#include <psxworld/world/render/scene.hpp>
#include <psxworld/world/stage.hpp>

namespace psx::world {

/// What the terrain's colours show.
enum class TerrainView : std::uint8_t { kTextures, kWalkMasks, kGroundTypes, kTriggers };

/// The debug views. The defaults give the game's picture.
struct DrawOptions {
    TerrainView terrain = TerrainView::kTextures;
    bool object_table = false;
    /// present() shows all of VRAM, reduced to the screen, in place of the world.
    bool vram = false;

    constexpr bool operator==(const DrawOptions&) const = default;
};

/// About 450 KiB.
class Renderer {
public:
    /// `fast_memory` is the console's scratchpad, or part of it, aligned to 4. It is used only inside build().
    Renderer(Stage& stage, GpuPort& port, std::span<std::uint8_t> fast_memory = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Makes the frame's packets. It does not use the port, and leaves the frame that was submitted last alone.
    void build(const State& state, const DrawOptions& options = {});
    /// Brings the textures in VRAM up to date, and has that frame drawn in the buffer that the last one did not use.
    /// The first call, and one after the story or the set of objects has changed, reads pictures from the files.
    void submit();
    void draw(const State& state, const DrawOptions& options = {}) {
        build(state, options);
        submit();
    }

    /// Shows the frame that was submitted last.
    void present();
    /// Where that frame is in VRAM.
    packets::Area frame_area() const { return buffers_.display_environment().area; }

#ifndef PSXWORLD_CONSOLE
    /// What made the packet at this link of the frame that was built last.
    std::optional<PacketOrigin> origin_of(std::uint32_t link) const { return canvas_.origin_of(link); }
#endif

private:
    Stage& stage_;
    GpuPort& port_;
    std::span<std::uint8_t> fast_memory_;
    packets::DoubleBuffer<Scene> buffers_;
    Canvas canvas_;
};

}  // namespace psx::world
