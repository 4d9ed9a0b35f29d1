// kernel.bin and namedic.bin, which hold the names that the world's messages insert. Layouts: [wiki].
#pragma once

#include "platform/game/findings.hpp"
#include "platform/game/source.hpp"
#include "world/data/names.hpp"

namespace psx::game {

// A damaged file gets a warning, and gives the names that can still be read.

/// The names of characters, spells and items.
void take_kernel_names(const Source& kernel, world::NameTable& names, Findings& findings);
/// The words of codes 0E and 0F, which are mostly the names of places.
void take_dictionary_words(const Source& namedic, world::NameTable& names, Findings& findings);

}  // namespace psx::game
