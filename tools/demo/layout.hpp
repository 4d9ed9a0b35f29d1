// The planet's plan: what is where. Noise roughens it and fills in the rest.
#pragma once

#include <optional>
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

/// The point that is this far east and north of where a new game starts.
constexpr Point home(int east, int north) { return {12288 + east, -20480 - north}; }

/// The terrain is a grid of cells, four to a side of a square.
inline constexpr int kCell = 512;

using Path = std::vector<Point>;

/// The path with its corners rounded, as points about `spacing` apart.
Path smoothed(const Path& path, int spacing);

/// A brush stroke: the ground within `radius` of a path, which may be a single point.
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

/// A road, track, railway or pier. Over water it becomes a bridge. Only a railway may cross another way, and it may
/// not cross another railway.
struct Way {
    WayKind kind = WayKind::kRoad;
    Path path;
    /// If set, the bridge is missing north of this line of the grid in the replacement segments, which the game shows
    /// until the story reaches stage 2. The gap must lie inside them, so that they still join their neighbors.
    std::optional<int> broken_at_y = {};

    constexpr int half_width() const { return kind == WayKind::kRoad ? 190 : kind == WayKind::kRailway ? 150 : 130; }
};

inline constexpr int kNoEntrance = -1;

/// A town, or any other spot whose cells are laid out one by one. Each such cell is a lot.
struct Site {
    /// What scripts call it.
    std::string_view name;
    /// Must be the middle of a cell. The site's triggers must lie in the same segment as its center.
    Point center;
    /// An odd number of rows of an odd number of cells, north at the top:
    ///     h house    H tall house   c chapel    b barn      s station   L lighthouse   d dome    k keep
    ///     T tiered tower            t tree      p palm      G great tree               m toadstool
    ///     x crystals o column       = fence     w wheat     g greens    f flowers
    ///     # paved trigger           + trigger   : paving    , bare earth               . as it is
    std::vector<std::string_view> plan;
    int entrance = kNoEntrance;
    /// Its name on the map, and on the placeholder screen of its field.
    std::string_view title = {};
    /// Where the player stands on coming out, measured from the site's center.
    Point exit = {};
};

/// An object that the spawn script may place.
struct Prop {
    /// What scripts call its place.
    std::string_view name;
    Point at;
    /// The game turns each kind of model by a further angle of its own, so that a person with heading 0 faces north.
    int heading = 0;
    /// Above the ground.
    int height = 0;
};

/// A signpost, which faces south. Its cell must be plain ground, and it must stand at least 70 units inside the cell.
struct Sign {
    /// What scripts call it.
    std::string_view name;
    Point at;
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
    std::vector<Sign> signs;

    /// These throw std::out_of_range if nothing has that name.
    const Site& site(std::string_view name) const;
    const Prop& prop(std::string_view name) const;
    const Sign& sign(std::string_view name) const;
};

const Layout& layout();

/// Where a new game has the vehicles parked.
inline constexpr Point kParkedCar = home(-640, 640), kParkedSchool = home(-3300, 1500),
                       kParkedAirship = home(2400, -1400);

/// The centers of the zones that have their own sky.
inline constexpr Point kDuskCenter = {56000, -26000}, kNightCenter = {20480, 53760}, kStormCenter = {-62000, 50000};

}  // namespace psx::demo
