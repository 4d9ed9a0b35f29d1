#include "tools/web/live_world.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <utility>

#include "golden/sets/frame_log.hpp"
#include "golden/sets/scenario_source.hpp"
#include "platform/display/bindings.hpp"
#include "platform/display/frame_pacer.hpp"
#include "platform/runtime/state_fields.hpp"
#include "tools/web/live_frames.hpp"

namespace psx::web {
namespace {

world::ButtonLabels labels_of_keys() {
    world::ButtonLabels labels;
    for (const display::Binding& binding : display::default_bindings()) {
        if (binding.button != 0) {
            labels[std::countr_zero(binding.button)] = display::key_name(binding.keys[0]);
        }
    }
    return labels;
}

}  // namespace

LiveWorld::LiveWorld(std::shared_ptr<const game::Game> game, runtime::Scenario scenario, bool scripted)
    : game_(std::move(game)),
      scenario_(std::move(scenario)),
      scripted_frames_(scripted ? scenario_.frames : 0),
      session_(*game_, scenario_.start),
      timeline_(session_, scenario_.start) {}

Reply LiveWorld::run_frame(const Json& request) {
    const bool scripted = timeline_.frame() < scripted_frames_;
    events_ = {};
    if (request.at("rewind")) {
        timeline_.rewind();
    } else {
        timeline_.advance(scripted ? scenario_.pads.at(timeline_.frame() + 1) : pad_of(request));
        events_ = session_.events();
    }
    // A scenario's frames must be those of its golden set, unless the player asks for a debug view.
    const std::string view = request.at("view");
    view_ = scripted && view == runtime::views()[0].name ? scenario_.view : runtime::find_view(view);
    static const world::ButtonLabels key_labels = labels_of_keys();
    session_.label_buttons(request.at("keyboard") && !scripted ? key_labels : world::ButtonLabels());
    session_.draw(view_);

    const world::State& state = session_.state();
    Reply reply =
        frame_reply(session_.gpu(), timeline_.frame(), scripted_frames_, display::kNtscField * state.vblanks());
    std::vector<std::int64_t> values;
    runtime::state_field_values(state, values);
    reply.fields["stateHash"] = fmt::format("{:016x}", golden::hash_fields(values));
    reply.fields["position"] = {state.player.position.x, state.player.position.y};
    Json& events = reply.fields["events"] = Json::array();
    for (const world::Event& event : events_) {
        events.push_back(fmt::format("frame {}: {} {}", timeline_.frame(), world::name_of(event.kind), event.value));
    }
    return reply;
}

std::optional<world::SaveData> LiveWorld::saved_from_menu() const {
    // A scenario that is only watched must not replace the player's save.
    if (timeline_.frame() <= scripted_frames_ ||
        std::ranges::count(events_, world::EventKind::kSave, &world::Event::kind) == 0) {
        return std::nullopt;
    }
    return session_.state().director.checkpoint.save;
}

FrameFeed LiveWorld::recent_frames() const {
    struct Run {
        std::shared_ptr<const game::Game> game;
        runtime::Scenario scenario;
    };
    const auto run = std::make_shared<Run>(Run{game_, timeline_.recording()});
    run->scenario.view = view_;
    const std::uint32_t frames = run->scenario.frames;
    return {run, golden::open_scenario_source(run->scenario, [&]() -> const game::Game& { return *run->game; }),
            frames - std::min(frames, kFramesKept) + 1};
}

}  // namespace psx::web
