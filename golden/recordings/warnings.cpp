#include "golden/recordings/warnings.hpp"

#include <fmt/format.h>
#include <utility>
#include <vector>

#include <psxworld/gpu/scan_out.hpp>
#include "golden/recordings/coverage.hpp"
#include "golden/recordings/describe.hpp"

namespace psx::golden {
namespace {

constexpr std::size_t kQueueWords = 16;

/// According to psx-spx, the commands that do nothing and GP0(E3h) to GP0(E5h) bypass the queue.
bool takes_room_in_queue(gpu::Opcode opcode) {
    const gpu::Setting setting{opcode.bits};
    return opcode.kind() != gpu::CommandKind::kNothing &&
           (setting < gpu::Setting::kAreaTopLeft || setting > gpu::Setting::kOffset);
}

/// Finds drawing into the displayed area. Many programs start to draw at the vertical blank, and move the display to
/// the other buffer just afterwards. What they draw before the blank is over is never seen, so it gives no warning.
class ScreenGuard {
public:
    /// `name` gives the command's name.
    void look_at(const gpu::ObservedCommand& command, const gpu::DisplayArea& shown,
                 const std::function<SentCommand()>& name, const std::function<void(const Warning&)>& report) {
        constexpr std::int64_t kBlankClocks = 23 * 2152;  // the lines of an NTSC field that show no picture
        const gpu::Transfer area{shown.x, shown.y, shown.true_color ? shown.width * 3 / 2 : shown.width, shown.height};
        const bool in_blank = gpu::DrawTime::to_clocks(ticks_) <= kBlankClocks;
        ticks_ += command.time.total();
        // In 480i, drawing that skips the field on the screen is the intended use of a single buffer.
        if (shown.enabled && command.skipped_rows < 0 && draws_inside(command, area)) {
            held_.push_back({Warning::Kind::kDrawsOnScreen, name(),
                             fmt::format("it draws in the displayed area, {} x {} at ({}, {})", shown.width,
                                         shown.height, shown.x, shown.y)});
            held_area_ = area;
        } else if (in_blank && !held_.empty() && area != held_area_ && draws_inside(command, held_area_)) {
            held_.clear();
        }
        if (!in_blank) {
            release(report);
        }
    }

    void end_frame(const std::function<void(const Warning&)>& report) {
        release(report);
        ticks_ = 0;
    }

private:
    void release(const std::function<void(const Warning&)>& report) {
        for (const Warning& warning : std::exchange(held_, {})) {
            report(warning);
        }
    }

    std::int64_t ticks_ = 0;  ///< drawing time since the frame began
    /// Warnings from the blank, which are dropped if the display moves away while the drawing goes on.
    std::vector<Warning> held_;
    gpu::Transfer held_area_;
};

class WarningFinder final : public CommandObserver {
public:
    WarningFinder(const gpu::Gpu& gpu, const std::function<void(const Warning&)>& report)
        : gpu_(gpu), report_(report) {}

    void end_frame() {
        end_packet();
        screen_.end_frame(report_);
    }

private:
    void end_packet() {
        const std::size_t queued = packet_.words - std::min(packet_.unqueued, packet_.words);
        if (packet_.first_command && queued > kQueueWords) {
            report_({Warning::Kind::kLongPacket, *packet_.first_command,
                     fmt::format("its packet puts {} words in the GPU's queue, which holds {}", queued, kQueueWords)});
        }
        packet_ = {};
    }

    struct ListPacket {
        std::size_t words = 0, unqueued = 0;
        std::optional<SentCommand> first_command;
    };

    bool watches_pixels() const override { return true; }
    bool needs_pixels_of(const gpu::ObservedCommand& command) override { return is_textured(command); }

    static bool is_textured(const gpu::ObservedCommand& command) {
        const gpu::Opcode opcode = gpu::Opcode::of(command.words[0]);
        return opcode.is_primitive() && opcode.textured();
    }

    // A recording sends a packet one command at a time, so the pieces are put together again.
    void on_list_packet(std::uint32_t /*link*/) override {
        if (const Step* const step = source()->step(); step == nullptr || step->starts_packet) {
            end_packet();
        }
        packet_announced_ = true;
    }

    void on_gp0(std::span<const std::uint32_t> words) override {
        if (std::exchange(packet_announced_, false)) {
            packet_.words += words.size();
        } else {
            end_packet();
        }
    }

    void on_label_word() override { ++packet_.unqueued; }

    void on_watched_command(const gpu::ObservedCommand& command) override {
        if (!takes_room_in_queue(gpu::Opcode::of(command.words[0]))) {
            ++packet_.unqueued;
        } else if (command.link && !packet_.first_command) {
            packet_.first_command = name_command(command);
        }
        if (const std::string reason = why_dropped(command); !reason.empty()) {
            report_({Warning::Kind::kDropped, name_command(command), reason});
        }
        screen_.look_at(
            command, gpu::display_area(gpu_), [&] { return name_command(command); }, report_);
        if (is_textured(command)) {
            textured_ = name_command(command);
            stale_texel_reported_ = stale_color_reported_ = false;
        }
    }

    void on_texel_read(const gpu::ObservedTexel& texel) override {
        const auto at_pixel = [&texel](const std::string& detail) {
            return fmt::format("first for the pixel ({}, {}): {}", texel.x, texel.y, detail);
        };
        if (texel.value != texel.value_in_vram && !std::exchange(stale_texel_reported_, true)) {
            report_({Warning::Kind::kStaleTexels, textured_, at_pixel(describe_stale_texel(texel))});
        }
        if (texel.color != texel.color_in_vram && !std::exchange(stale_color_reported_, true)) {
            report_({Warning::Kind::kStalePalette, textured_, at_pixel(describe_stale_color(texel))});
        }
    }

    const gpu::Gpu& gpu_;
    const std::function<void(const Warning&)>& report_;
    ScreenGuard screen_;
    ListPacket packet_;
    bool packet_announced_ = false;
    SentCommand textured_;  ///< the last textured primitive
    bool stale_texel_reported_ = false, stale_color_reported_ = false;
};

}  // namespace

WarningKindText text_of(Warning::Kind kind) {
    constexpr std::array<WarningKindText, Warning::kKinds> kTexts{{
        {"stale texels", "send GP0(01h) between drawing over a texture and using it"},
        {"stale palette", "send GP0(01h) between changing a palette and using it"},
        {"dropped primitive", "clip or split it"},
        {"drawing into the displayed area", "it can show half drawn; draw into the other buffer"},
        {"packet longer than the queue", "a console can lose its words; split the packet"},
    }};
    return kTexts.at(static_cast<std::size_t>(kind));
}

std::int64_t find_warnings(FrameSource& source, FrameRange frames, const std::function<void(const Warning&)>& report,
                           const std::function<void(std::int64_t)>& frame_ended) {
    source.gpu().use_texture_cache(true);
    source.gpu().count_time(true);
    WarningFinder finder(source.gpu(), report);
    return finder.watch(source, frames, CommandObserver::SetUp::kSkipped, [&](std::int64_t frame) {
        finder.end_frame();
        if (frame_ended) {
            frame_ended(frame);
        }
    });
}

}  // namespace psx::golden
