#include "tools/demo/land/mesher.hpp"

#include <cstdlib>
#include <stdexcept>

#include "platform/files/parallel.hpp"
#include "tools/demo/atlas.hpp"
#include "tools/demo/land/buildings.hpp"
#include "tools/demo/land/texturing.hpp"

namespace psx::demo {
namespace {

constexpr int kCellsAcross = world::kSquareSize / kCell;

/// Points at the sun, and is so long that the lighting saturates. A texture then shows at twice its painted brightness,
/// by day and by night.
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

/// How much a segment spends on looks.
struct Detail {
    /// Normals are rounded to multiples of this. Coarser normals are shared by more triangles.
    int normal_step;
    /// The share of wild plants that are kept.
    Real plants;
};

/// A segment takes the first of these that fits its fixed size, with at most 255 triangles in each block.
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
        const Sign* sign = cell_.lot == kSignLot ? sign_in(cell_.at) : nullptr;
        const std::vector<Polygon> pieces = cut_up(cell_.corners, geography_);
        const bool built = is_building(cell_.lot);
        std::size_t triangles = 0;
        for (const Polygon& piece : pieces) {
            triangles += piece.corners.size() - 2;
        }
        // On a steeper slope than this, the gap that is left under a building would show from below.
        constexpr int kLevelEnough = 24;
        const auto [low, high] =
            std::minmax({nw[kHeight], cell_.corners[1][kHeight], cell_.corners[2][kHeight], cell_.corners[3][kHeight]});
        if (sign != nullptr) {
            if (triangles != 2) {
                throw std::logic_error("a road, a shore or a forest crosses the cell of " + std::string(sign->name));
            }
            add_sign(*sign);
        } else if (built && triangles == 2 && high - low <= kLevelEnough) {
            add_ground_around(rectangle({}, kFoundation, kFoundation), true);
        } else {
            for (const Polygon& polygon : pieces) {
                add_polygon(polygon, built);
            }
        }
        if (cell_.lot != 0) {
            const Corner middle = inside_cell(0, 0);
            const Point3 foot = point_of(middle, Cover::kGround);
            add_shape(lot_shape(cell_.lot, cell_.at, *cell_.climate), foot + Point3{0, built ? (low - high) / 3 : 0, 0},
                      built);
        } else if (const Plant plant = geography_.plant[cell_.at];
                   plant != Plant::kBare && cell_.at.chance(61) < detail_.plants) {
            // A tree in a forest is raised, so that its crown shows above the canopy.
            const int above_floor = nw[kForest] > 0 ? 170 : -8;
            add_shape(plant_shape(plant, cell_.at), point_of(nw, Cover::kGround) + Point3{0, above_floor, 0}, false);
        }
    }

    /// The point of the cell that is this far east and south of the cell's middle.
    Corner inside_cell(int east, int south) const {
        const auto& [nw, ne, se, sw] = cell_.corners;
        const Real across = fraction(kCell / 2 + east, kCell);
        return corner_between(corner_between(nw, ne, across), corner_between(sw, se, across),
                              fraction(kCell / 2 + south, kCell));
    }

    /// A rectangle inside the cell, whose center is given from the cell's middle.
    Polygon rectangle(const Point& center, int half_width, int half_depth) const {
        const auto corner = [&](int east, int south) {
            return inside_cell(center.x + east * half_width, center.y + south * half_depth);
        };
        return {{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}};
    }

    /// All of the cell but the rectangle.
    void add_ground_around(const Polygon& inner, bool closed) {
        for (std::size_t i = 0; i < 4; ++i) {
            const std::size_t next = (i + 1) % 4;
            add_polygon({{cell_.corners[i], cell_.corners[next], inner.corners[next], inner.corners[i]}}, closed);
        }
    }

