#pragma once

#include <cstdint>

namespace psx::world {

/// The same script bytes have two readings. docs/scripts.md lists the differences.
enum class RuleSet : std::uint8_t {
    kRetail,     ///< what the game's own files need
    kReference,  ///< what the FF8 Modding Wiki's page describes
};

}  // namespace psx::world
