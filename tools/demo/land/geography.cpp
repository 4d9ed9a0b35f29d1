#include "tools/demo/land/geography.hpp"

#include <cstdlib>
#include <tuple>

#include "tools/demo/demo.hpp"

namespace psx::demo {
namespace {

/// Points further out than this are plain sea, and are spared the work.
constexpr int kOffshore = -1500;

Point short_way(const Point& from, const Point& to) {
    return {world::shorten(to.x - from.x, world::kMapWidth), world::shorten(to.y - from.y, world::kMapHeight)};
}

/// Roughly how far the point is inside the ellipse of the nearest continent, and that continent's climate.
std::pair<int, ClimateId> nearest_continent(const Point& point) {
    std::pair<int, ClimateId> nearest = {-world::kMapWidth, ClimateId::kTemperate};
    for (const Continent& continent : layout().continents) {
        const Point d = short_way(continent.center, point);
        const int lesser = std::min(continent.radius_x, continent.radius_y);
        const int inside = lesser - hypotenuse(scaled(d.x, fraction(lesser, continent.radius_x)),
                                               scaled(d.y, fraction(lesser, continent.radius_y)));
        nearest = std::max(nearest, {inside, continent.climate});
    }
    return nearest;
}

void compute_coasts(Geography& geography) {
    constexpr int kCoarse = 4, kNoLandBeyond = -12000;
    // A field of strokes levels off a little way outside them, and must not count from there on.
    constexpr int kStrokeReach = -2900;
    const DistanceField mainland = field_of(layout().mainland);
    const DistanceField waters = field_of(layout().waters);
    const DistanceField islands = field_of(layout().islands);
    DistanceField continents;
    for_each_grid_point([&](const GridPoint& at) {
        const GridPoint corner = at.moved(-(at.column % kCoarse), -(at.row % kCoarse));
        if (corner.index() == at.index()) {
            std::tie(continents[at], geography.climate[at]) = nearest_continent(at.point());
        }
        geography.climate[at] = geography.climate[corner];
    });
    for_each_grid_point([&](const GridPoint& at) {
        const GridPoint corner = at.moved(-(at.column % kCoarse), -(at.row % kCoarse));
        const auto along_row = [&](int row) {
            return lerp(continents[corner.moved(0, row)], continents[corner.moved(kCoarse, row)],
                        fraction(at.column % kCoarse, kCoarse));
        };
        const int inside = lerp(along_row(0), along_row(kCoarse), fraction(at.row % kCoarse, kCoarse));
        const Noise noise = noise_at(at.point());
        int land = inside < kNoLandBeyond ? inside : inside + scaled(7000, noise.layered(16384, 3, 1));
        land = mainland[at] > kStrokeReach ? std::max(land, mainland[at]) : land;
        land = waters[at] > kStrokeReach ? std::min(land, -waters[at]) : land;
        land = islands[at] > kStrokeReach ? std::max(land, islands[at]) : land;
        // A small island between two continents would otherwise have both of their climates.
        if (inside < 0 && islands[at] > kStrokeReach) {
            geography.climate[at] = ClimateId::kTemperate;
        }
        geography.land[at] = std::abs(land) > 2000 ? land : land + scaled(420, noise.layered(2048, 2, 2));
    });
    measure_distances(geography.land);
}

/// Gives each segment the climate that most of its land has.
void unify_climates(Geography& geography) {
    constexpr int kCellsAcrossSegment = 4 * world::kSquareSize / kCell;
    for_each_grid_point([&](const GridPoint& corner) {
        if (corner.column % kCellsAcrossSegment != 0 || corner.row % kCellsAcrossSegment != 0) {
            return;
        }
        const auto cell = [&](int i) { return corner.moved(i % kCellsAcrossSegment, i / kCellsAcrossSegment); };
        // Sea counts too, but all of a segment's sea counts for less than one cell of land.
        constexpr int kCells = kCellsAcrossSegment * kCellsAcrossSegment;
        std::array<int, kClimates.size()> votes{};
        for (int i = 0; i < kCells; ++i) {
            votes[static_cast<std::size_t>(geography.climate[cell(i)])] += geography.land[cell(i)] > 0 ? kCells : 1;
        }
        const auto winner = static_cast<ClimateId>(std::max_element(votes.begin(), votes.end()) - votes.begin());
        for (int i = 0; i < kCells; ++i) {
            geography.climate[cell(i)] = winner;
        }
    });
}

void mark_lots(Geography& geography) {
    for (const Site& site : layout().sites) {
        const auto rows = static_cast<int>(site.plan.size());
        const auto columns = static_cast<int>(site.plan[0].size());
        const GridPoint corner = GridPoint::containing(site.center).moved(-columns / 2, -rows / 2);
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                geography.lot[corner.moved(column, row)] = site.plan[row].at(column);
            }
        }
    }
    for (const Sign& sign : layout().signs) {
        geography.lot[GridPoint::containing(sign.at)] = kSignLot;
    }
}

