// The game's loops over a block's vertices and triangles are not decompiled. The kind of packet is known
// [decomp: func_800A246C]; the lighting, the culling and the sorting here are [inferred].
//
// The terrain is most of a console's frame. The console has no data cache, so a read from RAM costs as much as five
// instructions. Each vertex is therefore projected once into the scratchpad and lit at most once for each of its
// normals, and one loop takes a triangle all the way to its packet with its working values in registers.
#include "world/draw/terrain_drawing.hpp"

#include "world/draw/clipping.hpp"
#include "world/draw/debug_views.hpp"
#include "world/draw/square_selection.hpp"
#include "world/draw/terrain_textures.hpp"
#include "world/draw/visible_blocks.hpp"

namespace psx::world {
namespace {

constexpr std::uint8_t kGouraudTexturedCode = packets::GouraudTexturedTriangle().color0.code;
constexpr std::size_t kMostBlockVertices = 256, kMostBlockTriangles = 255;
/// The scratchpad has room for this many vertices together with their colors.
constexpr std::size_t kSmallBlockVertices = 64;

/// The sign that NCLIP gives for level ground seen from above. The files' own block of sea tells which it is.
std::int32_t front_sign(const Block& sea) {
    if (sea.triangles.empty()) {
        return 1;
    }
    const auto corner = [&sea](std::size_t i) { return gte::widen(sea.vertices[sea.triangles[0].vertices[i]]); };
    const gte::Vector b = corner(1) - corner(0), c = corner(2) - corner(0);
    return std::int64_t{b.z} * c.x >= std::int64_t{b.x} * c.z ? 1 : -1;
}

/// Whether a block's vertices still fit the GTE's 16 bits with this offset. A block that does not is out of sight.
constexpr bool fits_gte(const gte::Vector& offset) {
    constexpr std::int32_t kReach = INT16_MAX - kSquareSize / 2 - 256;
    return magnitude(offset.x + kSquareSize / 2) < kReach && magnitude(offset.z - kSquareSize / 2) < kReach &&
           magnitude(offset.y) < kReach;
}

class TerrainPainter {
public:
    TerrainPainter(Frame& frame, const SceneryState& scenery, TerrainView colors)
        : frame_(frame),
          textures_(frame.data, frame.atlas, scenery),
          colors_(colors),
          front_(front_sign(frame.data.sea_block)),
          eye_(eye_offset(frame.camera.view)) {
        const Atmosphere& atmosphere = frame.atmosphere;
        frame.projection.load(frame.gte);
        frame.gte.set_translation({});
        frame.gte.set_light_matrix(frame.tuning().lights);
        frame.gte.set_color_matrix(atmosphere.light_colors);
        frame.gte.set_back_color({atmosphere.ambient.r, atmosphere.ambient.g, atmosphere.ambient.b});
        // Only the haze blends toward the far color. Without haze the blend factor is always 0.
        frame.gte.set_far_color({atmosphere.horizon.r, atmosphere.horizon.g, atmosphere.horizon.b});
        set_base_color(shade(0));
    }

    /// `bends` may be false only if no vertex of the block is as deep as Bend::start().
    void paint(const Block& block, Square square, bool bends) {
        const gte::Vector offset = terrain_offset(eye_, frame_.camera.view.origin, square);
        if (!fits_gte(offset)) {
            return;
        }
        const bool small = block.vertices.size() <= kSmallBlockVertices;
        ScreenVertex* vertices = frame_.vertices(small ? 2 * kSmallBlockVertices : block.vertices.size());
        const std::uint32_t shared =
            bends ? frame_.projection.project_all_bent(frame_.gte, block.vertices, gte::narrow(offset), vertices)
                  : project_unbent(block, offset, vertices);
        if ((shared & outside::kAnySide) != 0) {
            return;
        }
        square_ = square;
        const bool may_fill_pool = frame_.builder.scene().terrain.room().size() < block.triangles.size();
        if (colors_ != TerrainView::kTextures || may_fill_pool) {
            for (const Triangle& triangle : block.triangles) {
                paint_slowly(block, triangle, vertices);
            }
            return;
        }
        if (small) {
            paint_plain_triangles(block, vertices, [](ScreenVertex& vertex) { return &vertex + kSmallBlockVertices; });
        } else {
            ScreenVertex* colors = &frame_.all_vertices[kMostBlockVertices];
            paint_plain_triangles(block, vertices, [=](ScreenVertex& vertex) { return colors + (&vertex - vertices); });
        }
        for (const Triangle* triangle : std::span(set_aside_).first(set_aside_count_)) {
            paint_slowly(block, *triangle, vertices);
        }
    }

private:
    packets::Color shade(std::size_t level) const {
        const std::uint8_t gray = frame_.tuning().shade_grays[level];
        return {gray, gray, gray};
    }

