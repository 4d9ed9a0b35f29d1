#include "golden/recordings/diff.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include "golden/recordings/command_observer.hpp"
#include "golden/recordings/describe.hpp"
#include "golden/recordings/reach.hpp"

namespace psx::golden {
namespace {

using Sides = std::array<const DiffSide*, 2>;
using LabelPair = std::array<LabelReader, 2>;
using StepPair = std::array<const Step*, 2>;

/// Both steps in full. A null step stands for the end of its file.
std::string show_steps(const Sides& sides, const StepPair& steps, const LabelPair& labels) {
    std::string text;
    for (std::size_t side = 0; side < 2; ++side) {
        const Step* step = steps[side];
        text += fmt::format("\n  {}: ", sides[side]->label);
        if (step == nullptr) {
            text += "the file ends";
            continue;
        }
        const std::string where = step->where();
        text += sides[side]->shows_places ? where : where.substr(0, where.find(" ("));
        text += step->kind == Event::Kind::kGp0 ? describe_packet(step->link, labels[side].text()) : "";
        text += "\n    " + describe_step(*step);
        if (step->is_command()) {
            text += "\n    words " + describe_words(step->kind == Event::Kind::kGp0 ? step->command : step->words);
        }
    }
    return text;
}

/// The first place from some frame on where the files say different things, whether or not it shows.
struct WordDifference {
    bool found = false;
    /// Where it was found, or else how many frames there are.
    std::int64_t frame = 0;
    std::string steps;
};

/// Returns whether the step is part of a label.
bool follow_label(const Step& step, LabelReader& label) {
    if (step.kind == Event::Kind::kCase) {
        label.clear();
    }
    return step.kind == Event::Kind::kGp0 && label.take(step.command[0]);
}

const Step* next_that_matters(StepReader& reader, LabelReader& label) {
    using enum Event::Kind;
    while (const Step* step = reader.next()) {
        if (!follow_label(*step, label) &&
            (step->is_command() || step->kind == kFrame || step->kind == kCase || step->kind == kSetUpBlank)) {
            return step;
        }
    }
    return nullptr;
}

WordDifference first_different_words(const Sides& sides, std::int64_t first_frame) {
    std::array readers = {StepReader(sides[0]->path), StepReader(sides[1]->path)};
    LabelPair labels;
    for (std::size_t side = 0; side < 2; ++side) {
        while (readers[side].frames() < first_frame && next_that_matters(readers[side], labels[side]) != nullptr) {
        }
    }
    for (;;) {
        const std::int64_t frame = std::min(readers[0].frames(), readers[1].frames());
        const StepPair steps = {next_that_matters(readers[0], labels[0]), next_that_matters(readers[1], labels[1])};
        if (steps[0] == nullptr && steps[1] == nullptr) {
            return {false, frame};
        }
        if (steps[0] == nullptr || steps[1] == nullptr || steps[0]->kind != steps[1]->kind ||
            !std::ranges::equal(steps[0]->words, steps[1]->words) ||
            (steps[0]->kind == Event::Kind::kGp0 && steps[0]->odd_rows_shown != steps[1]->odd_rows_shown)) {
            return {true, frame, show_steps(sides, steps, labels)};
        }
    }
}

/// Calls `visit(y, x, count)` for each run of pixels of an area until it returns false. Returns whether it never did.
bool all_runs(const gpu::Transfer& area, auto&& visit) {
    const int before_edge = std::min(area.width, gpu::kVramWidth - area.x);
    for (int y = area.y; y < area.y + area.height; ++y) {
        if (!visit(y, area.x, before_edge) || !visit(y, 0, area.width - before_edge)) {
            return false;
        }
    }
    return true;
}

bool equal_in(const gpu::Transfer& area, const gpu::Vram& first, const gpu::Vram& second) {
    return all_runs(area, [&](int y, int x, int count) {
        return std::ranges::equal(first.row(y).subspan(x, count), second.row(y).subspan(x, count));
    });
}

/// Plays both recordings side by side.
class Lockstep {
public:
    Lockstep(const Sides& sides, std::int64_t frame)
        : sides_(sides), players_{Player(sides[0]->path), Player(sides[1]->path)}, frame_(frame) {
        for (std::size_t side = 0; side < 2; ++side) {
            while (const Step* step = players_[side].steps().frames() < frame ? players_[side].next() : nullptr) {
                follow_label(*step, labels_[side]);
                players_[side].run(*step);
            }
        }
        agreed_ = std::make_unique<gpu::Vram>(vram(0));
    }

