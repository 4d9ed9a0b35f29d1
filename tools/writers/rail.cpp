#include "tools/writers/rail.hpp"

namespace psx::writers {

Bytes write_rails(std::span<const RailPath> paths) {
    Bytes bytes;
    for (const RailPath& path : paths) {
        world::Rail rail;
        rail.point_count = counted<std::uint8_t>(path.points.size(), "points on a rail", rail.points.size());
        rail.station_count =
            counted<std::uint8_t>(path.stations.size(), "stations on a rail", rail.stops_forward.size());
        for (std::size_t i = 0; i < path.points.size(); ++i) {
            rail.points[i].at = path.points[i];
        }
        for (std::size_t i = 0; i < path.stations.size(); ++i) {
            rail.stops_backward[i] = path.stations[i].backward;
            rail.stops_forward[i] = path.stations[i].forward;
        }
        put(bytes, rail);
    }
    return bytes;
}

}  // namespace psx::writers