void mark_ways(Geography& geography) {
    constexpr int kReach = 1150, kOverrun = 760;
    std::array<DistanceField, 2> nearest = {DistanceField(kReach), DistanceField(kReach)};
    for (const Way& way : layout().ways) {
        const bool rails = way.kind == WayKind::kRailway;
        const Path path = smoothed(way.path, 400);
        int length = 0;
        for (std::size_t i = 0; i + 1 < path.size(); ++i) {
            const Line line(path[i], path[i + 1]);
            for_each_grid_point_near(path[i], path[i + 1], kReach, [&](const GridPoint& at) {
                const Point point = geography.vertex(at);
                const int distance = line.distance(point);
                const int along = line.along(point);
                if (distance < nearest[rails ? 1 : 0][at]) {
                    nearest[rails ? 1 : 0][at] = distance;
                    const bool beyond = along < -kOverrun || along > line.length() + kOverrun;
                    (rails ? geography.railway : geography.road)[at] =
                        beyond ? WayMark()
                               : WayMark{static_cast<int>(geography.way_lengths.size()), length + along,
                                         line.aside(point)};
                }
            });
            length += line.length();
        }
        geography.way_lengths.push_back(length);
    }
}

/// Where people have built or need to pass.
DistanceField settled_ground() {
    Strokes strokes = layout().clearings;
    for (const Way& way : layout().ways) {
        strokes.push_back({480, smoothed(way.path, 1500)});
    }
    for (const Site& site : layout().sites) {
        strokes.push_back({static_cast<int>(site.plan.size()) * 300 + 200, {site.center}});
        strokes.push_back({500, {site.center + site.exit}});
    }
    for (const Prop& prop : layout().props) {
        strokes.push_back({450, {prop.at}});
    }
    for (const Sign& sign : layout().signs) {
        strokes.push_back({450, {sign.at}});
    }
    return field_of(strokes);
}

/// Where `inside(point, noise)` is positive. It is asked only on land and a little way out to sea.
template <class Inside>
DistanceField region(const Geography& geography, Inside inside) {
    DistanceField field(-kFar);
    for_each_grid_point([&](const GridPoint& at) {
        if (geography.land[at] > kOffshore) {
            field[at] = inside(at, noise_at(at.point()));
        }
    });
    measure_distances(field);
    return field;
}

/// How freely noise may shape the land: 0 around the start, where the layout decides everything, and 1 further off.
Real wildness(const GridPoint& at) {
    const Point d = short_way(home(0, 2000), at.point());
    return ramp(std::max(std::abs(d.x), std::abs(d.y)), 8000, 12000);
}

bool is_bare_lot(char lot) {
    return lot != 0 && lot != kSignLot && std::string_view(".twgf=x+Gm").find(lot) == std::string_view::npos;
}

void compute_cover(Geography& geography, const DistanceField& settled) {
    const DistanceField ranges = field_of(layout().ranges);
    const DistanceField plateaus = field_of(layout().plateaus);
    const DistanceField deserts = field_of(layout().deserts);
    const DistanceField forests = field_of(layout().forests);
    geography.rock = region(geography, [&](const GridPoint& at, const Noise& noise) {
        return std::min(ranges[at] + scaled(1000, noise.layered(4096, 3, 3)), -settled[at]);
    });
    geography.plateau = region(geography, [&](const GridPoint& at, const Noise& noise) {
        return std::min({plateaus[at] + scaled(650, noise.layered(2048, 2, 4)), geography.land[at] - 130, -settled[at],
                         -geography.rock[at] - 700});
    });
    geography.desert = region(geography, [&](const GridPoint& at, const Noise& noise) {
        const Real dry = noise.layered(16384, 3, 6) + climate_of(geography.climate[at]).dry;
        return std::max(deserts[at] + scaled(1500, noise.layered(4096, 3, 5)), scaled(6000, dry));
    });
    geography.sand = region(geography, [&](const GridPoint& at, const Noise& noise) {
        int trodden = -750;
        for (const GridPoint& cell : {at, at.moved(-1, 0), at.moved(0, -1), at.moved(-1, -1)}) {
            trodden += is_bare_lot(geography.lot[cell]) ? 280 : 0;
        }
        const int beach = 430 + scaled(330, noise.at(4096, 7)) - geography.land[at];
        return std::max({geography.desert[at], beach, trodden});
    });
    geography.forest = region(geography, [&](const GridPoint& at, const Noise& noise) {
        const Real wooded = noise.layered(8192, 2, 8) + climate_of(geography.climate[at]).wooded;
        const int wanted = std::max(forests[at], lerp(-3000, scaled(4000, wooded), wildness(at)));
        return std::min({wanted + scaled(450, noise.at(1024, 9)), -geography.sand[at] - 350, -geography.rock[at] - 50,
                         -geography.plateau[at] - 500, -settled[at] - 100});
    });
    geography.meadow = region(geography, [&](const GridPoint& at, const Noise& noise) {
        return std::min(
            {scaled(2000, noise.layered(4096, 3, 10) - 0.05_r), -geography.sand[at] - 850, -geography.rock[at] - 850});
    });
}

