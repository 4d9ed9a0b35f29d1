// Where the user's system wants a program's files. Each is nothing if the environment does not say, and may not exist.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "platform/files/system.hpp"

namespace psx::files {

/// The environment variable that moves cache_folder().
inline constexpr const char* kCacheVariable = os::kIsWindows ? "LOCALAPPDATA" : "XDG_CACHE_HOME";
/// settings_folder() as a user would type it, with the final slash.
inline constexpr std::string_view kUsualSettingsFolder =
    os::kIsWindows ? "%APPDATA%\\psxworld\\" : "~/.config/psxworld/";

std::optional<std::filesystem::path> home_folder();
std::optional<std::filesystem::path> cache_folder();
std::optional<std::filesystem::path> settings_folder();

}  // namespace psx::files
