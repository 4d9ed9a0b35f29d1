// Draws a State. The picture depends on the State alone, so frames may be skipped, repeated or drawn in any order.
//
//     Renderer renderer(runtime, port);
//     step(state, runtime, pad);
//     renderer.draw(state);
//     renderer.present();
//
// A console overlaps the CPU with the GPU: step, build(), wait for the vertical blank, present(), submit().
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "world/draw/atlas.hpp"
#include "world/draw/draw_options.hpp"
#include "world/draw/environments.hpp"
#include "world/draw/gpu_port.hpp"
#include "world/draw/pose.hpp"
#include "world/draw/projection.hpp"
#include "world/draw/scene.hpp"
#include "world/draw/textures.hpp"
#include "world/sim/director/runtime.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {

/// This is the only part of drawing that sees the whole state. It takes about 450 KiB.
class Renderer {
public:
    /// `fast_memory` is the console's scratchpad, or part of it, aligned to 4. It is used only inside build().
    Renderer(Runtime& runtime, GpuPort& port, std::span<std::uint8_t> fast_memory = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer() = default;

    /// Makes the frame's packets. It does not use the port, and leaves the frame that was submitted last alone.
    void build(const State& state, const DrawOptions& options = {});
    /// Brings the textures in VRAM up to date, and has the built frame drawn in the buffer that is not being shown.
    /// The first call, and any call after the story or the set of objects has changed, reads pictures from the files.
    void submit();
    void draw(const State& state, const DrawOptions& options = {}) {
        build(state, options);
        submit();
    }

    /// Changes how messages spell the pad's buttons. The strings must outlive their use.
    void label_buttons(const ButtonLabels& labels) { button_labels_ = labels; }

    /// Shows the frame that was submitted last.
    void present();
    /// Where that frame is in VRAM.
    packets::Area frame_area() const { return frame_area_of(buffer_ ^ 1); }
    /// Where font_sheet() is in VRAM, from the first submit() on.
    const SheetPlace& font() const { return atlas_.font.place; }

#ifndef PSXWORLD_CONSOLE
    /// What made the packet at this link of the frame that was built last.
    std::optional<PacketOrigin> origin_of(std::uint32_t link) const { return builder_.origin_of(link); }
#endif

private:
    /// What build() leaves for submit().
    struct Built {
        TextureNeeds textures;
        packets::Color background;
        /// Only if the world is in the picture.
        std::optional<FogSlots> fog;
    };

    void build_world(const State& state, const DrawOptions& options, Built& built);
    void build_overlays(const State& state, Layer& interface);

    Runtime& runtime_;
    GpuPort& port_;
    Atlas atlas_;
    ModelSizes sizes_;
    std::optional<Built> built_;
    std::span<ScreenVertex> fast_vertices_;
    std::array<ScreenVertex, kMaxCharacterVertices> vertices_;
    std::array<Placement, kMaxBones> bones_;
    SceneBuilder builder_;
    Textures textures_;
    ButtonLabels button_labels_{};
    /// One scene is built while the GPU draws the other.
    std::array<Scene, 2> scenes_{};
    /// The scene and the frame buffer of the next frame.
    std::size_t buffer_ = 0;
};

}  // namespace psx::world
