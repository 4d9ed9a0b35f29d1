#include "golden/sets/recording_member.hpp"

#include <fmt/format.h>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include "golden/recordings/changed_frames.hpp"
#include "golden/recordings/diff.hpp"
#include "golden/recordings/expectations.hpp"
#include "golden/recordings/history.hpp"
#include "golden/recordings/unfinished.hpp"
#include "golden/sets/budget_check.hpp"
#include "golden/sets/golden_folder.hpp"
#include "golden/sets/hash_list.hpp"
#include "golden/sets/recording_checks.hpp"
#include "platform/files/destination.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/text.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {
namespace {

constexpr std::size_t kMostWritesShown = 32;
constexpr std::size_t kMostRecordingExhibits = 6;
constexpr std::size_t kMostMismatchesShown = 20;

/// Plays a recording a frame at a time. Commands after the last end of a frame count as one more.
class FrameHasher {
public:
    FrameHasher(const std::filesystem::path& path, const gpu::Options& options, files::Progress* progress = nullptr)
        : player_(path, options), progress_(progress) {}

    std::optional<FrameHashes> next() {
        std::uint64_t earlier_cases = 0;
        bool happened = frames_ == 0;
        while (const Step* step = player_.next()) {
            if (step->kind == Event::Kind::kCase) {
                earlier_cases = hash_vram(player_.gpu().vram(), earlier_cases);
            }
            player_.run(*step);
            happened = happened || step->is_command() || step->kind == Event::Kind::kFrame;
            has_expectations_ = has_expectations_ || step->is_expectation();
            if (step->kind == Event::Kind::kFrame) {
                break;
            }
        }
        if (!happened) {
            return std::nullopt;
        }
        if (progress_ != nullptr) {
            progress_->advance();
        }
        return FrameHashes{frames_++, screen().hash(), hash_vram(player_.gpu().vram(), earlier_cases)};
    }

    Picture screen() { return display_picture(player_.gpu()); }
    Picture vram() { return vram_picture(player_.gpu().vram()); }
    gpu::DisplayArea display_area() { return gpu::display_area(player_.gpu()); }
    std::int64_t frames() const { return frames_; }
    bool has_expectations() const { return has_expectations_; }

private:
    Player player_;
    files::Progress* progress_;
    std::int64_t frames_ = 0;
    bool has_expectations_ = false;
};

constexpr gpu::DisplayArea kAllOfVram = {0, 0, gpu::kVramWidth, gpu::kVramHeight};

class RecordingRun {
public:
    RecordingRun(const Member& member, const RecordingChecks& checks, const RunContext& context, Verdict& verdict)
        : member_(member),
          checks_(checks),
          context_(context),
          verdict_(verdict),
          played_(member.source, context.gpu, &context.progress) {}

    void compare_with_golden_data() {
        const bool stored = std::filesystem::exists(member_.golden);
        if (stored) {
            check_frames();
        }
        while (played_.next()) {
        }
        if (!check_own_expectations() && !stored) {
            verdict_.fail(std::string(kNoGoldenData));
        }
        hold_to_budget();
    }

    void store(const std::filesystem::path& folder) {
        HashListWriter hashes(folder);
        while (const std::optional<FrameHashes> frame = played_.next()) {
            hashes.add(*frame);
            if (checks_.shots.contains(frame->frame)) {
                write_png(folder / shot_name_of(frame->frame), played_.screen());
            }
        }
        hashes.commit();
        write_png(folder / kLastVramName, played_.vram());
        write_png(folder / kLastScreenName, played_.screen());
        std::filesystem::copy_file(member_.source, folder / kAcceptedName);
        check_own_expectations();
        hold_to_budget();
    }

private:
    static std::filesystem::path shot_name_of(std::int64_t frame) {
        return runtime::shot_name(static_cast<std::uint32_t>(frame));
    }

    std::unique_ptr<FrameSource> open_source(const std::filesystem::path& path) const {
        return open_recording_source(path, context_.gpu);
    }

    void hold_to_budget() {
        if (checks_.budget) {
            if (std::string fault = check_budget(*open_source(member_.source), *checks_.budget); !fault.empty()) {
                verdict_.fail(std::move(fault));
            }
        }
    }

