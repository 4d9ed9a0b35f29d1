#include "world/draw/model_drawing.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/draw/model_faces.hpp"
#include "world/draw/player_cover.hpp"
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {
namespace {

constexpr gte::Matrix scaled_rows(gte::Matrix matrix, const gte::Vector& by) {
    const std::array factors = {by.x, by.y, by.z};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::int16_t& element : matrix.rows[row]) {
            element = static_cast<std::int16_t>(element * factors[row] >> 12);
        }
    }
    return matrix;
}

/// If the instance is the player, walking or riding under a forest's canopy or behind a tree: how much nearer to sort
/// its silhouette, so that it shows through. Otherwise 0. [ours]
std::int32_t silhouette_bias(const ObjectsInView& view, const View& camera_view, const Instance& instance) {
    constexpr std::int32_t kThroughCanopy = 1536;
    const Player& player = view.player;
    const bool rides = player.vehicle == vehicle::kChocobo;
    const bool is_player =
        &instance == view.objects.in(Role::kLeader) || (rides && &instance == view.objects.in(Role::kChocobo));
    if (!is_player || (!rides && player.vehicle_class() != VehicleClass::kFoot)) {
        return 0;
    }
    return player.ground.is_forest() ? kThroughCanopy : distance_to_cover(view.terrain, camera_view, player.position);
}

/// The game's loop over the objects is not decompiled, so what this class adds to place_model() is [inferred].
class ObjectPainter {
public:
    ObjectPainter(Frame& frame, const ObjectsInView& view, const ModelSizes& sizes, std::span<Placement> bones)
        : frame_(frame), view_(view), sizes_(sizes), bones_(bones), extended_(frame.data.scenery.extended) {
        if (!extended_) {
            budget_ = {kRigidTriangles, kRigidQuads};
        }
    }

    void paint(const Instance& instance, std::uint8_t index) {
        // No skeletal model reaches farther than this from its origin.
        constexpr std::int32_t kRagnarokRadius = 2048, kPersonRadius = 512;
        if (!instance.in_range || !instance.shown) {
            return;
        }
        frame_.builder.set_origin({PacketOrigin::Kind::kObject, index});
        if (const RigidModel* mesh = frame_.data.rigid_model(instance.model)) {
            if (const auto placement = place(instance, sizes_.rigid_radius[instance.model - kFirstRigidModel])) {
                paint_rigid(instance, *mesh, *placement);
            }
        } else if (const Character* character = frame_.data.character(instance.model)) {
            if (const auto placement =
                    place(instance, instance.model == model::kRagnarok ? kRagnarokRadius : kPersonRadius)) {
                paint_skeletal(instance, *character, *placement);
            }
        } else {
            return;
        }
        frame_.builder.set_origin({PacketOrigin::Kind::kShadow, index});
        draw_shadow(frame_, view_, instance, index);
    }

private:
    /// Nothing if all that is within `radius` of the instance's origin is out of the view.
    std::optional<Placement> place(const Instance& instance, std::int32_t radius) const {
        const Projection& projection = frame_.projection;
        const auto off_screen = [&](std::int32_t aside, std::int32_t depth, std::int32_t screen_side) {
            return (magnitude(aside) - radius) * projection.distance() > (depth + radius) * (screen_side / 2);
        };
        gte::ShortVector origin = instance.relative;
        origin.y = static_cast<std::int16_t>(origin.y - (instance.model == model::kRagnarok ? kRagnarokLift : 0));
        projection.load(frame_.gte);
        gte::Vector seen = frame_.gte.transform(origin);
        const std::int32_t ground = projection.bend().ground_depth(origin.y, seen.z);
        if (ground > projection.bend().far_edge || seen.z + radius < projection.near_edge() ||
            off_screen(seen.x, seen.z, kScreenWidth)) {
            return std::nullopt;
        }
        origin.y = projection.bent_height(origin.y, seen.z);
        seen = frame_.gte.transform(origin);
        if (off_screen(seen.y, seen.z, kScreenHeight)) {
            return std::nullopt;
        }
        return place_model(frame_.gte, frame_.camera.view, instance.model, origin, instance.model_rotation(),
                           gte::kOne - projection.bend().over_rim(ground));
    }

    void paint_rigid(const Instance& instance, const RigidModel& mesh, const Placement& placement) {
        ScreenVertex* vertices = frame_.vertices(mesh.vertices.size());
        if (extended_ && instance.altitude > 0 &&
            (instance.model == model::kGarden || instance.model == model::kGardenRing)) {
            project_afloat(placement, mesh.vertices, -instance.altitude, vertices);
        } else {
            project_model(frame_.gte, frame_.projection, placement, mesh.vertices, vertices);
        }
        const Atmosphere& atmosphere = frame_.atmosphere;
        link_rigid_faces(frame_, mesh, vertices, {-frame_.tuning().model_depth_bias},
                         mix(atmosphere.tint, atmosphere.horizon, frame_.haze.at(placement.translation.z)), budget_);
    }

