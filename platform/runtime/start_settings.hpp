// The start of a run and the debug views, by the names that scenarios and the command line use.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "world/draw/renderer.hpp"
#include "world/sim/director/start.hpp"

namespace psx::runtime {

// Names are in lower case. A name or a value that is wrong throws std::invalid_argument, with the cause.

struct NamedStart {
    std::string name;
    world::Start start;
};

/// "blank" is always there: an empty save, and nothing chosen.
world::Start find_start(std::span<const NamedStart> starts, std::string_view name);

std::uint8_t vehicle_code(std::string_view name_or_number);

struct StartSetting {
    /// "place", a short name such as story, vehicle or x, or any field of a Start such as save.world.odometer.
    std::string name;
    /// A number, true, false, or the name of a place, a vehicle or a rule set.
    std::string value;
    /// For messages, such as "line 7" or "--at".
    std::string origin;
};

class BadSetting : public std::invalid_argument {
public:
    BadSetting(std::string setting_origin, const std::string& cause)
        : std::invalid_argument(cause), origin(std::move(setting_origin)) {}

    std::string origin;
};

/// Changes what the settings name, and nothing else: with x alone, or heading alone, the rest of the pose stays as it
/// was. A train or a boat that is given no place or position starts on the first of `places` that rides one. Returns a
/// warning if a setting can have no effect, and else nothing. Throws BadSetting.
std::optional<std::string> apply_settings(world::Start& start, std::span<const StartSetting> settings,
                                          std::span<const NamedStart> places);

/// The fields that differ from a blank start's.
std::vector<std::pair<std::string, std::int64_t>> start_fields(const world::Start& start);

struct NamedView {
    std::string_view name;
    world::DrawOptions options;
};

/// The game's own picture is the first.
std::span<const NamedView> views();
world::DrawOptions find_view(std::string_view name);

}  // namespace psx::runtime
