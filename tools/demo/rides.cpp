#include "tools/demo/rides.hpp"

#include "tools/writers/rail.hpp"

namespace psx::demo {
namespace {

constexpr int kRailSpacing = 700;

writers::RailPath rail_along(const Geography& geography, const Path& path, bool afloat = false) {
    writers::RailPath rail;
    for (const Point& point : smoothed(path, kRailSpacing)) {
        rail.points.push_back({point.x, afloat ? 0 : -std::max(geography.height_at(point), kDeckHeight), -point.y});
    }
    return rail;
}

/// The train's front stops two points past the platform, which brings its middle alongside.
writers::RailPath with_station(writers::RailPath rail, std::string_view site) {
    const Point platform = layout().site(site).center;
    const auto distance = [&](const gte::Vector& at) { return hypotenuse(at.x - platform.x, at.z + platform.y); };
    const auto nearest = std::min_element(rail.points.begin(), rail.points.end(),
                                          [&](const auto& a, const auto& b) { return distance(a) < distance(b); }) -
                         rail.points.begin();
    rail.stations = {{static_cast<std::uint8_t>(nearest - 2), static_cast<std::uint8_t>(nearest + 2)}};
    return rail;
}

/// A camera that looks at `car`, and swings around it through the bearings, reaching the next after each `frames`.
writers::CameraTrack swinging(std::initializer_list<int> bearings, int frames, std::uint8_t car) {
    constexpr int kDistance = 7200, kHeight = 1650, kAim = 520;
    writers::CameraTrack track;
    for (const int bearing : bearings) {
        const auto anchor = static_cast<std::uint8_t>(world::CameraKey::kOnCar + car);
        track.push_back({.frame = static_cast<std::int16_t>(frames * (track.size() + 1)),
                         .eye_anchor = anchor,
                         .target_anchor = anchor,
                         .blend = 1,
                         .eye = {scaled(kDistance, sine(bearing)), -kHeight, scaled(kDistance, cosine(bearing))},
                         .target = {0, -kAim, 0}});
    }
    track.back().frame = world::CameraKey::kLast;
    return track;
}

}  // namespace

writers::Bytes write_rails(const Geography& geography) {
    std::vector<writers::RailPath> rails(world::kRetailRails);
    rails[0] = with_station(rail_along(geography, layout().desert_line), "larkspur_halt");
    rails[1] = with_station(rail_along(geography, layout().strait_line), "highmere_halt");
    rails[kFerryRail] = rail_along(geography, layout().ferry_course, true);
    rails[kBusRail] = rail_along(geography, layout().ways[0].path);
    // From the far end of the strait as far as Highmere.
    const Path& strait = layout().strait_line;
    rails[kExpressRail] = rail_along(geography, {strait.rbegin(), strait.rend() - 2});
    return writers::write_rails(rails);
}

writers::Bytes ride_cameras() {
    constexpr std::uint8_t kMiddleOfTrain = 2, kMiddleOfBoat = 1;
    // There is a group of tracks for each rail, and then a group for each rail ridden backward.
    std::vector<std::vector<writers::CameraTrack>> groups(2 * world::kRetailRails);
    groups[0] = {swinging({1750, 1400, 1500, 1900}, 130, kMiddleOfTrain)};
    groups[backward(0)] = {swinging({2300, 2650, 2500, 2150}, 130, kMiddleOfTrain)};
    groups[1] = {swinging({3900, 3500, 3150, 2800, 2750}, 110, kMiddleOfTrain)};
    groups[backward(1)] = groups[kExpressRail] = {swinging({1500, 1300, 900, 500}, 130, kMiddleOfTrain)};
    groups[kFerryRail] = {swinging({1600, 1900, 2300, 2650, 2800, 2900}, 110, kMiddleOfBoat)};
    groups[backward(kFerryRail)] = {swinging({1300, 1250, 1100, 900, 700}, 130, kMiddleOfBoat)};
    groups[kBusRail] = groups[backward(kBusRail)] = {swinging({2048, 1700, 1400, 1700}, 130, kMiddleOfBoat)};
    return writers::camera_section(groups);
}

}  // namespace psx::demo
