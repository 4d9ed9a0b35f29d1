#include "golden/sets/recording_checks.hpp"

#include <fmt/format.h>
#include <limits>
#include <stdexcept>

#include "golden/recordings/text.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {

std::filesystem::path checks_beside(const std::filesystem::path& recording) {
    return std::filesystem::path(recording) += ".checks";
}

RecordingChecks read_recording_checks(const std::filesystem::path& recording, std::int64_t frames) {
    constexpr std::uint64_t kVersion = 1;
    RecordingChecks checks;
    if (!std::filesystem::exists(checks_beside(recording))) {
        return checks;
    }
    WordReader line{ByteSource(checks_beside(recording))};
    const auto read_frame = [&] {
        return static_cast<std::int64_t>(line.decimal(frames - 1, fmt::format("a frame from 0 to {}", frames - 1)));
    };
    while (line.next_line()) {
        const std::string_view typed = line.word("a directive");
        const std::string directive = files::lower_case(typed);
        if (directive == "version") {
            if (line.decimal(std::numeric_limits<std::uint64_t>::max(), "a version") != kVersion) {
                line.fail(fmt::format("this program reads version {}; the file needs a newer psxworld", kVersion));
            }
        } else if (directive == "shots") {
            do {
                checks.shots.insert(read_frame());
            } while (!line.line_finished());
        } else if (directive == "budget") {
            if (checks.budget) {
                line.fail("the budget is given twice");
            }
            runtime::Budget budget;
            try {
                budget = runtime::parse_budget(line.word("a budget"));
            } catch (const std::invalid_argument& error) {
                line.fail(error.what());
            }
            if (!line.line_finished()) {
                if (files::lower_case(line.word("from")) != "from") {
                    line.fail("only `from FRAME` can follow a budget");
                }
                budget.first_frame = read_frame();
            }
            checks.budget = budget;
        } else {
            line.fail(files::in_quotes(typed) + " is not version, shots or budget");
        }
        line.finish_line();
    }
    return checks;
}

}  // namespace psx::golden
