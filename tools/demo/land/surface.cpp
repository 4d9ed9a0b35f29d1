#include "tools/demo/land/surface.hpp"

#include <cstdlib>

#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

namespace ground = world::ground;
namespace walk = world::walk;

constexpr std::uint8_t kOpenToAll = walk::kFoot | walk::kCar | walk::kGarden | walk::kChocobo | walk::kCarParks |
                                    walk::kGardenParks | walk::kChocoboParks;

template <class Place>
void map_corners(Surface& surface, const Polygon& polygon, const Patch& patch, Place place) {
    surface.like.texture = patch.selector;
    surface.uv.reserve(polygon.corners.size());
    for (const Corner& corner : polygon.corners) {
        const Point texel = place(corner);
        surface.uv.push_back(texel_of(patch, texel.x, texel.y));
    }
}

/// Lays a repeating square flat. One that `turns` lies a different way each time, which hides that it repeats.
void map_flat(Surface& surface, const Polygon& polygon, const Cell& cell, const Patch& patch, bool turns) {
    const int period = patch.width * atlas::kUnitsPerTexel;
    const int cells = period / kCell;
    const GridPoint first = cell.at.moved(-(cell.at.column % cells), -(cell.at.row % cells));
    const Point origin = {first.column % 4 * kCell, first.row % 4 * kCell};
    const std::uint32_t way = turns ? hash(first.index(), 0, 30) : 0;
    map_corners(surface, polygon, patch, [&](const Corner& corner) {
        const int last = patch.width - 1;
        int u = ((corner[kX] - origin.x) * last + period / 2) / period;
        int v = ((corner[kY] - origin.y) * last + period / 2) / period;
        u = (way & 1) != 0 ? last - u : u;
        v = (way & 2) != 0 ? last - v : v;
        return (way & 4) != 0 ? Point{v, u} : Point{u, v};
    });
}

/// The patch's top row lies where the attribute is `top`, and its bottom row where it is `bottom`.
void map_contours(Surface& surface, const Polygon& polygon, const Cell& cell, const Patch& patch, Attribute attribute,
                  int top, int bottom) {
    map_corners(surface, polygon, patch, [&](const Corner& corner) {
        return Point{cell.column_along(attribute, corner), scaled(patch.height - 1, ramp(corner[attribute], top, bottom))};
    });
}

void map_ground(Surface& surface, const Polygon& polygon, const Cell& cell) {
    // Takes the polygon if it reaches into the region or its border.
    const auto within = [&](Attribute region, const Patch& inside, const Patch& border, bool turns) {
        if (polygon.least(region) >= atlas::kBorderReach) {
            map_flat(surface, polygon, cell, inside, turns);
        } else if (polygon.most(region) > -atlas::kBorderReach) {
            const int reach = border.height / 2 * atlas::kUnitsPerTexel;
            map_contours(surface, polygon, cell, border, region, -reach, reach);
        }
        return !surface.uv.empty();
    };
    if (cell.lot == '#' || cell.lot == ':' || cell.lot == 'w' || cell.lot == 'g') {
        const Patch& patch = cell.lot == 'w' ? atlas::kWheat : cell.lot == 'g' ? atlas::kGreens : atlas::kPaving;
        map_flat(surface, polygon, cell, patch, true);
    } else if (!within(kSnow, atlas::kSnow, atlas::kRockToSnow, true) &&
               !within(kRock, atlas::kRock, polygon.mean(kSand) > 0 ? atlas::kSandToRock : atlas::kGrassToRock,
                       false) &&
               !within(kSand, atlas::kSand, atlas::kGrassToSand, false) &&
               !within(kMeadow, atlas::kMeadow, atlas::kGrassToMeadow, true)) {
        map_flat(surface, polygon, cell, atlas::kGrass, true);
    }
}

std::uint8_t ground_type(const Polygon& polygon, const Cell& cell) {
    constexpr int kWetSand = 130;
    if (polygon.mean(kRock) > 80) {
        return ground::kInaccessible;
    }
    if (cell.lot == '#' || cell.lot == ':') {
        return ground::kRoad;
    }
    if (polygon.above(kPlateau, 0)) {
        return ground::kPlateau;
    }
    if (polygon.mean(kLand) < kWetSand) {
        return ground::kShallows;
    }
    if (polygon.mean(kDesert) > 0) {
        return ground::kDesert;
    }
    return polygon.mean(kSand) > 0 ? ground::kEarth : cell.climate->open_ground;
}

Surface open_ground(const Polygon& polygon, const Cell& cell) {
    Surface surface = {.like = {.ground = ground_type(polygon, cell)}};
    if (surface.like.ground != ground::kInaccessible) {
        surface.like.walk_mask = kOpenToAll;
        surface.like.flags = world::surface::kRagnarokLands;
    }
    map_ground(surface, polygon, cell);
    return surface;
}

