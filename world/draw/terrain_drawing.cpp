// The terrain is most of a console's frame. Blocks are culled against the view before their vertices are read; each
// vertex is projected once, and lit once if a triangle that uses it is seen.
#include "world/draw/terrain_drawing.hpp"

#include "world/draw/clipping.hpp"
#include "world/draw/debug_views.hpp"
#include "world/draw/visible_blocks.hpp"

namespace psx::world {
namespace {

/// The three texture words of a packet.
struct TextureWords {
    std::uint32_t uv0_clut, uv1_page, uv2;
};

constexpr std::uint32_t kGouraudTextured = 0x34, kSemiTransparentBit = 0x02000000;

constexpr std::uint32_t uv_bits(packets::Uv uv) { return std::bit_cast<std::uint16_t>(uv); }

/// The sign of NCLIP for level ground seen from above, which the files' own sea tells.
std::int32_t front_sign(const Block& sea) {
    if (sea.triangles.empty()) {
        return 1;
    }
    const auto corner = [&sea](std::size_t i) { return gte::widen(sea.vertices[sea.triangles[0].vertices[i]]); };
    const gte::Vector b = corner(1) - corner(0), c = corner(2) - corner(0);
    return std::int64_t{b.z} * c.x >= std::int64_t{b.x} * c.z ? 1 : -1;
}

using TerrainPacket = packets::Packet<TerrainWords>;
using Facing = const Triangle*;

struct Corners {
    const ScreenVertex &a, &b, &c;
};

[[gnu::always_inline]] inline Corners corners(std::uint32_t indices, const ScreenVertex* vertices) {
    return {vertices[indices & 255], vertices[indices >> 8 & 255], vertices[indices >> 16 & 255]};
}

class TerrainPainter {
public:
    TerrainPainter(Frame& frame, const SceneryState& scenery, TerrainView colors)
        : frame_(frame), atlas_(frame.atlas), colors_(colors), front_(front_sign(frame.data.sea_block)) {
        for (std::int32_t place = 0; place < 4; ++place) {
            const DetailPair& pair = scenery.detail[place / 2];
            const std::size_t page = 2U * pair.texture_set + place % 2;
            if (page < detail_.size() && place % 2 < pair.pages_ready()) {
                detail_[page] = packets::TexturePage::at(detail_image_at(place), packets::TextureDepth::k8Bit).bits |
                                std::uint32_t{packets::Clut::at(detail_palettes_at(place)).bits} << 16;
            }
        }
        const Atmosphere& atmosphere = frame.atmosphere;
        frame.projection.load(frame.gte);
        frame.gte.set_light_matrix(frame.tuning().lights);
        frame.gte.set_color_matrix(atmosphere.light_colors);
        frame.gte.set_back_color({atmosphere.ambient.r, atmosphere.ambient.g, atmosphere.ambient.b});
        frame.gte.set_far_color({atmosphere.horizon.r, atmosphere.horizon.g, atmosphere.horizon.b});
        set_base(shade(0));
    }

    void paint(const Block& block, const VisibleBlock& where) {
        if (block.top > where.floor) {
            return;
        }
        ScreenVertex* vertices = frame_.vertices(block.vertices.size());
        frame_.gte.set_translation(frame_.projection.to_view(where.offset));
        const std::uint32_t shared = where.bends ? project_bent(block, vertices) : project(block, vertices);
        if ((shared & outside::kAnySide) == 0) {
            paint_triangles(block, vertices, where.square);
        }
    }

private:
    packets::Color shade(std::size_t level) const {
        const std::uint8_t gray = frame_.tuning().shade_grays[level];
        return {gray, gray, gray};
    }

    void set_base(packets::Color color) { frame_.gte.set_color({color.r, color.g, color.b, kGouraudTextured}); }

    /// These two return the sides that all the vertices are outside.
    [[gnu::noinline]] std::uint32_t project(const Block& block, ScreenVertex* out) const {
        const Projection& projection = frame_.projection;
        gte::Gte& gte = frame_.gte;
        std::uint32_t shared = outside::kAnySide;
        for (const gte::ShortVector& vertex : block.vertices) {
            projection.project(gte, vertex, *out);
            shared &= out++->outside;
        }
        return shared;
    }

