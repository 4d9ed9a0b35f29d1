#include "tools/demo/land/polygon.hpp"

#include <optional>

#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

/// The line along which an attribute has the value `level`.
struct Cut {
    Attribute attribute;
    int level;
    /// For a cut along a way. A way's attributes are valid only at the corners that are nearest to that way.
    std::optional<WayLayer> layer = {};
    int way = WayMark::kNoWay;

    bool reaches(const Corner& corner) const { return !layer || corner.ways[layer->index] == way; }
};

Corner crossing(const Corner& a, const Corner& b, const Cut& cut) {
    const Corner& low = a[cut.attribute] < b[cut.attribute] ? a : b;
    const Corner& high = a[cut.attribute] < b[cut.attribute] ? b : a;
    Corner corner =
        corner_between(low, high, fraction(cut.level - low[cut.attribute], high[cut.attribute] - low[cut.attribute]));
    corner[cut.attribute] = cut.level;
    if (cut.attribute == kLand) {
        corner[kHeight] = 0;
    }
    return corner;
}

struct Pieces {
    std::vector<Polygon> polygons;
    /// Whether a cut met a polygon's outline more than twice, as it can at a saddle. The pieces then overlap.
    bool tangled = false;
};

/// Splits each polygon that the cut crosses. A polygon with a corner that the cut does not reach stays in one piece,
/// but gains the same new corners on its edges as its neighbors, so that no crack opens.
void apply(const Cut& cut, Pieces& pieces) {
    std::vector<Polygon>& polygons = pieces.polygons;
    for (std::size_t index = polygons.size(); index-- > 0;) {
        if (polygons[index].least(cut.attribute) >= cut.level || polygons[index].most(cut.attribute) <= cut.level) {
            continue;
        }
        const std::vector<Corner> corners = std::move(polygons[index].corners);
        const bool splits =
            std::all_of(corners.begin(), corners.end(), [&](const Corner& corner) { return cut.reaches(corner); });
        Polygon under;
        Polygon over;
        int meetings = 0;
        const auto keep = [&](const Corner& corner) {
            meetings += corner[cut.attribute] == cut.level ? 1 : 0;
            if (!splits || corner[cut.attribute] <= cut.level) {
                under.corners.push_back(corner);
            }
            if (splits && corner[cut.attribute] >= cut.level) {
                over.corners.push_back(corner);
            }
        };
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Corner& a = corners[i];
            const Corner& b = corners[(i + 1) % corners.size()];
            keep(a);
            if (std::min(a[cut.attribute], b[cut.attribute]) < cut.level &&
                std::max(a[cut.attribute], b[cut.attribute]) > cut.level && cut.reaches(a) && cut.reaches(b)) {
                keep(crossing(a, b, cut));
            }
        }
        pieces.tangled = pieces.tangled || (splits && meetings > 2);
        polygons[index] = std::move(under);
        if (splits) {
            polygons.push_back(std::move(over));
        }
    }
}

void cut_ways(const Polygon& whole, const Geography& geography, const WayLayer& layer, Pieces& pieces) {
    for (int index = 0; index < static_cast<int>(layout().ways.size()); ++index) {
        if (std::none_of(whole.corners.begin(), whole.corners.end(),
                         [&](const Corner& corner) { return corner.ways[layer.index] == index; })) {
            continue;
        }
        const Way& way = layout().ways[index];
        apply({layer.aside, -way.half_width(), layer, index}, pieces);
        apply({layer.aside, way.half_width(), layer, index}, pieces);
        // Only a pier is cut off at its end. Other ways end under a town's paving, or fade into the grass.
        if (way.kind == WayKind::kPier) {
            apply({layer.along, geography.way_lengths[index], layer, index}, pieces);
        }
    }
}

Pieces cut_polygon(const Polygon& polygon, const Geography& geography) {
    Pieces pieces = {{polygon}};
    apply({kLand, 0}, pieces);
    apply({kLand, -atlas::kSurfReach}, pieces);
    apply({kForest, 0}, pieces);
    for (const int terrace : kTerraces) {
        apply({kPlateau, terrace}, pieces);
        apply({kPlateau, terrace + kCliffWidth}, pieces);
    }
    for (const WayLayer& layer : kWayLayers) {
        cut_ways(polygon, geography, layer, pieces);
    }
    return pieces;
}

}  // namespace

Corner corner_at(const Geography& geography, const GridPoint& at, const Point& origin) {
    const Point point = geography.vertex(at);
    const Point3& normal = geography.normal[at];
    const WayMark& road = geography.road[at];
    const WayMark& rail = geography.railway[at];
    return {{point.x - origin.x, point.y - origin.y, geography.height[at], sample(geography.land, point),
             sample(geography.sand, point), geography.desert[at], sample(geography.rock, point), geography.snow[at],
             sample(geography.meadow, point), sample(geography.forest, point), sample(geography.plateau, point),
             normal.x, normal.y, normal.z, road.along, road.aside, rail.along, rail.aside},
            {rail.way, road.way}};
}

Corner corner_between(const Corner& a, const Corner& b, Real part) {
    Corner corner;
    for (std::size_t i = 0; i < corner.attributes.size(); ++i) {
        corner.attributes[i] = lerp(a.attributes[i], b.attributes[i], part);
    }
    for (std::size_t i = 0; i < corner.ways.size(); ++i) {
        corner.ways[i] = a.ways[i] == b.ways[i] ? a.ways[i] : WayMark::kNoWay;
    }
    return corner;
}

int Polygon::least(Attribute attribute) const {
    int value = corners[0][attribute];
    for (const Corner& corner : corners) {
        value = std::min(value, corner[attribute]);
    }
    return value;
}

int Polygon::most(Attribute attribute) const {
    int value = corners[0][attribute];
    for (const Corner& corner : corners) {
        value = std::max(value, corner[attribute]);
    }
    return value;
}

int Polygon::mean(Attribute attribute) const {
    int sum = 0;
    for (const Corner& corner : corners) {
        sum += corner[attribute];
    }
    return sum / static_cast<int>(corners.size());
}

int Polygon::way(const WayLayer& layer) const {
    const int first = corners[0].ways[layer.index];
    const auto same = [&](const Corner& corner) { return corner.ways[layer.index] == first; };
    return std::all_of(corners.begin(), corners.end(), same) ? first : WayMark::kNoWay;
}

std::vector<Polygon> cut_up(const std::array<Corner, 4>& cell, const Geography& geography) {
    const auto& [nw, ne, se, sw] = cell;
    // A polygon is drawn as a fan from its first corner, so this makes the diagonal follow a ridge.
    const bool falling = nw[kHeight] + se[kHeight] >= ne[kHeight] + sw[kHeight];
    const std::vector<Corner> ring = falling ? std::vector{nw, ne, se, sw} : std::vector{ne, se, sw, nw};
    // Cutting the whole cell makes a third fewer triangles than cutting its halves.
    const Pieces whole = cut_polygon({ring}, geography);
    const auto same_ways = [&](const Corner& corner) { return corner.ways == cell[0].ways; };
    if (!whole.tangled && std::all_of(cell.begin(), cell.end(), same_ways)) {
        return whole.polygons;
    }
    std::vector<Polygon> pieces = cut_polygon({{ring[0], ring[1], ring[2]}}, geography).polygons;
    const Pieces other = cut_polygon({{ring[0], ring[2], ring[3]}}, geography);
    pieces.insert(pieces.end(), other.polygons.begin(), other.polygons.end());
    return pieces;
}

}  // namespace psx::demo
