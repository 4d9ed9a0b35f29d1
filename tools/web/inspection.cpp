#include "tools/web/inspection.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <stdexcept>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/changed_frames.hpp"
#include "golden/recordings/describe.hpp"
#include "golden/recordings/profile.hpp"
#include "golden/recordings/reach.hpp"
#include "platform/files/terminal.hpp"
#include "tools/web/frame_views.hpp"

namespace psx::web {
namespace {

bool has_frame(const FrameStore& store, std::int64_t frame) {
    return frame >= store.first_frame() && frame - store.first_frame() < std::ssize(store.summaries());
}

const FrameSummary& summary_of(const FrameStore& store, std::int64_t frame) {
    return store.summaries()[static_cast<std::size_t>(frame - store.first_frame())];
}

Moment moment_of(const Json& request) {
    const std::string view = request.at("view");
    const Json& command = request.at("command");
    return {request.at("frame"), command.is_null() ? std::nullopt : std::optional(command.get<std::int64_t>()),
            view == "vram"      ? View::kVram
            : view == "drawing" ? View::kDrawingArea
                                : View::kScreen};
}

/// The command in full, and the part of the view that it can write.
Json chosen_command(const ListedCommand& command, const gpu::DisplayArea& view) {
    const golden::SentCommand& sent = command.sent;
    const std::string settings = command.is_gp1 ? "" : golden::describe_settings(sent.words, sent.registers);
    const gpu::Transfer reach =
        command.is_gp1 || view.true_color ? gpu::Transfer() : golden::reach_of(sent.words, sent.registers);
    return {{"text", fmt::format("{}\n{}{}\nwords {}", sent.name(), command.description(),
                                 settings.empty() ? "" : "\nwith " + settings, golden::describe_words(sent.words))},
            {"reach",
             {{"x", reach.x - view.x}, {"y", reach.y - view.y}, {"width", reach.width}, {"height", reach.height}}}};
}

}  // namespace

Inspection::Inspection(std::string name, FrameFeed feed) { add_side(std::move(name), std::move(feed)); }

Inspection::Inspection(std::vector<std::filesystem::path> recordings) : recordings_(std::move(recordings)) {
    for (const std::filesystem::path& path : recordings_) {
        add_side(path.string(), {.source = golden::open_recording_source(path)});
    }
    if (recordings_.size() == 2) {
        diff_ = golden::diff_recordings({recordings_[0], "A"}, {recordings_[1], "B"});
    }
}

void Inspection::add_side(std::string name, FrameFeed feed) {
    auto store = std::make_unique<FrameStore>(std::move(feed));
    store->read_frame();
    if (store->summaries().empty()) {
        throw files::InputError(name, "it has no frames");
    }
    names_.push_back(std::move(name));
    stores_.push_back(std::move(store));
}

Json Inspection::describe() const {
    Json description = {{"names", names_}, {"firstFrame", stores_[0]->first_frame()}, {"diff", nullptr}};
    if (diff_) {
        description["diff"] = {{"same", diff_->same}, {"report", diff_->report}, {"frame", diff_->frame}};
    }
    return description;
}

Reply Inspection::read_on(const Json& request) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(40);
    const auto is_reading = [this] { return std::ranges::any_of(stores_, &FrameStore::is_reading); };
    while (is_reading() && std::chrono::steady_clock::now() < until) {
        for (const std::unique_ptr<FrameStore>& store : stores_) {
            try {
                store->read_frame();
            } catch (const std::exception& error) {
                files::print_error(error.what());
            }
        }
    }
    Json sides = Json::array();
    for (std::size_t side = 0; side < stores_.size(); ++side) {
        Json& frames = sides.emplace_back(Json::array());
        const std::span<const FrameSummary> all = stores_[side]->summaries();
        const std::size_t known = request.at("known").at(side);
        for (const FrameSummary& summary : all.subspan(std::min(known, all.size()))) {
            frames.push_back({{"clocks", summary.time.clocks()},
                              {"fieldClocks", summary.field_clocks},
                              {"hash", fmt::format("{:016x}", summary.picture_hash)}});
        }
    }
    return {{{"frames", std::move(sides)}, {"more", is_reading()}}};
}

