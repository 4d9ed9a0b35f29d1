#include "tools/world/inspector.hpp"

#include <fmt/format.h>

namespace psx::cli {
namespace {

/// Empty for a type that has no name here.
std::string_view ground_name(std::uint8_t type) {
    namespace ground = world::ground;
    constexpr auto kNames = std::to_array<std::pair<std::uint8_t, std::string_view>>({
        {ground::kGrass, "grass"},
        {ground::kEarth, "earth"},
        {ground::kDesert, "desert"},
        {ground::kSnow, "snow"},
        {ground::kShallows, "shallows"},
        {ground::kCityRoad, "city road"},
        {ground::kPlateau, "plateau"},
        {ground::kCliffFoot, "cliff foot"},
        {ground::kRailway, "railway"},
        {ground::kRoad, "road"},
        {ground::kInaccessible, "inaccessible"},
        {ground::kLake, "lake"},
        {ground::kCoast, "coast"},
        {ground::kSea, "sea"},
        {ground::kOpenSea, "open sea"},
    });
    for (const auto& [named, name] : kNames) {
        if (named == type) {
            return name;
        }
    }
    return ground::is_forest(type) ? "forest" : "";
}

std::string describe_triangle(const world::TriangleId& triangle, std::uint16_t variants) {
    const int segment = triangle.square.segment();
    const int in_file = world::replace_segment(segment, variants);
    return fmt::format("segment {}{}, block {}, triangle {}", segment,
                       in_file != segment ? fmt::format(" (now {})", in_file) : "", triangle.square.block(),
                       triangle.index);
}

}  // namespace

std::vector<std::string> inspector_lines(runtime::Session& session) {
    const world::State& state = session.state();
    const bool on_map = state.context == world::TravelState::kFullMap;
    const world::Position at = on_map ? teleport_target(session) : state.player.position;
    const std::optional<world::Ground> ground =
        on_map ? session.runtime().terrain(state).top_ground_at(at) : state.player.ground;
    std::vector<std::string> lines = {on_map ? fmt::format("cursor: x {}, y {}", at.x, at.y)
                                             : fmt::format("x {}, y {}, altitude {}, heading {}", at.x, at.y,
                                                           at.altitude, state.player.heading.units())};
    const int region = world::read_u8(session.runtime().data.section(world::Section::kRegions), at.square().segment());
    if (!ground) {
        lines.push_back(fmt::format("segment {}, region {}, no ground", at.square().segment(), region));
        return lines;
    }
    const std::string_view name = ground_name(ground->type);
    lines.push_back(describe_triangle(ground->triangle, state.variants));
    lines.push_back(fmt::format("ground {}{}, flags {:02X}, walk mask {:02X}", ground->type,
                                name.empty() ? "" : fmt::format(" ({})", name), ground->flags, ground->walk_mask));
    lines.push_back(fmt::format("region {}, square {} (column {}, row {}), {}", region, at.square().id(),
                                at.square().column, at.square().row, ground->is_trigger() ? "trigger" : "no trigger"));
    return lines;
}

world::Position teleport_target(runtime::Session& session) {
    const world::State& state = session.state();
    const world::Terrain terrain = session.runtime().terrain(state);
    const world::Position corner = state.map.cursor.corner();
    // In eighths of the square, from the middle outward.
    constexpr std::array kEighths = {4, 3, 5, 2, 6, 1, 7};
    const auto point = [&](int across, int down) {
        // A little off the grid, where triangles usually meet, so that the point lies in one triangle only.
        const world::Position flat = world::Position::at(corner.x + across * world::kSquareSize / 8 + 24,
                                                         corner.y + down * world::kSquareSize / 8 + 8);
        const std::optional<world::Ground> ground = terrain.top_ground_at(flat);
        const bool walkable = ground && (ground->walk_mask & world::walk::kFoot) != 0 && !ground->is_trigger();
        const bool flies = state.player.vehicle == world::vehicle::kRagnarok;
        return std::pair(flat.at_altitude(ground && !flies ? ground->floor() : state.player.position.altitude),
                         walkable);
    };
    for (const int down : kEighths) {
        for (const int across : kEighths) {
            if (const auto [position, walkable] = point(across, down); walkable) {
                return position;
            }
        }
    }
    return point(kEighths[0], kEighths[0]).first;
}

}  // namespace psx::cli
