// What a user asks of a recording in a golden set, in the text file NAME.checks beside it. docs/recordings.md has the
// format. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>

#include "platform/runtime/budget.hpp"

namespace psx::golden {

struct RecordingChecks {
    /// The frames whose screens are stored as pictures.
    std::set<std::int64_t> shots;
    std::optional<runtime::Budget> budget;
};

/// intro.psxgpu.zst.checks for intro.psxgpu.zst.
std::filesystem::path checks_beside(const std::filesystem::path& recording);

/// Asks for nothing if there is no such file. `frames` is how many the recording has.
RecordingChecks read_recording_checks(const std::filesystem::path& recording, std::int64_t frames);

}  // namespace psx::golden
