#pragma once

#include <string>

#include "tests/kit/projects.hpp"
#include "tests/kit/worlds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::kit {

using test::contains;
using world::GameFile;
using world::Section;

/// The demo's segment in which a new game starts.
inline constexpr int kHomeSegment = 305;

/// Unpacked once. A copy shares the files' bytes.
inline const MemoryProject& demo_project() {
    static const MemoryProject project = MemoryProject::of(demo_world(), {kHomeSegment});
    return project;
}

/// The small world, whose segments are all level grass: 16 blocks of 32 triangles and 25 vertices.
inline const MemoryProject& level_project() {
    static const MemoryProject project = MemoryProject::of(small_world(), {0, 1});
    return project;
}

inline std::string changed_names(const BuildResult& result) {
    std::string names;
    for (const mod::NamedFile* file : result.built.changed_files()) {
        names += (names.empty() ? "" : " ") + file->path.substr(file->path.rfind('/') + 1);
    }
    return names;
}

/// The message of the build's refusal, or nothing if it builds.
inline std::string refusal_of(const MemoryProject& project) {
    try {
        project.build();
        return "";
    } catch (const files::InputError& error) {
        return error.what();
    }
}

/// What the checks say about the result, a line each.
inline std::string findings_of(const BuildResult& result) {
    std::string lines;
    for (const game::Finding& finding : mod::check_project(result.built, "project")) {
        lines += (finding.severity == world::Severity::kError ? "error: " : "warning: ") + finding.text() + "\n";
    }
    return lines;
}

inline game::Game game_of(const BuildResult& result) { return game::Game(result.world().as_game_files("")); }

/// Compares without printing megabytes when it fails.
inline bool same_bytes(world::Bytes a, world::Bytes b) { return std::ranges::equal(a, b); }

#define CHECK_SAYS(text, part) CHECK_THAT(text, Catch::Matchers::ContainsSubstring(part))

}  // namespace psx::kit
