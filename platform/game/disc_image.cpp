#include "platform/game/disc_image.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <deque>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/disc_sheet.hpp"
#include "world/data/bytes.hpp"

namespace psx::game {
namespace {

constexpr std::uint64_t kVolumeSector = 16;

struct SectorLayout {
    const char* name;
    std::uint32_t size;
    std::uint32_t data_at;
};

constexpr std::array<SectorLayout, 6> kSectorLayouts = {{
    {"2352-byte mode 2 sectors", 2352, 24},
    {"2352-byte mode 1 sectors", 2352, 16},
    {"2336-byte mode 2 sectors", 2336, 8},
    {"2048-byte sectors", 2048, 0},
    // With 96 bytes of subchannel data after each sector.
    {"2448-byte mode 2 sectors", 2448, 24},
    {"2448-byte mode 1 sectors", 2448, 16},
}};

bool has_text_at(const Source& file, std::uint64_t offset, std::string_view text) {
    const files::Bytes bytes = file.peek(offset, text.size());
    return std::string(bytes.begin(), bytes.end()) == text;
}

Source data_of_sectors(const Source& file, const SectorLayout& layout) {
    if (layout.size == kSectorBytes) {
        return file;
    }
    const auto read = [file, layout](std::uint64_t offset, std::span<std::uint8_t> into) {
        constexpr std::uint64_t kSectorsAtOnce = 32;
        const auto raw_offset = [&](std::uint64_t at) {
            return at / kSectorBytes * layout.size + layout.data_at + at % kSectorBytes;
        };
        while (!into.empty()) {
            const std::uint64_t start = raw_offset(offset);
            const std::uint64_t end = offset + std::min<std::uint64_t>(into.size(), kSectorsAtOnce * kSectorBytes);
            const files::Bytes raw = file.read(start, raw_offset(end - 1) + 1 - start);
            while (offset < end) {
                const auto count =
                    static_cast<std::size_t>(std::min(end - offset, kSectorBytes - offset % kSectorBytes));
                std::copy_n(&raw[static_cast<std::size_t>(raw_offset(offset) - start)], count, into.begin());
                into = into.subspan(count);
                offset += count;
            }
        }
    };
    return {file.name(), file.size() / layout.size * kSectorBytes, read};
}

struct DirectoryRecord {
    static constexpr std::size_t kNameAt = 33;

    explicit DirectoryRecord(world::Bytes bytes)
        : offset(std::uint64_t{world::read_u32(bytes, 2)} * kSectorBytes),
          size(world::read_u32(bytes, 10)),
          is_folder((world::read_u8(bytes, 25) & 2) != 0) {}

    std::uint64_t offset;
    std::uint32_t size;
    bool is_folder;
    std::string path;
    int depth = 0;
};

/// Without "." and "..".
std::vector<DirectoryRecord> read_directory(const Source& track, const DirectoryRecord& folder) {
    const files::Bytes bytes = track.read(folder.offset, folder.size);
    std::vector<DirectoryRecord> records;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t length = bytes[at];
        if (length == 0) {
            at += kSectorBytes - at % kSectorBytes;
            continue;
        }
        const std::size_t name_length = world::read_u8(bytes, at + DirectoryRecord::kNameAt - 1);
        if (length < DirectoryRecord::kNameAt + name_length || !world::holds(bytes, at, length)) {
            track.fail(folder.offset + at, "a record of the disc's directory is damaged");
        }
        const std::string_view name(reinterpret_cast<const char*>(bytes.data()) + at + DirectoryRecord::kNameAt,
                                    name_length);
        if (name.size() > 1 || (name.size() == 1 && name[0] != 0 && name[0] != 1)) {
            DirectoryRecord& record = records.emplace_back(world::tail(bytes, at));
            record.path = folder.path + plain_path(name.substr(0, name.find(';'))) + (record.is_folder ? "/" : "");
            record.depth = folder.depth + 1;
        }
        at += length;
    }
    return records;
}

}  // namespace

std::optional<DiscImage> open_disc_image(const Source& file) {
    // Some rips keep the two seconds of pregap that come before sector 0.
    constexpr std::uint64_t kPregapSectors = 150;
    for (const std::uint64_t skipped : {std::uint64_t{0}, kPregapSectors}) {
        for (const SectorLayout& layout : kSectorLayouts) {
            const Source raw = file.from(skipped * layout.size);
            if (has_text_at(raw, kVolumeSector * layout.size + layout.data_at, "\1CD001")) {
                return DiscImage{layout.name, data_of_sectors(raw, layout), raw, layout.size, layout.data_at};
            }
        }
    }
    return std::nullopt;
}

void refuse_compressed_image(const Source& file) {
    using namespace std::string_view_literals;
    struct Wrapper {
        std::string_view magic, name, advice;
    };
    constexpr std::array<Wrapper, 3> kWrappers = {{
        {"MComprHD", "CHD", "`chdman extractcd -i GAME.chd -o GAME.cue` (from MAME's tools)"},
        {"\0PBP"sv, "PBP", "a PBP extractor such as PSXPackager"},
        {"ECM\0"sv, "ECM", "`unecm GAME.bin.ecm` (also called ecm2bin or ecm-uncompress)"},
    }};
    for (const Wrapper& wrapper : kWrappers) {
        if (has_text_at(file, 0, wrapper.magic)) {
            throw files::InputError(file.name(), fmt::format("is a compressed disc image ({}); convert it to bin/cue "
                                                             "with {}, and open that",
                                                             wrapper.name, wrapper.advice));
        }
    }
}

DiscImage open_disc(const std::filesystem::path& path) {
    const bool is_sheet = is_disc_sheet_name(plain_path(path.filename().string()));
    const Source file = is_sheet ? open_disc_sheet(path) : Source::of_file(path);
    refuse_compressed_image(file);
    std::optional<DiscImage> image = open_disc_image(file);
    if (!image) {
        fail_as_no_disc_image(file);
    }
    return std::move(*image);
}

void fail_as_no_disc_image(const Source& file) {
    throw files::InputError(file.name(),
                            "is not a disc image, or is cut short or damaged: sector 16 is no ISO 9660 "
                            "volume descriptor in any sector layout");
}

Listing list_disc(const Source& track) {
    constexpr std::uint64_t kRootRecordAt = kVolumeSector * kSectorBytes + 156;
    // Also ends a loop of folders. Records take 34 bytes or more, so there are fewer than kMaxMembers.
    constexpr std::uint64_t kMaxDirectoryBytes = 4U << 20;
    const auto disc = std::make_shared<const Source>(track);
    Listing listing;
    std::uint64_t directory_bytes = 0;
    for (std::deque waiting = {DirectoryRecord(track.read(kRootRecordAt, 34))}; !waiting.empty(); waiting.pop_front()) {
        directory_bytes += waiting.front().size;
        if (directory_bytes > kMaxDirectoryBytes) {
            track.fail(waiting.front().offset,
                       fmt::format("the disc's directories claim more than the limit of {} bytes", kMaxDirectoryBytes));
        }
        for (const DirectoryRecord& record : read_directory(track, waiting.front())) {
            if (!record.is_folder) {
                listing.push_back(
                    {record.path, [disc, record] { return disc->slice(record.path, record.offset, record.size); }});
            } else if (record.depth <= kMaxFolderDepth) {
                waiting.push_back(record);
            }
        }
    }
    return listing;
}

}  // namespace psx::game
