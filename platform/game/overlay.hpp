// Takes the game's own tables out of a disc's programs, in place of our stand-ins.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/game/findings.hpp"
#include "platform/game/source.hpp"
#include "world/data/tuning.hpp"

namespace psx::game {

/// The SHA-1 of the USA release's world program, unpacked. No other release's addresses are known.
inline constexpr std::string_view kKnownOverlaySha1 = "b421bf83a307dcd41536b14dc81a3aa03f7c9ed0";

/// Copies each plausible table of the world program (the overlay) into `tuning`, and returns the names of those tables.
/// Each other table gets a warning. So does a program whose SHA-1 is not `known_sha1`, from which nothing is taken.
std::vector<std::string> take_overlay_constants(const Source& overlay, world::Tuning& tuning, Findings& findings,
                                                std::string_view known_sha1 = kKnownOverlaySha1);

/// The same for the disc's main program, a PS-EXE. Call it only if the disc's world program is the known one.
std::vector<std::string> take_main_program_constants(const Source& executable, world::Tuning& tuning,
                                                     Findings& findings);

}  // namespace psx::game
