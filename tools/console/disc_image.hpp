// Writes a bin/cue disc image with an ISO 9660 file system of one folder. The same files give the same bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace psx::console {

struct DiscEntry {
    /// At most 8.3 capitals, digits and underscores.
    std::string name;
    std::uint32_t size = 0;
    std::function<void(std::uint32_t offset, std::span<std::uint8_t> into)> read;

    static DiscEntry of(std::string name, std::vector<std::uint8_t> bytes);
};

/// The .bin goes beside the cue sheet, with the same stem. The files, at most 30, lie on the disc in the order given.
void write_disc_image(const std::filesystem::path& cue_sheet, const std::vector<DiscEntry>& entries);

}  // namespace psx::console
