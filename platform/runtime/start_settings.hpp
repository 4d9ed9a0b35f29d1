// The start of a run and the debug views, by the names that scenarios and the command line use.
#pragma once

#include <cstdint>
#include <span>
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

/// `name` is a short one such as story, vehicle or x, or any field of a Start such as save.world.odometer. `value` is a
/// number, true, false, or the name of a vehicle or a rule set.
void set_start(world::Start& start, std::string_view name, std::string_view value);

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
