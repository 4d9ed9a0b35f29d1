#include "golden/sets/scenario_source.hpp"

#include <fmt/format.h>

#include "golden/recordings/changed_frames.hpp"
#include "golden/sets/program_source.hpp"

namespace psx::golden {
namespace {

std::string origin_text(const world::Renderer& renderer, std::optional<std::uint32_t> link) {
    using enum world::PacketOrigin::Kind;
    const std::optional<world::PacketOrigin> origin = link ? renderer.origin_of(*link) : std::nullopt;
    if (!origin) {
        return "the frame's set-up";
    }
    switch (origin->kind) {
        case kTerrain:
            return fmt::format("terrain square ({}, {}), triangle {}", origin->square.column, origin->square.row,
                               origin->index);
        case kShadow:
            return fmt::format("shadow of object {}", origin->index);
        case kBillboard:
        case kObject:
        case kParticle:
        case kDecal:
            return fmt::format("{} {}", origin->name(), origin->index);
        default:
            return origin->name();
    }
}

/// Each frame draws a session's present state.
class WorldRedrawer final : public FrameSource {
public:
    WorldRedrawer(runtime::Session& session, const world::DrawOptions& view, std::int64_t first_frame)
        : session_(session), view_(view), first_frame_(first_frame) {}

    gpu::Gpu& gpu() override { return session_.gpu(); }
    std::string origin_of(std::optional<std::uint32_t> link) override { return origin_text(session_.renderer(), link); }
    std::int64_t first_frame() const override { return first_frame_; }
    bool run_frame() override {
        session_.draw(view_);
        return true;
    }

private:
    runtime::Session& session_;
    const world::DrawOptions& view_;
    std::int64_t first_frame_;
};

class WorldSource final : public FrameSource {
public:
    WorldSource(const runtime::Scenario& scenario, const game::Game& game, const gpu::Options& options)
        : scenario_(scenario), session_(game, scenario.start, {.gpu = options}) {}

    gpu::Gpu& gpu() override { return session_.gpu(); }
    std::string origin_of(std::optional<std::uint32_t> link) override { return origin_text(session_.renderer(), link); }

    bool run_frame() override {
        if (frame_ == scenario_.frames) {
            return false;
        }
        session_.step(scenario_.pads.at(++frame_));
        session_.draw(scenario_.view);
        return true;
    }

    /// A frame of the world does not depend on the pictures before it. Only the last one or two are drawn, so that the
    /// textures are loaded and the two buffers take their turns as in a full run.
    std::int64_t skip_frames(std::int64_t count) override {
        count = std::min<std::int64_t>(count, scenario_.frames - frame_);
        const std::int64_t undrawn = count == 0 ? 0 : (count - 1) / 2 * 2;
        for (std::int64_t step = 0; step < undrawn; ++step) {
            session_.step(scenario_.pads.at(++frame_));
        }
        return undrawn + FrameSource::skip_frames(count - undrawn);
    }

private:
    const runtime::Scenario& scenario_;
    runtime::Session session_;
    std::uint32_t frame_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_scenario_source(const runtime::Scenario& scenario,
                                                  const std::function<const game::Game&()>& game,
                                                  const gpu::Options& options) {
    if (scenario.program) {
        return open_program_source(scenario, *scenario.program, options, true);
    }
    return std::make_unique<WorldSource>(scenario, game(), options);
}

std::vector<PixelEvent> trace_world_pixel(runtime::Session& session, const world::DrawOptions& view, std::int64_t frame,
                                          Point on_screen) {
    constexpr std::size_t kMostEvents = 64;
    // Frames go to the two buffers in turn, so the traced frame goes to the same buffer as the first of these two.
    session.draw(view);
    const Point point = point_in_vram(gpu::display_area(session.gpu()), on_screen);
    session.draw(view);
    WorldRedrawer source(session, view, frame);
    return last_events_at(source, {frame, frame}, point, kMostEvents);
}

std::string describe_world_changes(runtime::Session& before, runtime::Session& after, const world::DrawOptions& view,
                                   std::int64_t frame) {
    WorldRedrawer first(before, view, frame), second(after, view, frame);
    std::string description;
    list_changed_frames(first, second, {.most_shown = 3}, [&](const std::string& text) { description += text; });
    return description;
}

}  // namespace psx::golden
