#include "world/draw/model_faces.hpp"

#include "world/draw/clipping.hpp"

namespace psx::world {
namespace {

template <std::size_t Corners>
using FaceCorners = std::array<const ScreenVertex*, Corners>;
/// The texture words of a packet: a texel in each lower half, the CLUT above the first and the page above the second.
template <std::size_t Corners>
using FaceTexture = std::array<std::uint32_t, Corners>;

constexpr std::uint32_t kSemiTransparentCodeBit = 0x02000000;

constexpr std::uint32_t color_bits(packets::Color color) { return color.r | color.g << 8 | color.b << 16; }

/// Reads a record four bytes at a time, which is four times as fast on the console.
template <class Record>
[[gnu::always_inline]] inline std::uint32_t word_at(const Record& record, std::size_t offset) {
    static_assert(alignof(Record) == 4);
    std::uint32_t word;
    __builtin_memcpy(&word, __builtin_assume_aligned(reinterpret_cast<const std::uint8_t*>(&record) + offset, 4), 4);
    return word;
}

/// `front` is as in UnclippedTriangle.
[[gnu::noinline, gnu::cold]] void link_clipped_face(Frame& frame, FaceCorners<4> corners, FaceTexture<4> texture,
                                                    std::size_t count, std::uint32_t color, std::int32_t front,
                                                    std::int32_t otz) {
    for (std::size_t half = 0; half + 2 < count; ++half) {
        // The second half of a quad is listed so that it winds as the first does.
        const std::array<std::size_t, 3> order = {2 * half, 1, 2 + half};
        UnclippedTriangle triangle = {.style = (color & kSemiTransparentCodeBit) != 0 ? packets::Style::kSemiTransparent
                                                                                      : packets::Style::kOpaque,
                                      .front = front};
        for (std::size_t i = 0; i < order.size(); ++i) {
            triangle.corners[i] = {*corners[order[i]], std::bit_cast<packets::Color>(color & 0xFFFFFF)};
        }
        triangle.set_texture((texture[order[0]] & 0xFFFF) | (texture[0] & 0xFFFF0000), texture[1], texture[order[2]]);
        draw_clipped(frame, triangle, otz);
    }
}

/// Links faces of one kind into their pool. It is meant to live in registers for the length of one loop.
template <std::size_t Corners>
class FaceLinker {
public:
    /// At most `budget` packets are linked.
    [[gnu::always_inline]] FaceLinker(Frame& frame, FaceSorting sorting, std::size_t budget)
        : frame_(frame), scene_(frame.builder.scene()), sorting_(sorting), last_otz_(frame.fog.back()) {
        const auto room = pool().room();
        next_ = room.data();
        end_ = next_ + std::min(room.size(), budget);
    }

    /// The `outside` bits that any corner has; or all of them, if the face cannot be seen.
    [[gnu::always_inline]] static std::uint32_t outside_of(const FaceCorners<Corners>& corners) {
        std::uint32_t all = outside::kAnySide, any = 0;
#pragma GCC unroll 4
        for (const ScreenVertex* corner : corners) {
            all &= corner->outside;
            any |= corner->outside;
        }
        return all != 0 ? kUnseen : any;
    }
    static constexpr std::uint32_t kUnseen = 0xFF;

