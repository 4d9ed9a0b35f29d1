#include "platform/ps1/directory.hpp"

#include <cstring>

namespace psx::ps1 {

RootDirectory::RootDirectory(CdDrive& drive) {
    constexpr std::uint32_t kVolumeDescriptor = 16;
    constexpr std::size_t kRootRecord = 156;
    drive.read(kVolumeDescriptor * kSectorBytes, sector_);
    drive.read(file_at(kRootRecord).position, sector_);
}

DiscFile RootDirectory::file_at(std::size_t record) const {
    DiscFile file;
    std::memcpy(&file.position, &sector_[record + 2], 4);
    std::memcpy(&file.size, &sector_[record + 10], 4);
    file.position *= kSectorBytes;
    return file;
}

std::optional<DiscFile> RootDirectory::find(std::string_view name) const {
    constexpr std::size_t kNameLength = 32, kName = 33;
    for (std::size_t at = 0; at + kName + name.size() < kSectorBytes && sector_[at] != 0; at += sector_[at]) {
        const std::string_view stored(reinterpret_cast<const char*>(&sector_[at + kName]), name.size());
        if (sector_[at + kNameLength] == name.size() + 2 && stored == name) {
            return file_at(at);
        }
    }
    return std::nullopt;
}

}  // namespace psx::ps1
