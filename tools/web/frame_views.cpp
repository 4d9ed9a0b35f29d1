#include "tools/web/frame_views.hpp"

#include <algorithm>
#include <deque>
#include <functional>

#include "golden/recordings/describe.hpp"

namespace psx::web {
namespace {

gpu::DisplayArea area_of(const gpu::Gpu& gpu, View view) {
    if (view == View::kScreen) {
        return gpu::display_area(gpu);
    }
    if (view == View::kVram) {
        return {0, 0, gpu::kVramWidth, gpu::kVramHeight, false, true};
    }
    const gpu::AreaCorner first = gpu.draw_registers().top_left, last = gpu.draw_registers().bottom_right;
    return {first.x(),
            first.y() % gpu::kVramHeight,
            std::max(last.x() + 1 - first.x(), 0),
            std::clamp(last.y() + 1 - first.y(), 0, gpu::kVramHeight),
            false,
            true};
}

/// Offers each command of a frame, just before it runs.
class CommandWalk final : public golden::CommandObserver {
public:
    explicit CommandWalk(std::function<void(ListedCommand)> visit) : visit_(std::move(visit)) {}

    std::int64_t count() const { return count_; }

private:
    void on_watched_command(const gpu::ObservedCommand& command) override { visit_({count_++, name_command(command)}); }

    void on_watched_gp1(std::uint32_t word) override {
        const gpu::DrawRegisters registers = source()->gpu().draw_registers();
        visit_({count_++, name_command({.words = {&word, 1}, .registers = registers}), true});
    }

    std::function<void(ListedCommand)> visit_;
    std::int64_t count_ = 0;
};

}  // namespace

golden::Picture picture_of(const gpu::Vram& vram, const gpu::DisplayArea& area) {
    golden::Picture picture = golden::Picture::filled(std::max(area.width, 1), std::max(area.height, 1));
    gpu::scan_out(vram, area,
                  {std::as_writable_bytes(std::span(picture.pixels)), picture.width, picture.height,
                   picture.width * sizeof(std::uint32_t), gpu::PixelFormat::kXbgr8888});
    return picture;
}

std::string ListedCommand::description() const {
    return is_gp1 ? golden::describe_gp1(sent.words[0]) : sent.description();
}

Sight look_at(const FrameStore& store, const Moment& moment, std::optional<golden::Point> pixel) {
    const std::unique_ptr<golden::FrameSource> source = store.open();
    const std::int64_t chosen = moment.command.value_or(golden::FrameRange::kEnd - Sight::kNeighbors);
    Sight sight;
    const auto take_picture = [&] {
        const gpu::Vram& vram = source->gpu().vram();
        sight.area = area_of(source->gpu(), moment.view);
        sight.picture = picture_of(vram, sight.area);
        if (pixel && pixel->x >= 0 && pixel->y >= 0 && pixel->x < sight.area.width && pixel->y < sight.area.height) {
            const golden::Point in_vram = golden::point_in_vram(sight.area, *pixel);
            sight.halfword = vram.at(in_vram.x, in_vram.y);
        }
    };
    std::deque<ListedCommand> listed;
    CommandWalk walk([&](ListedCommand command) {
        if (command.index == chosen + 1) {
            take_picture();
        }
        if (command.index <= chosen + Sight::kNeighbors) {
            listed.push_back(std::move(command));
        }
        if (std::ssize(listed) > 2 * Sight::kNeighbors + 1) {
            listed.pop_front();
        }
    });
    walk.watch(*source, {moment.frame, moment.frame});
    if (sight.picture.pixels.empty()) {
        take_picture();
    }
    sight.command_count = walk.count();
    sight.commands.assign(listed.begin(), listed.end());
    return sight;
}

std::vector<golden::PixelEvent> pixel_history(const FrameStore& store, std::int64_t frame, golden::Point in_vram) {
    constexpr std::size_t kMostEvents = 200;
    const auto writes = [](const golden::PixelEvent& event) { return !event.not_drawn; };
    std::vector<golden::PixelEvent> history;
    // A picture is usually shown a frame or two after it was drawn, but a texture may be much older. So the search goes
    // back in growing strides.
    for (std::int64_t last = frame, stride = 1;
         last >= store.first_frame() && history.size() < kMostEvents && std::ranges::none_of(history, writes);
         stride *= 2) {
        const std::vector<golden::PixelEvent> events =
            golden::last_events_at(*store.open(), {std::max(last + 1 - stride, store.first_frame()), last}, in_vram,
                                   kMostEvents - history.size());
        history.insert(history.begin(), events.begin(), events.end());
        last = events.empty() ? last - stride : events.front().command.frame - 1;
    }
    return history;
}

std::int64_t index_of_command(const FrameStore& store, std::int64_t frame, std::int64_t number) {
    const std::unique_ptr<golden::FrameSource> source = store.open();
    std::int64_t index = 0;
    CommandWalk([&](const ListedCommand& command) {
        index = command.sent.number <= number ? command.index : index;
    }).watch(*source, {frame, frame});
    return index;
}

}  // namespace psx::web
