// The file in which a player rebinds keys. docs/playing.md has the format. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "platform/display/bindings.hpp"

namespace psx::runtime {

inline constexpr std::int64_t kKeyFileVersion = 1;

/// The default bindings with the file's changes. `name` stands for the file in messages.
display::KeyBindings parse_key_file(std::string_view text, const std::string& name);

/// With an empty path, reads psxworld/keys.toml in the user's configuration folder, if that file exists.
display::KeyBindings load_key_bindings(const std::filesystem::path& path);

}  // namespace psx::runtime