    [[gnu::noinline]] std::uint32_t project_bent(const Block& block, ScreenVertex* out) const {
        const Projection& projection = frame_.projection;
        gte::Gte& gte = frame_.gte;
        std::uint32_t shared = outside::kAnySide;
        for (const gte::ShortVector& vertex : block.vertices) {
            projection.project_bent(gte, vertex, *out);
            shared &= out++->outside;
        }
        return shared;
    }

    [[gnu::always_inline]] TextureWords land_texture(const TriangleWords& triangle, bool near) const {
        const std::uint32_t page = triangle.texture_ground_flags >> 4 & 15,
                            palette = triangle.texture_ground_flags & 15;
        const std::uint32_t uv0 = triangle.normals_uv0 >> 16, uvs = triangle.uv1_uv2;
        if (near) {
            if (const std::uint32_t detail = detail_[page]; detail != 0) {
                return {uv0 | ((detail & 0xFFFF0000) + (palette << 22)), (uvs & 0xFFFF) | detail << 16, uvs >> 16};
            }
        }
        const SheetPlace& low = atlas_.low_land[page];
        const std::uint32_t corner = uv_bits(low.corner);
        const std::uint32_t halved = uvs >> 1 & 0x7F7F7F7F;
        return {(uv0 >> 1 & 0x7F7F) + corner + ((low.first_clut.bits + palette) << 16),
                (halved & 0xFFFF) + corner + (std::uint32_t{low.page.bits} << 16), (halved >> 16) + corner};
    }

    [[gnu::always_inline]] TextureWords water_texture(const TriangleWords& triangle) const {
        const std::uint32_t uv0 = triangle.normals_uv0 >> 16, uv1 = triangle.uv1_uv2 & 0xFFFF,
                            uv2 = triangle.uv1_uv2 >> 16;
        // The tile under the triangle's middle. A sum of three, times 171 / 32768, is its mean / 64.
        const std::uint32_t column = ((uv0 & 255) + (uv1 & 255) + (uv2 & 255)) * 171 >> 15;
        const std::uint32_t row = ((uv0 >> 8) + (uv1 >> 8) + (uv2 >> 8)) * 171 >> 15;
        const std::uint32_t corner = uv_bits(atlas_.water.corner);
        return {((uv0 + corner) & 0xFFFF) | std::uint32_t{atlas_.water_palettes[4 * row + column].bits} << 16,
                ((uv1 + corner) & 0xFFFF) | std::uint32_t{atlas_.water.page.bits} << 16, (uv2 + corner) & 0xFFFF};
    }

    [[gnu::noinline]] TextureWords road_texture(const Triangle& triangle) const {
        constexpr packets::Point kSheet = {832, 256};
        const GameData& data = frame_.data;
        RoadTexture texture = {packets::TexturePage::at(kSheet, packets::TextureDepth::k4Bit).bits};
        if (triangle.texture < data.road_textures.size()) {
            texture = data.road_textures[triangle.texture];
        } else {
            const std::int32_t x = kSheet.x + (triangle.uv[0].u + triangle.uv[1].u + triangle.uv[2].u) / 12;
            const std::int32_t y = kSheet.y + (triangle.uv[0].v + triangle.uv[1].v + triangle.uv[2].v) / 3;
            for (const Tim& tim : data.road_pictures) {
                if (x >= tim.image.x && x < tim.image.x + tim.image.width && y >= tim.image.y &&
                    y < tim.image.y + tim.image.height) {
                    texture.palette = packets::Clut::at({tim.palette.x, tim.palette.y}).bits;
                }
            }
        }
        const auto uv = [&triangle](std::size_t i) { return uv_bits({triangle.uv[i].u, triangle.uv[i].v}); };
        return {uv(0) | std::uint32_t{texture.palette} << 16, uv(1) | std::uint32_t{texture.page} << 16, uv(2)};
    }

