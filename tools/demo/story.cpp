#include "tools/demo/story.hpp"

#include "tools/demo/layout.hpp"
#include "tools/demo/rides.hpp"
#include "tools/demo/sources.hpp"
#include "tools/script/assemble.hpp"
#include "tools/script/text_codec.hpp"
#include "world/data/field_choices.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/core/vehicle_code.hpp"

namespace psx::demo {
namespace {

using Texts = std::map<int, std::vector<std::uint8_t>>;

constexpr std::uint8_t kAirshipInterior = 44, kSchoolInterior = 65;

std::uint8_t entrance_of(std::string_view site) { return static_cast<std::uint8_t>(layout().site(site).entrance); }

/// One choice on the placeholder screen of a field.
struct FieldMenuLine {
    std::uint8_t entrance;
    std::string_view text;
    world::FieldChoice choice;
};

world::FieldChoice ride(std::uint8_t entry, std::uint8_t vehicle, std::string_view to) {
    return {.landing = entry, .vehicle = vehicle, .destination = entrance_of(to)};
}

/// A site's landing point has the number of its entrance.
FieldMenuLine way_out(std::string_view site, std::string_view text) {
    return {entrance_of(site), text, {.landing = entrance_of(site)}};
}

std::vector<FieldMenuLine> field_menu_lines() {
    constexpr std::uint8_t kReturningTrain = 65, kBridgeStage = 2, kLastStage = 4;
    std::vector<FieldMenuLine> lines = {
        {entrance_of("stable"),
         "Borrow a strider",
         {.landing = entrance_of("stable"), .vehicle = world::vehicle::kChocobo}},
        way_out("stable", "Leave"),
        {entrance_of("west_pier"), "Sail to Embermouth", ride(kFerryRail, world::vehicle::kBoat, "east_pier")},
        way_out("west_pier", "Go ashore"),
        way_out("east_pier", "Go ashore"),
        {entrance_of("east_pier"), "Sail to Larkspur", ride(backward(kFerryRail), world::vehicle::kBoat, "west_pier")},
        {kAirshipInterior, "Back to the helm", {}},
        {kSchoolInterior, "Back to the helm", {}},
    };
    for (const char* site :
         {"larkspur", "saffron", "highmere", "embermouth", "vesper", "rimeholt", "meridian", "petalfall", "elder_tree",
          "lighthouse", "saffron_depot", "ember_junction", "quarry_end"}) {
        lines.push_back(way_out(site, "Leave"));
    }
    // An offer leaves by the site's own landing point, unless it names another.
    const auto offer = [&](std::string_view site, std::string_view text, world::FieldChoice choice) {
        choice.landing = choice.landing == world::FieldChoice::kUnset ? entrance_of(site) : choice.landing;
        lines.push_back({entrance_of(site), text, choice});
    };
    offer("larkspur", "Ask the mayor for a pass", {.story_below = kStoryHasPass, .story = kStoryHasPass});
    offer("larkspur", "Take the bus to Saffron Wells", ride(kBusRail, kBusVehicle, "saffron"));
    offer("saffron", "Take the bus to Larkspur", ride(backward(kBusRail), kBusVehicle, "larkspur"));
    offer("highmere", "Have the bridge mended (1000 gil)",
          {.story_below = kStoryHasBridge, .story = kStoryHasBridge, .gil = -1000, .stage = kBridgeStage});
    offer("lighthouse", "Help the keeper (earn 3000 gil)", {.gil = 3000});
    offer("vesper", "Ring the great bell",
          {.story_from = kStoryHasBridge, .story_below = kStoryBellRung, .story = kStoryBellRung, .stage = kLastStage});
    offer("elder_tree", "Gather amber (earn 2000 gil)", {.gil = 2000});
    offer("saffron_depot", "Ride the train back", {.landing = kReturningTrain, .vehicle = world::vehicle::kTrain});
    offer("ember_junction", "Take the express to Highmere", ride(kExpressRail, world::vehicle::kTrain, "highmere"));
    for (const char* town : {"larkspur", "saffron", "embermouth", "meridian", "petalfall"}) {
        offer(town, "Buy 5 Fuel (500 gil)", {.gil = -500, .item = world::kFuelItem, .count = 5});
    }
    return lines;
}

/// Also adds the choices' labels to `texts`.
writers::Bytes field_choice_section(Texts& texts) {
    constexpr std::uint8_t kFirstText = 128;
    std::vector<world::FieldChoice> choices;
    for (FieldMenuLine line : field_menu_lines()) {
        line.choice.entrance = line.entrance;
        line.choice.text = writers::counted<std::uint8_t>(kFirstText + choices.size(), "texts");
        texts[line.choice.text] = script::encode_text(line.text);
        choices.push_back(line.choice);
    }
    writers::Bytes section;
    writers::put_all(section, std::array{world::kFieldChoicesTag, world::kFieldChoicesVersion});
    writers::put_all(section, writers::record_section(choices));
    return section;
}

/// Section 33. The game shows template 0 when a car burns fuel. A template is a run of string numbers, among which
/// code 0A and the byte after it insert an argument or end the template.
writers::Bytes template_section() {
    constexpr std::uint8_t kFuelLabel = 49, kCode = 0x0A, kCountLeft = 0x21, kEnd = 0xFF;
    return writers::list_section({{kFuelLabel, kCode, kCountLeft, kCode, kEnd}});
}

Texts place_names() {
    Texts names = {{kAirshipInterior, script::encode_text("Aboard the Kestrel")},
                   {kSchoolInterior, script::encode_text("Aloft Academy")}};
    for (const Site& site : layout().sites) {
        if (site.entrance != kNoEntrance) {
            names[site.entrance] = script::encode_text(site.title);
        }
    }
    return names;
}

}  // namespace

std::map<std::string, std::int64_t> script_constants() {
    constexpr int kSegmentSize = 4 * world::kSquareSize;
    std::map<std::string, std::int64_t> constants = {
        {"story_has_pass", kStoryHasPass}, {"story_has_bridge", kStoryHasBridge}, {"story_bell_rung", kStoryBellRung}};
    const auto locate = [&](const std::string& name, const Point& at, int reach) {
        const Point local = {floor_mod(at.x, kSegmentSize), floor_mod(at.y, kSegmentSize)};
        constants[name + "_segment"] = at.position().square().segment();
        constants[name + "_west"] = std::max(local.x - reach, 0);
        constants[name + "_east"] = local.x + reach;
        constants[name + "_north"] = std::max(local.y - reach, 0);
        constants[name + "_south"] = local.y + reach;
    };
    for (const Site& site : layout().sites) {
        const std::string name(site.name);
        locate(name, site.center, static_cast<int>(site.plan[0].size()) * kCell / 2);
        if (site.entrance != kNoEntrance) {
            constants[name + "_entrance"] = site.entrance;
        }
    }
    for (const Prop& prop : layout().props) {
        const std::string name(prop.name);
        locate(name, prop.at, kCell);
        constants[name + "_place"] = &prop - layout().props.data();
    }
    for (const Sign& sign : layout().signs) {
        constexpr int kReadingDistance = 330;
        locate(std::string(sign.name), sign.at, kReadingDistance);
    }
    return constants;
}

void write_story(writers::Wmset& wmset) {
    Texts texts;
    for (const ScriptSource& source : script_sources()) {
        script::Assembly assembly = script::assemble(source.text, std::string(source.name), script_constants());
        for (const auto& [section, bytes] : assembly.sections) {
            wmset[section] = bytes;
        }
        texts.merge(assembly.texts);
    }
    wmset[world::Section::kFieldChoices] = field_choice_section(texts);
    wmset[world::Section::kTexts] = script::text_section(texts);
    wmset[world::Section::kTemplates] = template_section();
    wmset[world::Section::kPlaceNames] = script::text_section(place_names());
}

}  // namespace psx::demo
