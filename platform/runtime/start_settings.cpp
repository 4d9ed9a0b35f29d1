#include "platform/runtime/start_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <limits>
#include <map>
#include <stdexcept>

#include "platform/files/words.hpp"
#include "platform/runtime/state_fields.hpp"
#include "world/sim/director/arrival.hpp"

namespace psx::runtime {
namespace {

template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

constexpr auto kVehicleNames = std::to_array<Named<std::uint8_t>>({
    {"foot", world::vehicle::kFoot},
    {"car", world::vehicle::kCar},
    {"garden", world::vehicle::kGarden},
    {"chocobo", world::vehicle::kChocobo},
    {"ragnarok", world::vehicle::kRagnarok},
    {"train", world::vehicle::kTrain},
    {"boat", world::vehicle::kBoat},
});

constexpr auto kRuleNames = std::to_array<Named<world::RuleSet>>(
    {{"retail", world::RuleSet::kRetail}, {"reference", world::RuleSet::kReference}});

constexpr auto kShortNames = std::to_array<Named<std::string_view>>({
    {"x", "position.x"},
    {"y", "position.y"},
    {"altitude", "position.altitude"},
    {"story", "save.story"},
    {"stage", "save.stage"},
    {"gil", "save.gil"},
    {"camera", "save.world.camera_mode"},
    {"map", "save.world.map_mode"},
    {"var0", "save.world.vars[0]"},
    {"var1", "save.world.vars[1]"},
});

constexpr auto kViews = std::to_array<NamedView>({
    {"game", {}},
    {"walk-masks", {.terrain = world::TerrainView::kWalkMasks}},
    {"ground-types", {.terrain = world::TerrainView::kGroundTypes}},
    {"triggers", {.terrain = world::TerrainView::kTriggers}},
    {"objects", {.object_table = true}},
    {"vram", {.vram = true}},
});

const auto& find_named(const auto& table, std::string_view name, std::string_view what) {
    std::vector<std::string_view> names;
    for (const auto& row : table) {
        if (row.name == name) {
            return row;
        }
        names.push_back(row.name);
    }
    throw std::invalid_argument(fmt::format("there is no {} '{}': choose from {}", what, name, fmt::join(names, ", ")));
}

template <class Number>
Number number_for(std::string_view name, std::string_view value) {
    const std::string_view digits = value == "true" ? "1" : value == "false" ? "0" : value;
    const std::optional<std::int64_t> number = files::parse_integer(digits);
    const std::int64_t least{std::numeric_limits<Number>::min()};
    const std::int64_t most{std::numeric_limits<Number>::max()};
    if (!number || *number < least || *number > most) {
        throw std::invalid_argument(
            fmt::format("{} needs a whole number from {} to {}, not '{}'", name, least, most, value));
    }
    return static_cast<Number>(*number);
}

template <class Field>
void assign(Field& field, std::string_view name, std::string_view value) {
    if constexpr (std::is_same_v<Field, world::Angle>) {
        field = world::Angle(number_for<std::int32_t>(name, value));
    } else if constexpr (std::is_enum_v<Field>) {
        field = static_cast<Field>(number_for<std::underlying_type_t<Field>>(name, value));
    } else {
        field = number_for<Field>(name, value);
    }
}

void set_field(world::Start& start, std::string_view name, std::string_view field, std::string_view value) {
    static const auto indices = [] {
        std::map<std::string, std::size_t, std::less<>> all;
        const world::Start any;
        world::for_each_field(
            any, [&all](const world::FieldPath* path, auto) { all.emplace(field_name(path), all.size()); });
        return all;
    }();
    const auto found = indices.find(field);
    if (found == indices.end()) {
        std::vector<std::string> names = {"place", "fuel", "seed"};
        std::ranges::transform(kShortNames, std::back_inserter(names),
                               [](const auto& row) { return std::string(row.name); });
        std::ranges::transform(indices, std::back_inserter(names), [](const auto& entry) { return entry.first; });
        throw std::invalid_argument(
            fmt::format("a start has no setting '{}'{}", name, files::did_you_mean(name, names)));
    }
    std::size_t index = 0;
    world::for_each_field(start, [&](const world::FieldPath*, auto& leaf) {
        if (index++ == found->second) {
            assign(leaf, name, value);
        }
    });
}

void set_fuel(world::SaveData& save, std::uint8_t count) {
    std::ranges::replace_if(
        save.items, [](world::ItemStack stack) { return stack.item == world::kFuelItem; }, world::ItemStack());
    auto free = std::ranges::find(save.items, 0, &world::ItemStack::count);
    if (count != 0 && free == save.items.end()) {
        throw std::invalid_argument("the inventory has no room for fuel");
    }
    if (count != 0) {
        *free = {world::kFuelItem, count};
    }
}

void set_start(world::Start& start, std::string_view name, std::string_view value) {
    const auto alias = std::ranges::find(kShortNames, name, &Named<std::string_view>::name);
    const unsigned bit =
        files::parse_number<unsigned>(name.starts_with("bit") ? name.substr(3) : "").value_or(UINT_MAX);
    if (name == "vehicle") {
        start.vehicle = vehicle_code(value);
    } else if (name == "rules" && !files::parse_integer(value)) {
        start.rules = find_named(kRuleNames, value, "rule set").value;
    } else if (name == "fuel") {
        set_fuel(start.save, number_for<std::uint8_t>(name, value));
    } else if (name == "seed") {
        start.seed_a = start.seed_b = number_for<std::uint8_t>(name, value);
    } else if (bit < 8 * start.save.world.bits.size()) {
        std::uint8_t& byte = start.save.world.bits[bit / 8];
        const unsigned mask = 1U << bit % 8;
        byte = static_cast<std::uint8_t>(number_for<bool>(name, value) ? byte | mask : byte & ~mask);
    } else {
        set_field(start, name, alias != kShortNames.end() ? alias->value : name, value);
        start.placed = start.placed || name == "x" || name == "y";
    }
}

void blame(const StartSetting& setting, auto action) {
    try {
        action();
    } catch (const std::invalid_argument& error) {
        throw BadSetting(setting.origin, error.what());
    }
}

/// Trains and boats exist only on their rails.
void board_ride(world::Start& start, std::span<const NamedStart> places) {
    const world::VehicleClass wanted = world::class_of(start.vehicle);
    const bool rides = wanted == world::VehicleClass::kTrain || wanted == world::VehicleClass::kBoat;
    const auto ride =
        std::ranges::find(places, wanted, [](const NamedStart& place) { return world::class_of(place.start.vehicle); });
    const bool on_a_ride = start.mode == world::EntryMode::kFromField && !start.placed;
    if (rides && !on_a_ride && ride != places.end()) {
        start.mode = ride->start.mode;
        start.landing = ride->start.landing;
        start.destination = ride->start.destination;
        start.placed = ride->start.placed;
    }
}

/// Which parts of the pose have been given.
struct PoseParts {
    bool x = false, y = false, altitude = false, heading = false;
};

/// For a start that had no position of its own: takes the parts that were not given from the save. With both x and y,
/// the altitude and the heading are 0 unless they are given.
std::optional<std::string> complete_pose(world::Start& start, PoseParts given) {
    if ((given.x && given.y) || !(given.x || given.y || given.altitude || given.heading)) {
        return std::nullopt;
    }
    if (start.mode == world::EntryMode::kFromField && start.landing != world::kSavedPlace) {
        return "this start is at a landing point or on a ride, which cannot be moved or turned in part: give both x "
               "and y";
    }
    const world::WorldBlock& block = start.save.world;
    const world::Arrival saved =
        world::saved_arrival(block, start.vehicle != world::kNone ? start.vehicle : block.transfer.vehicle);
    start.position.x = given.x ? start.position.x : saved.position.x;
    start.position.y = given.y ? start.position.y : saved.position.y;
    start.position.altitude = given.altitude ? start.position.altitude : saved.position.altitude;
    start.heading = given.heading ? start.heading : saved.heading;
    start.placed = true;
    return std::nullopt;
}

}  // namespace

world::Start find_start(std::span<const NamedStart> starts, std::string_view name) {
    return name == "blank" ? world::Start() : find_named(starts, name, "place").start;
}

std::uint8_t vehicle_code(std::string_view name_or_number) {
    return files::parse_integer(name_or_number) ? number_for<std::uint8_t>("vehicle", name_or_number)
                                                : find_named(kVehicleNames, name_or_number, "vehicle").value;
}

std::optional<std::string> apply_settings(world::Start& start, std::span<const StartSetting> settings,
                                          std::span<const NamedStart> places) {
    const auto given = [&](std::string_view name) {
        return std::ranges::count(settings, name, &StartSetting::name) > 0;
    };
    bool blank = false;
    for (const StartSetting& setting : settings) {
        if (setting.name == "place") {
            blame(setting, [&] { start = find_start(places, setting.value); });
            blank = setting.value == "blank";
        }
    }
    const bool was_placed = start.placed;
    for (const StartSetting& setting : settings) {
        if (setting.name != "place") {
            blame(setting, [&] { set_start(start, setting.name, setting.value); });
        }
    }
    // A recording lists the fields of its start from "blank", and they mean just what they say.
    if (blank || given("placed")) {
        return std::nullopt;
    }
    const PoseParts parts = {given("x"), given("y"), given("altitude"), given("heading")};
    if (given("vehicle") && !given("place") && !given("landing") && !parts.x && !parts.y) {
        board_ride(start, places);
    }
    return was_placed && start.placed ? std::nullopt : complete_pose(start, parts);
}

std::vector<std::pair<std::string, std::int64_t>> start_fields(const world::Start& start) {
    std::vector<std::int64_t> defaults;
    const world::Start blank;
    world::for_each_field(blank,
                          [&](const world::FieldPath*, auto leaf) { defaults.push_back(world::field_value(leaf)); });
    std::vector<std::pair<std::string, std::int64_t>> fields;
    std::size_t index = 0;
    world::for_each_field(start, [&](const world::FieldPath* path, auto leaf) {
        if (world::field_value(leaf) != defaults[index++]) {
            fields.emplace_back(field_name(path), world::field_value(leaf));
        }
    });
    return fields;
}

std::span<const NamedView> views() { return kViews; }
world::DrawOptions find_view(std::string_view name) { return find_named(kViews, name, "view").options; }

}  // namespace psx::runtime
