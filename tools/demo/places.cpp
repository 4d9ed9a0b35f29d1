#include "platform/files/words.hpp"
#include "tools/demo/demo.hpp"
#include "tools/demo/rides.hpp"
#include "world/sim/core/vehicle_code.hpp"
#include "world/sim/objects/models.hpp"

namespace psx::demo {
namespace {

constexpr int kNorth = 0, kEast = kQuarterTurn, kSouth = kHalfTurn, kWest = 3 * kQuarterTurn;
/// The altitude of the ground around the start, to within the height of a step.
constexpr std::int16_t kHomeAltitude = -120;
constexpr int kCarHeading = kSouth + 200, kSchoolHeading = kEast, kAirshipHeading = kNorth;

Place place(std::string_view name, const Point& at, int heading, std::uint8_t vehicle = world::vehicle::kFoot) {
    constexpr int kCruisingAltitude = -2000;
    const int altitude = vehicle == world::vehicle::kRagnarok ? kCruisingAltitude : 0;
    return {name, at.position().at_altitude(altitude), world::Angle(heading), vehicle};
}

/// A place `distance` south of `at`, facing north toward it.
Place before(std::string_view name, const Point& at, int distance) {
    return place(name, at + Point{0, distance}, kNorth);
}

Place aboard(std::string_view name, std::uint8_t vehicle, std::uint8_t entry, std::string_view to = {}) {
    Place ride = place(name, home(0, 0), kNorth, vehicle);
    ride.landing = entry;
    ride.destination = to.empty() ? world::kNone : static_cast<std::uint8_t>(layout().site(to).entrance);
    return ride;
}

std::vector<Place> list_places() {
    namespace vehicle = world::vehicle;
    // The game's entries for a ride forward on rail 0 and on rail 1.
    constexpr std::uint8_t kDesertTrain = 64, kStraitTrain = 66;
    constexpr int kTalking = 220, kOutsideTown = 2700;
    const auto site = [](std::string_view name) { return layout().site(name).center; };
    const auto prop = [](std::string_view name) { return layout().prop(name).at; };
    return {
        place("start", home(0, 0), kNorth),
        place("car", kParkedCar, kCarHeading, vehicle::kCar),
        place("garden", kParkedSchool, kSchoolHeading, vehicle::kGarden),
        place("chocobo", home(0, 0), kNorth, vehicle::kChocobo),
        place("ragnarok", kParkedAirship, kAirshipHeading, vehicle::kRagnarok),
        aboard("train", vehicle::kTrain, kDesertTrain),
        aboard("boat", vehicle::kBoat, kFerryRail, "east_pier"),
        aboard("strait-train", vehicle::kTrain, kStraitTrain),
        aboard("express", vehicle::kTrain, kExpressRail, "highmere"),
        aboard("bus", kBusVehicle, kBusRail, "saffron"),
        before("beside-car", kParkedCar, 420),
        before("beside-garden", kParkedSchool, 660),
        before("beside-ragnarok", kParkedAirship, 660),
        before("stable", site("stable"), 700),
        before("pier", site("west_pier"), 1300),
        place("station", site("larkspur_halt") + Point{400, 400}, kWest),
        place("saffron-station", site("saffron_halt") + Point{400, 400}, kWest),
        place("highmere-station", site("highmere_halt") + Point{400, 400}, kEast),
        before("sign", layout().sign("welcome_sign").at, 280),
        before("riddler", prop("riddler"), kTalking),
        before("miller", prop("miller"), kTalking),
        before("guard", prop("guard"), kTalking),
        before("gate", site("gatehouse"), 1200),
        before("spring", site("meadow_spring"), 1000),
        before("lair", site("lair"), 1300),
        before("cactus", prop("cactus"), 1500),
        before("windmill", prop("mill"), 1500),
        place("bridge", home(8960, 2400), kNorth),
        before("larkspur", site("larkspur"), kOutsideTown),
        before("saffron", site("saffron"), kOutsideTown),
        before("highmere", site("highmere"), kOutsideTown),
        before("embermouth", site("embermouth"), kOutsideTown),
        before("vesper", site("vesper"), kOutsideTown),
        before("rimeholt", site("rimeholt"), kOutsideTown),
        place("meridian", site("meridian") - Point{kOutsideTown, 0}, kEast),
        before("petalfall", site("petalfall"), kOutsideTown),
        before("elder-tree", site("elder_tree"), kOutsideTown),
        before("toadstools", site("toadstool_spring"), 1400),
        before("stormwatch", site("stormwatch"), 1900),
        place("cliff", home(-5500, -1300), kWest),
        place("forest", home(4600, -2900), 600),
        place("beach", home(2300, 3300), kNorth + 200),
        place("desert", home(-19500, -8500), kWest),
        place("snow", {-27500, -83300}, kNorth - 200),
        place("mountains", home(-11500, 7000), kNorth),
        place("dusk", {55800, -27000}, kWest),
        place("night", {21200, 57000}, kNorth),
        place("seam", {-130700, 20736}, kWest),
        place("sea", home(6000, 6000), kWest, vehicle::kGarden),
    };
}

constexpr world::SavedPose parked(const Point& at, int heading) {
    return {at.x, at.y, kHomeAltitude, static_cast<std::uint16_t>(heading)};
}

}  // namespace

std::span<const Place> places() {
    static const std::vector<Place> all = list_places();
    return all;
}

const Place* find_place(std::string_view name) {
    const std::string wanted = files::lower_case(name);
    const auto found =
        std::find_if(places().begin(), places().end(), [&](const Place& it) { return it.name == wanted; });
    return found == places().end() ? nullptr : &*found;
}

world::Start new_game() {
    constexpr std::uint8_t kChickAtHome = 0x01, kWorldTheme = 41;
    world::Start start;
    world::SaveData& save = start.save;
    save.world.party = parked(home(0, 0), kNorth);
    save.world.car = parked(kParkedCar, kCarHeading);
    save.world.car_model = world::model::kCar;
    save.world.garden = parked(kParkedSchool, kSchoolHeading);
    save.world.ragnarok = parked(kParkedAirship, kAirshipHeading);
    save.gil = 10000;
    save.items[0] = {world::kFuelItem, 10};
    save.chocobo_world = kChickAtHome;
    save.music_request = kWorldTheme;
    return start;
}

world::Start start_at(const Place& place) {
    world::Start start = new_game();
    start.vehicle = place.vehicle;
    start.placed = place.landing == world::kSavedPlace;
    start.position = place.position;
    start.heading = place.heading;
    start.mode = start.placed ? start.mode : world::EntryMode::kFromField;
    start.landing = place.landing;
    start.destination = place.destination;
    return start;
}

}  // namespace psx::demo
