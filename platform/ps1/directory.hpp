// The root directory of an ISO 9660 disc. Only its first sector is read, which lists about 40 files.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "platform/ps1/cd_drive.hpp"

namespace psx::ps1 {

struct DiscFile {
    /// In bytes of user data from the start of the disc, as CdDrive takes it.
    std::uint32_t position = 0;
    std::uint32_t size = 0;
};

class RootDirectory {
public:
    explicit RootDirectory(CdDrive& drive);

    /// `name` is in capitals, without the ";1".
    std::optional<DiscFile> find(std::string_view name) const;

private:
    DiscFile file_at(std::size_t record) const;

    alignas(4) std::array<std::uint8_t, kSectorBytes> sector_;
};

}  // namespace psx::ps1
