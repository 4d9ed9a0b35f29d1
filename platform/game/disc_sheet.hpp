// The small files that name a disc's image: cue sheets, CloneCD's .ccd and .m3u playlists. Failures throw InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "platform/game/source.hpp"

namespace psx::game {

/// `name` is in lower case.
bool is_disc_sheet_name(std::string_view name);

/// The image of the first data track of the first disc, from the track's sector 0 on.
Source open_disc_sheet(const std::filesystem::path& sheet);

struct CueTrack {
    /// As the sheet spells it, in whatever encoding.
    std::string file;
    /// The bytes of the file that come before the track's INDEX 01, such as a pregap.
    std::uint64_t offset = 0;
};

CueTrack first_data_track(const Source& cue);

}  // namespace psx::game
