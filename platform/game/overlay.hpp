// The tables in a disc's world program that no source has published, and for which we otherwise use stand-ins.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/game/findings.hpp"
#include "platform/game/source.hpp"
#include "world/data/tuning.hpp"

namespace psx::game {

/// Of the USA release's program, unpacked: the only one whose addresses are known.
inline constexpr std::string_view kKnownOverlaySha1 = "b421bf83a307dcd41536b14dc81a3aa03f7c9ed0";

/// Copies each table that is plausible into `tuning`, and gives their names. The rest get a warning, as does a
/// program whose SHA-1 is not `known_sha1`.
std::vector<std::string> take_overlay_constants(const Source& overlay, world::Tuning& tuning, Findings& findings,
                                                std::string_view known_sha1 = kKnownOverlaySha1);

}  // namespace psx::game
