// A run of the world, or of a PlayStation program, that a person can write down. docs/scenarios.md has the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/program/settings.hpp"
#include "platform/runtime/budget.hpp"
#include "platform/runtime/pad_track.hpp"
#include "platform/runtime/start_settings.hpp"

namespace psx::runtime {

inline constexpr std::int64_t kScenarioVersion = 1;
/// Nearly four days of play.
inline constexpr std::uint32_t kMaxScenarioFrames = 10'000'000;
inline constexpr std::uint64_t kMaxScenarioBytes = 32 << 20;

/// The program that a scenario runs in place of the world.
struct ScenarioProgram {
    /// Its paths lead from the current folder.
    program::Settings settings;
    /// If set, the program must exit with this code by the last frame.
    std::optional<int> exit_code;
    /// Whether a golden set stores and compares what the program prints.
    bool checks_tty = true;
};

struct Scenario {
    std::string about;
    world::Start start;
    world::DrawOptions view;
    /// The first is frame 1.
    std::uint32_t frames = 1;
    PadTrack pads;
    /// In order, each once, and none past the end.
    std::vector<std::uint32_t> shots;
    /// The drawing time that a golden set holds its frames to.
    std::optional<Budget> budget;
    std::optional<ScenarioProgram> program;
};

/// `places` are those that a scenario may name; one that names none starts at the first. Throws files::InputError.
Scenario load_scenario(const std::filesystem::path& path, std::span<const NamedStart> places);
/// `name` stands for the file in messages, and the paths of a program lead from its folder.
Scenario parse_scenario(std::string_view text, const std::string& name, std::span<const NamedStart> places);

/// Text that names no place, and so means the same whatever the places are.
std::string format_scenario(const Scenario& scenario);

/// Why this controller cannot send these pads, or empty if it can.
std::string pad_fault(const PadTrack& pads, machine::Controller controller);

/// frame-00042.png
std::string shot_name(std::uint32_t frame);

}  // namespace psx::runtime
