// What the build embeds; see embed_sources.cmake.
#pragma once

#include <span>
#include <string_view>

namespace psx::demo {

struct ScriptSource {
    std::string_view name, text;
};

/// The files of scripts/.
std::span<const ScriptSource> script_sources();

/// A hash of every source file that the world's bytes depend on.
std::string_view source_key();

}  // namespace psx::demo
