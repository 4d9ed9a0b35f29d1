#pragma once

#include <map>

#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {

using FileContents = std::map<std::filesystem::path, std::string>;

/// Every file that is not hidden or in a hidden folder. A missing folder has none.
inline FileContents visible_files(const std::filesystem::path& folder) {
    FileContents all;
    std::error_code missing;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, missing)) {
        const std::filesystem::path name = entry.path().lexically_relative(folder);
        if (entry.is_regular_file() && !contains("/" + name.string(), "/.")) {
            all[name] = content_of(entry.path());
        }
    }
    return all;
}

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

    FileContents files() const { return visible_files(root); }
};

}  // namespace psx::test
