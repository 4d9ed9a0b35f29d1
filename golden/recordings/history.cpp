#include "golden/recordings/history.hpp"

#include <fmt/format.h>
#include <utility>

#include <psxworld/golden/recordings/player.hpp>
#include "golden/recordings/describe.hpp"
#include "golden/recordings/reach.hpp"

namespace psx::golden {

Point point_in_vram(const gpu::DisplayArea& area, Point on_screen) {
    const int column = area.true_color ? on_screen.x * 3 / 2 : on_screen.x;
    return {(area.x + column) % gpu::kVramWidth, (area.y + on_screen.y) % gpu::kVramHeight};
}

std::string PixelWrite::text() const {
    std::string text = fmt::format("{}: {:04X} -> {:04X}", source, before, after);
    if (command.empty()) {
        return text + "\n    a new case clears VRAM";
    }
    const std::string settings = describe_settings(command, registers);
    return fmt::format("{}\n    {}{}\n    words {}", text, describe_gp0(command),
                       settings.empty() ? "" : "\n    with " + settings, describe_words(command));
}

std::vector<PixelWrite> PixelWatcher::take_writes() {
    running_has_written_ = false;
    return std::exchange(writes_, {});
}

void PixelWatcher::on_command(const gpu::ObservedCommand& command) {
    running_.command.assign(command.words.begin(), command.words.end());
    running_.registers = command.registers;
    running_.link = command.link;
    running_has_written_ = false;
}

void PixelWatcher::on_pixel(int x, int y, std::uint16_t before, std::uint16_t after) {
    if (x != point_.x || y != point_.y) {
        return;
    }
    if (!std::exchange(running_has_written_, true)) {
        writes_.push_back(running_);
        writes_.back().before = before;
    }
    writes_.back().after = after;
}

std::uint16_t trace_pixel(const std::filesystem::path& recording, Point point, std::int64_t frames,
                          const std::function<void(const PixelWrite&)>& report) {
    Player player(recording);
    gpu::Gpu& gpu = player.gpu();
    const auto [x, y] = point;
    PixelWatcher watcher(point);
    while (const Step* step = player.steps().frames() < frames ? player.next() : nullptr) {
        if (!covers(reach_of(*step, gpu.draw_registers()), x, y)) {
            player.run(*step);
            continue;
        }
        const std::uint16_t before = gpu.vram().at(x, y);
        gpu.observe(&watcher);
        player.run(*step);
        gpu.observe(nullptr);
        std::vector<PixelWrite> writes = watcher.take_writes();
        if (step->kind == Event::Kind::kCase && before != 0) {
            writes = {{.before = before}};
        }
        for (PixelWrite& write : writes) {
            write.source = step->where();
            write.frame = step->frame;
            report(write);
        }
    }
    return gpu.vram().at(x, y);
}

}  // namespace psx::golden
