#include "tools/console/disc_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "platform/files/file_io.hpp"
#include "platform/files/little_endian.hpp"
#include "platform/ps1/protocol/executable.hpp"
#include "tools/console/sector.hpp"

namespace psx::console {
namespace {

using ps1::kSectorBytes;

// Sectors. The two path tables, one in each byte order, come before the root directory.
constexpr std::uint32_t kVolumeDescriptor = 16, kPathTables = 18, kRootDirectory = 20, kFirstFile = 21;
/// A drive reads on past the last sector that it was asked for.
constexpr std::uint32_t kRunOutSectors = 150;
constexpr std::size_t kMostEntries = 30;

constexpr std::uint32_t sectors_for(std::uint32_t bytes) { return (bytes + kSectorBytes - 1) / kSectorBytes; }

/// The fields of ECMA-119's structures, one after another.
struct IsoFields {
    files::Bytes bytes;

    IsoFields& little(std::uint32_t value, int size) {
        files::append_little_endian(bytes, value, size);
        return *this;
    }
    IsoFields& big(std::uint32_t value, int size) {
        little(value, size);
        std::reverse(bytes.end() - size, bytes.end());
        return *this;
    }
    IsoFields& both(std::uint32_t value, int size) { return little(value, size).big(value, size); }
    IsoFields& byte(std::size_t value) { return little(static_cast<std::uint32_t>(value), 1); }
    IsoFields& text(std::string_view value, std::size_t width = 0) {
        for (std::size_t i = 0; i < std::max(value.size(), width); ++i) {
            byte(i < value.size() ? value[i] : ' ');
        }
        return *this;
    }
    IsoFields& zeros_to(std::size_t offset) {
        bytes.resize(offset);
        return *this;
    }

    IsoFields& record(std::string_view name, std::uint32_t sector, std::uint32_t size, bool is_folder) {
        const std::size_t end = bytes.size() + (33 + name.size() + 1) / 2 * 2;
        byte(end - bytes.size()).byte(0).both(sector, 4).both(size, 4);
        byte(100).byte(1).byte(1).little(0, 4);  // The first moment of 2000.
        return byte(is_folder ? 2 : 0).little(0, 2).both(1, 2).byte(name.size()).text(name).zeros_to(end);
    }
    /// The root, under the name that stands for a folder itself (0) or for its parent (1).
    IsoFields& root_record(char name) { return record({&name, 1}, kRootDirectory, kSectorBytes, true); }
};

files::Bytes volume_descriptor(std::uint32_t sectors) {
    constexpr std::uint32_t kPathTableBytes = 10;
    IsoFields out;
    out.byte(1).text("CD001").byte(1).byte(0).text("PLAYSTATION", 32).text("PSXWORLD", 32);
    out.zeros_to(80).both(sectors, 4).zeros_to(120).both(1, 2).both(1, 2).both(kSectorBytes, 2);
    out.both(kPathTableBytes, 4).little(kPathTables, 4).little(0, 4).big(kPathTables + 1, 4).big(0, 4).root_record(0);
    out.text("", 3 * 128).text("PLAYSTATION", 128).text("", 3 * 37);
    for (int date = 0; date < 4; ++date) {
        out.text("0000000000000000").byte(0);
    }
    return out.byte(1).zeros_to(1024).text("CD-XA001").bytes;
}

files::Bytes root_directory(const std::vector<DiscEntry>& entries) {
    std::map<std::string, std::pair<std::uint32_t, std::uint32_t>> sorted;
    std::uint32_t sector = kFirstFile;
    for (const DiscEntry& entry : entries) {
        sorted[entry.name + ";1"] = {sector, entry.size};
        sector += sectors_for(entry.size);
    }
    IsoFields out;
    out.root_record(0).root_record(1);
    for (const auto& [name, extent] : sorted) {
        out.record(name, extent.first, extent.second, false);
    }
    return out.bytes;
}

class Track {
public:
    explicit Track(const std::filesystem::path& path) : file_(path) {}

    void add(std::span<const std::uint8_t> data, bool ends_file = true) {
        const RawSector sector = encode_sector(sectors_++, data, ends_file);
        pending_.insert(pending_.end(), sector.begin(), sector.end());
        if (pending_.size() >= kPieceBytes) {
            file_.write(pending_);
            pending_.clear();
        }
    }

    void add(const DiscEntry& entry) {
        files::Bytes piece;
        for (std::uint32_t offset = 0; offset < entry.size; offset += kPieceBytes) {
            piece.resize(std::min(kPieceBytes, entry.size - offset));
            entry.read(offset, piece);
            for (std::size_t at = 0; at < piece.size(); at += kSectorBytes) {
                const std::size_t size = std::min<std::size_t>(kSectorBytes, piece.size() - at);
                add(std::span(piece).subspan(at, size), offset + at + size == entry.size);
            }
        }
    }

    void pad_to(std::uint32_t sector) {
        while (sectors_ < sector) {
            add({}, false);
        }
    }

    void commit() {
        file_.write(pending_);
        file_.commit();
    }

private:
    static constexpr std::uint32_t kPieceBytes = 128 * kSectorBytes;

    files::AtomicFile file_;
    files::Bytes pending_;
    std::uint32_t sectors_ = 0;
};

}  // namespace

DiscEntry DiscEntry::of(std::string name, std::vector<std::uint8_t> bytes) {
    const auto size = static_cast<std::uint32_t>(bytes.size());
    return {std::move(name), size, [bytes = std::move(bytes)](std::uint32_t offset, std::span<std::uint8_t> into) {
                std::copy_n(&bytes[offset], into.size(), into.begin());
            }};
}

void write_disc_image(const std::filesystem::path& cue_sheet, const std::vector<DiscEntry>& entries) {
    if (entries.size() > kMostEntries) {
        throw std::invalid_argument("a disc image holds at most 30 files");
    }
    std::uint32_t sectors = kFirstFile + kRunOutSectors;
    for (const DiscEntry& entry : entries) {
        sectors += sectors_for(entry.size);
    }

    const std::filesystem::path bin = std::filesystem::path(cue_sheet).replace_extension(".bin");
    Track track(bin);
    track.pad_to(kVolumeDescriptor);
    track.add(volume_descriptor(sectors), false);
    track.add(IsoFields().byte(255).text("CD001").byte(1).bytes);
    track.add(IsoFields().byte(1).byte(0).little(kRootDirectory, 4).little(1, 2).bytes);
    track.add(IsoFields().byte(1).byte(0).big(kRootDirectory, 4).big(1, 2).bytes);
    track.add(root_directory(entries));
    for (const DiscEntry& entry : entries) {
        track.add(entry);
    }
    track.pad_to(sectors);
    track.commit();
    files::write_file(cue_sheet, fmt::format("FILE \"{}\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n",
                                             bin.filename().string()));
}

}  // namespace psx::console
