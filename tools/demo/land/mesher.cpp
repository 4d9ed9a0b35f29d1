#include "tools/demo/land/mesher.hpp"

#include <cstdlib>

#include "tools/demo/atlas.hpp"
#include "tools/demo/land/buildings.hpp"
#include "tools/demo/land/surface.hpp"

namespace psx::demo {
namespace {

constexpr int kCellsAcross = world::kSquareSize / kCell;

/// So long, toward the sun, that the light saturates: the texture then shows at twice its brightness in any zone.
constexpr Point3 kGlowingNormal = {-14000, 28000, -14000};

struct MeshPoint {
    Point3 at, normal;
    world::TexCoord uv;
};

Point3 shortened(const Point3& normal, Real by) {
    return {scaled(normal.x, by), scaled(normal.y, by), scaled(normal.z, by)};
}

/// A wall is lit as if it leaned back, which stands in for the light of the sky.
Point3 leaning(const Point3& normal) { return unit(normal + Point3{0, 2200, 0}); }

/// What a segment may spend its bytes on. Coarser normals are shared more often.
struct Detail {
    int normal_step;
    /// The share of wild plants that stand.
    Real plants;
};

/// A segment takes the first of these that fits its fixed size.
constexpr std::array<Detail, 6> kDetails = {
    {{64, 1_r}, {256, 1_r}, {512, 1_r}, {512, 0.5_r}, {1024, 0.25_r}, {1024, 0_r}}};

class SquareMesher {
public:
    SquareMesher(const Geography& geography, world::Square square, bool early, const Detail& detail)
        : geography_(geography),
          first_{square.column * kCellsAcross, square.row * kCellsAcross},
          early_(early),
          detail_(detail) {}

    writers::BlockMesh mesh() {
        std::array<std::array<Corner, kCellsAcross + 1>, kCellsAcross + 1> corners;
        for (int row = 0; row <= kCellsAcross; ++row) {
            for (int column = 0; column <= kCellsAcross; ++column) {
                corners[row][column] = corner_at(geography_, first_.moved(column, row), first_.point());
            }
        }
        for (int row = 0; row < kCellsAcross; ++row) {
            for (int column = 0; column < kCellsAcross; ++column) {
                const GridPoint at = first_.moved(column, row);
                cell_ = {at,
                         {corners[row][column], corners[row][column + 1], corners[row + 1][column + 1],
                          corners[row + 1][column]},
                         geography_.lot[at],
                         &climate_of(geography_.climate[at])};
                add_cell();
            }
        }
        // A query takes the first triangle at a point, which must be the ground and not what stands on it.
        std::stable_partition(block_.triangles.begin(), block_.triangles.end(), [](const world::Triangle& triangle) {
            return triangle.ground != world::ground::kInaccessible;
        });
        return std::move(block_);
    }

private:
    void add_cell() {
        const Corner& nw = cell_.corners[0];
        const std::vector<Polygon> pieces = cut_up(cell_.corners, geography_);
        const bool built = is_building(cell_.lot);
        std::size_t triangles = 0;
        for (const Polygon& piece : pieces) {
            triangles += piece.corners.size() - 2;
        }
        // On a slope, the gap that a yard leaves for its building would show from below.
        const auto [low, high] =
            std::minmax({nw[kHeight], cell_.corners[1][kHeight], cell_.corners[2][kHeight], cell_.corners[3][kHeight]});
        if (built && triangles == 2 && high - low <= 24) {
            add_yard();
        } else {
            for (const Polygon& polygon : pieces) {
                add_polygon(polygon, built);
            }
        }
        if (cell_.lot != 0) {
            const Corner middle = inside_cell(0, 0);
            const Point3 foot = point_of(middle, Cover::kGround);
            add_shape(lot_shape(cell_.lot, cell_.at, *cell_.climate),
                      foot + Point3{0, built ? (low - high) / 3 : 0, 0});
        } else if (const Plant plant = geography_.plant[cell_.at];
                   plant != Plant::kBare && cell_.at.chance(61) < detail_.plants) {
            const int above_floor = nw[kForest] > 0 ? 170 : -8;
            add_shape(plant_shape(plant, cell_.at), point_of(nw, Cover::kGround) + Point3{0, above_floor, 0});
        }
    }

    /// From the cell's middle.
    Corner inside_cell(int east, int south) const {
        const auto& [nw, ne, se, sw] = cell_.corners;
        const Real across = fraction(kCell / 2 + east, kCell);
        return corner_between(corner_between(nw, ne, across), corner_between(sw, se, across),
                              fraction(kCell / 2 + south, kCell));
    }

