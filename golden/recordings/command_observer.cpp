#include "golden/recordings/command_observer.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include <psxworld/gpu/packets/label.hpp>
#include "golden/recordings/describe.hpp"
#include "platform/files/text.hpp"

namespace psx::golden {

bool LabelReader::take(std::uint32_t word) {
    namespace packets = gpu::packets;
    if (!packets::is_label_word(word)) {
        return false;
    }
    if (word >> 24 == packets::kLabelStart >> 24) {
        bytes_.clear();
    }
    for (word &= 0xFFFFFF; word != 0 && bytes_.size() < packets::kLongestLabel; word >>= 8) {
        bytes_ += static_cast<char>(word & 255);
    }
    return true;
}

std::string LabelReader::text() const { return bytes_.empty() ? "" : files::printable(bytes_); }

std::string SentCommand::name() const {
    std::string text = fmt::format("frame {}, command {}", frame, number);
    text += place ? fmt::format(" ({})", place->text()) : "";
    text += describe_packet(link, label);
    return origin.empty() ? text : text + ", " + origin;
}

std::string SentCommand::description() const { return describe_gp0(words); }

std::int64_t CommandObserver::watch(FrameSource& source, FrameRange frames, SetUp set_up,
                                    const std::function<void(std::int64_t)>& frame_ended) {
    start_watching(source, frames.first, set_up);
    while (frame_ >= frames.first && frame_ <= frames.last && watch_frame()) {
        if (frame_ended) {
            frame_ended(frame_ - 1);
        }
    }
    stop_watching();
    return frame_;
}

void CommandObserver::start_watching(FrameSource& source, std::int64_t first_frame, SetUp set_up) {
    source_ = &source;
    watching_ = false;
    source.gpu().observe(this);  // Labels that are sent before the first watched frame may still be in force in it.
    if (set_up == SetUp::kSkipped) {
        source.run_set_up();
    }
    const std::int64_t unwatched = std::max<std::int64_t>(first_frame - source.first_frame(), 0);
    frame_ = source.first_frame() + source.skip_frames(unwatched);
    watching_ = true;
}

bool CommandObserver::watch_frame() {
    commands_ = 0;
    const bool ran = source_->run_frame();
    frame_ += ran ? 1 : 0;
    return ran;
}

void CommandObserver::stop_watching() {
    if (source_ != nullptr) {
        std::exchange(source_, nullptr)->gpu().observe(nullptr);
    }
}

SentCommand CommandObserver::name_command(const gpu::ObservedCommand& command) const {
    SentCommand sent{{command.words.begin(), command.words.end()}, command.registers, frame_, command_number()};
    sent.link = command.link;
    sent.label = label();
    if (source_ != nullptr) {
        sent.origin = files::printable(source_->origin_of(command.link));
        if (const Step* step = source_->step()) {
            sent.number = step->number;
            sent.place = step->place;
        }
    }
    return sent;
}

void CommandObserver::on_command(const gpu::ObservedCommand& command) {
    commands_ += command.continues_polyline ? 0 : 1;
    if (labels_.take(command.words[0])) {
        on_label_word();
    } else if (watching_) {
        on_watched_command(command);
    }
}

void CommandObserver::on_gp1(std::uint32_t word) {
    ++commands_;
    if (watching_) {
        on_watched_gp1(word);
    }
}

bool CommandObserver::wants_pixels_of(const gpu::ObservedCommand& command) {
    return watching_ && needs_pixels_of(command);
}

}  // namespace psx::golden
