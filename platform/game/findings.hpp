// What is odd or wrong in a game's files, in words.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <psxworld/platform/files/input_error.hpp>
#include "world/data/diagnostic.hpp"

namespace psx::game {

struct Finding {
    world::Severity severity = world::Severity::kWarning;
    std::string file;
    /// Such as "section 15, offset 0x40". May be empty.
    std::string place;
    std::string cause;

    static Finding of(const files::InputError& error, world::Severity severity);

    /// "FILE: PLACE: CAUSE"
    std::string text() const;
    /// Throws it as a files::InputError.
    [[noreturn]] void raise() const;
};

/// Writes "psxworld: warning: ..." to the standard error stream.
void print_finding(const Finding& finding);

/// What messages call each world::GameFile.
using FileNames = std::array<std::string, world::kGameFiles.size()>;

/// Keeps each of a world's diagnostics once, however often it is reported. Not thread-safe, so each
/// running world needs its own.
class Findings final : public world::Reporter {
public:
    /// Findings past this many are dropped, except for a first error.
    static constexpr std::size_t kLimit = 1000;

    /// `on_new` is told of each finding as it is kept.
    explicit Findings(FileNames names, std::function<void(const Finding&)> on_new = {});

    void report(const world::Diagnostic& diagnostic) override;
    void add(const Finding& finding);

    const std::vector<Finding>& all() const { return findings_; }
    /// Null if there are only warnings.
    const Finding* first_error() const;
    /// Throws the first error, if there is one, as a files::InputError.
    void raise_error() const;

private:
    bool has_room_for(world::Severity severity) const;

    FileNames names_;
    std::function<void(const Finding&)> on_new_;
    std::set<std::tuple<world::GameFile, std::int32_t, std::uint32_t, std::string_view>> seen_;
    std::vector<Finding> findings_;
};

}  // namespace psx::game