    [[gnu::always_inline]] TextureWords texture_of(const Triangle& triangle, bool near) const {
        const TriangleWords& words = words_of(triangle);
        const std::uint32_t flags = words.texture_ground_flags >> 16;
        if ((flags & (surface::kRoad | surface::kWater)) == 0) {
            return land_texture(words, near);
        }
        return (flags & surface::kRoad) != 0 ? road_texture(triangle) : water_texture(words);
    }

    // The console has no data cache, so a value that does not fit in a register costs as much as ten instructions each
    // time that it is used. Culling, placing and lighting are each a loop of their own, which all but fits.
    void paint_triangles(const Block& block, ScreenVertex* vertices, Square square) {
        const std::span<Facing> seen(facing_.data(), cull(block, vertices, square));
        auto& pool = frame_.builder.scene().terrain;
        const std::span<TerrainPacket> packets = pool.take(seen.size());
        place(seen.data(), packets, vertices);
        light(seen.data(), packets, vertices, block.normals.data());
        for (std::size_t i = 0; i < packets.size(); ++i) {
            set_origin(block, *seen[i], square);
            frame_.builder.note(&packets[i].commands);
        }
    }

    void set_origin(const Block& block, const Triangle& triangle, Square square) {
        frame_.builder.set_origin(
            {PacketOrigin::Kind::kTerrain, static_cast<std::uint8_t>(&triangle - block.triangles.data()), square});
    }

    /// Lists the plain triangles that face the eye and returns how many, and draws the others that are in view.
    [[gnu::noinline]] std::size_t cull(const Block& block, const ScreenVertex* vertices, Square square) {
        gte::Gte& gte = frame_.gte;
        const std::int32_t flip = front_ < 0 ? -1 : 0;
        const std::uint32_t always = colors_ == TerrainView::kTextures ? 0 : outside::kNeedsClip;
        Facing* next = facing_.data();
        for (const Triangle& triangle : block.triangles) {
            const auto [a, b, c] = corners(words_of(triangle).vertices_normal0, vertices);
            if ((a.outside & b.outside & c.outside & outside::kAnySide) != 0) {
                continue;
            }
            if (((a.outside | b.outside | c.outside | always) & outside::kNeedsClip) == 0) [[likely]] {
                if ((gte.nclip(a.point, b.point, c.point) ^ flip) - flip <= 0) {
                    continue;
                }
                if ((triangle.flags & surface::kShadeLevel) == 0) [[likely]] {
                    *next++ = &triangle;
                    continue;
                }
            }
            set_origin(block, triangle, square);
            paint_slowly(block, triangle, vertices);
        }
        return next - facing_.data();
    }

    /// Gives the packets their points and textures, and links them.
    [[gnu::noinline]] void place(const Facing* triangles, std::span<TerrainPacket> packets,
                                 const ScreenVertex* vertices) const {
        auto& table = frame_.builder.scene().table;
        const std::int32_t last_otz = frame_.fog.back(), last_detail_otz = frame_.fog.front();
        for (TerrainPacket& packet : packets) {
            const Triangle& triangle = **triangles++;
            const auto [a, b, c] = corners(words_of(triangle).vertices_normal0, vertices);
            packet.commands.point0 = a.point;
            packet.commands.point1 = b.point;
            packet.commands.point2 = c.point;
            const std::int32_t otz = std::min(std::max<std::int32_t>({a.depth, b.depth, c.depth}) >> 3, last_otz);
            const TextureWords texture = texture_of(triangle, otz <= last_detail_otz);
            packet.commands.uv0_clut = texture.uv0_clut;
            packet.commands.uv1_page = texture.uv1_page;
            packet.commands.uv2 = texture.uv2;
            table.link(otz, packet);
        }
    }

