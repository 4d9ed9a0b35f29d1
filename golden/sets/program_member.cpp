#include "golden/sets/program_member.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include "golden/recordings/changed_frames.hpp"
#include "golden/recordings/history.hpp"
#include "golden/sets/golden_folder.hpp"
#include "golden/sets/hash_list.hpp"
#include "golden/sets/program_source.hpp"
#include "golden/sets/program_text.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/text.hpp"
#include "platform/program/session.hpp"

namespace psx::golden {
namespace {

constexpr std::size_t kMostProgramExhibits = 4, kMostPixelEvents = 32;

/// What a member runs.
struct ProgramScenario {
    runtime::Scenario scenario;
    runtime::ScenarioProgram settings;
    program::LoadedProgram program;

    bool is_shot(std::uint32_t frame) const { return std::ranges::binary_search(scenario.shots, frame); }
};

FrameHashes hashes_of(std::int64_t frame, const gpu::Gpu& gpu) {
    return {frame, display_picture(gpu).hash(), hash_vram(gpu.vram())};
}

/// The stored recording, with its frames numbered as the scenario's are.
class AcceptedTraffic final : public FrameSource {
public:
    AcceptedTraffic(const Member& member, const gpu::Options& options)
        : recording_(open_recording_source(member.golden / kAcceptedName, options)) {}

    gpu::Gpu& gpu() override { return recording_->gpu(); }
    bool run_frame() override { return recording_->run_frame(); }
    std::string origin_of(std::optional<std::uint32_t> /*packet_address*/) override { return ""; }

private:
    std::unique_ptr<FrameSource> recording_;
};

/// Runs the program through the scenario, and judges how it ends.
class ProgramPlayer {
public:
    ProgramPlayer(const ProgramScenario& run, const RunContext& context, Verdict& verdict)
        : run_(run), context_(context), verdict_(verdict), session_(run.program, {.gpu = context.gpu}) {}

    /// Returns false at the scenario's end, and for a frame in which the program crashes.
    bool next() {
        if (frame() == run_.scenario.frames) {
            return false;
        }
        session_.step(run_.scenario.pads.at(frame() + 1));
        context_.progress.advance();
        verdict_.frames = frame();
        tty_.add(session_.machine().take_tty());
        for (const std::string& warning : session_.machine().take_warnings()) {
            verdict_.remarks.push_back(fmt::format("frame {}: {}", frame(), warning));
        }
        return !has_crashed();
    }

    bool has_crashed() const {
        const std::optional<machine::Stop>& stop = session_.machine().stop();
        return stop && stop->kind != machine::Stop::Kind::kExit;
    }

    /// Fails the member if the program crashed, exited with another code than expected, or should have exited.
    void judge_end() {
        const std::optional<machine::Stop>& stop = session_.machine().stop();
        const int expected_code = run_.settings.exit_code.value_or(0);
        if (stop && (has_crashed() || stop->exit_code != expected_code)) {
            fail_first(session_.describe_stop() +
                       (has_crashed() ? "" : fmt::format(", and not with {}", expected_code)));
        } else if (!stop && run_.settings.exit_code) {
            fail_first(fmt::format("frame {}: the program has not exited; it runs or hangs here:\n{}", frame(),
                                   session_.describe_position()));
        } else if (const std::optional<std::string> silence = session_.describe_silence();
                   silence && !verdict_.passed()) {
            verdict_.fail(*silence);
        }
    }

    std::uint32_t frame() const { return session_.frame(); }
    gpu::Gpu& gpu() { return session_.machine().gpu(); }
    const ProgramText& tty() const { return tty_; }

private:
    void fail_first(const std::string& finding) {
        verdict_.fail(finding + tty_.last_lines());
        std::rotate(verdict_.findings.begin(), verdict_.findings.end() - 1, verdict_.findings.end());
        verdict_.exhibits.push_back({"last-screen", fmt::format("The screen at the end, in frame {}", frame()),
                                     std::nullopt, display_picture(gpu())});
    }

