// CD images: their sector layouts and ISO 9660 directories. Failures throw files::InputError.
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
    /// The sectors as they are stored, from sector 0 on: each takes `sector_bytes`, and has its data at `data_at`.
    Source raw;
    std::uint32_t sector_bytes = kSectorBytes, data_at = 0;
};

/// Goes by the content alone. Gives nothing if the file is no disc image.
std::optional<DiscImage> open_disc_image(const Source& file);

/// Throws, saying how to convert it, if the file is a CHD, PBP or ECM.
void refuse_compressed_image(const Source& file);

/// Opens an image, or the image that a cue sheet, a .ccd or a playlist names.
DiscImage open_disc(const std::filesystem::path& path);
[[noreturn]] void fail_as_no_disc_image(const Source& file);

Listing list_disc(const Source& track);

}  // namespace psx::game