    void set_base_color(packets::Color color) {
        frame_.gte.set_color({color.r, color.g, color.b, kGouraudTexturedCode});
    }

    void set_origin(const Block& block, const Triangle& triangle) {
        frame_.builder.set_origin(
            {PacketOrigin::Kind::kTerrain, static_cast<std::uint8_t>(&triangle - block.triangles.data()), square_});
    }

    [[gnu::noinline]] std::uint32_t project_unbent(const Block& block, const gte::Vector& offset,
                                                   ScreenVertex* out) const {
        const VertexWords words = VertexWords::of(offset.x, offset.y, offset.z);
        return frame_.projection.project_all(frame_.gte, block.vertices, out,
                                             [words](VertexWords vertex) { return PlacedPoint{vertex + words}; });
    }

    /// Links the triangles that face the eye, are unshaded and need no clipping. The others that may be seen are put in
    /// `set_aside_`. The `point` of `cache_of(vertex)` holds the vertex's color. The pool must have room for the block.
    template <class CacheOf>
    [[gnu::noinline]] void paint_plain_triangles(const Block& block, ScreenVertex* vertices, CacheOf cache_of) {
        constexpr std::uint32_t kSemiTransparentCode = 0x02000000, kFlagsShift = 16;
        static_assert(surface::kSemiTransparent << (kFlagsShift + 5) == kSemiTransparentCode);
        gte::Gte& gte = frame_.gte;
        Scene& scene = frame_.builder.scene();
        const Haze haze = frame_.haze;
        const gte::ShortVector* const normals = block.normals.data();
        const std::int32_t last_otz = frame_.fog.back(), last_near_otz = frame_.fog.front();
        const std::int32_t front = front_;
        const auto lit = [&](ScreenVertex & vertex, std::uint32_t normal) __attribute__((always_inline)) {
            std::uint32_t& color = cache_of(vertex)->point;
            if (vertex.normal != normal) {
                vertex.normal = static_cast<std::uint8_t>(normal);
                gte.set_factor(haze.at(vertex.depth));
                color = std::bit_cast<std::uint32_t>(gte.ncds(normals[normal]));
            }
            return color;
        };

        const auto room = scene.terrain.room();
        auto* packet = room.data();
        set_aside_count_ = 0;
        for (const Triangle& triangle : block.triangles) {
            const TriangleWords& words = words_of(triangle);
            const std::uint32_t indices = words.vertices_normal0;
            ScreenVertex &a = vertices[indices & 255], &b = vertices[indices >> 8 & 255],
                         &c = vertices[indices >> 16 & 255];
            if (const std::uint32_t any = a.outside | b.outside | c.outside; any != 0) {
                if ((a.outside & b.outside & c.outside & outside::kAnySide) != 0) {
                    continue;
                }
                if ((any & outside::kNeedsClip) != 0) [[unlikely]] {
                    set_aside_[set_aside_count_++] = &triangle;
                    continue;
                }
            }
            const std::uint32_t point0 = a.point, point1 = b.point, point2 = c.point;
            if (const std::int32_t area = gte.nclip(point0, point1, point2); area == 0 || (area ^ front) < 0) {
                continue;
            }
            const std::uint32_t flags = words.texture_ground_flags;
            if ((flags & surface::kShadeLevel << kFlagsShift) != 0) [[unlikely]] {
                set_aside_[set_aside_count_++] = &triangle;
                continue;
            }
            TerrainWords& out = packet->commands;
            out.point0 = point0;
            out.point1 = point1;
            out.point2 = point2;
            const std::uint32_t more_normals = words.normals_uv0;
            const std::int32_t otz = std::min(std::max<std::int32_t>({a.depth, b.depth, c.depth}) >> 3, last_otz);
            const TextureWords texture = textures_.of(triangle, otz <= last_near_otz);
            scene.table.link(otz, *packet++);
            out.uv0_clut = texture.uv0_clut;
            out.uv1_page = texture.uv1_page;
            out.uv2 = texture.uv2;
            out.color0 = lit(a, indices >> 24) | (flags << 5 & kSemiTransparentCode);
            out.color1 = lit(b, more_normals & 255);
            out.color2 = lit(c, more_normals >> 8 & 255);
            set_origin(block, triangle);
            frame_.builder.note(&out);
        }
        scene.terrain.use(packet - room.data());
    }