    const ProgramScenario& run_;
    const RunContext& context_;
    Verdict& verdict_;
    program::Session session_;
    ProgramText tty_;
};

class ProgramCheck {
public:
    ProgramCheck(const Member& member, const ProgramScenario& run, const RunContext& context, Verdict& verdict)
        : member_(member), run_(run), context_(context), verdict_(verdict), player_(run, context, verdict) {}

    void run() {
        const int stored_timing = read_timing_version(member_.golden);
        HashListReader hashes(member_.golden, 1);
        std::int64_t stored_frames = 0;
        while (const std::optional<FrameHashes> stored = hashes.next()) {
            stored_frames = stored->frame;
            if (!player_.has_crashed() && player_.next()) {
                check_frame(*stored);
            }
        }
        while (!player_.has_crashed() && player_.next()) {
        }
        if (stored_frames != run_.scenario.frames) {
            verdict_.fail(fmt::format("frame {}: the scenario has {} frames, and its golden data {}",
                                      std::min<std::int64_t>(stored_frames, run_.scenario.frames) + 1,
                                      run_.scenario.frames, stored_frames));
        }
        if (wrong_frames_ > 0) {
            verdict_.fail(fmt::format("of {} frames, {} differ{}, and the screen does in {}", player_.frame(),
                                      wrong_frames_, wrong_frames_ == 1 ? "s" : "", wrong_screens_));
        }
        if (run_.settings.checks_tty && !player_.has_crashed()) {
            if (const std::string difference = player_.tty().difference_from(member_.golden); !difference.empty()) {
                verdict_.fail(difference);
            }
        }
        player_.judge_end();
        add_notes(stored_timing);
    }

private:
    void check_frame(const FrameHashes& stored) {
        const FrameHashes actual = hashes_of(player_.frame(), player_.gpu());
        const bool is_first_wrong = actual != stored && ++wrong_frames_ == 1;
        const bool is_first_wrong_screen = actual.picture != stored.picture && ++wrong_screens_ == 1;
        if (is_first_wrong || is_first_wrong_screen) {
            explain(stored, is_first_wrong_screen, is_first_wrong);
        }
        if (run_.is_shot(player_.frame()) && !is_first_wrong_screen) {
            check_shot();
        }
    }

    void check_shot() {
        const std::filesystem::path file = member_.golden / runtime::shot_name(player_.frame());
        if (!std::filesystem::exists(file)) {
            fail(fmt::format("its shot {} is missing", file.filename().string()));
        } else if (Picture expected = read_png(file); !compare(expected, display_picture(player_.gpu())).matches()) {
            show(true, std::move(expected));
        }
    }

    /// With two buffers VRAM differs a frame or two before the screen does, and that earlier frame has the cause.
    void explain(const FrameHashes& stored, bool on_screen, bool lists_changes) {
        std::optional<AcceptedTraffic> accepted;
        if (std::filesystem::exists(member_.golden / kAcceptedName)) {
            accepted.emplace(member_, context_.gpu).skip_frames(stored.frame);
        }
        if (!accepted || hashes_of(stored.frame, accepted->gpu()) != stored) {
            show(on_screen, std::nullopt);
            return;
        }
        show(on_screen, on_screen ? display_picture(accepted->gpu()) : vram_picture(accepted->gpu().vram()));
        if (lists_changes) {
            AcceptedTraffic before(member_, context_.gpu);
            list_changed_frames(before, *open_source(), {.skipped_frames = stored.frame - 1, .most_shown = 3},
                                [this](const std::string& changes) { verdict_.fail(changes); });
        }
    }

