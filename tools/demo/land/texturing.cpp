#include "tools/demo/land/texturing.hpp"

#include <cstdlib>
#include <limits>
#include <optional>

#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

constexpr int kLastTexel = atlas::kTileSize - 1;
constexpr int kCellsAcrossTile = atlas::kTileSpan / kCell, kCellsAcrossBlock = world::kSquareSize / kCell;

struct Range {
    int least = 0, most = 0;

    int middle() const { return (least + most) / 2; }
};

Range range_of(const std::array<int, 3>& values) {
    const auto [least, most] = std::minmax({values[0], values[1], values[2]});
    return {least, most};
}

Range range_of(const Facet& facet, Attribute attribute) {
    return range_of({(*facet.corners[0])[attribute], (*facet.corners[1])[attribute], (*facet.corners[2])[attribute]});
}

/// `place(corner)` gives each corner's texel, counted from the corner of the patch.
template <class Place>
Texturing map_corners(const Facet& facet, const Patch& patch, Place place) {
    Texturing texturing = {patch.selector};
    for (std::size_t i = 0; i < facet.corners.size(); ++i) {
        const Point texel = place(*facet.corners[i]);
        texturing.uv[i] = texel_of(patch, texel.x, texel.y);
    }
    return texturing;
}

/// About how many map units a texel covers on the facet, in the direction in which the texture is stretched most.
int stretch_of(const Facet& facet, const Texturing& texturing) {
    const auto& [a, b, c] = texturing.uv;
    const int area = std::abs((b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v));
    const Point3 first = facet.points[1] - facet.points[0];
    const Point3 second = facet.points[2] - facet.points[0];
    const auto length = [&](int of_first, int of_second) {
        return hypotenuse(
            hypotenuse(first.x * of_first - second.x * of_second, first.z * of_first - second.z * of_second),
            first.y * of_first - second.y * of_second);
    };
    // Each length, divided by the area, is the distance on the facet from one texel to the next along u or along v.
    return area == 0 ? std::numeric_limits<int>::max()
                     : hypotenuse(length(c.v - a.v, b.v - a.v), length(c.u - a.u, b.u - a.u)) / area;
}

/// One of the eight ways to mirror and turn a square picture, which hide that the picture repeats.
struct Symmetry {
    std::uint32_t bits = 0;

    /// The same for all the cells under one copy of a picture that is `cells` wide.
    static Symmetry random(const Cell& cell, int cells) {
        return {hash(cell.at.moved(-(cell.at.column % cells), -(cell.at.row % cells)).index(), 0, 30)};
    }

    /// Moves a place in a square whose coordinates run from 0 to `last`.
    Point apply(const Point& place, int last) const {
        const int u = (bits & 1) != 0 ? last - place.x : place.x;
        const int v = (bits & 2) != 0 ? last - place.y : place.y;
        return (bits & 4) != 0 ? Point{v, u} : Point{u, v};
    }
};

/// Projects a repeating square picture straight down.
Texturing map_from_above(const Facet& facet, const Cell& cell, const Patch& patch, Symmetry symmetry) {
    const int period = patch.width * atlas::kUnitsPerTexel;
    const int cells = period / kCell;
    const Point origin = {cell.at.column % kCellsAcrossBlock / cells * period,
                          cell.at.row % kCellsAcrossBlock / cells * period};
    const int last = patch.width - 1;
    return map_corners(facet, patch, [&](const Corner& corner) {
        return symmetry.apply({((corner[kX] - origin.x) * last + period / 2) / period,
                               ((corner[kY] - origin.y) * last + period / 2) / period},
                              last);
    });
}

Texturing map_from_above_turned(const Facet& facet, const Cell& cell, const Patch& patch) {
    return map_from_above(facet, cell, patch, Symmetry::random(cell, patch.width * atlas::kUnitsPerTexel / kCell));
}

/// Projects a picture of four tiles, which covers a block, straight down. A cell lies under only one of the tiles.
Texturing map_quarters(const Facet& facet, const Cell& cell, const atlas::Quarters& quarters, Symmetry symmetry) {
    const Point quarter = symmetry.apply(
        {cell.at.column % kCellsAcrossBlock / kCellsAcrossTile, cell.at.row % kCellsAcrossBlock / kCellsAcrossTile}, 1);
    return map_from_above(facet, cell, quarters[2 * quarter.y + quarter.x], symmetry);
}

/// Whether the attribute changes more from north to south than from west to east, so that its contours run east.
bool contours_run_east(const Cell& cell, Attribute attribute) {
    const int falling = cell.corners[2][attribute] - cell.corners[0][attribute];
    const int rising = cell.corners[1][attribute] - cell.corners[3][attribute];
    return std::abs(falling - rising) >= std::abs(falling + rising);
}