    /// `already_shown` says that the report has this frame's screen already.
    void check_shot(std::int64_t frame, bool already_shown) {
        const std::filesystem::path file = shot_name_of(frame);
        if (!std::filesystem::exists(member_.golden / file)) {
            verdict_.fail(fmt::format("frame {}: its shot {} is missing", frame, file.string()));
            return;
        }
        Picture expected = read_png(member_.golden / file), actual = played_.screen();
        if (const Comparison comparison = compare(expected, actual); !comparison.matches()) {
            verdict_.fail(
                fmt::format("frame {}: the screen differs from {}: {}", frame, file.string(), comparison.summary));
            if (!already_shown && verdict_.exhibits.size() < kMostRecordingExhibits) {
                show({file.stem().string(), fmt::format("The screen after frame {}", frame), std::move(expected),
                      std::move(actual)},
                     played_.display_area());
            }
        }
    }

    void check_frames() {
        HashListReader hashes(member_.golden, 0);
        std::int64_t stored_frames = 0;
        std::int64_t wrong = 0;
        while (const std::optional<FrameHashes> stored = hashes.next()) {
            ++stored_frames;
            const std::optional<FrameHashes> actual = played_.next();
            const bool first_wrong = actual && *actual != *stored && ++wrong == 1;
            if (first_wrong) {
                explain_frame(*stored, *actual);
            }
            if (actual && checks_.shots.contains(actual->frame)) {
                check_shot(actual->frame, first_wrong && stored->picture != actual->picture);
            }
        }
        if (!stale_shots(member_.golden, [this](std::uint32_t frame) {
                 return checks_.shots.contains(frame);
             }).empty()) {
            verdict_.notes.emplace_back("a picture is stored that is no longer a shot");
        }
        while (played_.next()) {
        }
        if (wrong > 0) {
            verdict_.fail(fmt::format("{} of {} frames {}", wrong, stored_frames, wrong == 1 ? "differs" : "differ"));
        }
        if (played_.frames() != stored_frames) {
            verdict_.fail(fmt::format("frame {}: the recording has {} frames, and its golden data {}",
                                      std::min(played_.frames(), stored_frames), played_.frames(), stored_frames));
        }
        if (!explained_) {
            check_last(kLastVramName, "VRAM", played_.vram(), kAllOfVram);
            check_last(kLastScreenName, "the screen", played_.screen(), played_.display_area());
        }
    }

    void explain_frame(const FrameHashes& stored, const FrameHashes& actual) {
        const std::filesystem::path copy = member_.golden / kAcceptedName;
        const std::string name = shot_name_of(stored.frame).stem().string();
        std::optional<FrameHasher> accepted;
        const auto gives_stored_hashes = [&](const gpu::Options& options) {
            if (!std::filesystem::exists(copy)) {
                return false;
            }
            FrameHasher& hasher = accepted.emplace(copy, options);
            std::optional<FrameHashes> again;
            do {
                again = hasher.next();
            } while (again && again->frame < stored.frame);
            return again == stored;
        };
        explained_ = gives_stored_hashes(context_.gpu);
        if (explained_) {
            const RecordingDiff diff = diff_recordings({copy, "expected"}, {member_.source, "actual"}, stored.frame);
            verdict_.fail(diff.report);
            list_changed_frames(*open_source(copy), *open_source(member_.source), {.skipped_frames = stored.frame},
                                [this](const std::string& changes) { verdict_.fail(changes); });
        } else if (gives_stored_hashes({.texture_cache = !context_.gpu.texture_cache})) {
            verdict_.fail(fmt::format(
                "frame {}: the golden data was stored {} the texture cache, and the recording draws from stale texels. "
                "`psxworld gpu lint` shows where; `golden update` stores the new frames, and --no-texture-cache turns "
                "the cache off",
                stored.frame, context_.gpu.texture_cache ? "without" : "with"));
        } else {
            verdict_.fail(fmt::format("frame {}: {} differs, and {} does not give the stored hashes either",
                                      stored.frame, stored.state != actual.state ? "VRAM" : "the screen",
                                      kAcceptedName));
            accepted.reset();
        }
        if (stored.picture != actual.picture) {
            show({name, fmt::format("The screen after frame {}", stored.frame),
                  accepted ? std::optional(accepted->screen()) : std::nullopt, played_.screen()},
                 played_.display_area());
        }
        if (stored.state != actual.state) {
            show({name + "-vram", fmt::format("VRAM after frame {}", stored.frame),
                  accepted ? std::optional(accepted->vram()) : std::nullopt, played_.vram()},
                 kAllOfVram);
        }
    }

