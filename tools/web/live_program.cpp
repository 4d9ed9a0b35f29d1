#include "tools/web/live_program.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "platform/display/frame_pacer.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/text.hpp"
#include "tools/web/live_frames.hpp"

namespace psx::web {
namespace {

/// Runs a copy of a session on, with the input that the original had.
class Rerun final : public golden::FrameSource {
public:
    Rerun(program::Session session, runtime::PadTrack pads, std::uint32_t last_frame)
        : session_(std::move(session)),
          pads_(std::move(pads)),
          first_frame_(session_.frame() + 1),
          last_frame_(last_frame) {}

    gpu::Gpu& gpu() override { return session_.machine().gpu(); }
    std::string origin_of(std::optional<std::uint32_t> packet) override { return session_.origin_of(packet); }
    std::int64_t first_frame() const override { return first_frame_; }

    bool run_frame() override {
        if (session_.frame() >= last_frame_) {
            return false;
        }
        session_.step(pads_.at(session_.frame() + 1));
        return true;
    }

private:
    program::Session session_;
    runtime::PadTrack pads_;
    std::uint32_t first_frame_, last_frame_;
};

template <class Enum>
Enum named(std::span<const std::string_view> names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw std::invalid_argument(files::in_quotes(name) + " is not one of the choices");
    }
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

LiveProgram::LiveProgram(runtime::Scenario scenario, bool scripted)
    : scenario_(std::move(scenario)),
      scripted_(scripted),
      program_(std::make_shared<const program::LoadedProgram>(program::load_program(settings()))),
      session_(*program_, {.trace_packets = true}),
      older_(std::make_shared<const program::Session>(session_)),
      newer_(older_) {}

const program::Settings& LiveProgram::settings() const {
    return scenario_.program.value().settings;  // NOLINT(bugprone-unchecked-optional-access): value() checks
}

LiveProgram LiveProgram::restarted(const Json& request) const {
    runtime::Scenario scenario = scenario_;
    runtime::ScenarioProgram program = {settings()};
    program.settings.region = named<machine::Region>(program::kRegionNames, request.at("region"));
    program.settings.controller = named<machine::Controller>(program::kControllerNames, request.at("controller"));
    scenario.program = program;
    return {std::move(scenario), scripted_};
}

Json LiveProgram::describe() const {
    return {{"name", name()},
            {"region", program::kRegionNames[static_cast<std::size_t>(settings().region)]},
            {"controller", program::kControllerNames[static_cast<std::size_t>(settings().controller)]}};
}

Reply LiveProgram::run_frame(const Json& request) {
    const std::uint32_t frame = session_.frame() + 1;
    const std::uint32_t scripted_frames = scripted_ ? scenario_.frames : 0;
    pads_.record(frame, frame <= scripted_frames ? scenario_.pads.at(frame) : pad_of(request));
    const bool goes_on = session_.step(pads_.at(frame));
    machine::Machine& machine = session_.machine();
    const std::string tty = machine.take_tty();
    for (const std::string& warning : machine.take_warnings()) {
        files::print_warning(fmt::format("{}: frame {}: {}", name(), frame, warning));
    }
    if (frame % kFramesKept == 0) {
        older_ = std::exchange(newer_, std::make_shared<const program::Session>(session_));
    }
    const bool pal = machine.gpu().display_registers().mode.pal();
    Reply reply = frame_reply(machine.gpu(), frame, scripted_frames, pal ? display::kPalField : display::kNtscField);
    reply.fields["tty"] = tty;
    reply.fields["stop"] = goes_on ? Json() : Json(session_.describe_stop());
    return reply;
}

FrameFeed LiveProgram::recent_frames() const {
    return {program_, std::make_unique<Rerun>(*older_, pads_, std::max(session_.frame(), 1U)), older_->frame() + 1};
}

}  // namespace psx::web
