#pragma once

#include <map>

#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {

/// An empty golden set, and a place for what its failures leave.
struct ScratchSet {
    TempDir dir;
    std::filesystem::path root = dir / "set", out = dir / "out";

    Outcome check(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"golden", "check", root, "--out", out});
        return psxworld(options);
    }
    Outcome update() const { return psxworld({"golden", "update", root}); }
    std::string report() const { return content_of(out / "report.html"); }

    /// Every file that is not in a hidden folder.
    std::map<std::filesystem::path, std::string> files() const {
        std::map<std::filesystem::path, std::string> all;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
            const std::filesystem::path name = entry.path().lexically_relative(root);
            if (entry.is_regular_file() && !name.string().starts_with('.')) {
                all[name] = content_of(entry.path());
            }
        }
        return all;
    }
};

}  // namespace psx::test