/// Lays a tile along the contours of an attribute: its top row where the attribute is `top`, and its bottom row where
/// the attribute is `bottom`.
Texturing map_contours(const Facet& facet, const Cell& cell, const Patch& patch, Attribute attribute, int top,
                       int bottom) {
    const auto along = [&](bool eastward) {
        return map_corners(facet, patch, [&](const Corner& corner) {
            return Point{column_along(cell, corner, eastward),
                         scaled(kLastTexel, ramp(corner[attribute], top, bottom))};
        });
    };
    // The cell's own direction keeps the picture unbroken across the cell, so it gives way only to a much better one.
    const bool eastward = contours_run_east(cell, attribute);
    const Texturing usual = along(eastward);
    const Texturing other = along(!eastward);
    return stretch_of(facet, other) < stretch_of(facet, usual) / 2 ? other : usual;
}

/// Chooses a rock face, which is lighter the more that the facet is turned toward the sun than the slope around it.
/// Lighting is smooth across a mountain, so this is what makes its crags stand out.
std::size_t rock_shade(const Facet& facet, const Point3& normal) {
    constexpr Point3 kToSun = {-2000, 3277, -1428};
    constexpr int kStep = 260;
    // The geography's normals exaggerate slopes by 16 / 9, which is undone here.
    Point3 slope;
    for (const Corner* corner : facet.corners) {
        slope = slope + Point3{(*corner)[kNormalX], (*corner)[kNormalY] * 16 / 9, (*corner)[kNormalZ]};
    }
    const int sunnier = dot(normal - unit(slope), kToSun) / gte::kOne;
    return static_cast<std::size_t>(std::clamp(floor_div(sunnier, kStep) + 2, 0, 3));
}

/// Lays part of a rock face in the facet's own plane, upright, so that no slope stretches it.
Texturing map_rock_face(const Facet& facet, const Cell& cell) {
    const Point3 first = facet.points[1] - facet.points[0];
    const Point3 second = facet.points[2] - facet.points[0];
    const Point3 normal = unit(cross(first, second));
    const Point3 level = normal.x == 0 && normal.z == 0 ? Point3{gte::kOne, 0, 0} : unit({-normal.z, 0, normal.x});
    const Point3 downhill = unit(cross(level, normal));
    const auto distances = [&](const Point3& axis) {
        return std::array{0, dot(first, axis) / gte::kOne, dot(second, axis) / gte::kOne};
    };
    const std::uint32_t bits = hash(cell.at.index(), first.x + second.z, 32);
    // The texels along one axis, at a random place in the tile. A facet too large for the tile is stretched.
    const auto texels = [](std::array<int, 3> along, std::uint32_t random) {
        const auto [least, most] = range_of(along);
        const int span = std::max(most - least, atlas::kTileSpan);
        const int shift = static_cast<int>(random % static_cast<std::uint32_t>(span - (most - least) + 1));
        for (int& value : along) {
            value = ((value - least + shift) * kLastTexel + span / 2) / span;
        }
        return along;
    };
    const std::array u = texels(distances(level), bits & 0xFFFF);
    const std::array v = texels(distances(downhill), bits >> 16);
    const Patch& patch = atlas::kRockFaces[rock_shade(facet, normal)];
    return {patch.selector, {texel_of(patch, u[0], v[0]), texel_of(patch, u[1], v[1]), texel_of(patch, u[2], v[2])}};
}

/// The plain texture of the ground inside a region: kSnow, kRock, kSand or kMeadow.
Texturing map_inside(const Facet& facet, const Cell& cell, Attribute region) {
    switch (region) {
        case kRock:
            return map_rock_face(facet, cell);
        case kSand:
            // The ripples all run one way, so the sand is never turned.
            return map_quarters(facet, cell, atlas::kSand, {});
        default:
            return map_from_above_turned(facet, cell, region == kSnow ? atlas::kSnow : atlas::kMeadow);
    }
}

/// The texture of a facet that lies in a region or on its border, and nothing for a facet outside the region.
std::optional<Texturing> map_region(const Facet& facet, const Cell& cell, Attribute region, const Patch& border) {
    // Rock shows every smear. Where its border would be stretched more than this, the facet takes one plain ground.
    constexpr int kMostStretch = 3 * atlas::kUnitsPerTexel;
    const Range range = range_of(facet, region);
    if (range.least >= atlas::kBorderReach) {
        return map_inside(facet, cell, region);
    }
    if (range.most <= -atlas::kBorderReach) {
        return std::nullopt;
    }
    const Texturing mixed =
        map_contours(facet, cell, border, region, -atlas::kBorderHalfWidth, atlas::kBorderHalfWidth);
    if ((region != kSnow && region != kRock) || stretch_of(facet, mixed) <= kMostStretch) {
        return mixed;
    }
    return range.middle() > 0 ? std::optional(map_inside(facet, cell, region)) : std::nullopt;
}

