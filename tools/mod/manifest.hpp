// mod.toml, which marks a folder as a project, and says what the mod is called.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace psx::mod {

inline constexpr std::string_view kManifestName = "mod.toml";
inline constexpr int kProjectFormat = 1;

struct Manifest {
    std::string name = "My world", author, description;
    /// A decimal number, as Junction VIII wants it.
    std::string version = "1.0";
    /// A GUID, by which Junction VIII knows a newer version of the same mod. May be empty.
    std::string id;
    /// Of the unpacked game, as in game::GameFiles.
    std::string language;
    /// Paths of WorldFiles that count as changed even if the project has not edited them.
    std::vector<std::string> always_pack;
};

std::string random_guid();

std::string format_manifest(const Manifest& manifest);
/// Throws files::InputError, with the line. `file` is for the message.
Manifest parse_manifest(std::string_view text, const std::string& file);

}  // namespace psx::mod
