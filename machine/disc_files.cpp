#include "machine/disc_files.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "machine/executable.hpp"

namespace psx::machine::detail {
namespace {

constexpr std::uint32_t kDiscSectorBytes = Disc::kSectorBytes;
/// Room for some 10,000 files.
constexpr std::uint32_t kLongestDirectory = 256 * kDiscSectorBytes;

/// The directory record that `bytes` begin with, if it is whole.
std::optional<DiscFile> parse_record(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t kSector = 2, kSize = 10, kFlags = 25, kNameLength = 32, kName = 33;
    if (bytes.size() <= kName || bytes[0] > bytes.size() || bytes[0] < kName + bytes[kNameLength]) {
        return std::nullopt;
    }
    const std::span<const std::uint8_t> name = bytes.subspan(kName, bytes[kNameLength]);
    return DiscFile{{name.begin(), name.end()},
                    read_as<std::uint32_t>(&bytes[kSector]),
                    read_as<std::uint32_t>(&bytes[kSize]),
                    (bytes[kFlags] & 2) != 0};
}

/// In capitals, and without the version or the dot that ends a name with no extension.
std::string comparable_name(std::string_view name) {
    name = name.substr(0, name.find(';'));
    return upper_case(name.substr(0, name.size() - (name.ends_with('.') ? 1 : 0)));
}

}  // namespace

std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) {
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return upper;
}

std::string_view without_device(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<std::uint8_t> DiscFiles::read(const DiscFile& file, std::uint32_t offset, std::uint32_t count) {
    const std::uint64_t end = std::min<std::uint64_t>(std::uint64_t{offset} + count, file.size);
    std::vector<std::uint8_t> bytes;
    for (std::uint64_t at = offset; at < end && file.first_sector + at / kDiscSectorBytes < disc_.sector_count();) {
        const Disc::Sector sector = disc_.read(static_cast<std::uint32_t>(file.first_sector + at / kDiscSectorBytes));
        const auto rest = std::span(sector.data).first(kDiscSectorBytes).subspan(at % kDiscSectorBytes);
        const auto part = rest.first(static_cast<std::size_t>(std::min<std::uint64_t>(rest.size(), end - at)));
        bytes.insert(bytes.end(), part.begin(), part.end());
        at += part.size();
        ++sectors_read_;
    }
    return bytes;
}

std::optional<DiscFile> DiscFiles::root() {
    constexpr std::uint32_t kVolumeDescriptor = 16, kRootRecord = 156;
    constexpr std::string_view kSignature = "\1CD001";
    const std::vector<std::uint8_t> volume = read({"", kVolumeDescriptor, kDiscSectorBytes}, 0, kDiscSectorBytes);
    if (volume.empty() || !std::equal(kSignature.begin(), kSignature.end(), volume.begin())) {
        return std::nullopt;
    }
    return parse_record(std::span(volume).subspan(kRootRecord));
}

std::vector<DiscFile> DiscFiles::list(const DiscFile& directory) {
    const std::vector<std::uint8_t> bytes = read(directory, 0, directory.is_directory ? kLongestDirectory : 0);
    std::vector<DiscFile> files;
    for (std::size_t at = 0; at < bytes.size();) {
        std::optional<DiscFile> file = parse_record(std::span(bytes).subspan(at));
        // No record crosses into the next sector, so zeros fill the rest of this one.
        at += file ? bytes[at] : kDiscSectorBytes - at % kDiscSectorBytes;
        // "." and ".." are named by the bytes 0 and 1.
        if (file && !file->name.empty() && static_cast<std::uint8_t>(file->name[0]) > 1) {
            files.push_back(std::move(*file));
        }
    }
    return files;
}

std::optional<DiscFile> DiscFiles::find(std::string_view path) {
    std::optional<DiscFile> file = root();
    while (file && !path.empty()) {
        const std::size_t slash = std::min(path.find_first_of("\\/"), path.size());
        const std::string wanted = comparable_name(path.substr(0, slash));
        path.remove_prefix(std::min(slash + 1, path.size()));
        if (!wanted.empty()) {
            const std::vector<DiscFile> files = list(*file);
            const auto found =
                std::ranges::find_if(files, [&wanted](const DiscFile& f) { return comparable_name(f.name) == wanted; });
            file = found != files.end() ? std::optional(*found) : std::nullopt;
        }
    }
    return file;
}

Program DiscFiles::read_program(std::string_view path) {
    const std::optional<DiscFile> file = find(path);
    if (!file || file->is_directory) {
        throw LoadError("the disc has no file " + std::string(path));
    }
    try {
        return read_executable(read(*file, 0, exe_header::kBytes + kRamBytes));
    } catch (const LoadError& error) {
        throw LoadError(file->name + ": " + error.what());
    }
}

}  // namespace psx::machine::detail
