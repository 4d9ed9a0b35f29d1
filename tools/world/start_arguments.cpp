#include "tools/world/start_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "platform/files/terminal.hpp"
#include "platform/files/words.hpp"
#include "platform/runtime/ram_image.hpp"
#include "tools/game_options/places.hpp"

namespace psx::cli {
namespace {

/// In the order in which they apply.
std::vector<runtime::StartSetting> settings_of(const StartArguments& arguments) {
    std::vector<runtime::StartSetting> settings;
    const auto add = [&](std::string_view name, std::string_view value, const std::string& option) {
        if (!value.empty()) {
            settings.push_back({files::lower_case(name), files::lower_case(value), option});
        }
    };
    add("place", arguments.place, "--place");
    if (!arguments.at.empty()) {
        constexpr std::array kNames = {"x", "y", "altitude"};
        const std::vector<std::string_view> numbers = files::split_words(arguments.at, ", ");
        if (numbers.size() < 2 || numbers.size() > kNames.size()) {
            throw std::invalid_argument("--at: expected X,Y or X,Y,ALTITUDE");
        }
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            add(kNames[i], numbers[i], "--at");
        }
    }
    add("heading", arguments.heading ? std::to_string(*arguments.heading) : "", "--heading");
    add("story", arguments.story ? std::to_string(*arguments.story) : "", "--story");
    add("vehicle", arguments.vehicle, "--vehicle");
    add("rules", arguments.rules, "--rules");
    for (const std::string& setting : arguments.settings) {
        const std::vector<std::string_view> sides = files::split_words(setting, "= ");
        if (sides.size() != 2) {
            throw std::invalid_argument(fmt::format("--set: expected NAME=VALUE, not '{}'", setting));
        }
        add(sides[0], sides[1], "--set");
    }
    return settings;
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
    command.input("--ram", ram, "Start from an emulator's image of the game's RAM on the world map")
        .value_name("IMAGE");
    command.option("--place", place, "Start at one of the demo's places").value_name("NAME");
    command.option("--at", at, "Start at these map coordinates").value_name("X,Y[,ALTITUDE]");
    command.option("--heading", heading, "Face this way: 0 is north and 1024 east");
    command.option("--story", story, "Story progress");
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
    if (!ram.empty()) {
        if (!save.empty() || !place.empty() || !at.empty() || !vehicle.empty() || heading) {
            throw std::invalid_argument(
                "--ram gives the save, the place and the vehicle: leave out --save, --place, --at, --heading and "
                "--vehicle");
        }
        const runtime::RamImage image(ram);
        image.require_playable();
        start = image.start();
    }
    if (!save.empty()) {
        start = {game::SaveFile(save).read(save_choice())};
    }
    try {
        if (const std::optional<std::string> warning = runtime::apply_settings(start, settings_of(*this), places())) {
            files::print_warning(*warning);
        }
    } catch (const runtime::BadSetting& error) {
        throw std::invalid_argument(fmt::format("{}: {}", error.origin, error.what()));
    }
    start.encounters = start.encounters && !no_encounters;
    return start;
}

void StartArguments::resume(runtime::Session& session) const {
    if (!ram.empty()) {
        session.restore(runtime::RamImage(ram).playable_state(session.state(), session.runtime().data));
    }
}

}  // namespace psx::cli
