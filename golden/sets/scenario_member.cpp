#include "golden/sets/scenario_member.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include "golden/sets/frame_log.hpp"
#include "golden/sets/golden_folder.hpp"
#include "golden/sets/hash_list.hpp"
#include "golden/sets/scenario_source.hpp"
#include "golden/sets/stored_state.hpp"
#include "platform/files/text.hpp"
#include "platform/runtime/session.hpp"
#include "platform/runtime/state_fields.hpp"

namespace psx::golden {
namespace {

constexpr std::uint32_t kFirstScenarioFrame = 1;
constexpr std::size_t kMostFieldsNamed = 12;
constexpr std::size_t kMostExhibits = 4;

runtime::SessionOptions session_options(const Member& member, const RunContext& context) {
    return {.gpu = context.gpu, .start_name = member.source.string()};
}

std::string name_fields(std::span<const std::string> names, std::span<const std::int64_t> expected,
                        std::span<const std::int64_t> actual) {
    std::string text;
    std::size_t count = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (expected[i] != actual[i] && ++count <= kMostFieldsNamed) {
            text += fmt::format("{}{} is {}, expected {}", count == 1 ? "" : "\n  ", files::printable(names[i]),
                                actual[i], expected[i]);
        }
    }
    if (count == 0) {
        return fmt::format("no field does, but its hash is not the one in {}", kHashListName);
    }
    return text + (count > kMostFieldsNamed ? fmt::format("\n  and {} more", count - kMostFieldsNamed) : "");
}

std::string name_tiles(const TileHashes& expected, const Picture& actual) {
    const TileHashes tiles = hash_tiles(actual);
    int left = kTilesASide, top = kTilesASide, right = 0, bottom = 0;
    for (int i = 0; i < std::ssize(tiles); ++i) {
        if (tiles[i] != expected[i]) {
            left = std::min(left, i % kTilesASide);
            top = std::min(top, i / kTilesASide);
            right = std::max(right, i % kTilesASide + 1);
            bottom = i / kTilesASide + 1;
        }
    }
    if (right == 0) {
        return fmt::format("its hash is not the one in {}", kHashListName);
    }
    return fmt::format("pixels in ({}, {})-({}, {}) do; only hashes of this frame are stored",
                       tile_edge(left, actual.width), tile_edge(top, actual.height), tile_edge(right, actual.width) - 1,
                       tile_edge(bottom, actual.height) - 1);
}

class ScenarioCheck {
public:
    ScenarioCheck(const Member& member, const RunContext& context, const runtime::Scenario& scenario, Verdict& verdict)
        : member_(member),
          context_(context),
          scenario_(scenario),
          verdict_(verdict),
          session_(*context.game, scenario.start, session_options(member, context)),
          hashes_(member.golden, kFirstScenarioFrame),
          log_(member.golden),
          fields_(log_.names()) {}

    void run() {
        std::int64_t stored_frames = 0;
        while (const std::optional<FrameHashes> stored = hashes_.next()) {
            log_.next();
            stored_frames = stored->frame;
            if (frame_ < scenario_.frames) {
                check_frame(*stored);
            }
        }
        log_.finish();
        verdict_.frames = frame_;
        if (stored_frames != scenario_.frames) {
            verdict_.fail(fmt::format("frame {}: the scenario has {} frames, and its golden data {}", frame_ + 1,
                                      scenario_.frames, stored_frames));
        }
        sum_up();
    }

private:
    void check_frame(const FrameHashes& stored) {
        session_.step(scenario_.pads.at(++frame_));
        session_.draw(scenario_.view);
        context_.progress.advance();
        const Picture picture = display_picture(session_.gpu());

        const std::span<const std::int64_t> values = fields_.values_of(session_.state(), log_.values());
        const bool same_state = hash_fields(values) == stored.state;
        const bool same_picture = picture.hash() == stored.picture;
        if (!same_state && ++wrong_states_ == 1) {
            fail("the state differs: " + name_fields(log_.names(), log_.values(), values));
            if (same_picture) {
                unchanged_ = {exhibit_name(), fmt::format("Frame {}: the picture is as expected", frame_), picture,
                              picture};
            }
        }
        wrong_pictures_ += same_picture ? 0 : 1;
        const bool shown = std::ranges::binary_search(scenario_.shots, frame_) && check_shot(picture);
        if (!same_picture && wrong_pictures_ == 1 && !shown) {
            show(same_state ? std::nullopt : redraw(stored), picture);
        }
    }

    /// Returns whether it found pixels that differ.
    bool check_shot(const Picture& picture) {
        const std::filesystem::path file = member_.golden / runtime::shot_name(frame_);
        if (!std::filesystem::exists(file)) {
            fail(fmt::format("its shot {} is missing", file.filename().string()));
            return false;
        }
        Picture expected = read_png(file);
        if (expected == picture || compare(expected, picture).matches()) {
            return false;
        }
        show(std::move(expected), picture);
        return true;
    }

    /// A picture is a function of the state, so the stored state gives the expected one if the drawing is unchanged.
    std::optional<Picture> redraw(const FrameHashes& stored) {
        if (hash_fields(log_.values()) != stored.state || !fields_.lost().empty()) {
            return std::nullopt;
        }
        runtime::Session other(*context_.game, scenario_.start, {context_.gpu, nullptr});
        other.restore(fields_.overlaid(session_.state(), log_.values()));
        other.draw(scenario_.view);
        Picture picture = display_picture(other.gpu());
        if (picture.hash() != stored.picture) {
            return std::nullopt;
        }
        list_changed_primitives(other.state());
        return picture;
    }