    /// The game stops a walker dead against an object, but steers a walker around closed ground. So a sign is not an
    /// object: it is part of the terrain, and stands on a little closed ground.
    void add_sign(const Sign& sign) {
        const Point center = sign.at - cell_.at.point() - Point{kCell / 2, kCell / 2};
        const Polygon foot = rectangle(center, kSignHalfWidth, kSignHalfDepth);
        add_ground_around(foot, false);
        add_polygon(foot, true);
        add_shape(sign_shape(), point_of(inside_cell(center.x, center.y), Cover::kGround), false);
    }

    static Point3 point_of(const Corner& corner, Cover cover) {
        int height = corner[kLand] <= 0 ? 0 : corner[kHeight] + terrace_height(corner[kPlateau]);
        height += cover == Cover::kCanopy ? world::ground::kCanopyHeight : 0;
        return {corner[kX], cover == Cover::kWay ? std::max(height, kDeckHeight) : height, -corner[kY]};
    }

    /// The geography's normals ignore the terraces, so a cliff's normal is worked out from the plateau's outline.
    Point3 normal_of(const Corner& corner, Cover cover) const {
        if (cover != Cover::kCliff) {
            return {corner[kNormalX], corner[kNormalY], corner[kNormalZ]};
        }
        const Point at = first_.point() + Point{corner[kX], corner[kY]};
        const auto plateau = [&](int east, int south) { return sample(geography_.plateau, at + Point{east, south}); };
        return leaning(unit({plateau(-200, 0) - plateau(200, 0), 1, plateau(0, 200) - plateau(0, -200)}));
    }

