// The demo's scripts, texts and fields.
#pragma once

#include <map>
#include <string>

#include "tools/writers/wmset.hpp"

namespace psx::demo {

/// Values of the save's story progress.
inline constexpr std::uint16_t kStoryHasPass = 100, kStoryHasBridge = 200, kStoryBellRung = 300;

/// What the scripts may take as defined: where the layout has things, and the story values above.
std::map<std::string, std::int64_t> script_constants();

/// The four sections of scripts, the texts, the places' names and the fields' choices.
void write_story(writers::Wmset& wmset);

}  // namespace psx::demo