    /// `color` has the semi-transparency bit of the command, but not the rest of the command.
    [[gnu::always_inline]] void link(const FaceCorners<Corners>& corners, const FaceTexture<Corners>& texture,
                                     std::uint32_t color, std::uint32_t any_outside, std::int32_t front) {
        std::uint32_t sum = 0;
#pragma GCC unroll 4
        for (const ScreenVertex* corner : corners) {
            sum += corner->depth;
        }
        const std::int32_t mean = static_cast<std::int32_t>(sum) / std::int32_t{Corners};
        const std::int32_t otz =
            std::min(std::max((sorting_.offset + (mean << sorting_.stretch)) >> 3, otz::kNearest), last_otz_);
        if ((any_outside & outside::kNeedsClip) != 0) [[unlikely]] {
            link_clipped_face(frame_, {corners[0], corners[1], corners[2], corners[Corners - 1]},
                              {texture[0], texture[1], texture[2], texture[Corners - 1]}, Corners, color, front, otz);
        } else if (next_ != end_) {
            constexpr std::uint32_t kCode =
                Corners == 3 ? packets::TexturedTriangle().color.code : packets::TexturedQuad().color.code;
            next_->commands.color = color | kCode << 24;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < Corners; ++i) {
                next_->commands.corners[i] = {corners[i]->point, texture[i]};
            }
            frame_.builder.note(&next_->commands);
            scene_.table.link(otz, *next_++);
        }
    }

    /// Returns how many packets were linked.
    [[gnu::always_inline]] std::size_t finish() {
        const std::size_t count = next_ - pool().room().data();
        pool().use(count);
        return count;
    }

private:
    auto& pool() const {
        if constexpr (Corners == 3) {
            return scene_.model_triangles;
        } else {
            return scene_.model_quads;
        }
    }

    Frame& frame_;
    Scene& scene_;
    FaceSorting sorting_;
    std::int32_t last_otz_;
    packets::Packet<ModelWords<Corners>>*next_, *end_;
};

/// Returns how many packets were linked.
template <class Face>
[[gnu::noinline]] std::size_t link_rigid(Frame& frame, std::span<const Face> faces, const ScreenVertex* vertices,
                                         FaceSorting sorting, std::uint32_t color, std::uint32_t page,
                                         std::size_t budget) {
    constexpr std::size_t kCorners = std::tuple_size_v<decltype(Face::vertices)>;
    FaceLinker<kCorners> linker(frame, sorting, budget);
    for (const Face& face : faces) {
        const std::uint32_t indices = word_at(face, 0);
        FaceCorners<kCorners> corners;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < kCorners; ++i) {
            corners[i] = &vertices[indices >> 8 * i & 255];
        }
        const std::uint32_t any_outside = linker.outside_of(corners);
        if (any_outside == linker.kUnseen) {
            continue;
        }
        const std::uint32_t first_uvs = word_at(face, offsetof(Face, uv)),
                            later = word_at(face, offsetof(Face, uv) + 4);
        const std::uint32_t uv0 = first_uvs & 0xFFFF, uv1_page = first_uvs >> 16 | page << 16;
        if constexpr (kCorners == 3) {
            const std::uint32_t blend = (indices >> 24 & kRigidSemiTransparent) * kSemiTransparentCodeBit;
            linker.link(corners, {uv0 | (later & 0xFFFF0000), uv1_page, later & 0xFFFF}, color | blend, any_outside, 0);
        } else {
            const std::uint32_t palette_flags = word_at(face, offsetof(Face, palette));
            const std::uint32_t blend = (palette_flags >> 16 & kRigidSemiTransparent) * kSemiTransparentCodeBit;
            linker.link(corners, {uv0 | palette_flags << 16, uv1_page, later & 0xFFFF, later >> 16}, color | blend,
                        any_outside, 0);
        }
    }
    return linker.finish();
}

/// The color and the texture of a skeletal model's faces. Neighboring faces mostly share both, so the last are kept.
class SkinPaint {
public:
    SkinPaint(const SkinLook& look, const SheetPlace& white) : look_(look), white_(white) {}

    [[gnu::always_inline]] std::uint32_t color_of(const CharacterFace& face) {
        if (const std::uint32_t own = word_at(face, offsetof(CharacterFace, colors)) & 0xFFFFFF; own != own_color_) {
            own_color_ = own;
            color_ = look_.silhouette ? color_bits(look_.tint) | kSemiTransparentCodeBit
                                      : color_bits(modulate(std::bit_cast<packets::Color>(own), look_.tint));
        }
        return color_ | ((face.flags & CharacterFace::kSemiTransparent) != 0 ? kSemiTransparentCodeBit : 0);
    }

