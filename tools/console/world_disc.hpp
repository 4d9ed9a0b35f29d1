// The world's console program, and the disc that holds it with a game's files.
#pragma once

#include <cstdint>
#include <filesystem>

#include "platform/game/game.hpp"
#include "platform/ps1/protocol/world_job.hpp"
#include "platform/runtime/pad_track.hpp"
#include "tools/console/programs.hpp"

namespace psx::console {

/// world.exe with this job, and the pad for as many frames as the job has.
Executable world_program(const ps1::WorldJob& job, const runtime::PadTrack& pads = {});

/// How the console's 2 MiB are used, in bytes.
struct MemoryBudget {
    std::uint32_t bios = 0;
    /// The program's variables: terrain cache, packets, state.
    std::uint32_t variables = 0;
    /// With its job.
    std::uint32_t program = 0;
    std::uint32_t game_data = 0;
    std::uint32_t stack = 0;
    /// What is left. Negative if the game does not fit.
    std::int64_t margin = 0;
};

MemoryBudget memory_budget(const game::Game& game, const Executable& program);

/// Throws files::InputError, before it writes anything, if the game is damaged or does not fit in the console.
void write_world_disc(const std::filesystem::path& cue_sheet, const game::Game& game, const Executable& program);

}  // namespace psx::console
