#include <nlohmann/json.hpp>

#include "tools/golden/profile_output.hpp"

namespace psx::cli {
namespace {

using ProfileJson = nlohmann::ordered_json;

void add_time(ProfileJson& object, const gpu::DrawTime& time) {
    constexpr auto kClocks = gpu::DrawTime::to_clocks;
    object["clocks"] = time.clocks();
    object["set_up"] = kClocks(time.set_up);
    object["pixels"] = kClocks(time.pixels);
    object["cache_misses"] = kClocks(time.cache_misses);
    object["palettes"] = kClocks(time.palettes);
    object["transfers"] = kClocks(time.transfers);
    object["miss_count"] = time.miss_count;
}

ProfileJson json_of(const golden::TimedCommand& timed) {
    const golden::SentCommand& command = timed.command;
    ProfileJson object;
    object["command"] = command.number;
    add_time(object, timed.time);
    if (command.link) {
        object["packet"] = *command.link;
    }
    if (!command.label.empty()) {
        object["label"] = command.label;
    }
    if (!command.origin.empty()) {
        object["origin"] = command.origin;
    }
    object["text"] = command.description();
    return object;
}

}  // namespace

std::string profile_json(const golden::FrameProfile& profile, std::int64_t budget_clocks, bool over) {
    ProfileJson object;
    object["frame"] = profile.frame;
    add_time(object, profile.time);
    object["field"] = profile.field_clocks;
    object["budget"] = budget_clocks;
    object["over"] = over;
    object["commands"] = profile.commands;
    object["groups"] = ProfileJson::array();
    object["costliest"] = ProfileJson::array();
    for (const golden::TimedGroup& group : profile.groups) {
        ProfileJson& element = object["groups"].emplace_back();
        element["name"] = group.name;
        element["commands"] = group.commands;
        add_time(element, group.time);
    }
    for (const golden::TimedCommand& timed : profile.costliest) {
        object["costliest"].push_back(json_of(timed));
    }
    return object.dump();
}

}  // namespace psx::cli
