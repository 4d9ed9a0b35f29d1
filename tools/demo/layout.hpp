// The planet's plan: what is where. Noise roughens it and fills in the rest.
#pragma once

#include <string_view>
#include <vector>

#include "tools/demo/climate.hpp"
#include "world/data/position.hpp"

namespace psx::demo {

/// In map coordinates. It may lie past the map's seams.
struct Point {
    int x = 0, y = 0;

    constexpr Point operator+(const Point& other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
    constexpr world::Position position() const { return world::Position::at(x, y); }
};

/// From where a new game starts.
constexpr Point home(int east, int north) { return {12288 + east, -20480 - north}; }

/// The terrain is a grid of cells, four to a side of a square.
inline constexpr int kCell = 512;

using Path = std::vector<Point>;

/// The path with its corners rounded, as points about `spacing` apart.
Path smoothed(const Path& path, int spacing);

/// All that is within `radius` of a path, or of one point.
struct Stroke {
    int radius = 0;
    Path path;
};
using Strokes = std::vector<Stroke>;

struct Continent {
    Point center;
    int radius_x = 0, radius_y = 0;
    ClimateId climate = ClimateId::kTemperate;
};

enum class WayKind : std::uint8_t { kRoad, kTrack, kRailway, kPier };

/// Over water it is a bridge. Only a railway may cross another way, and not another railway.
struct Way {
    WayKind kind = WayKind::kRoad;
    Path path;
    /// Its bridge is missing from the story's replacement segments, which stand until stage 2.
    bool built_late = false;

    constexpr int half_width() const { return kind == WayKind::kRoad ? 190 : kind == WayKind::kRailway ? 150 : 130; }
};

inline constexpr int kNoEntrance = -1;

/// A town, or any other spot that is laid out by hand.
struct Site {
    /// What scripts call it.
    std::string_view name;
    /// The middle of a cell. Triggers must lie in its segment.
    Point center;
    /// An odd number of rows of an odd number of cells, north at the top:
    ///     h house    H tall house   c chapel    b barn      s station   L lighthouse   d dome    k keep
    ///     t tree     p palm         x crystals  o column    = fence     w wheat        g greens
    ///     # paved trigger           + trigger   : paving    , bare earth               . as it is
    std::vector<std::string_view> plan;
    int entrance = kNoEntrance;
    /// On the map, and on its field's card.
    std::string_view title = {};
    /// Where one stands on coming out of it, from its center.
    Point exit = {};
};

/// An object that the spawn script may place.
struct Prop {
    /// What scripts call its place.
    std::string_view name;
    Point at;
    /// About the vertical, as the model is drawn.
    int yaw = 0;
    /// Above the ground.
    int height = 0;
};

struct Layout {
    std::vector<Continent> continents;
    /// Laid over the continents in this order.
    Strokes mainland, waters, islands;
    Strokes ranges, plateaus, deserts, forests;
    /// Kept free of forests, mountains and trees.
    Strokes clearings;
    std::vector<Way> ways;
    /// Rails 0 and 1, which are among the ways too, and the ferry's course.
    Path desert_line, strait_line, ferry_course;
    std::vector<Site> sites;
    std::vector<Prop> props;

    /// These throw std::out_of_range if there is none.
    const Site& site(std::string_view name) const;
    const Prop& prop(std::string_view name) const;
};

const Layout& layout();

/// Where a new game has them parked.
inline constexpr Point kParkedCar = home(-640, 640), kParkedSchool = home(-3300, 1500),
                       kParkedAirship = home(2400, -1400);

inline constexpr Point kDuskCenter = {56000, -26000}, kNightCenter = {20480, 53760};

}  // namespace psx::demo
