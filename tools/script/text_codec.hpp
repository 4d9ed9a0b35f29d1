// The game's text encoding, to and from UTF-8. What is not a character goes in braces: {red}, {blinking red}, {page},
// {wait 8}, {button cross}, {item 162}, and {x1A} for any byte. docs/scripts.md lists the codes, with deling's
// spellings.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "world/data/bytes.hpp"

namespace psx::script {

/// With no closing zero. Throws std::invalid_argument for what the encoding lacks.
std::vector<std::uint8_t> encode_text(std::string_view utf8);

/// Up to the closing zero. A byte that stands for two letters gives those letters.
std::string decode_text(world::Bytes text);

/// A string's own bytes: those before its closing zero.
world::Bytes text_bytes(world::Bytes text);

/// A whole wmset section of strings. Numbers that are left out get empty ones.
std::vector<std::uint8_t> text_section(const std::map<int, std::vector<std::uint8_t>>& texts);

}  // namespace psx::script
