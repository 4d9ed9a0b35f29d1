#include "tools/demo/land/surface.hpp"

#include <optional>

#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

namespace ground = world::ground;
namespace walk = world::walk;

constexpr std::uint8_t kOpenToAll = walk::kFoot | walk::kCar | walk::kGarden | walk::kChocobo | walk::kCarParks |
                                    walk::kGardenParks | walk::kChocoboParks;

std::uint8_t ground_type(const Polygon& polygon, const Cell& cell) {
    constexpr int kWetSandHeight = 130, kWalkableScree = 80;
    if (polygon.mean(kRock) > kWalkableScree) {
        return ground::kInaccessible;
    }
    if (cell.lot == '#' || cell.lot == ':') {
        return ground::kRoad;
    }
    if (polygon.above(kPlateau, 0)) {
        return ground::kPlateau;
    }
    if (polygon.mean(kLand) < kWetSandHeight) {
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
    return surface;
}

Surface water(const Polygon& polygon) {
    const auto of = [](Cover cover, std::uint8_t type, std::uint8_t walk_mask) {
        return Surface{cover, {.ground = type, .flags = world::surface::kWater, .walk_mask = walk_mask}};
    };
    if (polygon.above(kLand, -atlas::kSurfReach)) {
        return of(Cover::kSurf, ground::kCoast, walk::kGarden | walk::kChocobo);
    }
    if (polygon.most(kLand) > -atlas::kShallowsReach) {
        return of(Cover::kShallows, ground::kSea, walk::kGarden | walk::kChocobo);
    }
    return of(Cover::kDeepWater, ground::kOpenSea, walk::kGarden);
}

/// Nothing if the polygon is not part of the layer's way.
std::optional<Surface> way_surface(const Polygon& polygon, const Cell& cell, const Geography& geography,
                                   const WayLayer& layer, bool early) {
    const int index = polygon.way(layer);
    if (index == WayMark::kNoWay) {
        return std::nullopt;
    }
    const Way& way = layout().ways[index];
    const int half = way.half_width();
    const int along = polygon.mean(layer.along);
    const bool missing = early && way.broken_at_y && cell.at.point().y < *way.broken_at_y && !polygon.above(kLand, 0);
    if (polygon.least(layer.aside) < -half || polygon.most(layer.aside) > half || along < 0 ||
        along >= geography.way_lengths[index] || missing) {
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
    return surface;
}

Surface land_surface(const Polygon& polygon, const Cell& cell) {
    for (const int terrace : kTerraces) {
        if (polygon.above(kPlateau, terrace) && !polygon.above(kPlateau, terrace + kCliffWidth)) {
            return {Cover::kCliff, {.ground = ground::kInaccessible}};
        }
    }
    if (!polygon.above(kForest, 0)) {
        return open_ground(polygon, cell);
    }
    return {Cover::kCanopy,
            {.ground = cell.climate->forest_ground,
             .walk_mask = walk::kFoot | walk::kGarden | walk::kChocobo | walk::kChocoboParks}};
}

Surface untriggered_surface(const Polygon& polygon, const Cell& cell, const Geography& geography, bool early) {
    for (const WayLayer& layer : kWayLayers) {
        const std::optional<Surface> way =
            cell.lot != '#' ? way_surface(polygon, cell, geography, layer, early) : std::nullopt;
        if (way) {
            return *way;
        }
    }
    if (!polygon.above(kLand, 0)) {
        return water(polygon);
    }
    return land_surface(polygon, cell);
}

}  // namespace

Surface surface_of(const Polygon& polygon, const Cell& cell, const Geography& geography, bool early) {
    Surface surface = untriggered_surface(polygon, cell, geography, early);
    if ((cell.lot == '#' || cell.lot == '+') && !surface.is_water()) {
        surface.like.flags |= world::surface::kTrigger;
        surface.like.flags &= static_cast<std::uint8_t>(~world::surface::kRagnarokLands);
        surface.like.walk_mask &= static_cast<std::uint8_t>(~walk::kGardenParks);
    }
    return surface;
}

}  // namespace psx::demo
