#include "world/draw/model_drawing.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/draw/clipping.hpp"
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {
namespace {

template <std::size_t Corners>
struct ModelFace {
    std::array<const ScreenVertex*, Corners> corners;
    std::array<packets::Uv, Corners> uv;
    packets::TexturePage page;
    packets::Clut clut;
    packets::Color color;
    packets::Style style;
};

constexpr packets::Style style_if(bool semi_transparent) {
    return semi_transparent ? packets::Style::kSemiTransparent : packets::Style::kOpaque;
}

constexpr gte::Matrix scaled_rows(gte::Matrix matrix, const gte::Vector& by) {
    const std::array factors = {by.x, by.y, by.z};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::int16_t& element : matrix.rows[row]) {
            element = static_cast<std::int16_t>(element * factors[row] >> 12);
        }
    }
    return matrix;
}

/// A walker in a forest is under its canopy.
bool is_under_canopy(const ObjectsInView& view, const Instance& instance) {
    const bool walks = view.player.vehicle_class() == VehicleClass::kFoot || view.player.vehicle == vehicle::kChocobo;
    return walks && view.player.ground.is_forest() &&
           (&instance == view.objects.in(Role::kLeader) ||
            (view.player.vehicle == vehicle::kChocobo && &instance == view.objects.in(Role::kChocobo)));
}

/// Draws one instance.
class ModelPainter {
public:
    ModelPainter(Frame& frame, const Instance& instance) : frame_(frame), instance_(instance) {}

    /// False if nothing within `radius` of its origin is in the view.
    bool place(std::int32_t radius) {
        const Projection& projection = frame_.projection;
        gte::ShortVector origin = instance_.relative;
        origin.y = static_cast<std::int16_t>(origin.y - (instance_.model == model::kRagnarok ? kRagnarokLift : 0));
        gte::Vector seen = projection.to_view(origin);
        const std::int32_t footing = projection.footing(origin.y, seen.z);
        if (footing > projection.far_edge() || seen.z + radius < projection.near_edge() ||
            (magnitude(seen.x) - radius) * projection.distance() > (seen.z + radius) * (kScreenWidth / 2)) {
            return false;
        }
        origin.y = static_cast<std::int16_t>(projection.bend(origin.y, seen.z));
        seen = projection.to_view(origin);
        if ((magnitude(seen.y) - radius) * projection.distance() > (seen.z + radius) * (kScreenHeight / 2)) {
            return false;
        }
        // Yaw comes last, so that a pitch is about the model's own axis. On the rim it flattens as the land does.
        const gte::Matrix turn = scaled_rows(gte::rot_matrix_yxz(instance_.model_rotation()),
                                             {gte::kOne, gte::kOne - projection.over_rim(footing), gte::kOne});
        base_ = {gte::multiply(projection.rotation(), turn), seen};
        sorted_at_ = seen.z - frame_.tuning().model_depth_bias;
        return true;
    }

    void paint(const RigidModel& mesh) {
        ScreenVertex* vertices = frame_.vertices(mesh.vertices.size());
        load(base_);
        // The Garden floats deep in the sea, which a table of polygons cannot cut it with.
        const bool afloat =
            (instance_.model == model::kGarden || instance_.model == model::kGardenRing) && instance_.altitude > 0;
        const auto lowest = static_cast<std::int16_t>(afloat ? -instance_.altitude : INT16_MAX);
        ScreenVertex* next = vertices;
        for (gte::ShortVector vertex : mesh.vertices) {
            vertex.y = std::min(vertex.y, lowest);
            frame_.projection.project(frame_.gte, vertex, *next++);
        }

        const packets::Color color =
            mix(frame_.atmosphere.tint, frame_.atmosphere.horizon, frame_.haze.at(base_.translation.z));
        const auto paint_all = [&]<std::size_t Corners>(const auto& faces) {
            for (const auto& from : faces) {
                ModelFace<Corners> face = {.page = {mesh.page},
                                           .clut = {from.palette},
                                           .color = color,
                                           .style = style_if((from.flags & kRigidSemiTransparent) != 0)};
#pragma GCC unroll 4
                for (std::size_t i = 0; i < Corners; ++i) {
                    face.corners[i] = &vertices[from.vertices[i]];
                    face.uv[i] = {from.uv[i].u, from.uv[i].v};
                }
                emit(face, 0);
            }
        };
        paint_all.operator()<3>(mesh.triangles);
        paint_all.operator()<4>(mesh.quads);
    }

