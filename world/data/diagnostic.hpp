#pragma once

#include <cstdint>

#include "world/data/storage.hpp"

namespace psx::world {

enum class Severity : std::uint8_t {
    kWarning,  ///< odd, and the world goes on without that part
    kError,    ///< the file is damaged
};

/// Something wrong in a game file, found at load or while running.
struct Diagnostic {
    static constexpr std::int32_t kWholeFile = -1;

    Severity severity = Severity::kWarning;
    GameFile file = GameFile::kWmset;
    /// The number of the segment, section or other part of the file that is at fault. See part_name().
    std::int32_t part = kWholeFile;
    /// In bytes from the start of that part.
    std::uint32_t offset = 0;
    const char* cause = "";
};

constexpr const char* part_name(GameFile file) {
    constexpr std::array kNames = {"segment", "slot", "rail", "section", "model"};
    return kNames[static_cast<std::size_t>(file)];
}

class Reporter {
public:
    /// A fault in a running world may be reported again on every frame.
    virtual void report(const Diagnostic& diagnostic) = 0;

protected:
    ~Reporter() = default;
};

/// Reports on one part of one file.
struct PartReporter {
    Reporter& reporter;
    GameFile file;
    std::int32_t part = Diagnostic::kWholeFile;

    void warn(std::size_t offset, const char* cause) const {
        reporter.report({Severity::kWarning, file, part, static_cast<std::uint32_t>(offset), cause});
    }
    /// Always false, for `return report.fail(...)`.
    bool fail(std::size_t offset, const char* cause) const {
        reporter.report({Severity::kError, file, part, static_cast<std::uint32_t>(offset), cause});
        return false;
    }
};

}  // namespace psx::world
