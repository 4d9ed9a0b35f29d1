// Runs a scenario on the emulated console: to compare it with the host, or to time it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "platform/files/folders.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/console/emulator.hpp"
#include "tools/console/world_disc.hpp"

namespace psx::console {

/// A game on a disc. Any number of threads may run scenarios on it.
class ConsoleWorld {
public:
    explicit ConsoleWorld(const game::Game& game);

    Emulator start(const runtime::Scenario& scenario, ps1::WorldMode mode, std::uint32_t frames) const;
    std::filesystem::path disc() const { return folder_.path() / "world.cue"; }

    /// At first the game's.
    world::Tuning tuning;
    std::chrono::seconds time_limit = kDefaultTimeLimit;

private:
    files::ScratchFolder folder_;
};

struct FieldDifference {
    std::string name;
    std::int64_t host = 0, console = 0;
};

/// The first frame that differs, in its state or in its picture.
struct Mismatch {
    std::uint32_t frame = 0;
    std::vector<FieldDifference> fields;
    golden::Picture host, console;
};

struct ParityResult {
    std::optional<Mismatch> mismatch;
    /// If there is no mismatch.
    ps1::Usage usage;
};

/// Compares 64-bit digests of every frame's state and picture, and runs the console again to fetch the first frame that
/// differs. Throws ConsoleFailure.
ParityResult check_parity(const game::Game& host, const ConsoleWorld& console, const runtime::Scenario& scenario);

/// Each frame of a run at the console's own pace. Throws ConsoleFailure.
std::vector<ps1::FrameTiming> time_frames(const ConsoleWorld& console, const runtime::Scenario& scenario);

/// Whether the frame was shown as soon as the world asked: after two vertical blanks, or in flight three.
constexpr bool on_time(const ps1::FrameTiming& frame) { return frame.vblanks <= frame.vblanks_asked; }

}  // namespace psx::console
