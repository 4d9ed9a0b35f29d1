// A recording's events, with the GP0 words divided into commands and everything numbered. Failures throw
// files::InputError.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <psxworld/golden/recordings/reader.hpp>

namespace psx::golden {

/// A step of kind kGp0 is one command. If another event, or the end of a list's packet, comes in the middle of a
/// command, each part is a step.
struct Step : Event {
    /// How many frames have ended before it.
    std::int64_t frame = 0;
    /// How many GP0 and GP1 commands of that frame came before it.
    std::int64_t number = 0;
    /// For kGp0, all of the command so far. `words` is its last part.
    std::span<const std::uint32_t> command;

    bool is_command() const { return kind == Kind::kGp0 || kind == Kind::kGp1; }
    bool is_expectation() const {
        return kind == Kind::kExpectPixel || kind == Kind::kExpectStatus || kind == Kind::kExpectRead;
    }
    /// Such as "frame 3, command 12 (line 80)".
    std::string where() const;
};

class StepReader {
public:
    /// A polyline with more words is refused. No other command can be this long.
    static constexpr std::size_t kMaxCommandWords = 1 << 20;

    explicit StepReader(const std::filesystem::path& path);

    /// Null at the end of the file. The step lasts until the next call.
    const Step* next();

    /// How many frames have ended.
    std::int64_t frames() const { return frame_; }
    /// Why the replay may not look as the recording did, if there is a reason.
    const std::string& warning() const { return warning_; }

private:
    const Step* read_next();
    bool gather(Event& event);
    const Step* unsent_part();
    const Step* finish_command();
    const Step* pass_on(const Event& event);

    std::string name_;
    std::unique_ptr<Reader> reader_;
    /// What is left of the last event that was read.
    std::optional<Event> event_;
    Step step_;
    /// Steps that are due next, last first.
    std::vector<Step> after_;
    std::int64_t frame_ = 0, number_ = 0;
    std::string warning_;
    bool stopped_ = false;

    std::vector<std::uint32_t> command_;
    Place command_place_;
    std::int64_t command_number_ = 0;
    std::size_t sent_ = 0;
    /// The event that the command's first unsent word came in, for its link and its field.
    Event unsent_event_;
    bool command_finished_ = false;
    /// No frame has ended, and nothing has been expected, since the last GP0 word.
    bool frame_open_ = false;

    /// The last mask setting, for as long as a dump of DuckStation's has had only settings.
    std::optional<std::uint32_t> opening_mask_;
    std::array<std::uint32_t, 2> lift_and_restore_{};
};

}  // namespace psx::golden