Texturing map_ground(const Facet& facet, const Cell& cell) {
    for (const auto& [letter, patch] : {std::pair{'#', atlas::kPaving},
                                        {':', atlas::kPaving},
                                        {'w', atlas::kWheat},
                                        {'g', atlas::kGreens},
                                        {'f', atlas::kFlowerBed}}) {
        if (cell.lot == letter) {
            return map_from_above_turned(facet, cell, patch);
        }
    }
    const Patch& rock_border = range_of(facet, kSand).middle() > 0 ? atlas::kSandToRock : atlas::kGrassToRock;
    for (const auto& [region, border] : {std::pair{kSnow, atlas::kRockToSnow},
                                         {kRock, rock_border},
                                         {kSand, atlas::kGrassToSand},
                                         {kMeadow, atlas::kGrassToMeadow}}) {
        if (const std::optional<Texturing> texturing = map_region(facet, cell, region, border)) {
            return *texturing;
        }
    }
    return map_quarters(facet, cell, atlas::kGrass, Symmetry::random(cell, kCellsAcrossBlock));
}

Texturing map_cliff(const Facet& facet, const Cell& cell) {
    const int terrace = range_of(facet, kPlateau).least < kTerraces[1] ? kTerraces[0] : kTerraces[1];
    return map_contours(facet, cell, atlas::kCliff, kPlateau, terrace + kCliffWidth, terrace);
}

Texturing map_way(const Facet& facet, const WayLayer& layer) {
    const Way& way = layout().ways[facet.corners[0]->ways[layer.index]];
    const Patch& patch = atlas::kWays[static_cast<std::size_t>(way.kind)];
    const int start = floor_div(range_of(facet, layer.along).least, atlas::kWayPeriod) * atlas::kWayPeriod;
    return map_corners(facet, patch, [&](const Corner& corner) {
        return Point{(corner[layer.along] - start + atlas::kWayUnitsPerTexel / 2) / atlas::kWayUnitsPerTexel,
                     scaled(patch.height - 1, ramp(corner[layer.aside], -way.half_width(), way.half_width()))};
    });
}

Texturing in_climate(Texturing texturing, const Cell& cell) {
    texturing.selector = land_selector(*cell.climate, {.selector = texturing.selector});
    return texturing;
}

}  // namespace

Texturing texturing_of(const Facet& facet, const Surface& surface, const Cell& cell) {
    switch (surface.cover) {
        case Cover::kSurf:
            return map_contours(facet, cell, atlas::kSurf, kLand, 0, -atlas::kSurfReach);
        case Cover::kShallows:
            return map_contours(facet, cell, atlas::kShallows, kLand, -atlas::kSurfReach, -atlas::kShallowsReach);
        case Cover::kDeepWater:
            return map_from_above_turned(
                facet, cell,
                atlas::kDeeps[hash(cell.at.column / kCellsAcrossTile, cell.at.row / kCellsAcrossTile, 31) & 1]);
        case Cover::kWay:
            return map_way(facet, surface.layer);
        case Cover::kCliff:
            return in_climate(map_cliff(facet, cell), cell);
        case Cover::kCanopy:
            return in_climate(map_from_above(facet, cell, atlas::kCanopy, {}), cell);
        default:
            return in_climate(map_ground(facet, cell), cell);
    }
}

std::uint8_t land_selector(const Climate& climate, const Patch& patch) {
    return static_cast<std::uint8_t>(climate.texture_set * atlas::kTilesPerClimate + patch.selector);
}

world::TexCoord texel_of(const Patch& patch, int u, int v) {
    return {static_cast<std::uint8_t>(patch.u + std::clamp(u, 0, patch.width - 1)),
            static_cast<std::uint8_t>(patch.v + std::clamp(v, 0, patch.height - 1))};
}

int column_along(const Cell& cell, const Corner& corner, bool eastward) {
    const int tiles_before = (eastward ? cell.at.column : cell.at.row) % kCellsAcrossBlock / kCellsAcrossTile;
    const int along = corner[eastward ? kX : kY] - tiles_before * atlas::kTileSpan;
    return (along * kLastTexel + atlas::kTileSpan / 2) / atlas::kTileSpan;
}

}  // namespace psx::demo