    template <std::size_t Corners>
    [[gnu::always_inline]] FaceTexture<Corners> texture_of(const CharacterFace& face) {
        if (face.texture != texture_) {
            select(face.texture);
        }
        const std::uint32_t first = (word_at(face, offsetof(CharacterFace, uv)) & uv_mask_) + corner_twice_;
        const std::uint32_t later = (word_at(face, offsetof(CharacterFace, uv) + 4) & uv_mask_) + corner_twice_;
        FaceTexture<Corners> words = {(first & 0xFFFF) | clut_page_ << 16, first >> 16 | (clut_page_ & 0xFFFF0000),
                                      later & 0xFFFF};
        if constexpr (Corners == 4) {
            words[3] = later >> 16;
        }
        return words;
    }

private:
    [[gnu::always_inline]] void select(std::uint32_t texture) {
        const VramAllocation& allocation = look_.textures[texture];
        const bool textured = allocation.found && !look_.silhouette;
        const SheetPlace& place = textured ? allocation.place : white_;
        texture_ = texture;
        uv_mask_ = textured ? UINT32_MAX : 0;
        corner_twice_ = std::bit_cast<std::uint16_t>(place.corner) * std::uint32_t{0x10001};
        clut_page_ = place.clut().bits | std::uint32_t{place.page.bits} << 16;
    }

    const SkinLook& look_;
    const SheetPlace& white_;
    std::uint32_t own_color_ = UINT32_MAX, color_ = 0;
    std::uint32_t texture_ = UINT32_MAX, uv_mask_ = 0, corner_twice_ = 0, clut_page_ = 0;
};

template <std::size_t Corners>
[[gnu::noinline]] void link_skin(Frame& frame, std::span<const CharacterFace> faces, const ScreenVertex* vertices,
                                 FaceSorting sorting, const SkinLook& look) {
    gte::Gte& gte = frame.gte;
    FaceLinker<Corners> linker(frame, sorting, SIZE_MAX);
    SkinPaint paint(look, frame.atlas.white);
    for (const CharacterFace& face : faces) {
        if (face.corners() != Corners) {
            continue;
        }
        FaceCorners<Corners> corners;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Corners; ++i) {
            corners[i] = &vertices[word_at(face, offsetof(CharacterFace, vertices) + i / 2 * 4) >> i % 2 * 16 & 0xFFFF];
        }
        const std::uint32_t any_outside = linker.outside_of(corners);
        if (any_outside == linker.kUnseen) {
            continue;
        }
        if ((any_outside & outside::kNeedsClip) == 0) {
            // Rounding can turn one half of a small quad around, so the areas of both halves are added.
            std::int32_t area = gte.nclip(corners[0]->point, corners[1]->point, corners[2]->point);
            if constexpr (Corners == 4) {
                area += gte.nclip(corners[2]->point, corners[1]->point, corners[3]->point);
            }
            if (area <= 0) {
                continue;
            }
        }
        linker.link(corners, paint.template texture_of<Corners>(face), paint.color_of(face), any_outside, 1);
    }
    linker.finish();
}

}  // namespace

void link_rigid_faces(Frame& frame, const RigidModel& mesh, const ScreenVertex* vertices, FaceSorting sorting,
                      packets::Color color, RigidBudget& budget) {
    budget.triangles -=
        link_rigid(frame, mesh.triangles, vertices, sorting, color_bits(color), mesh.page, budget.triangles);
    budget.quads -= link_rigid(frame, mesh.quads, vertices, sorting, color_bits(color), mesh.page, budget.quads);
}

void link_skeletal_faces(Frame& frame, const Character& character, const ScreenVertex* vertices, FaceSorting sorting,
                         const SkinLook& look) {
    link_skin<3>(frame, character.faces, vertices, sorting, look);
    link_skin<4>(frame, character.faces, vertices, sorting, look);
}

}  // namespace psx::world
