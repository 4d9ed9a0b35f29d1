// A golden set is a folder of scenarios and recordings, its members. Each has its golden data in a folder beside it.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "golden/sets/verdict.hpp"
#include "platform/runtime/session.hpp"
#include "platform/runtime/start_settings.hpp"

namespace psx::golden {

struct Member {
    /// The path from the top of the set.
    std::string name;
    std::filesystem::path source;
    /// walk.golden for walk.toml, and intro.psxgpu.zst.golden for intro.psxgpu.zst.
    std::filesystem::path golden;
    bool is_scenario = false;
};

bool named_as_scenario(const std::filesystem::path& path);

/// The set that a folder holds, at any depth, or the set of one file. Hidden files and folders are passed over.
struct GoldenSet {
    std::filesystem::path root;
    /// By name. A recording that has golden data is a member even if it is missing.
    std::vector<Member> members;
    /// Golden folders of scenarios that have gone.
    std::vector<std::filesystem::path> strays;

    /// Throws files::InputError if there is no member.
    static GoldenSet find(const std::filesystem::path& path);

    /// Keeps every `count`th member, from the `index`th. The first is 1.
    void keep_shard(std::size_t index, std::size_t count);
    bool has_scenarios() const;
};

/// What members run with.
struct Machine {
    /// Scenarios need these two.
    const game::Game* game = nullptr;
    std::span<const runtime::NamedStart> places;
    gpu::Options gpu;
};

// These throw files::InputError. The two that store write into `folder`, which is empty, and return how many frames
// there are.

void check_scenario(const Member& member, const Machine& machine, Verdict& verdict);
std::int64_t store_scenario(const Member& member, const Machine& machine, const std::filesystem::path& folder);

void check_recording(const Member& member, const Machine& machine, Verdict& verdict);
std::int64_t store_recording(const Member& member, const Machine& machine, const std::filesystem::path& folder);

/// Whether a file lies in a golden folder and has a name that those two give.
bool is_golden_data(const std::filesystem::path& file);

inline constexpr std::string_view kNoGoldenData = "it has no golden data: `psxworld golden update` stores it";
inline constexpr std::string_view kAcceptedName = "accepted.rec";
inline constexpr std::string_view kLastVramName = "vram.png";
inline constexpr std::string_view kLastScreenName = "screen.png";

}  // namespace psx::golden
