#include <psxworld/golden/recordings/steps.hpp>

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/packets/ports.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/unfinished.hpp"

namespace psx::golden {
namespace {

constexpr std::uint32_t kMaskOff = 0xE6000000;
constexpr std::uint32_t kModeledGpu = 2;

/// How many words a command has at least, going by those that have come.
std::size_t least_length(std::span<const std::uint32_t> words) {
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    const std::size_t head = opcode.length();
    if (words.size() < head) {
        return head;
    }
    if (opcode.kind() == gpu::CommandKind::kUpload) {
        return head + gpu::Transfer::decode(words).words();
    }
    if (opcode.polyline()) {
        const bool opens_vertex = words.size() > head && (!opcode.gouraud() || (words.size() - head) % 2 == 1);
        return words.size() + (opens_vertex && gpu::ends_polyline(words.back()) ? 0 : 1);
    }
    return head;
}

bool abandons_command(const Event& event) {
    return event.kind == Event::Kind::kCase ||
           (event.kind == Event::Kind::kGp1 &&
            gpu::packets::gp1_command(event.words[0]) <= gpu::packets::Gp1::kResetCommandBuffer);
}

bool uploads_all_of_vram(std::span<const std::uint32_t> command) {
    return gpu::Opcode::of(command[0]).kind() == gpu::CommandKind::kUpload && command[1] == 0 && command[2] == 0;
}

}  // namespace

std::string Step::where() const {
    return is_command() ? fmt::format("frame {}, command {} ({})", frame, number, place.text())
                        : fmt::format("frame {} ({})", frame, place.text());
}

StepReader::StepReader(const std::filesystem::path& path) : name_(path.string()), reader_(open_recording(path)) {
    if (reader_->from_duckstation()) {
        opening_mask_ = kMaskOff;
    }
}

const Step* StepReader::next() {
    try {
        return stopped_ ? nullptr : read_next();
    } catch (const files::InputError& error) {
        if (!named_as_unfinished(name_)) {
            throw;
        }
        stopped_ = true;
        warning_ =
            fmt::format("{}: the program did not finish this recording, which stops at {}", name_, error.place());
        return nullptr;
    }
}

const Step* StepReader::read_next() {
    if (!after_.empty()) {
        step_ = after_.back();
        after_.pop_back();
        return &step_;
    }
    if (std::exchange(command_finished_, false)) {
        command_.clear();
        sent_ = 0;
    }
    for (;;) {
        if (!event_) {
            event_ = reader_->next();
        }
        if (!event_) {
            // A recording may stop after any vertical blank or expectation, even in the middle of a command.
            if (!command_.empty() && frame_open_) {
                throw files::InputError(
                    name_, command_place_.text(),
                    fmt::format("the file ends inside the GP0 command {:08X}, after {} of its words", command_[0],
                                command_.size()));
            }
            return nullptr;
        }
        if (event_->kind != Event::Kind::kGp0) {
            return sent_ < command_.size() ? unsent_part() : pass_on(*event_);
        }
        if (sent_ == command_.size()) {
            unsent_event_ = *event_;
        } else if (event_->starts_packet || event_->link != unsent_event_.link ||
                   event_->odd_rows_shown != unsent_event_.odd_rows_shown) {
            return unsent_part();
        }
        if (gather(*event_)) {
            return finish_command();
        }
    }
}

/// Moves words from the event to the command. True once that is whole.
bool StepReader::gather(Event& event) {
    frame_open_ = true;
    event.starts_packet = false;
    std::span<const std::uint32_t>& words = event.words;
    if (command_.empty()) {
        command_place_ = event.place;
        command_number_ = number_++;
    }
    std::size_t length = least_length(command_.empty() ? words.first(1) : command_);
    while (command_.size() < length && !words.empty()) {
        const std::size_t count = std::min(length - command_.size(), words.size());
        command_.insert(command_.end(), words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count));
        words = words.subspan(count);
        event.place = event.place.after(count);
        length = least_length(command_);
    }
    if (command_.size() > kMaxCommandWords) {
        throw files::InputError(name_, command_place_.text(),
                                fmt::format("a polyline is longer than the limit of {} words", kMaxCommandWords));
    }
    if (words.empty()) {
        event_.reset();
    }
    return command_.size() == length;
}

const Step* StepReader::unsent_part() {
    const std::span<const std::uint32_t> words = std::span(command_).subspan(std::exchange(sent_, command_.size()));
    step_ = {unsent_event_, frame_, command_number_, command_};
    step_.place = command_place_;
    step_.words = words;
    return &step_;
}

/// DuckStation opens a dump with the settings and then uploads all of VRAM as it stood. The mask setting is not meant
/// for that upload, so two extra steps turn the mask off before the upload and restore it afterwards.
const Step* StepReader::finish_command() {
    command_finished_ = true;
    unsent_part();
    if (!opening_mask_) {
        return &step_;
    }
    const gpu::Opcode opcode = gpu::Opcode::of(command_[0]);
    if (opcode.kind() == gpu::CommandKind::kSetting) {
        opening_mask_ = opcode.bits == kMaskOff >> 24 ? command_[0] : *opening_mask_;
        return &step_;
    }
    lift_and_restore_ = {kMaskOff, *opening_mask_};
    opening_mask_.reset();
    if (lift_and_restore_[1] != kMaskOff && uploads_all_of_vram(command_)) {
        const auto setting = [this](std::size_t index) {
            Step step = step_;
            step.words = step.command = std::span(lift_and_restore_).subspan(index, 1);
            return step;
        };
        after_ = {setting(1), step_};
        step_ = setting(0);
    }
    return &step_;
}

const Step* StepReader::pass_on(const Event& event) {
    step_ = {event, frame_, number_};
    event_.reset();
    command_finished_ = abandons_command(step_);
    if (step_.kind == Event::Kind::kGp1) {
        ++number_;
    } else if (step_.kind == Event::Kind::kFrame) {
        ++frame_;
        number_ = 0;
        frame_open_ = false;
        opening_mask_.reset();
    } else if (step_.is_expectation()) {
        frame_open_ = false;
    } else if (step_.kind == Event::Kind::kStart) {
        opening_mask_.reset();
    } else if (step_.kind == Event::Kind::kModel && step_.words[0] != kModeledGpu) {
        warning_ = fmt::format("{}: {}: it was recorded on GPU model {}, and is drawn as by model {}", name_,
                               step_.place.text(), step_.words[0], kModeledGpu);
    }
    return &step_;
}

}  // namespace psx::golden