    /// Nobody may enter `closed` ground.
    void add_polygon(const Polygon& polygon, bool closed) {
        Surface surface = surface_of(polygon, cell_, geography_, early_);
        if (closed && surface.cover == Cover::kGround) {
            surface.like = {.ground = world::ground::kInaccessible};
        }
        const std::size_t count = polygon.corners.size();
        for (std::size_t i = 1; i + 1 < count; ++i) {
            add_facet({&polygon.corners.front(), &polygon.corners[i], &polygon.corners[i + 1]}, surface);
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

    void add_facet(const std::array<const Corner*, 3>& corners, const Surface& surface) {
        Facet facet = {corners, {}};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            facet.points[i] = point_of(*corners[i], surface.cover);
        }
        const Texturing texturing = texturing_of(facet, surface, cell_);
        const auto point = [&](std::size_t i) {
            return MeshPoint{facet.points[i], normal_of(*corners[i], surface.cover), texturing.uv[i]};
        };
        world::Triangle like = surface.like;
        like.texture = texturing.selector;
        add_triangle({point(0), point(1), point(2)}, like);
    }

    /// One end of a wall: its lowest and highest points, and its column of the wall's picture.
    struct WallEnd {
        Point3 foot, top;
        int column = 0;
    };

    /// An upright quad along a polygon's edge from `a` to `b`, which faces out of the polygon.
    void add_wall(const WallEnd& a, const WallEnd& b, const Patch& patch) {
        // Walls are lit evenly, or each short piece of a forest's edge would stand out.
        constexpr Point3 kNormal = {0, 3700, 0};
        const MeshPoint top_a = {a.top, kNormal, texel_of(patch, a.column, 0)};
        const MeshPoint top_b = {b.top, kNormal, texel_of(patch, b.column, 0)};
        const MeshPoint low_a = {a.foot, kNormal, texel_of(patch, a.column, patch.height)};
        const MeshPoint low_b = {b.foot, kNormal, texel_of(patch, b.column, patch.height)};
        const world::Triangle like = {.texture = land_selector(*cell_.climate, patch),
                                      .ground = world::ground::kInaccessible};
        add_triangle({top_b, top_a, low_a}, like);
        add_triangle({top_b, low_a, low_b}, like);
    }

    /// There is no ground under a forest, so any crack in it shows the sky. The wall therefore ends at the canopy's own
    /// vertices, and the treetops above the wall are polygons of their own. A short edge does without them.
    void add_forest_edge(const Corner& a, const Corner& b) {
        constexpr Point3 kTreetopHeight = {0, 110, 0};
        constexpr int kShortEdge = 300;
        const int east = std::abs(b[kX] - a[kX]);
        const int south = std::abs(b[kY] - a[kY]);
        const auto wall = [&](const Corner& corner) {
            return WallEnd{point_of(corner, Cover::kGround), point_of(corner, Cover::kCanopy),
                           column_along(cell_, corner, east >= south)};
        };
        const auto above = [&](const WallEnd& end) { return WallEnd{end.top, end.top + kTreetopHeight, end.column}; };
        add_wall(wall(a), wall(b), atlas::kForestWall);
        if (hypotenuse(east, south) > kShortEdge) {
            add_wall(above(wall(a)), above(wall(b)), atlas::kForestTreetops);
        }
    }

    void add_bridge_side(const Corner& a, const Corner& b, const WayLayer& layer) {
        const int index = a.ways[layer.index];
        const Way& way = layout().ways[index];
        const bool side = a[layer.aside] == b[layer.aside] && std::abs(a[layer.aside]) == way.half_width();
        const bool end = a[layer.along] == b[layer.along] && a[layer.along] == geography_.way_lengths[index];
        const bool at_shore = a[kLand] == 0 && b[kLand] == 0;
        const bool at_break = a[kY] == b[kY] && first_.point().y + a[kY] == way.broken_at_y;
        const bool broken = early_ && way.broken_at_y && (at_shore || at_break);
        if (!side && !end && !broken) {
            return;
        }
        const Patch& patch = way.kind == WayKind::kPier ? atlas::kPlanks : atlas::kArches;
        // The picture has two arches, and each arch spans one cell.
        const int start = floor_div(std::min(a[layer.along], b[layer.along]), kCell) * kCell;
        const auto wall = [&](const Corner& corner) {
            return WallEnd{point_of(corner, Cover::kGround), point_of(corner, Cover::kWay),
                           (corner[layer.along] - start) * patch.width / (2 * kCell)};
        };
        add_wall(wall(a), wall(b), patch);
    }

    /// The Garden may pass over any shape that is not `solid`.
    void add_shape(const Shape& shape, const Point3& origin, bool solid) {
        for (const Face& face : shape.faces()) {
            const world::Triangle like = {
                .texture = land_selector(*cell_.climate, face.patch),
                .ground = world::ground::kInaccessible,
                .flags = face.patch.translucent ? world::surface::kSemiTransparent : std::uint8_t{0},
                .walk_mask = solid ? std::uint8_t{0} : world::walk::kGarden};
            // Cut-outs and signs are lit from above, so that they are as bright from behind as from the front.
            const bool evenly_lit = face.sheet || cell_.lot == kSignLot;
            const Point3 normal = face.patch.glows ? kGlowingNormal
                                  : evenly_lit     ? shortened({0, gte::kOne, 0}, 0.85_r + cell_.at.chance(60) * 0.3_r)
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
                mesh.texture_set = triangle.texture / atlas::kTilesPerClimate;
            }
        }
    }
    return mesh;
}

writers::Bytes write_map_segment(const Geography& geography, int segment, bool early) {
    for (const Detail& detail : kDetails) {
        const writers::SegmentMesh mesh = mesh_segment(geography, segment, early, detail);
        const auto countable = [](const writers::BlockMesh& block) { return block.triangles.size() <= UINT8_MAX; };
        if (std::all_of(mesh.blocks.begin(), mesh.blocks.end(), countable) &&
            writers::packed_size(mesh) <= world::kSegmentBytes) {
            return writers::write_segment(mesh);
        }
    }
    throw std::length_error("segment " + std::to_string(segment) + " has too many triangles, even without its plants");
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
    // Each segment and its replacement have places of their own in the file, so the threads share no bytes.
    files::in_parallel(world::kMapSegments, 0, [&](std::size_t index) {
        const int segment = static_cast<int>(index);
        store(segment, write_map_segment(geography, segment, false));
        if (const int replacement = world::replace_segment(segment, kEveryVariant); replacement != segment) {
            store(replacement, write_map_segment(geography, segment, true));
        }
    });
    return file;
}

}  // namespace psx::demo
