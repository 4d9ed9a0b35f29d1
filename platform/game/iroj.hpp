// The .iroj archives of the mod manager Junction VIII. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "platform/game/listing.hpp"

namespace psx::game {

bool is_iroj(const Source& file);

/// Members may be stored, or packed with LZS or LZMA. Refuses a name that is absolute or leads out of the archive.
Listing list_iroj(const Source& file);

/// The names are ASCII, with forward slashes. Every member is stored.
files::Bytes write_iroj(std::span<const std::pair<std::string, std::span<const std::uint8_t>>> members);

}  // namespace psx::game