    void paint(const Character& character, const ModelSizes& sizes, std::span<Placement> bones, bool under_canopy) {
        const bool ship = instance_.model == model::kRagnarok;
        const std::int32_t scale = ship ? sizes.ragnarok_scale : sizes.people_scale;
        Placement base = base_;
        if (scale != gte::kOne || frame_.tuning().skeleton_base != gte::Angles()) {
            base.rotation = gte::multiply(
                base.rotation, scaled_rows(gte::rot_matrix(frame_.tuning().skeleton_base), {scale, scale, scale}));
        }
        pose_skeleton(character, {instance_.clip, instance_.clip_time}, base, bones);

        ScreenVertex* vertices = frame_.vertices(character.vertices.size());
        // A vertex that no bone moves stays at the eye, and is clipped.
        std::fill_n(vertices, character.vertices.size(),
                    ScreenVertex{.outside = outside::kNeedsClip | outside::kAnySide});
        for (const Skin& skin : character.skins) {
            load(bones[skin.bone - 1U]);
            for (std::size_t i = skin.first_vertex; i < skin.first_vertex + std::size_t{skin.vertex_count}; ++i) {
                frame_.projection.project(frame_.gte, character.vertices[i], vertices[i]);
            }
        }

        // A otz is 8 units deep, which is coarse for a person's faces.
        stretch_ = ship ? 0 : 1;
        // Their palettes are not fogged, so the full haze would make them glow.
        tint_ = mix(frame_.atmosphere.tint, frame_.atmosphere.horizon, frame_.haze.at(base_.translation.z) / 2);
        ghost_ = under_canopy;
        if (ghost_) {
            constexpr std::int32_t kThroughCanopy = 1536;
            sorted_at_ -= kThroughCanopy;
        }
        for (const CharacterFace& face : character.faces) {
            if (face.kind == CharacterFace::kQuad) {
                paint_skin<4>(face, vertices);
            } else {
                paint_skin<3>(face, vertices);
            }
        }
    }

private:
    void load(const Placement& placement) const {
        frame_.gte.set_rotation(placement.rotation);
        frame_.gte.set_translation(placement.translation);
    }

    template <std::size_t Corners>
    void paint_skin(const CharacterFace& from, const ScreenVertex* vertices) {
        ModelFace<Corners> face;
        std::uint32_t any = 0;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Corners; ++i) {
            face.corners[i] = &vertices[from.vertices[i]];
            any |= face.corners[i]->outside;
        }
        if ((any & outside::kNeedsClip) == 0) {
            // A face a few pixels large can lose one half to rounding, so both count.
            std::int32_t area =
                frame_.gte.nclip(face.corners[0]->point, face.corners[1]->point, face.corners[2]->point);
            if constexpr (Corners == 4) {
                area += frame_.gte.nclip(face.corners[2]->point, face.corners[1]->point, face.corners[3]->point);
            }
            if (area <= 0) {
                return;
            }
        }

