// CD images: their sector layouts, cue sheets and ISO 9660 directories. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/game/listing.hpp"

namespace psx::game {

inline constexpr std::uint32_t kSectorBytes = 2048;

struct DiscImage {
    /// Such as "2352-byte mode 2 sectors".
    std::string layout;
    /// The 2048 data bytes of every sector, end to end.
    Source track;
};

/// Goes by the content alone. Gives nothing if the file is no disc image.
std::optional<DiscImage> open_disc_image(const Source& file);

/// Throws, saying how to convert it, if the file is a CHD, PBP or ECM.
void refuse_compressed_image(const Source& file);

/// The first file that a cue sheet names.
Source open_cue_sheet(const std::filesystem::path& cue);
std::string file_in_cue_sheet(const Source& cue);

Listing list_disc(const Source& track);

}  // namespace psx::game
