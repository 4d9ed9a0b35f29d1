#include "platform/files/user_folders.hpp"

namespace psx::files {

std::optional<std::filesystem::path> home_folder() {
    return os::path_variable(os::kIsWindows ? "USERPROFILE" : "HOME");
}

std::optional<std::filesystem::path> cache_folder() {
    // A relative path in either is to be ignored, by the XDG specification.
    if (const auto caches = os::path_variable(kCacheVariable); caches && caches->is_absolute()) {
        return *caches / "psxworld";
    }
    const auto home = home_folder();
    return home && home->is_absolute() ? std::optional(*home / ".cache" / "psxworld") : std::nullopt;
}

std::optional<std::filesystem::path> settings_folder() {
    if (const auto all = os::path_variable(os::kIsWindows ? "APPDATA" : "XDG_CONFIG_HOME"); all && !all->empty()) {
        return *all / "psxworld";
    }
    const auto home = home_folder();
    return home && !home->empty() ? std::optional(*home / ".config" / "psxworld") : std::nullopt;
}

}  // namespace psx::files