    void show(bool on_screen, std::optional<Picture> expected) {
        if (verdict_.exhibits.size() >= kMostProgramExhibits) {
            return;
        }
        const std::uint32_t frame = player_.frame();
        Picture actual = on_screen ? display_picture(player_.gpu()) : vram_picture(player_.gpu().vram());
        const Comparison comparison = expected ? compare(*expected, actual) : Comparison();
        const std::string summary =
            expected ? comparison.summary : fmt::format("its hash is not the one in {}", kHashListName);
        fail(fmt::format("{} differs: {}", on_screen ? "the picture" : "VRAM", summary));
        Exhibit exhibit = {
            std::filesystem::path(runtime::shot_name(frame)).stem().string() + (on_screen ? "" : "-vram"),
            fmt::format("{} after frame {}: {}", on_screen ? "The screen" : "VRAM", frame, summary),
            std::move(expected), std::move(actual)};
        if (comparison.count > 0) {
            const Point point = {comparison.first_x, comparison.first_y};
            const Point in_vram = on_screen ? point_in_vram(gpu::display_area(player_.gpu()), point) : point;
            exhibit.set_packets(point, last_events_at(*open_source(), {1, frame}, in_vram, kMostPixelEvents));
        }
        verdict_.exhibits.push_back(std::move(exhibit));
    }

    void add_notes(int stored_timing) {
        if (stored_timing != machine::kTimingVersion) {
            const std::string text = fmt::format(
                "it was stored with version {} of the machine's cycle model, and this is version {}; frames can move "
                "with that",
                stored_timing, machine::kTimingVersion);
            (verdict_.passed() ? verdict_.notes : verdict_.findings).push_back(text);
        }
        if (!stale_shots(member_.golden, [this](std::uint32_t frame) { return run_.is_shot(frame); }).empty()) {
            verdict_.notes.emplace_back("a picture is stored that is no longer a shot");
        }
    }

    std::unique_ptr<FrameSource> open_source() const {
        return open_program_source(run_.scenario, run_.settings, context_.gpu, false);
    }
    void fail(const std::string& what) { verdict_.fail(fmt::format("frame {}: {}", player_.frame(), what)); }

    const Member& member_;
    const ProgramScenario& run_;
    const RunContext& context_;
    Verdict& verdict_;
    ProgramPlayer player_;
    std::int64_t wrong_frames_ = 0, wrong_screens_ = 0;
};

class ProgramRunner final : public MemberRunner {
public:
    ProgramRunner(const Member& member, ProgramScenario run) : member_(member), run_(std::move(run)) {
        if (run_.scenario.shots.empty()) {
            run_.scenario.shots = {run_.scenario.frames};
        }
    }

    std::int64_t frames() const override { return run_.scenario.frames; }

    void check(const RunContext& context, Verdict& verdict) const override {
        if (std::filesystem::exists(member_.golden)) {
            ProgramCheck(member_, run_, context, verdict).run();
            return;
        }
        ProgramPlayer player(run_, context, verdict);
        while (player.next()) {
        }
        player.judge_end();
        verdict.fail(std::string(kNoGoldenData));
    }

    void store(const RunContext& context, const std::filesystem::path& folder, Verdict& verdict) const override {
        // A recorder takes its format from the name, and a reader from the content.
        const std::filesystem::path recording = folder / "accepted.psxgpu.zst";
        ProgramPlayer player(run_, context, verdict);
        Recorder recorder(player.gpu(), recording);
        HashListWriter hashes(folder);
        while (player.next()) {
            hashes.add(hashes_of(player.frame(), player.gpu()));
            if (run_.is_shot(player.frame())) {
                write_png(folder / runtime::shot_name(player.frame()), display_picture(player.gpu()));
            }
        }
        player.judge_end();
        if (!verdict.passed()) {
            return;
        }
        hashes.commit();
        recorder.finish();
        files::move_into_place(recording, folder / kAcceptedName);
        write_timing_version(folder);
        if (run_.settings.checks_tty) {
            player.tty().store(folder);
        }
    }

private:
    const Member& member_;
    ProgramScenario run_;
};

}  // namespace

std::unique_ptr<MemberRunner> open_program_member(const Member& member, runtime::Scenario scenario,
                                                  const runtime::ScenarioProgram& program) {
    return std::make_unique<ProgramRunner>(
        member, ProgramScenario{std::move(scenario), program, program::load_program(program.settings)});
}

}  // namespace psx::golden
