#include "world/draw/renderer.hpp"

#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/debug_views.hpp"
#include "world/draw/frame.hpp"
#include "world/draw/interface.hpp"
#include "world/draw/map_drawing.hpp"
#include "world/draw/model_drawing.hpp"
#include "world/draw/particle_drawing.hpp"
#include "world/draw/sky.hpp"
#include "world/draw/terrain_drawing.hpp"
#include "world/draw/window_drawing.hpp"
#include "world/sim/director/parts.hpp"

namespace psx::world {
namespace {

TextureNeeds texture_needs(const State& state) {
    const int story_stage = state.save.stage & kStageBits;
    TextureNeeds needs = {.story = {(state.variants & 1) != 0, story_stage == 3 || story_stage == 4},
                          .detail = state.scenery.detail,
                          .clock = state.clock};
    for (const std::span<const Instance> table : {state.objects.all(), state.objects.extras()}) {
        for (const Instance& instance : table) {
            if (const auto index = static_cast<std::size_t>(instance.model - kFirstRigidModel);
                index < kMaxRigidModels) {
                needs.models[index / 32] |= 1U << index % 32;
            }
        }
    }
    return needs;
}

MapPointers map_pointers(const State& state) {
    return {state.player.position, state.player.heading, state.camera.yaw, state.clock, !is_on_rails(state.context)};
}

std::uint64_t instances_with_player(const State& state) {
    const ObjectSet with_player = objects_with_player(state);
    std::uint64_t mask = 0;
    for (int i = 0; i < state.objects.count; ++i) {
        if (state.objects.table[i].in_range && with_player.contains(i)) {
            mask |= std::uint64_t{1} << i;
        }
    }
    return mask;
}

}  // namespace

Renderer::Renderer(Runtime& runtime, GpuPort& port, std::span<std::uint8_t> fast_memory)
    : runtime_(runtime),
      port_(port),
      atlas_(runtime.data, runtime.reporter),
      sizes_(runtime.data),
      fast_vertices_(reinterpret_cast<ScreenVertex*>(fast_memory.data()), fast_memory.size() / sizeof(ScreenVertex)),
      textures_(runtime.data, runtime.storage, port, atlas_),
      buffers_({{384, 0}, {kScreenWidth, kScreenHeight}}, {{0, 0}, {kScreenWidth, kScreenHeight}}) {}

void Renderer::build(const State& state, const DrawOptions& options) {
    Scene& scene = buffers_.scene();
    builder_.begin(scene);
    Built& built = built_.emplace(Built{texture_needs(state)});
    Layer interface(builder_, scene.interface, otz::kInterface);
    if (options.vram) {
        builder_.set_origin({PacketOrigin::Kind::kDebug});
        draw_vram(interface);
        return;
    }

    const GameData& data = runtime_.data;
    const SheetPlace& font = atlas_.font.place;
    if (state.director.shows_world()) {
        if (state.context != TravelState::kFullMap) {
            build_world(state, options, built);
        }
        builder_.set_origin({PacketOrigin::Kind::kMap});
        Layer map(builder_, scene.map, otz::kMap);
        if (state.context == TravelState::kFullMap) {
            draw_full_map(map, map_pointers(state), state.map, state.objects, state.frame, data);
        } else {
            draw_corner_map(map, state.save.world.map_mode, map_pointers(state));
        }
        builder_.set_origin({PacketOrigin::Kind::kInterface});
        draw_windows(interface, font, state.windows, data, state.clock);
        if (state.director.phase == Phase::kPaused) {
            draw_pause(interface, font);
        }
        draw_fade(interface, state.director.fade);
    } else {
        builder_.set_origin({PacketOrigin::Kind::kInterface});
        draw_placeholder(interface, font, state.director, state.save, placeholder_options(state, data), data);
    }
    if (options.object_table) {
        builder_.set_origin({PacketOrigin::Kind::kDebug});
        draw_object_table(interface, atlas_.font.place, state.objects, options.object_page);
    }
}

void Renderer::build_world(const State& state, const DrawOptions& options, Built& built) {
    gte::Gte gte;
    const FogSlots fog = fog_slots(state.camera, state.scenery, runtime_.data.tuning.render);
    Frame frame = {.data = runtime_.data,
                   .atlas = atlas_,
                   .builder = builder_,
                   .gte = gte,
                   .fast_vertices = fast_vertices_,
                   .all_vertices = vertices_,
                   .camera = state.camera,
                   .projection = Projection(state.camera),
                   .atmosphere = atmosphere_at(gte, runtime_.data, state.player.position, state.save.stage),
                   .fog = fog,
                   .haze = Haze(fog)};
    const Terrain terrain = runtime_.terrain(state);
    draw_sky(frame, state.player.position, state.clock);
    frame.projection.load(gte);
    // Within a slot the last packet is drawn first, so the ground goes last.
    draw_particles(frame, state.effects);
    draw_objects(frame, {state.objects, state.player, terrain, instances_with_player(state)}, sizes_, bones_);
    draw_terrain(frame, terrain, state.scenery, options.terrain);
    built.background = frame.atmosphere.horizon;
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
        textures_.fog().link(builder_, *built.fog, buffers_.draw_area());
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