    /// For a triangle that must be clipped, is shaded, shows a debug view, or may not fit in the pool.
    [[gnu::noinline]] void paint_slowly(const Block& block, const Triangle& triangle, const ScreenVertex* vertices) {
        const bool debugging = colors_ != TerrainView::kTextures;
        UnclippedTriangle whole = {.front = front_};
        std::int32_t depth = 0;
        std::uint32_t shared = outside::kAnySide;
        set_base_color(debugging ? debug_color(triangle, colors_) : shade(triangle.flags & surface::kShadeLevel));
        for (std::size_t i = 0; i < 3; ++i) {
            const ScreenVertex& vertex = vertices[triangle.vertices[i]];
            frame_.gte.set_factor(debugging ? 0 : frame_.haze.at(vertex.depth));
            whole.corners[i] = {vertex,
                                std::bit_cast<packets::Color>(frame_.gte.ncds(block.normals[triangle.normals[i]]))};
            depth = std::max<std::int32_t>(depth, vertex.depth);
            shared &= vertex.outside;
        }
        set_base_color(shade(0));
        if (shared != 0) {
            return;
        }

        const std::int32_t otz = frame_.otz_at(depth);
        const TextureWords texture = debugging ? textures_.white() : textures_.of(triangle, otz <= frame_.fog.front());
        whole.set_texture(texture.uv0_clut, texture.uv1_page, texture.uv2);
        if ((triangle.flags & surface::kSemiTransparent) != 0 && !debugging) {
            whole.style = packets::Style::kSemiTransparent;
        }
        set_origin(block, triangle);
        draw_clipped(frame_, whole, otz);
    }

    Frame& frame_;
    TerrainTextures textures_;
    TerrainView colors_;
    std::int32_t front_;
    gte::Vector eye_;
    /// The square that is being painted.
    Square square_;
    std::array<const Triangle*, kMostBlockTriangles> set_aside_;
    std::size_t set_aside_count_ = 0;
};

void paint_selected_squares(TerrainPainter& painter, const Frame& frame, const Terrain& terrain,
                            const Squares& squares) {
    // No vertex is assumed to be this much deeper than its square's corner at sea level.
    constexpr std::int32_t kDeepestVertex = 3 * kSquareSize;
    const Square origin = frame.camera.view.origin;
    const auto paint = [&](Square square) {
        const std::int32_t depth = frame.projection.to_view(square_offset(square, origin)).z;
        painter.paint(terrain.block(square), square, depth + kDeepestVertex > frame.projection.bend().start());
    };
    // The game first draws the squares under its movement probes [decomp: renderWorldMapFrame]. We take those to be the
    // player's square, as they are in nearly every frame.
    paint(origin);
    for (const Square square : squares) {
        if (square != origin) {
            paint(square);
        }
    }
}

}  // namespace

gte::Vector terrain_offset(const gte::Vector& eye, Square origin, Square square) {
    return eye + gte::widen(square_offset(square, origin));
}

void draw_terrain(Frame& frame, const Terrain& terrain, const SceneryState& scenery, std::uint8_t vehicle,
                  TerrainView colors) {
    const View& view = frame.camera.view;
    if (!frame.data.scenery.extended) {
        const Squares squares = select_squares(frame.gte, view, vehicle, frame.tuning().cull_points);
        TerrainPainter painter(frame, scenery, colors);
        paint_selected_squares(painter, frame, terrain, squares);
        return;
    }
    TerrainPainter painter(frame, scenery, colors);
    for (const VisibleBlock& where : visible_blocks(view, frame.projection)) {
        if (const Block& block = terrain.block(where.square); block.top <= where.floor) {
            painter.paint(block, where.square, where.bends);
        }
    }
}

}  // namespace psx::world
