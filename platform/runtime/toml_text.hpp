#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>

namespace psx::runtime {

/// Throws files::InputError with the line, the column and, for the usual slips, a hint. `name` stands for the file.
toml::table parse_toml(std::string_view text, const std::string& name);

}  // namespace psx::runtime