    void check_last(std::string_view file, std::string_view what, Picture actual, const gpu::DisplayArea& area) {
        if (!std::filesystem::exists(member_.golden / file)) {
            verdict_.fail(fmt::format("its picture {} is missing", file));
            return;
        }
        Picture expected = read_png(member_.golden / file);
        if (const Comparison comparison = compare(expected, actual); !comparison.matches()) {
            verdict_.fail(
                fmt::format("frame {}: {} differs from {}: {}", played_.frames() - 1, what, file, comparison.summary));
            show({std::filesystem::path(file).stem().string(), fmt::format("At the end, {}", what), std::move(expected),
                  std::move(actual)},
                 area);
        }
    }

    /// For when the recording has been played to its end. Returns whether it has any expectation.
    bool check_own_expectations() {
        verdict_.frames = played_.frames();
        if (!played_.has_expectations() && !std::filesystem::exists(picture_beside(member_.source))) {
            return false;
        }
        ExpectationResult result = check_expectations(member_.source, context_.gpu);
        if (!result.remark.empty()) {
            verdict_.remarks.push_back(result.remark);
        }
        for (std::size_t i = 0; i < std::min(result.mismatches.size(), kMostMismatchesShown); ++i) {
            verdict_.fail(result.mismatches[i]);
        }
        if (result.failed > 0) {
            verdict_.fail(fmt::format("{} of its own {} checks failed", result.failed, result.failed + result.passed));
        }
        if (result.wrong_vram) {
            show({"beside", "VRAM against the picture beside the recording", std::move(result.wrong_vram->expected),
                  std::move(result.wrong_vram->actual)},
                 kAllOfVram);
        }
        return result.passed + result.failed > 0;
    }

    /// For pictures of `area` as it is now.
    void show(Exhibit exhibit, const gpu::DisplayArea& area) {
        const Comparison comparison = exhibit.expected ? compare(*exhibit.expected, exhibit.actual) : Comparison();
        exhibit.caption += exhibit.expected ? ": " + comparison.summary : "";
        if (comparison.count > 0) {
            const Point point = {comparison.first_x, comparison.first_y};
            exhibit.set_packets(point, last_events_at(*open_source(member_.source), {0, played_.frames() - 1},
                                                      point_in_vram(area, point), kMostWritesShown));
        }
        verdict_.exhibits.push_back(std::move(exhibit));
    }

    const Member& member_;
    const RecordingChecks& checks_;
    const RunContext& context_;
    Verdict& verdict_;
    FrameHasher played_;
    /// A frame differs, and the accepted recording has shown how.
    bool explained_ = false;
};

class RecordingRunner final : public MemberRunner {
public:
    explicit RecordingRunner(const Member& member)
        : member_(member), missing_(!std::filesystem::exists(member.source)) {
        if (!missing_) {
            StepReader steps(member.source);
            frames_ = 1;
            while (const Step* step = steps.next()) {
                if (step->is_command() || step->kind == Event::Kind::kFrame) {
                    frames_ = step->frame + 1;
                }
            }
            checks_ = read_recording_checks(member.source, frames_);
            files::note_input(picture_beside(member.source));
        }
    }

    std::int64_t frames() const override { return frames_; }

    void check(const RunContext& context, Verdict& verdict) const override {
        if (is_whole(verdict)) {
            RecordingRun(member_, checks_, context, verdict).compare_with_golden_data();
        }
    }

    void store(const RunContext& context, const std::filesystem::path& folder, Verdict& verdict) const override {
        if (is_whole(verdict)) {
            RecordingRun(member_, checks_, context, verdict).store(folder);
        }
    }

private:
    bool is_whole(Verdict& verdict) const {
        const std::filesystem::path unfinished =
            named_as_unfinished(member_.source) ? member_.source : unfinished_name(files::resolved(member_.source));
        if (std::filesystem::exists(unfinished)) {
            verdict.fail(fmt::format(
                "the program that was recording stopped before it finished, and left {0}. "
                "`psxworld gpu replay` plays the frames up to that point. Record again, or delete that file",
                files::printable(unfinished.string())));
            return false;
        }
        if (missing_) {
            verdict.fail(fmt::format("the recording is missing; if it is no longer wanted, delete {}",
                                     files::printable(member_.golden.string())));
        }
        return !missing_;
    }

    const Member& member_;
    bool missing_;
    RecordingChecks checks_;
    std::int64_t frames_ = 0;
};

}  // namespace

std::unique_ptr<MemberRunner> open_recording_member(const Member& member) {
    return std::make_unique<RecordingRunner>(member);
}

}  // namespace psx::golden
