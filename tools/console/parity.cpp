#include "tools/console/parity.hpp"

#include <fmt/format.h>

#include <memory>

#include <psxworld/golden/recordings/player.hpp>
#include "platform/runtime/session.hpp"
#include "platform/runtime/state_fields.hpp"
#include "world/sim/director/serialize.hpp"

namespace psx::console {
namespace {

/// A serialized state in whole words, as the console sends it.
struct StateWords {
    explicit StateWords(const world::State& state) : words(world::kMaxStateBytes / 4 + 1) {
        const std::span<std::uint8_t, world::kMaxStateBytes> room(reinterpret_cast<std::uint8_t*>(words.data()),
                                                                  world::kMaxStateBytes);
        bytes = world::serialize(state, room).size();
        words.resize((bytes + 3) / 4);
    }

    std::vector<std::uint32_t> words;
    std::size_t bytes = 0;
};

ps1::Digest picture_digest(const golden::Picture& picture) {
    std::vector<std::uint32_t> words(picture.pixels.size() / 2);
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i] = picture.pixels[2 * i] | picture.pixels[2 * i + 1] << 16;
    }
    return ps1::Digest::of(words);
}

std::vector<FieldDifference> differing_fields(const world::State& host, const ConsoleResult& console) {
    const StateWords expected(host);
    const auto state = std::make_unique<world::State>();
    if (console.words.size() != expected.words.size() ||
        !world::deserialize(bytes_of(std::span(console.words)).first(expected.bytes), *state)) {
        throw ConsoleFailure("the console's state has another size: its programs are from another build");
    }
    std::vector<std::int64_t> ours;
    std::vector<std::int64_t> theirs;
    runtime::state_field_values(host, ours);
    runtime::state_field_values(*state, theirs);
    std::vector<FieldDifference> fields;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        if (ours[i] != theirs[i]) {
            fields.push_back({runtime::state_field_names()[i], ours[i], theirs[i]});
        }
    }
    return fields;
}

Mismatch fetch_frame(const runtime::Session& host, const ConsoleWorld& console, const runtime::Scenario& scenario,
                     std::uint32_t frame) {
    Emulator emulator = console.start(scenario, ps1::WorldMode::kShow, frame);
    for (std::uint32_t skipped = 0; skipped < 2 * (frame - 1); ++skipped) {
        emulator.evidence();
    }
    Mismatch mismatch = {frame, differing_fields(host.state(), emulator.evidence()),
                         golden::display_picture(host.gpu())};
    mismatch.console = picture_of(emulator.evidence(), mismatch.host.width, mismatch.host.height);
    return mismatch;
}

ps1::Usage checked_usage(Emulator& emulator) {
    const ps1::Usage usage = emulator.usage();
    if (usage.stack_bytes_left == 0) {
        throw ConsoleFailure("the console's stack overflowed");
    }
    return usage;
}

}  // namespace

ConsoleWorld::ConsoleWorld(const game::Game& game) : tuning(game.data().tuning) {
    write_world_disc(disc(), game, world_program({}));
}

Emulator ConsoleWorld::start(const runtime::Scenario& scenario, ps1::WorldMode mode, std::uint32_t frames) const {
    const Executable program = world_program(
        {.mode = mode, .frames = frames, .view = scenario.view, .tuning = tuning, .start = scenario.start},
        scenario.pads);
    return Emulator({&program, disc(), time_limit});
}

ParityResult check_parity(const game::Game& host, const ConsoleWorld& console, const runtime::Scenario& scenario) {
    runtime::Session session(host, scenario.start);
    std::uint32_t frame = 1;
    try {
        Emulator emulator = console.start(scenario, ps1::WorldMode::kCompare, scenario.frames);
        for (; frame <= scenario.frames; ++frame) {
            session.step(scenario.pads.at(frame));
            session.draw(scenario.view);
            if (emulator.evidence().digest != ps1::Digest::of(StateWords(session.state()).words) ||
                emulator.evidence().digest != picture_digest(golden::display_picture(session.gpu()))) {
                break;
            }
        }
        if (frame > scenario.frames) {
            return {.usage = checked_usage(emulator)};
        }
    } catch (const ConsoleFailure& failure) {
        throw ConsoleFailure(fmt::format("frame {}: {}", std::min(frame, scenario.frames), failure.what()));
    }
    return {.mismatch = fetch_frame(session, console, scenario, frame)};
}

std::vector<ps1::FrameTiming> time_frames(const ConsoleWorld& console, const runtime::Scenario& scenario) {
    Emulator emulator = console.start(scenario, ps1::WorldMode::kTime, scenario.frames);
    std::vector<ps1::FrameTiming> frames(scenario.frames);
    std::ranges::generate(frames, [&emulator] { return emulator.timing(); });
    checked_usage(emulator);
    return frames;
}

}  // namespace psx::console
