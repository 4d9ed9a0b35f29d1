// The PC releases' archives. Failures throw files::InputError.
#pragma once

#include <cstdint>

#include "platform/game/listing.hpp"

namespace psx::game {

/// A compressed member is held in memory, and may unpack to this much.
inline constexpr std::uint32_t kMaxUnpackedBytes = 64U << 20;
/// Of a .fl file, and of a .zzz file's directory.
inline constexpr std::uint32_t kMaxNameListBytes = 16U << 20;

struct FsArchiveFiles {
    Source fs, fi, fl;
};

/// The .fl names the members, the .fi says where they are and how they are packed, and the .fs holds them.
Listing list_fs_archive(const Source& fs, const Source& fi, const Source& fl);

/// The Remastered release's outer archive.
Listing list_zzz_archive(const Source& zzz);

}  // namespace psx::game
