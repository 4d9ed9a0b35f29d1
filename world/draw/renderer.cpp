#include "world/draw/renderer.hpp"

#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/debug_views.hpp"
#include "world/draw/frame.hpp"
#include "world/draw/interface.hpp"
#include "world/draw/map_drawing.hpp"
#include "world/draw/particle_drawing.hpp"

namespace psx::world {

Renderer::Renderer(Runtime& runtime, GpuPort& port, std::span<std::uint8_t> fast_memory)
    : runtime_(runtime),
      port_(port),
      atlas_(runtime.data, runtime.reporter),
      sizes_(runtime.data),
      fast_vertices_(reinterpret_cast<ScreenVertex*>(fast_memory.data()), fast_memory.size() / sizeof(ScreenVertex)),
      textures_(runtime, port, atlas_),
      buffers_({{384, 0}, {kScreenWidth, kScreenHeight}}, {{0, 0}, {kScreenWidth, kScreenHeight}}) {}

void Renderer::build(const State& state, const DrawOptions& options) {
    Scene& scene = buffers_.scene();
    canvas_.begin(scene);
    Built& built = built_.emplace(Built{TextureNeeds::of(state)});
    Layer interface(canvas_, scene.interface, slot::kInterface);
    if (options.vram) {
        canvas_.sign({PacketOrigin::Kind::kDebug});
        draw_vram(interface);
        return;
    }

    if (shows_world(state)) {
        if (state.context != TravelState::kFullMap) {
            build_world(state, options, built);
        }
        canvas_.sign({PacketOrigin::Kind::kMap});
        Layer map(canvas_, scene.map, slot::kMap);
        draw_map(map, state, runtime_.data);
    }
    canvas_.sign({PacketOrigin::Kind::kInterface});
    draw_interface(state, runtime_.data, interface, atlas_.font.place);
    if (options.object_table) {
        canvas_.sign({PacketOrigin::Kind::kDebug});
        draw_object_table(interface, atlas_.font.place, state.objects);
    }
}

void Renderer::build_world(const State& state, const DrawOptions& options, Built& built) {
    gte::Gte gte;
    const FogSlots fog = fog_slots(state, runtime_.data.tuning.render);
    Frame frame = {.state = state,
                   .runtime = runtime_,
                   .atlas = atlas_,
                   .sizes = sizes_,
                   .canvas = canvas_,
                   .gte = gte,
                   .options = options,
                   .fast_vertices = fast_vertices_,
                   .all_vertices = vertices_,
                   .bones = bones_,
                   .projection = Projection(state.camera),
                   .air = atmosphere_at(gte, runtime_.data, state.player.position, state.save.stage),
                   .fog = fog,
                   .haze = Haze(fog)};
    draw_sky(frame);
    frame.projection.load(gte);
    // Within a slot the last packet is drawn first, so the ground goes last.
    draw_particles(frame);
    draw_objects(frame);
    draw_terrain(frame);
    built.background = frame.air.horizon;
    built.fog = fog;
}

void Renderer::submit() {
    if (!built_) {
        return;
    }
    const Built built = *built_;
    built_.reset();
    // Uploads heed the mask setting, which this sets.
    port_.send(buffers_.draw_environment());
    textures_.update(built.textures);
    if (built.fog) {
        textures_.fog().link(canvas_, *built.fog, buffers_.draw_area());
    }
    port_.send(packets::Fill{built.background, buffers_.draw_area()});
    port_.submit(packets::draw_list(buffers_.scene()));
    buffers_.flip();
}

void Renderer::present() {
    for (const std::uint32_t word : buffers_.display_environment().words()) {
        port_.write_gp1(word);
    }
}

}  // namespace psx::world