    RecordingDiff run(const WordDifference& words) {
        std::string report;
        std::int64_t first_frame = frame_;
        for (;; ++frame_) {
            if (report.empty()) {
                first_frame = frame_;
                report = first_different_change(words);
            }
            const std::array whole = {players_[0].run_frames_until(frame_ + 1),
                                      players_[1].run_frames_until(frame_ + 1)};
            if (const std::string ending = different_ending(whole); !ending.empty()) {
                const std::string cause = words.found ? "\nthe first words that differ:" + words.steps : "";
                return {false,
                        report.empty() ? fmt::format("first difference: frame {}\n{}{}", frame_, ending, cause)
                                       : fmt::format("{}\n{}", report, ending),
                        first_frame};
            }
            if (!whole[0]) {
                return report.empty() ? RecordingDiff{true, "the words differ, but they draw the same:" + words.steps}
                                      : RecordingDiff{false, report + "\nit does not last: every frame ends the same",
                                                      first_frame};
            }
        }
    }

private:
    struct Change {
        /// The step that changed VRAM. If none did, the step that ends the frame, or null at the end of the file.
        const Step* step = nullptr;
        gpu::Transfer area;

        bool happened() const { return area.width > 0; }
        std::int64_t number() const { return happened() ? step->number : std::numeric_limits<std::int64_t>::max(); }
    };

    const gpu::Vram& vram(std::size_t side) { return players_[side].gpu().vram(); }

    Change next_change(std::size_t side) {
        Player& player = players_[side];
        while (const Step* step = player.next()) {
            follow_label(*step, labels_[side]);
            const gpu::Transfer area = reach_of(*step, player.gpu().draw_registers());
            player.run(*step);
            if (step->kind == Event::Kind::kFrame) {
                return {step};
            }
            if (area.width > 0 && !equal_in(area, vram(side), *agreed_)) {
                return {step, area};
            }
        }
        return {};
    }

    /// Goes through the frame a change at a time. Empty if it gets to the end.
    std::string first_different_change(const WordDifference& words) {
        for (;;) {
            const std::array changes = {next_change(0), next_change(1)};
            if (!changes[0].happened() && !changes[1].happened()) {
                return "";
            }
            for (const Change& change : changes) {
                const gpu::Vram& drawn = vram(0);
                if (!equal_in(change.area, drawn, vram(1))) {
                    return describe_first_changes(changes, words);
                }
                all_runs(change.area, [&](int y, int x, int count) {
                    std::ranges::copy(drawn.row(y).subspan(x, count), agreed_->row(y).begin() + x);
                    return true;
                });
            }
        }
    }

    std::string describe_first_changes(const std::array<Change, 2>& changes, const WordDifference& words) {
        const std::string steps = show_steps(sides_, {changes[0].step, changes[1].step}, labels_);
        std::string text = fmt::format("first difference: frame {}, command {}{}\n  VRAM after it: {}", frame_,
                                       std::min(changes[0].number(), changes[1].number()), steps, vram_difference());
        return words.found && words.steps != steps ? text + "\nthe first words that differ:" + words.steps : text;
    }

    std::string vram_difference() { return labeled(vram_picture(vram(0)), vram_picture(vram(1))).summary; }

    Comparison labeled(const Picture& first, const Picture& second) const {
        return compare(first, second, {sides_[0]->label, sides_[1]->label});
    }

    /// Empty if the frame ends the same in both. `whole` says for each side whether the file held all of the frame.
    std::string different_ending(const std::array<bool, 2>& whole) {
        if (vram(0) != vram(1)) {
            return fmt::format("VRAM at the end of frame {}: {}", frame_, vram_difference());
        }
        if (whole[0] != whole[1]) {
            return fmt::format("{} ends before frame {} does, and the other goes on", sides_[whole[0] ? 1 : 0]->label,
                               frame_);
        }
        if (gpu::display_area(players_[0].gpu()) != gpu::display_area(players_[1].gpu())) {
            const Comparison screens = labeled(display_picture(players_[0].gpu()), display_picture(players_[1].gpu()));
            if (!screens.matches()) {
                return fmt::format("the screen at the end of frame {}: {}", frame_, screens.summary);
            }
        }
        return "";
    }

    Sides sides_;
    std::array<Player, 2> players_;
    LabelPair labels_;
    std::int64_t frame_;
    /// VRAM after the last change that both have made.
    std::unique_ptr<gpu::Vram> agreed_;
};

}  // namespace

RecordingDiff diff_recordings(const DiffSide& first, const DiffSide& second, std::int64_t first_frame) {
    const Sides sides = {&first, &second};
    const WordDifference words = first_different_words(sides, 0);
    if (!words.found) {
        return {true, fmt::format("no difference: the same commands, in {} frames", words.frame)};
    }
    if (words.frame >= first_frame) {
        return Lockstep(sides, words.frame).run(words);
    }
    // A difference in the frame itself is a likelier cause than one that has stayed hidden so far.
    const WordDifference later = first_different_words(sides, first_frame);
    return Lockstep(sides, first_frame).run(later.found && later.frame == first_frame ? later : words);
}

}  // namespace psx::golden
