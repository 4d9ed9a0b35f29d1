#include "tools/render/state_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "platform/runtime/state_fields.hpp"

namespace psx::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kStateLineVersion = 1;

Json pose_json(const world::Position& at, world::Angle heading) {
    return {{"x", at.x}, {"y", at.y}, {"altitude", at.altitude}, {"heading", heading.units()}};
}

Json objects_json(const world::Objects& objects) {
    Json list = Json::array();
    for (const auto table : {objects.all(), objects.extras()}) {
        for (const world::Instance& instance : table) {
            Json& object = list.emplace_back(pose_json(instance.position(), instance.heading()));
            object["model"] = instance.model;
            object["rotation"] = {instance.rotation.x.units(), instance.model_rotation().y.units(),
                                  instance.rotation.z.units()};
            object["in_range"] = instance.in_range;
            object["visible"] = instance.visible;
        }
    }
    return list;
}

Json events_json(const world::Events& events) {
    Json list = Json::array();
    for (const world::Event& event : events) {
        list.push_back({{"kind", world::name_of(event.kind)}, {"value", event.value}, {"count", event.count}});
    }
    return list;
}

}  // namespace

std::string state_line(std::uint32_t frame, const runtime::Session& session, const golden::Picture& picture) {
    const world::State& state = session.state();
    Json player = pose_json(state.player.position, state.player.heading);
    player["vehicle"] = state.player.vehicle;
    player["ground"] = state.player.ground.type;
    player["speed"] = state.player.speed;
    player["slide"] = state.player.slide;
    const Json line = {
        {"version", kStateLineVersion},
        {"frame", frame},
        {"picture_hash", fmt::format("{:016x}", picture.hash())},
        {"state_hash", fmt::format("{:016x}", runtime::state_hash(state))},
        {"in_world", state.director.shows_world()},
        {"context", static_cast<int>(state.context)},
        {"player", std::move(player)},
        {"camera",
         {{"yaw", state.camera.yaw.units()}, {"pitch", state.camera.params.pitch}, {"mode", state.camera.mode}}},
        {"story", state.save.story},
        {"gil", state.save.gil},
        {"bits", state.save.world.bits},
        {"vars", state.save.world.vars},
        {"events", events_json(session.events())},
        {"objects", objects_json(state.objects)},
    };
    return line.dump() + '\n';
}

}  // namespace psx::cli