    /// The ground around a building.
    void add_yard() {
        const std::array inner = {inside_cell(-kFoundation, -kFoundation), inside_cell(kFoundation, -kFoundation),
                                  inside_cell(kFoundation, kFoundation), inside_cell(-kFoundation, kFoundation)};
        for (std::size_t i = 0; i < 4; ++i) {
            add_polygon({{cell_.corners[i], cell_.corners[(i + 1) % 4], inner[(i + 1) % 4], inner[i]}}, true);
        }
    }

    static Point3 point_of(const Corner& corner, Cover cover) {
        int height = corner[kLand] <= 0 ? 0 : corner[kHeight] + terrace_height(corner[kPlateau]);
        height += cover == Cover::kCanopy ? world::ground::kCanopyHeight : 0;
        return {corner[kX], cover == Cover::kWay ? std::max(height, kDeckHeight) : height, -corner[kY]};
    }

    /// A cliff faces down its slope, the same way across the cell.
    Point3 normal_of(const Corner& corner, Cover cover) const {
        if (cover != Cover::kCliff) {
            return {corner[kNormalX], corner[kNormalY], corner[kNormalZ]};
        }
        const Point at = first_.point() + Point{corner[kX], corner[kY]};
        const auto plateau = [&](int east, int south) { return sample(geography_.plateau, at + Point{east, south}); };
        return leaning(unit({plateau(-200, 0) - plateau(200, 0), 1, plateau(0, 200) - plateau(0, -200)}));
    }

    void add_polygon(const Polygon& polygon, bool closed) {
        Surface surface = surface_of(polygon, cell_, geography_, early_);
        if (closed && surface.cover == Cover::kGround) {
            surface.like = {.texture = surface.like.texture, .ground = world::ground::kInaccessible};
        }
        const auto point = [&](std::size_t i) {
            const Corner& corner = polygon.corners[i];
            return MeshPoint{point_of(corner, surface.cover), normal_of(corner, surface.cover), surface.uv[i]};
        };
        const std::size_t count = polygon.corners.size();
        for (std::size_t i = 1; i + 1 < count; ++i) {
            add_triangle({point(0), point(i), point(i + 1)}, surface.like);
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Corner& a = polygon.corners[i];
            const Corner& b = polygon.corners[(i + 1) % count];
            if (surface.cover == Cover::kCanopy && a[kForest] == 0 && b[kForest] == 0) {
                add_forest_edge(a, b);
            } else if (surface.cover == Cover::kWay) {
                add_bridge_side(a, b, surface.layer);
            }
        }
    }

    /// From `a` to `b` along a polygon's edge, facing out of it.
    void add_wall(const Corner& a, const Corner& b, const Patch& patch, std::array<int, 2> columns,
                  std::array<int, 2> tops) {
        const Point3 foot_a = point_of(a, Cover::kGround);
        const Point3 foot_b = point_of(b, Cover::kGround);
        // The forest's edge is lit evenly, or each short piece of it would stand out.
        const Point3 normal = {0, 3700, 0};
        const MeshPoint top_a = {{foot_a.x, tops[0], foot_a.z}, normal, texel_of(patch, columns[0], 0)};
        const MeshPoint top_b = {{foot_b.x, tops[1], foot_b.z}, normal, texel_of(patch, columns[1], 0)};
        const MeshPoint low_a = {foot_a, normal, texel_of(patch, columns[0], patch.height)};
        const MeshPoint low_b = {foot_b, normal, texel_of(patch, columns[1], patch.height)};
        const world::Triangle like = {.texture = cell_.texture(patch), .ground = world::ground::kInaccessible};
        add_triangle({top_b, top_a, low_a}, like);
        add_triangle({top_b, low_a, low_b}, like);
    }

    void add_forest_edge(const Corner& a, const Corner& b) {
        // Its ragged top stands above the canopy.
        constexpr int kCrowns = 100;
        add_wall(a, b, atlas::kForestEdge, {cell_.column_along(kForest, a), cell_.column_along(kForest, b)},
                 {point_of(a, Cover::kCanopy).y + kCrowns, point_of(b, Cover::kCanopy).y + kCrowns});
    }

