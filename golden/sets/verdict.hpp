// What checking one member of a golden set found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "golden/recordings/history.hpp"

namespace psx::golden {

/// Pictures that show a failure.
struct Exhibit {
    /// Such as "frame-00012" or "vram". It starts the names of the files that are left.
    std::string name;
    std::string caption;
    /// Absent if only a hash of it was stored.
    std::optional<Picture> expected;
    Picture actual;
    /// The commands that covered the first wrong pixel, oldest first, under a line that says which pixel that is.
    std::string packets_heading;
    std::vector<std::string> packets;

    void set_packets(Point pixel, const std::vector<PixelEvent>& events);
};

struct Verdict {
    /// The gravest first.
    enum class Outcome : std::uint8_t { kBadInput, kFailed, kPassed };

    /// The path from the top of the set.
    std::string name;
    Outcome outcome = Outcome::kPassed;
    /// What is wrong, the main thing first. A finding may have several lines.
    std::vector<std::string> findings;
    /// What is out of date in the golden data, though nothing fails for it.
    std::vector<std::string> notes;
    /// What the user should know, though it changes no result.
    std::vector<std::string> remarks;
    std::vector<Exhibit> exhibits;
    std::int64_t frames = 0;
    double seconds = 0;

    void fail(std::string finding) {
        outcome = Outcome::kFailed;
        findings.push_back(std::move(finding));
    }
    bool passed() const { return outcome == Outcome::kPassed; }
};

}  // namespace psx::golden