        const VramAllocation& texture = frame_.atlas.character_textures[instance_.model][from.texture];
        const bool textured = texture.found && !ghost_;
        const SheetPlace& place = textured ? texture.place : frame_.atlas.white;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Corners; ++i) {
            face.uv[i] = textured ? place.uv(from.uv[i].u, from.uv[i].v) : place.corner;
        }
        face.page = place.page;
        face.clut = place.clut();
        face.color = ghost_ ? tint_ : modulate({from.colors[0][0], from.colors[0][1], from.colors[0][2]}, tint_);
        face.style = style_if(ghost_ || (from.flags & CharacterFace::kSemiTransparent) != 0);
        emit(face, 1);
    }

    /// `front` matters only to a face that has to be clipped.
    template <std::size_t Corners>
    [[gnu::always_inline]] void emit(const ModelFace<Corners>& face, std::int32_t front) {
        std::uint32_t all = outside::kAnySide, any = 0;
        std::int32_t sum = 0;
#pragma GCC unroll 4
        for (const ScreenVertex* corner : face.corners) {
            all &= corner->outside;
            any |= corner->outside;
            sum += corner->depth;
        }
        if (all != 0) {
            return;
        }
        const std::int32_t mean = Corners == 4 ? sum >> 2 : sum / 3;
        const std::int32_t otz = frame_.otz_at(sorted_at_ + (mean - base_.translation.z) * (1 << stretch_));
        if ((any & outside::kNeedsClip) != 0) [[unlikely]] {
            emit_clipped(face, front, otz);
            return;
        }
        const auto point = [&face](std::size_t i) { return std::bit_cast<packets::Point>(face.corners[i]->point); };
        Scene& scene = frame_.builder.scene();
        if constexpr (Corners == 3) {
            frame_.builder.add(scene.model_triangles, otz,
                               packets::TexturedTriangle{{face.color, face.style},
                                                         point(0),
                                                         face.uv[0],
                                                         face.clut,
                                                         point(1),
                                                         face.uv[1],
                                                         face.page,
                                                         point(2),
                                                         face.uv[2]});
        } else {
            frame_.builder.add(scene.model_quads, otz,
                               packets::TexturedQuad{{face.color, face.style},
                                                     point(0),
                                                     face.uv[0],
                                                     face.clut,
                                                     point(1),
                                                     face.uv[1],
                                                     face.page,
                                                     point(2),
                                                     face.uv[2],
                                                     0,
                                                     point(3),
                                                     face.uv[3]});
        }
    }

    template <std::size_t Corners>
    [[gnu::noinline]] void emit_clipped(ModelFace<Corners> face, std::int32_t front, std::int32_t otz) {
        const auto corner = [&face](std::size_t i) {
            return UnclippedTriangle::Corner{*face.corners[i], face.color, face.uv[i]};
        };
        draw_clipped(frame_, {{corner(0), corner(1), corner(2)}, face.page, face.clut, face.style, front}, otz);
        if constexpr (Corners == 4) {
            draw_clipped(frame_, {{corner(2), corner(1), corner(3)}, face.page, face.clut, face.style, front}, otz);
        }
    }

    Frame& frame_;
    const Instance& instance_;
    Placement base_;
    /// The depth that its origin sorts at, and the shift by which its own depths are magnified.
    std::int32_t sorted_at_ = 0, stretch_ = 0;
    packets::Color tint_;
    /// It shows as a pale shape through what hides it.
    bool ghost_ = false;
};

void draw_object(Frame& frame, const ObjectsInView& view, const ModelSizes& sizes, std::span<Placement> bones,
                 const Instance& instance, std::uint8_t index) {
    if (!instance.in_range || !instance.shown) {
        return;
    }
    ModelPainter painter(frame, instance);
    frame.builder.set_origin({PacketOrigin::Kind::kObject, index});
    if (const RigidModel* mesh = frame.data.rigid_model(instance.model)) {
        if (painter.place(sizes.rigid_radius[instance.model - kFirstRigidModel])) {
            painter.paint(*mesh);
        }
    } else if (const Character* character = frame.data.character(instance.model)) {
        if (painter.place(instance.model == model::kRagnarok ? 2048 : 512)) {
            painter.paint(*character, sizes, bones, is_under_canopy(view, instance));
        }
    } else {
        return;
    }
    frame.builder.set_origin({PacketOrigin::Kind::kShadow, index});
    draw_shadow(frame, view, instance, index);
}

}  // namespace

void draw_objects(Frame& frame, const ObjectsInView& view, const ModelSizes& sizes, std::span<Placement> bones) {
    const Objects& objects = view.objects;
    // What the player rides in goes first, so that it is never what a full pool drops.
    for (std::uint8_t i = 0; i < objects.extra_count; ++i) {
        draw_object(frame, view, sizes, bones, objects.extra[i], static_cast<std::uint8_t>(objects.table.size() + i));
    }
    for (const bool reserved : {true, false}) {
        for (std::uint8_t i = 0; i < objects.count; ++i) {
            if (objects.table[i].in_range && objects.has_role(i) == reserved) {
                draw_object(frame, view, sizes, bones, objects.table[i], i);
            }
        }
    }
}

}  // namespace psx::world