int hill_height(const Geography& geography, const GridPoint& at, int settled) {
    const Noise noise = noise_at(at.point());
    const int land = geography.land[at];
    const int swell = scaled(260, (noise.at(16384, 11) + 1_r) * wildness(at));
    const int hills = scaled(170, noise.layered(4096, 2, 12) + 0.6_r);
    const int dunes = scaled(190, noise.ridged(2048, 1, 13) * ramp(geography.desert[at], 0, 1500));
    const int crowns = scaled(70, (at.chance(14) - 0.3_r) * ramp(geography.forest[at], 0, 400));
    const int rough = scaled(hills + dunes, smooth(ramp(settled, 200, -1800)));
    return lerp(0, kDeckHeight + 10, ramp(land, 0, 1100)) + scaled(swell, smooth(ramp(land, 800, kFar))) +
           scaled(std::max(rough, 0), ramp(land, 500, 2200)) + crowns;
}

int mountain_height(const Geography& geography, const GridPoint& at) {
    const int inside = std::min(geography.rock[at] + 300, geography.land[at] * 3 / 2);
    if (inside <= 0) {
        return 0;
    }
    const int bulk = std::min(inside, 2400 + (inside - 2400) / 2);
    const Real crest = noise_at(at.point()).ridged(4096, 3, 15);
    return scaled(bulk, 0.12_r + crest * 0.72_r) + scaled(90, (at.chance(16) - 0.5_r) * ramp(inside, 300, 900));
}

void compute_heights(Geography& geography, const DistanceField& settled) {
    for_each_grid_point([&](const GridPoint& at) {
        if (geography.land[at] > 0) {
            geography.height[at] =
                std::max(hill_height(geography, at, settled[at]) + mountain_height(geography, at), 1);
        }
    });
    geography.snow = region(geography, [&](const GridPoint& at, const Noise& noise) {
        const int line = climate_of(geography.climate[at]).snow_line + scaled(250, noise.at(1024, 17));
        return std::min(geography.height[at] - line, geography.rock[at] - 700);
    });
}

/// The strip between each named place and the camera that looks at it. No wild plant grows there.
DistanceField sight_lines() {
    constexpr int kLength = 4200, kHalfWidth = 420;
    Strokes strokes;
    for (const Place& place : places()) {
        const Point at = {place.position.x, place.position.y};
        const Point3 behind = turned({0, 0, -kLength}, place.heading.units());
        strokes.push_back({kHalfWidth, {at, at + Point{behind.x, -behind.z}}});
    }
    return field_of(strokes);
}

Plant choose_plant(const Geography& geography, const GridPoint& at, int settled) {
    const int plateau = geography.plateau[at];
    const auto on_cliff = [&](int terrace) { return plateau > terrace - 250 && plateau < terrace + kCliffWidth + 200; };
    if (geography.land[at] < 280 || settled > -60 || geography.rock[at] > 250 ||
        std::any_of(kTerraces.begin(), kTerraces.end(), on_cliff)) {
        return Plant::kBare;
    }
    const Real luck = at.chance(18);
    if (geography.sand[at] > 0) {
        const bool warm = geography.climate[at] == ClimateId::kTemperate || geography.climate[at] == ClimateId::kArid;
        return warm && luck < (geography.land[at] < 900 ? 0.1_r : 0.006_r) ? Plant::kPalm : Plant::kBare;
    }
    const Climate& climate = climate_of(geography.climate[at]);
    const int forest = geography.forest[at];
    const Real grove = saturate(noise_at(at.point()).at(2048, 19) + climate.wooded * 0.5_r) * 0.4_r;
    const Real density = forest > 200 ? 0.1_r : forest > -150 ? 0_r : forest > -700 ? 0.22_r : grove + 0.02_r;
    if (luck >= density) {
        return Plant::kBare;
    }
    if (at.chance(20) < climate.conifers + ramp(geography.rock[at], -2500, -500)) {
        return Plant::kConifer;
    }
    return forest < 0 && at.chance(21) < 0.25_r ? Plant::kBush : Plant::kBroadleaf;
}