const FrameStore& Inspection::store_for(const Json& request) const {
    const std::size_t side = request.at("side");
    const std::int64_t frame = request.at("frame");
    if (!has_frame(*stores_.at(side), frame)) {
        throw files::InputError(names_[side], fmt::format("it has no frame {}", frame));
    }
    return *stores_[side];
}

bool Inspection::both_have(std::int64_t frame) const {
    return stores_.size() == 2 && has_frame(*stores_[0], frame) && has_frame(*stores_[1], frame);
}

Reply Inspection::look(const Json& request) const {
    const Moment moment = moment_of(request);
    Sight sight = look_at(store_for(request), moment);
    Reply reply = {{{"commandCount", sight.command_count}, {"commands", Json::array()}, {"chosen", nullptr}}};
    for (const ListedCommand& command : sight.commands) {
        reply.fields["commands"].push_back(
            {{"index", command.index}, {"number", command.sent.number}, {"text", command.description()}});
        if (command.index == moment.command) {
            reply.fields["chosen"] = chosen_command(command, sight.area);
        }
    }
    if (request.value("difference", false) && both_have(moment.frame)) {
        const std::size_t other = 1 - request.at("side").get<std::size_t>();
        sight.picture = golden::difference_picture(sight.picture, look_at(*stores_[other], moment).picture);
    }
    reply.picture = std::move(sight.picture);
    return reply;
}

Reply Inspection::pixel(const Json& request) const {
    const FrameStore& store = store_for(request);
    const Moment moment = moment_of(request);
    const golden::Point point = {request.at("x"), request.at("y")};
    const Sight sight = look_at(store, moment, point);
    if (!sight.halfword) {
        return {
            {{"heading", fmt::format("({}, {}) lies outside this view", point.x, point.y)}, {"events", Json::array()}}};
    }
    const golden::Point in_vram = golden::point_in_vram(sight.area, point);
    Json events = Json::array();
    for (const golden::PixelEvent& event : pixel_history(store, moment.frame, in_vram)) {
        events.push_back({{"text", event.text()},
                          {"drawn", !event.not_drawn},
                          {"frame", event.command.frame},
                          {"number", event.command.number}});
    }
    return {{{"heading", fmt::format("({}, {}) is VRAM ({}, {}), which holds {:04X}", point.x, point.y, in_vram.x,
                                     in_vram.y, *sight.halfword)},
             {"events", std::move(events)}}};
}

Reply Inspection::find_command(const Json& request) const {
    return {{{"index", index_of_command(store_for(request), request.at("frame"), request.at("number"))}}};
}

Reply Inspection::costs(const Json& request) const {
    constexpr std::size_t kMostGroups = 8;
    constexpr auto kClocks = gpu::DrawTime::to_clocks;
    const FrameStore& store = store_for(request);
    const std::int64_t frame = request.at("frame");
    const gpu::DrawTime time = summary_of(store, frame).time;
    const auto cost = [](std::string_view name, std::int64_t clocks) {
        return Json{{"name", name}, {"clocks", clocks}};
    };
    Json groups = Json::array();
    golden::profile_frames(*store.open(), {frame, frame}, kMostGroups, [&](const golden::FrameProfile& profile) {
        for (const golden::TimedGroup& group : profile.groups) {
            groups.push_back(cost(fmt::format("{} ({})", group.name, group.commands), group.time.clocks()));
        }
    });
    std::string changes;
    if (both_have(frame)) {
        golden::list_changed_frames(*stores_[0]->open(), *stores_[1]->open(), {frame - store.first_frame()},
                                    [&changes](const std::string& text) { changes += text; });
    }
    return {{{"clocksPerSecond", gpu::kCpuClocksPerSecond},
             {"parts",
              {cost("set-up", kClocks(time.set_up)), cost("pixels", kClocks(time.pixels)),
               cost("cache misses", kClocks(time.cache_misses)), cost("palettes", kClocks(time.palettes)),
               cost("transfers", kClocks(time.transfers))}},
             {"groups", std::move(groups)},
             {"changes", changes}}};
}

}  // namespace psx::web
