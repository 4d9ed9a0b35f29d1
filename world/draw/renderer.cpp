#include "world/draw/renderer.hpp"

#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/billboards.hpp"
#include "world/draw/debug_views.hpp"
#include "world/draw/extended_particles.hpp"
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
    // The stages of the story at which the road sheet has its last tile. [decomp: func_80099B48]
    constexpr int kFirstRoadStage = 3, kLastRoadStage = 4;
    const int story_stage = state.save.stage & kStageBits;
    // The game draws a frame's packets at the start of the next frame, after the animations have advanced once more.
    // [decomp: func_800A01DC]
    TextureNeeds needs = {
        .story = {(state.variants & 1) != 0, story_stage >= kFirstRoadStage && story_stage <= kLastRoadStage},
        .detail = state.scenery.detail,
        .counters = state.scenery.counters.after(state.vblanks())};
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
    return {state.player.position, state.player.heading, state.camera.yaw, state.scenery.counters.clock,
            !is_on_rails(state.context)};
}

}  // namespace

Renderer::Renderer(Runtime& runtime, GpuPort& port, std::span<std::uint8_t> fast_memory)
    : runtime_(runtime),
      port_(port),
      atlas_(runtime.data, runtime.reporter),
      sizes_(runtime.data),
      fast_vertices_(reinterpret_cast<ScreenVertex*>(fast_memory.data()), fast_memory.size() / sizeof(ScreenVertex)),
      textures_(runtime.data, runtime.storage, port, atlas_) {}

void Renderer::build(const State& state, const DrawOptions& options) {
    Scene& scene = scenes_[buffer_];
    builder_.begin(scene);
    Built& built = built_.emplace(Built{texture_needs(state)});
    Layer interface(builder_, scene.interface, otz::kInterface);
    if (options.vram) {
        builder_.set_origin({PacketOrigin::Kind::kDebug});
        draw_vram(interface);
        return;
    }

    if (state.director.shows_world()) {
        if (state.context != TravelState::kFullMap) {
            build_world(state, options, built);
        }
        build_overlays(state, interface);
    } else {
        builder_.set_origin({PacketOrigin::Kind::kInterface});
        draw_placeholder(interface, {atlas_.font.place, atlas_.window.place}, state.director, state.save,
                         placeholder_options(state, runtime_.data), runtime_.data);
    }
    if (options.object_table) {
        builder_.set_origin({PacketOrigin::Kind::kDebug});
        draw_object_table(interface, atlas_.font.place, state.objects, options.object_page);
    }
}

void Renderer::build_world(const State& state, const DrawOptions& options, Built& built) {
    const GameData& data = runtime_.data;
    const bool extended = data.scenery.extended;
    const Position& viewpoint = state.scenery.viewpoint;
    const FogSlots presets = fog_slots(state.scenery, data.tuning.render);
    const FogSlots fog = extended ? fog_behind_player(presets, state.camera) : presets;
    gte::Gte gte;
    Frame frame = {.data = data,
                   .atlas = atlas_,
                   .builder = builder_,
                   .gte = gte,
                   .fast_vertices = fast_vertices_,
                   .all_vertices = vertices_,
                   .camera = state.camera,
                   .projection = Projection(state.camera, extended),
                   .atmosphere = atmosphere_at(gte, data, viewpoint, state.save.stage),
                   .fog = fog,
                   .haze = extended ? Haze(fog) : Haze()};
    const SkyView sky = {state.camera.yaw, horizon_row(gte, state.camera, viewpoint), state.scenery.counters.clock};
    const Terrain terrain = runtime_.terrain(state);

    // This is the game's order of linking, and submit() links the fog. Within a slot the packet that was linked last is
    // drawn first, so objects cover particles, and particles cover the ground. [decomp: func_800987D8]
    frame.projection.load(gte);
    draw_objects(frame, {state.objects, state.player, terrain, objects_with_player(state)}, sizes_, bones_);
    (extended ? draw_extended_particles : draw_particles)(frame, state.effects);
    draw_terrain(frame, terrain, state.scenery, state.player.vehicle, options.terrain);

    builder_.set_origin({PacketOrigin::Kind::kSky});
    Layer layer(builder_, builder_.scene().sky, otz::kSky);
    draw_sky(layer, sky, frame.atmosphere, atlas_.clouds, data.tuning.director.random_table);
    draw_billboards(layer, frame, state.player.position);

    const PaddedColor clear = data.tuning.render.clear_color;
    built.background = extended ? frame.atmosphere.horizon : packets::Color(clear.r, clear.g, clear.b);
    built.fog = fog;
}

void Renderer::build_overlays(const State& state, Layer& interface) {
    const GameData& data = runtime_.data;
    builder_.set_origin({PacketOrigin::Kind::kMap});
    Layer map(builder_, builder_.scene().map, otz::kMap);
    if (state.context == TravelState::kFullMap) {
        draw_full_map(map, map_pointers(state), state.map, state.objects, state.frame, data);
    } else {
        draw_corner_map(map, state.save.world.map_mode, map_pointers(state), data.tuning.render.globe);
    }

    builder_.set_origin({PacketOrigin::Kind::kInterface});
    draw_windows(interface, {atlas_.font.place, atlas_.window.place}, state.windows, data,
                 {state.save.text, button_labels_, state.scenery.counters.clock});
    if (state.director.phase == Phase::kPaused) {
        draw_pause(interface, atlas_.font.place);
    }
    interface.move_to(otz::kFade);
    draw_fade(interface, state.director.fade, data.scenery.extended);
}

void Renderer::submit() {
    if (!built_) {
        return;
    }
    const Built built = *built_;
    built_.reset();
    const GameData& data = runtime_.data;
    const packets::Area area = frame_area_of(buffer_);
    // Uploads obey the mask setting, so the environment goes first.
    port_.send(draw_environment(area));
    textures_.update(built.textures);
    if (built.fog) {
        link_fog(builder_, *built.fog, area,
                 data.scenery.extended
                     ? textures_.fog().find_transparent_entries()
                     : listed_transparent_entries(data.tuning.render, built.textures.has_model(model::kRivalGarden)));
    }
    port_.send(packets::Fill{built.background, area});
    port_.submit(packets::draw_list(scenes_[buffer_]));
    buffer_ ^= 1;
}

void Renderer::present() {
    for (const std::uint32_t word : display_while_drawing(buffer_).words()) {
        port_.write_gp1(word);
    }
}

}  // namespace psx::world