    void add_bridge_side(const Corner& a, const Corner& b, const WayLayer& layer) {
        const int index = a.ways[layer.index];
        const Way& way = layout().ways[index];
        const bool side = a[layer.aside] == b[layer.aside] && std::abs(a[layer.aside]) == way.half_width();
        const bool end = a[layer.along] == b[layer.along] && a[layer.along] == geography_.way_lengths[index];
        const bool broken = early_ && way.built_late && a[kLand] == 0 && b[kLand] == 0;
        if (!side && !end && !broken) {
            return;
        }
        const Patch& patch = way.kind == WayKind::kPier ? atlas::kPlanks : atlas::kArches;
        // Two arches to the picture, and one to 512 units.
        const int start = floor_div(std::min(a[layer.along], b[layer.along]), kCell) * kCell;
        const auto column = [&](const Corner& corner) { return (corner[layer.along] - start) / 32; };
        add_wall(a, b, patch, {column(a), column(b)}, {point_of(a, Cover::kWay).y, point_of(b, Cover::kWay).y});
    }

    void add_shape(const Shape& shape, const Point3& origin) {
        for (const Face& face : shape.faces()) {
            const world::Triangle like = {
                .texture = cell_.texture(face.patch),
                .ground = world::ground::kInaccessible,
                .flags = face.patch.translucent ? world::surface::kSemiTransparent : std::uint8_t{0},
                .walk_mask = is_building(cell_.lot) ? std::uint8_t{0} : world::walk::kGarden};
            const Point3 normal = face.patch.glows ? kGlowingNormal
                                  : face.sheet     ? shortened({0, gte::kOne, 0}, 0.85_r + cell_.at.chance(60) * 0.3_r)
                                                   : leaning(face.normal());
            const auto point = [&](std::size_t i) { return MeshPoint{origin + face.corners[i], normal, face.uv(i)}; };
            for (std::size_t i = 1; i + 1 < face.corners.size(); ++i) {
                add_triangle({point(0), point(i), point(i + 1)}, like);
                if (face.sheet) {
                    add_triangle({point(0), point(i + 1), point(i)}, like);
                }
            }
        }
    }

    void add_triangle(const std::array<MeshPoint, 3>& points, world::Triangle triangle) {
        const auto coarse = [step = detail_.normal_step](int value) {
            return floor_div(value + step / 2, step) * step;
        };
        if (points[0].at == points[1].at || points[1].at == points[2].at || points[2].at == points[0].at) {
            return;
        }
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Point3& normal = points[i].normal;
            triangle.vertices[i] = block_.vertex(y_down(points[i].at));
            triangle.normals[i] = block_.normal(y_down({coarse(normal.x), coarse(normal.y), coarse(normal.z)}));
            triangle.uv[i] = points[i].uv;
        }
        block_.triangles.push_back(triangle);
    }

    const Geography& geography_;
    GridPoint first_;
    bool early_;
    Detail detail_;
    Cell cell_;
    writers::BlockMesh block_;
};

writers::SegmentMesh mesh_segment(const Geography& geography, int segment, bool early, const Detail& detail) {
    writers::SegmentMesh mesh;
    for (int block = 0; block < world::kBlocksPerSegment; ++block) {
        const auto square = world::Square::in_segment(segment, block);
        mesh.blocks[block] = SquareMesher(geography, square, early, detail).mesh();
        for (const world::Triangle& triangle : mesh.blocks[block].triangles) {
            if ((triangle.flags & world::surface::kWater) == 0) {
                mesh.texture_set = triangle.texture >> 5;
            }
        }
    }
    return mesh;
}

writers::Bytes write_map_segment(const Geography& geography, int segment, bool early) {
    writers::SegmentMesh mesh;
    for (const Detail& detail : kDetails) {
        mesh = mesh_segment(geography, segment, early, detail);
        if (writers::packed_size(mesh) <= world::kSegmentBytes) {
            break;
        }
    }
    return writers::write_segment(mesh);
}

}  // namespace

writers::BlockMesh mesh_square(const Geography& geography, world::Square square, bool early) {
    return SquareMesher(geography, square, early, kDetails[0]).mesh();
}

writers::Bytes write_terrain(const Geography& geography) {
    constexpr std::uint16_t kEveryVariant = 0x7F;
    writers::Bytes file(std::size_t{world::kFileSegments} * world::kSegmentBytes);
    const auto store = [&](int place, const writers::Bytes& bytes) {
        std::copy(bytes.begin(), bytes.end(), file.begin() + std::ptrdiff_t{place} * world::kSegmentBytes);
    };
    for (int segment = 0; segment < world::kMapSegments; ++segment) {
        store(segment, write_map_segment(geography, segment, false));
        if (const int replacement = world::replace_segment(segment, kEveryVariant); replacement != segment) {
            store(replacement, write_map_segment(geography, segment, true));
        }
    }
    return file;
}

}  // namespace psx::demo