    void list_changed_primitives(const world::State& expected) {
        runtime::Session before(*context_.game, scenario_.start, {context_.gpu, nullptr});
        runtime::Session after(*context_.game, scenario_.start, {context_.gpu, nullptr});
        before.restore(expected);
        after.restore(session_.state());
        if (std::string changes = describe_world_changes(before, after, scenario_.view, frame_); !changes.empty()) {
            verdict_.fail(std::move(changes));
        }
    }

    void show(std::optional<Picture> expected, const Picture& actual) {
        if (verdict_.exhibits.size() == kMostExhibits) {
            return;
        }
        const Comparison comparison = expected ? compare(*expected, actual) : Comparison();
        const std::string summary = expected ? comparison.summary : name_tiles(log_.tiles(), actual);
        fail("the picture differs: " + summary);
        Exhibit exhibit = {exhibit_name(), fmt::format("Frame {}: {}", frame_, summary), std::move(expected), actual};
        if (comparison.count > 0) {
            runtime::Session other(*context_.game, scenario_.start, {context_.gpu, nullptr});
            other.restore(session_.state());
            const Point point = {comparison.first_x, comparison.first_y};
            exhibit.set_packets(point, trace_world_pixel(other, scenario_.view, frame_, point));
        }
        verdict_.exhibits.push_back(std::move(exhibit));
    }

    void sum_up() {
        if (wrong_states_ + wrong_pictures_ > 0) {
            verdict_.fail(fmt::format("of {} frames, the state differs in {} and the picture in {}", frame_,
                                      wrong_states_, wrong_pictures_));
            if (fields_.predates_corrections()) {
                verdict_.fail(
                    "its golden data was stored by psxworld 0.1.0, and the world's logic and picture have since been "
                    "corrected to follow the real game, so a difference is expected: look at the new frames, and then "
                    "store them with 'psxworld golden update'");
            }
        }
        if (verdict_.exhibits.empty() && unchanged_) {
            verdict_.exhibits.push_back(std::move(*unchanged_));
        }
        if (!fields_.lost().empty()) {
            verdict_.fail(fmt::format("the state no longer has {} of the stored fields, such as {}",
                                      fields_.lost().size(), files::printable(fields_.lost().front())));
        }
        if (fields_.gained() > 0) {
            verdict_.notes.push_back(fmt::format("{} newer fields of the state are not stored", fields_.gained()));
        }
        const auto is_shot = [this](std::uint32_t frame) { return std::ranges::binary_search(scenario_.shots, frame); };
        if (!stale_shots(member_.golden, is_shot).empty()) {
            verdict_.notes.emplace_back("a picture is stored that is no longer a shot");
        }
    }

    void fail(const std::string& what) { verdict_.fail(fmt::format("frame {}: {}", frame_, what)); }
    std::string exhibit_name() const { return std::filesystem::path(runtime::shot_name(frame_)).stem().string(); }

    const Member& member_;
    const RunContext& context_;
    const runtime::Scenario& scenario_;
    Verdict& verdict_;
    runtime::Session session_;
    HashListReader hashes_;
    FrameLogReader log_;
    StoredFields fields_;
    std::uint32_t frame_ = 0;
    std::int64_t wrong_states_ = 0, wrong_pictures_ = 0;
    /// The frame at which the state parted, to show if no picture ever does.
    std::optional<Exhibit> unchanged_;
};

class ScenarioRunner final : public MemberRunner {
public:
    ScenarioRunner(const Member& member, runtime::Scenario scenario) : member_(member), scenario_(std::move(scenario)) {
        // A scenario that names no shot has its last frame stored, so that a failure has something to show.
        if (scenario_.shots.empty()) {
            scenario_.shots = {scenario_.frames};
        }
    }

    bool needs_game() const override { return true; }
    std::int64_t frames() const override { return scenario_.frames; }

    void check(const RunContext& context, Verdict& verdict) const override {
        if (std::filesystem::exists(member_.golden)) {
            ScenarioCheck(member_, context, scenario_, verdict).run();
        } else {
            verdict.fail(std::string(kNoGoldenData));
        }
    }

    void store(const RunContext& context, const std::filesystem::path& folder, Verdict& verdict) const override {
        runtime::Session session(*context.game, scenario_.start, session_options(member_, context));
        HashListWriter hashes(folder);
        FrameLogWriter log(folder, runtime::state_field_names());
        std::vector<std::int64_t> values;
        for (std::uint32_t frame = kFirstScenarioFrame; frame <= scenario_.frames; ++frame) {
            session.step(scenario_.pads.at(frame));
            context.progress.advance();
            session.draw(scenario_.view);
            const Picture picture = display_picture(session.gpu());
            runtime::state_field_values(session.state(), values);
            hashes.add({frame, picture.hash(), hash_fields(values)});
            log.add(values, hash_tiles(picture));
            if (std::ranges::binary_search(scenario_.shots, frame)) {
                write_png(folder / runtime::shot_name(frame), picture);
            }
        }
        hashes.commit();
        log.commit();
        verdict.frames = scenario_.frames;
    }

private:
    const Member& member_;
    runtime::Scenario scenario_;
};

}  // namespace

std::unique_ptr<MemberRunner> open_scenario_member(const Member& member, runtime::Scenario scenario) {
    return std::make_unique<ScenarioRunner>(member, std::move(scenario));
}

}  // namespace psx::golden
