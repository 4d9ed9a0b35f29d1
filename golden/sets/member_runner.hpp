// What a kind of member must provide. To add a kind, implement MemberRunner and return it from open_member(). Finding
// members, running them in parallel, storing their data safely and reporting are the same for every kind.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include <psxworld/gpu/gpu.hpp>
#include "golden/sets/member.hpp"
#include "golden/sets/verdict.hpp"
#include "platform/files/terminal.hpp"

namespace psx::game {
class Game;
}
namespace psx::runtime {
struct NamedStart;
}

namespace psx::golden {

/// What members run with.
struct RunContext {
    /// Null unless a member needs_game().
    const game::Game* game = nullptr;
    gpu::Options gpu;
    /// To be advanced once for each frame.
    files::Progress& progress;
};

/// A member whose inputs have been read and found good. Its functions throw files::InputError.
class MemberRunner {
public:
    virtual ~MemberRunner() = default;

    virtual bool needs_game() const { return false; }
    virtual std::int64_t frames() const = 0;

    /// Runs the member against its golden data, which may be missing.
    virtual void check(const RunContext& context, Verdict& verdict) const = 0;

    /// Runs the member, and writes its golden data into `folder`, which is empty. The files must have names that
    /// is_golden_data() knows. If the member fails for a reason that new data cannot mend, such as a crash, this says
    /// so in `verdict`, and the data is dropped.
    virtual void store(const RunContext& context, const std::filesystem::path& folder, Verdict& verdict) const = 0;
};

/// Reads the member's inputs, and runs nothing. `places` are those that a scenario may name. The member must outlive
/// the result.
std::unique_ptr<MemberRunner> open_member(const Member& member, std::span<const runtime::NamedStart> places);

inline constexpr std::string_view kNoGoldenData = "it has no golden data: `psxworld golden update` stores it";

}  // namespace psx::golden