    /// The Garden floats deep in the sea. Without a depth buffer the sea cannot hide the part that is under water, so
    /// that part is pressed up to the water line. [ours]
    void project_afloat(const Placement& placement, std::span<const gte::ShortVector> vertices, std::int32_t water_line,
                        ScreenVertex* out) const {
        frame_.gte.set_rotation(placement.rotation);
        frame_.gte.set_translation(placement.translation);
        frame_.projection.project_all(frame_.gte, vertices, out, [water_line](VertexWords vertex) {
            return PlacedPoint{vertex.with_y(std::min(vertex.y(), water_line))};
        });
    }

    void paint_skeletal(const Instance& instance, const Character& character, const Placement& placement) {
        const RenderTuning& tuning = frame_.tuning();
        const bool is_ship = instance.model == model::kRagnarok;
        const std::int32_t scale = is_ship ? sizes_.ragnarok_scale : sizes_.people_scale;
        Placement base = placement;
        if (scale != gte::kOne || tuning.skeleton_base != gte::Angles()) {
            base.rotation = multiply(frame_.gte, base.rotation,
                                     scaled_rows(gte::rot_matrix(tuning.skeleton_base), {scale, scale, scale}));
        }
        pose_skeleton(frame_.gte, character, {instance.clip, instance.clip_time}, base, bones_);

        ScreenVertex* vertices = frame_.vertices(character.vertices.size());
        // A vertex that no bone moves stays at the eye, and is clipped.
        std::fill_n(vertices, character.vertices.size(),
                    ScreenVertex{.outside = outside::kNeedsClip | outside::kAnySide});
        for (const Skin& skin : character.skins) {
            project_model(frame_.gte, frame_.projection, bones_[skin.bone - 1U],
                          character.vertices.subspan(skin.first_vertex, skin.vertex_count),
                          vertices + skin.first_vertex);
        }

        // The game gives a skeletal model an ordering table that starts at slot 2. [decomp: func_800BFCC0]
        constexpr std::int32_t kFirstSlot = 2;
        const std::int32_t bias = extended_ ? silhouette_bias(view_, frame_.camera.view, instance) : 0;
        // A slot is too deep to sort a person's small faces, so depths within a person count double. [ours]
        const std::int32_t depth = placement.translation.z, stretch = is_ship ? 0 : 1;
        const std::int32_t sorted_at = depth - tuning.model_depth_bias + kFirstSlot * otz::kDepthPerSlot - bias;
        // The fog does not reach these models' palettes, so the full haze would make them glow.
        const packets::Color tint = mix(frame_.atmosphere.tint, frame_.atmosphere.horizon, frame_.haze.at(depth) / 2);
        link_skeletal_faces(frame_, character, vertices, {sorted_at - (depth << stretch), stretch},
                            {frame_.atlas.character_textures[instance.model], tint, bias != 0});
    }

    Frame& frame_;
    const ObjectsInView& view_;
    const ModelSizes& sizes_;
    std::span<Placement> bones_;
    bool extended_;
    RigidBudget budget_;
};

}  // namespace

gte::ShortVector apply_matrix_sv(const gte::Matrix& matrix, const gte::ShortVector& v) {
    const gte::Vector product = gte::apply_matrix(matrix, v);
    return {saturate16(product.x), saturate16(product.y), saturate16(product.z)};
}

Placement place_model(gte::Gte& gte, const View& view, std::uint8_t model, const gte::ShortVector& local,
                      const gte::Angles& angles, std::int32_t height_scale) {
    // A skeletal model takes its yaw last too, so that the Ragnarok pitches about its own axis. [inferred]
    const bool yaw_last = model == model::kRivalGardenRing || model < kFirstRigidModel;
    gte::Matrix turn = yaw_last ? gte::rot_matrix_yxz(angles) : gte::rot_matrix(angles);
    if (height_scale != gte::kOne) {
        turn = scaled_rows(turn, {gte::kOne, height_scale, gte::kOne});
    }
    return {multiply(gte, view.rotation, turn), view.translation + gte::widen(apply_matrix_sv(view.rotation, local))};
}

[[gnu::noinline]] void project_model(gte::Gte& gte, const Projection& projection, const Placement& placement,
                                     std::span<const gte::ShortVector> vertices, ScreenVertex* out) {
    gte.set_rotation(placement.rotation);
    gte.set_translation(placement.translation);
    projection.project_all(gte, vertices, out, [](VertexWords vertex) { return PlacedPoint{vertex}; });
}

void draw_objects(Frame& frame, const ObjectsInView& view, const ModelSizes& sizes, std::span<Placement> bones) {
    const Objects& objects = view.objects;
    ObjectPainter painter(frame, view, sizes, bones);
    // What the player rides in goes first, so that a full pool never drops it. [ours]
    for (std::uint8_t i = 0; i < objects.extra_count; ++i) {
        painter.paint(objects.extra[i], static_cast<std::uint8_t>(objects.table.size() + i));
    }
    for (const bool with_player : {true, false}) {
        for (std::uint8_t i = 0; i < objects.count; ++i) {
            if (objects.table[i].in_range && view.with_player.contains(i) == with_player) {
                painter.paint(objects.table[i], i);
            }
        }
    }
}

}  // namespace psx::world