    /// Must follow place(), because it overwrites the points.
    [[gnu::noinline]] void light(const Facing* triangles, std::span<TerrainPacket> packets, ScreenVertex* vertices,
                                 const gte::ShortVector* normals) const {
        gte::Gte& gte = frame_.gte;
        const Haze haze = frame_.haze;
        const auto lit = [&](ScreenVertex & vertex, std::uint32_t normal) __attribute__((always_inline)) {
            if (vertex.normal != normal) {
                vertex.normal = static_cast<std::uint8_t>(normal);
                gte.set_factor(haze.at(vertex.depth));
                vertex.point = std::bit_cast<std::uint32_t>(gte.ncds(normals[normal]));
            }
            return vertex.point;
        };
        for (TerrainPacket& packet : packets) {
            const Triangle& triangle = **triangles++;
            const std::uint32_t indices = words_of(triangle).vertices_normal0, more = words_of(triangle).normals_uv0;
            static_assert(surface::kSemiTransparent << 21 == kSemiTransparentBit);
            packet.commands.color0 =
                lit(vertices[indices & 255], indices >> 24) | (triangle.flags << 21 & kSemiTransparentBit);
            packet.commands.color1 = lit(vertices[indices >> 8 & 255], more & 255);
            packet.commands.color2 = lit(vertices[indices >> 16 & 255], more >> 8 & 255);
        }
    }

    /// For a triangle that must be clipped, or is shaded, or shows a debug view.
    [[gnu::noinline]] void paint_slowly(const Block& block, const Triangle& triangle, const ScreenVertex* vertices) {
        const bool debugging = colors_ != TerrainView::kTextures;
        UnclippedTriangle unclipped = {.front = front_};
        std::int32_t depth = 0;
        set_base(debugging ? debug_color(triangle, colors_) : shade(triangle.flags & surface::kShadeLevel));
        for (std::size_t i = 0; i < 3; ++i) {
            const ScreenVertex& vertex = vertices[triangle.vertices[i]];
            frame_.gte.set_factor(debugging ? 0 : frame_.haze.at(vertex.depth));
            unclipped.corners[i] = {vertex,
                                    std::bit_cast<packets::Color>(frame_.gte.ncds(block.normals[triangle.normals[i]]))};
            depth = std::max<std::int32_t>(depth, vertex.depth);
        }
        set_base(shade(0));

        const std::int32_t otz = frame_.otz_at(depth);
        const std::uint32_t white = uv_bits(atlas_.white.corner);
        const TextureWords texture = debugging
                                         ? TextureWords{white | std::uint32_t{atlas_.white.clut().bits} << 16,
                                                        white | std::uint32_t{atlas_.white.page.bits} << 16, white}
                                         : texture_of(triangle, otz <= frame_.fog.front());
        const auto uv = [](std::uint32_t word) { return std::bit_cast<packets::Uv>(static_cast<std::uint16_t>(word)); };
        auto& [a, b, c] = unclipped.corners;
        a.uv = uv(texture.uv0_clut);
        b.uv = uv(texture.uv1_page);
        c.uv = uv(texture.uv2);
        unclipped.clut = {static_cast<std::uint16_t>(texture.uv0_clut >> 16)};
        unclipped.page = {static_cast<std::uint16_t>(texture.uv1_page >> 16)};
        if ((triangle.flags & surface::kSemiTransparent) != 0 && !debugging) {
            unclipped.style = packets::Style::kSemiTransparent;
        }
        draw_clipped(frame_, unclipped, otz);
    }

    Frame& frame_;
    const Atlas& atlas_;
    TerrainView colors_;
    std::int32_t front_;
    /// By land page: its CLUT word << 16 | its tpage word, or 0 if it is not resident.
    std::array<std::uint32_t, 16> detail_{};
    std::array<Facing, 255> facing_;
};

}  // namespace

void draw_terrain(Frame& frame, const Terrain& terrain, const SceneryState& scenery, TerrainView colors) {
    TerrainPainter painter(frame, scenery, colors);
    for (const VisibleBlock& where : visible_blocks(frame.camera.view, frame.projection)) {
        painter.paint(terrain.block(where.square), where);
    }
}

}  // namespace psx::world
