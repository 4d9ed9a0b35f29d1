#include "golden/sets/member_runner.hpp"

#include <psxworld/platform/files/input_error.hpp>
#include "golden/sets/budget_check.hpp"
#include "golden/sets/program_member.hpp"
#include "golden/sets/recording_member.hpp"
#include "golden/sets/scenario_member.hpp"

namespace psx::golden {

std::unique_ptr<MemberRunner> open_member(const Member& member, std::span<const runtime::NamedStart> places) {
    // A member is read more than once.
    if (std::error_code reported_on_reading; std::filesystem::is_other(member.source, reported_on_reading)) {
        throw files::InputError(member.source.string(), "is a pipe or a device, not a file");
    }
    if (!named_as_scenario(member.source)) {
        return open_recording_member(member);
    }
    const runtime::Scenario scenario = runtime::load_scenario(member.source, places);
    return with_budget(scenario.program ? open_program_member(member, scenario, *scenario.program)
                                        : open_scenario_member(member, scenario),
                       scenario);
}

}  // namespace psx::golden
