#include "tools/world/start_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "platform/files/words.hpp"
#include "tools/game_options/places.hpp"

namespace psx::cli {
namespace {

/// Names the option in what `action` finds wrong with its value.
void for_option(std::string_view option, const std::string& value, auto action) {
    try {
        if (!value.empty()) {
            action(files::lower_case(value));
        }
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("{}: {}", option, error.what()));
    }
}

void set_position(world::Start& start, const std::string& text) {
    constexpr std::array kNames = {"x", "y", "altitude"};
    const std::vector<std::string_view> numbers = files::split_words(text, ", ");
    if (numbers.size() < 2 || numbers.size() > kNames.size()) {
        throw std::invalid_argument("expected X,Y or X,Y,ALTITUDE");
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        runtime::set_start(start, kNames[i], numbers[i]);
    }
}

void set_by_name(world::Start& start, const std::string& text) {
    const std::vector<std::string_view> sides = files::split_words(text, "= ");
    if (sides.size() != 2) {
        throw std::invalid_argument(fmt::format("expected NAME=VALUE, not '{}'", text));
    }
    runtime::set_start(start, sides[0], sides[1]);
}

/// Where to start if the options name no save and no place. The demo has a place for each vehicle. Of another world we
/// know only that its first landing point is somewhere to stand.
world::Start usual_start(const StartArguments& arguments, bool demo) {
    world::Start start = places().front().start;
    if (!demo) {
        start.mode = world::EntryMode::kFromField;
        start.landing = 0;
        start.placed = false;
    } else if (!arguments.vehicle.empty() && arguments.at.empty()) {
        const world::VehicleClass wanted = world::class_of(runtime::vehicle_code(files::lower_case(arguments.vehicle)));
        const auto place = std::ranges::find(
            places(), wanted, [](const runtime::NamedStart& named) { return world::class_of(named.start.vehicle); });
        start = place != places().end() ? place->start : start;
    }
    return start;
}

}  // namespace

void StartArguments::add_to(Command& command) {
    command.input("--save", save, "Start from a memory card or a PC save, which is never changed").value_name("FILE");
    command.option("--slot", slot, "The card's block; by default its first save").between(1, 15);
    command.flag("--french-save", french_save, "The save is from the French PC release");
    command.option("--place", place, "Start at one of the demo's places").value_name("NAME");
    command.option("--at", at, "Start at these map coordinates").value_name("X,Y[,ALTITUDE]");
    command.option("--heading", heading, "With --at: 0 is north and 1024 east").value_name("N");
    command.option("--story", story, "Story progress").value_name("N");
    command.option("--vehicle", vehicle, "foot, car, garden, chocobo, ragnarok, train, boat, or a code")
        .value_name("NAME");
    command.option("--rules", rules, "How scripts are read").one_of({"retail", "reference"});
    command.flag("--no-encounters", no_encounters, "No random battles");
    command.option("--set", settings, "Any setting of a scenario's [start]").value_name("NAME=VALUE");
}

game::SaveChoice StartArguments::save_choice() const {
    return {slot, french_save ? game::SaveLayout::kFrenchPc : game::SaveLayout::kUsual};
}

world::Start StartArguments::to_play(bool demo) const { return applied_to(usual_start(*this, demo)); }

world::Start StartArguments::applied_to(world::Start start) const {
    if (!save.empty() && !place.empty()) {
        throw std::invalid_argument("--save and --place are both whole starts: give one, and move it with --at");
    }
    if (save.empty() && (slot != 0 || french_save)) {
        throw std::invalid_argument("--slot and --french-save need --save");
    }
    if (!save.empty()) {
        start = {game::SaveFile(save).read(save_choice())};
    }
    for_option("--place", place, [&](const std::string& name) { start = runtime::find_start(places(), name); });
    for_option("--at", at, [&](const std::string& text) { set_position(start, text); });
    for (const auto& named :
         {std::pair{"heading", &heading}, {"story", &story}, {"vehicle", &vehicle}, {"rules", &rules}}) {
        for_option(fmt::format("--{}", named.first), *named.second,
                   [&](const std::string& value) { runtime::set_start(start, named.first, value); });
    }
    for (const std::string& setting : settings) {
        for_option("--set", setting, [&](const std::string& text) { set_by_name(start, text); });
    }
    start.encounters = start.encounters && !no_encounters;
    return start;
}

}  // namespace psx::cli