Surface water(const Polygon& polygon, const Cell& cell) {
    Surface surface = {Cover::kWater, {.flags = world::surface::kWater, .walk_mask = walk::kGarden | walk::kChocobo}};
    if (polygon.above(kLand, -atlas::kSurfReach)) {
        surface.like.ground = ground::kCoast;
        map_contours(surface, polygon, cell, atlas::kSurf, kLand, 0, -atlas::kSurfReach);
    } else if (polygon.most(kLand) > -atlas::kShallowsReach) {
        surface.like.ground = ground::kSea;
        map_contours(surface, polygon, cell, atlas::kShallows, kLand, -atlas::kSurfReach, -atlas::kShallowsReach);
    } else {
        surface.like.ground = ground::kOpenSea;
        surface.like.walk_mask = walk::kGarden;
        map_flat(surface, polygon, cell, atlas::kDeeps[hash(cell.at.column / 2, cell.at.row / 2, 31) & 1], true);
    }
    return surface;
}

std::optional<Surface> way_surface(const Polygon& polygon, const Geography& geography, const WayLayer& layer, bool early) {
    const int index = polygon.way(layer);
    if (index == WayMark::kNoWay) {
        return std::nullopt;
    }
    const Way& way = layout().ways[index];
    const int half = way.half_width();
    const int along = polygon.mean(layer.along);
    if (polygon.least(layer.aside) < -half || polygon.most(layer.aside) > half || along < 0 ||
        along >= geography.way_lengths[index] || (early && way.built_late && !polygon.above(kLand, 0))) {
        return std::nullopt;
    }
    Surface surface = {.cover = Cover::kWay,
                       .like = {.ground = way.kind == WayKind::kRailway ? ground::kRailway : ground::kRoad,
                                .flags = world::surface::kRoad | world::surface::kWater,
                                .walk_mask = kOpenToAll},
                       .layer = layer};
    if (polygon.above(kLand, 0)) {
        surface.like.flags |= world::surface::kRagnarokLands;
    } else {
        surface.like.walk_mask &= static_cast<std::uint8_t>(~walk::kGardenParks);
    }
    const Patch& patch = atlas::kWays[static_cast<std::size_t>(way.kind)];
    const int start = floor_div(polygon.least(layer.along), atlas::kWayPeriod) * atlas::kWayPeriod;
    map_corners(surface, polygon, patch, [&](const Corner& corner) {
        return Point{(corner[layer.along] - start + atlas::kWayUnitsPerTexel / 2) / atlas::kWayUnitsPerTexel,
                     scaled(patch.height - 1, ramp(corner[layer.aside], -half, half))};
    });
    return surface;
}

Surface land_surface(const Polygon& polygon, const Cell& cell) {
    for (const int terrace : kTerraces) {
        if (polygon.above(kPlateau, terrace) && !polygon.above(kPlateau, terrace + kCliffWidth)) {
            Surface cliff = {Cover::kCliff, {.ground = ground::kInaccessible}};
            map_contours(cliff, polygon, cell, atlas::kCliff, kPlateau, terrace + kCliffWidth, terrace);
            return cliff;
        }
    }
    if (!polygon.above(kForest, 0)) {
        return open_ground(polygon, cell);
    }
    Surface canopy = {Cover::kCanopy,
                      {.ground = cell.climate->forest_ground,
                       .walk_mask = walk::kFoot | walk::kGarden | walk::kChocobo | walk::kChocoboParks}};
    map_flat(canopy, polygon, cell, atlas::kCanopy, false);
    return canopy;
}

Surface untriggered_surface(const Polygon& polygon, const Cell& cell, const Geography& geography, bool early) {
    for (const WayLayer& layer : kWayLayers) {
        const std::optional<Surface> way = cell.lot != '#' ? way_surface(polygon, geography, layer, early) : std::nullopt;
        if (way) {
            return *way;
        }
    }
    if (!polygon.above(kLand, 0)) {
        return water(polygon, cell);
    }
    Surface surface = land_surface(polygon, cell);
    surface.like.texture = cell.texture({.selector = surface.like.texture});
    return surface;
}

}  // namespace

bool Cell::contours_run_east(Attribute attribute) const {
    const int falling = corners[2][attribute] - corners[0][attribute];
    const int rising = corners[1][attribute] - corners[3][attribute];
    return std::abs(falling - rising) >= std::abs(falling + rising);
}

int Cell::column_along(Attribute attribute, const Corner& corner) const {
    constexpr int kPeriod = 2 * kCell;
    const int along =
        contours_run_east(attribute) ? corner[kX] - at.column % 4 / 2 * kPeriod : corner[kY] - at.row % 4 / 2 * kPeriod;
    return (along * 63 + kPeriod / 2) / kPeriod;
}

Surface surface_of(const Polygon& polygon, const Cell& cell, const Geography& geography, bool early) {
    Surface surface = untriggered_surface(polygon, cell, geography, early);
    if ((cell.lot == '#' || cell.lot == '+') && surface.cover != Cover::kWater) {
        surface.like.flags |= world::surface::kTrigger;
        surface.like.flags &= static_cast<std::uint8_t>(~world::surface::kRagnarokLands);
        surface.like.walk_mask &= static_cast<std::uint8_t>(~walk::kGardenParks);
    }
    return surface;
}

world::TexCoord texel_of(const Patch& patch, int u, int v) {
    return {static_cast<std::uint8_t>(patch.u + std::clamp(u, 0, patch.width - 1)),
            static_cast<std::uint8_t>(patch.v + std::clamp(v, 0, patch.height - 1))};
}

}  // namespace psx::demo