/// How much of the sun, which stands in the south-west, reaches the point.
Real sunshine(const Geography& geography, const GridPoint& at) {
    constexpr int kRisePerStep = 330, kSteps = 5;
    const auto top = [&](const GridPoint& point) {
        return geography.height[point] + terrace_height(geography.plateau[point]) +
               (geography.forest[point] > 0 ? world::ground::kCanopyHeight + 100 : 0);
    };
    int overshadowed = -kFar;
    for (int step = 1; step <= kSteps; ++step) {
        overshadowed = std::max(overshadowed, top(at.moved(-step, step)) - top(at) - step * kRisePerStep);
    }
    Real sun = lerp(1_r, 0.4_r, ramp(overshadowed, -120, 120));
    if (geography.forest[at] <= 0) {
        sun = sun * lerp(1_r, 0.6_r, ramp(geography.forest[at], -450, 0));
        sun = sun * (geography.plant[at] == Plant::kBare ? 1_r : 0.6_r);
    }
    return sun * (0.97_r + noise_at(at.point()).layered(4096, 3, 22) * 0.17_r);
}

void compute_light(Geography& geography) {
    for_each_grid_point([&](const GridPoint& at) {
        if (geography.land[at] <= kOffshore / 2) {
            geography.normal[at] = {0, scaled(gte::kOne, 0.97_r + noise_at(at.point()).at(2048, 23) * 0.16_r), 0};
            return;
        }
        // Slopes are lit as if steeper, or low hills would not show.
        const Grid<int>& height = geography.height;
        const Point3 up = unit({height[at.moved(-1, 0)] - height[at.moved(1, 0)], kCell + kCell / 8,
                                height[at.moved(0, 1)] - height[at.moved(0, -1)]});
        const Real sun = sunshine(geography, at);
        geography.normal[at] = {scaled(up.x, sun), scaled(up.y, sun), scaled(up.z, sun)};
    });
}

}  // namespace

int terrace_height(int plateau) {
    int height = 0;
    for (const int terrace : kTerraces) {
        height += plateau > terrace ? scaled(kCliffHeight, ramp(plateau, terrace, terrace + kCliffWidth)) : 0;
    }
    return height;
}

const Sign* sign_in(const GridPoint& cell) {
    const std::vector<Sign>& signs = layout().signs;
    const auto found = std::find_if(signs.begin(), signs.end(), [&](const Sign& sign) {
        return GridPoint::containing(sign.at).index() == cell.index();
    });
    return found == signs.end() ? nullptr : &*found;
}

Geography::Geography() {
    compute_coasts(*this);
    unify_climates(*this);
    mark_lots(*this);
    mark_ways(*this);
    const DistanceField settled = settled_ground();
    compute_cover(*this, settled);
    compute_heights(*this, settled);
    const DistanceField in_the_way = sight_lines();
    for_each_grid_point([&](const GridPoint& at) {
        plant[at] = in_the_way[at] > 0 ? Plant::kBare : choose_plant(*this, at, settled[at]);
    });
    compute_light(*this);
}

int Geography::height_at(const Point& point) const {
    return sample(land, point) <= 0 ? 0 : sample(height, point) + terrace_height(sample(plateau, point));
}

Point Geography::vertex(const GridPoint& at) const {
    constexpr int kNudge = 120;
    const bool in_site = (lot[at] | lot[at.moved(-1, 0)] | lot[at.moved(0, -1)] | lot[at.moved(-1, -1)]) != 0;
    if (in_site || land[at] <= 0) {
        return at.point();
    }
    // Every second line of the grid stays straight, because blocks and texture tiles end on those lines.
    const auto nudge = [&](int line, int seed) { return (line & 1) == 0 ? 0 : lerp(-kNudge, kNudge, at.chance(seed)); };
    return at.point() + Point{nudge(at.column, 24), nudge(at.row, 25)};
}

}  // namespace psx::demo
