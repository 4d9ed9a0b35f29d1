// Mod projects that live in memory, for tests and fuzzers.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/kit/containers.hpp"
#include "tools/mod/project.hpp"

namespace psx::kit {

struct BuildResult {
    mod::BuiltProject built;
    /// The build's own warnings and notes, a line each.
    std::string warnings, notes;

    const mod::WorldFiles& world() const { return built.result.files; }
};

struct MemoryProject {
    std::map<std::string, game::Source> files;

    static MemoryProject of(const FileSet& world, const std::vector<int>& segments);

    Bytes bytes(const std::string& name) const;
    std::string text(const std::string& name) const;
    void set(const std::string& name, Bytes bytes);
    void set_text(const std::string& name, std::string_view text) { set(name, from_text(text)); }
    /// Replaces the first `part`. Throws std::invalid_argument if the file has none.
    void replace(const std::string& name, std::string_view part, std::string_view replacement);
    /// Makes the build decode every file, as if all had been saved again.
    void forget_hashes() { files.erase(std::string(mod::kHashList)); }

    BuildResult build() const;
};

}  // namespace psx::kit
