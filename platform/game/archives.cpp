#include "platform/game/archives.hpp"

#include <fmt/format.h>
#include <lz4.h>
#include <algorithm>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/lzs.hpp"
#include "world/data/bytes.hpp"

namespace psx::game {
namespace {

constexpr std::size_t kIndexRecordBytes = 12;

enum class Packing : std::uint32_t { kStored, kLzs, kLz4 };

std::string_view as_text(const files::Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<std::string> read_name_list(const Source& fl) {
    const files::Bytes bytes = fl.read_all(kMaxNameListBytes);
    std::vector<std::string> names;
    for (std::string_view rest = as_text(bytes); !rest.empty();) {
        std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        line = line.substr(0, line.find_last_not_of(std::string_view(" \t\r\0", 4)) + 1);
        if (line.starts_with("\xEF\xBB\xBF")) {
            line.remove_prefix(3);
        }
        if (line.empty()) {
            continue;
        }
        if (names.size() == kMaxMembers) {
            throw files::InputError(fl.name(), fmt::format("lists more than the limit of {} members", kMaxMembers));
        }
        names.push_back(plain_path(line));
    }
    return names;
}

files::Bytes unpack_lz4(const Source& packed, std::uint32_t size) {
    constexpr std::uint64_t kHeaderBytes = 8;
    constexpr std::uint64_t kBestRatio = 255;
    if (!as_text(packed.read(0, kHeaderBytes)).starts_with("4ZL_")) {
        packed.fail(0, "the LZ4 data does not begin with its tag, 4ZL_");
    }
    files::Bytes block = packed.peek(kHeaderBytes, LZ4_COMPRESSBOUND(std::uint64_t{size}));
    if (size > block.size() * kBestRatio) {
        packed.fail(0, fmt::format("{} bytes of LZ4 data cannot hold the {} that the index gives", block.size(), size));
    }
    // The library wants a block to end in literals, and not every packer's does. This token adds none.
    block.push_back(0);
    files::Bytes bytes(size);
    const int count =
        LZ4_decompress_safe_partial(reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(bytes.data()),
                                    static_cast<int>(block.size()), static_cast<int>(size), static_cast<int>(size));
    if (count < 0) {
        packed.fail(kHeaderBytes - (count + 1), "the LZ4 data is damaged");
    }
    bytes.resize(count);
    return bytes;
}

struct FsArchive {
    Source fs, fi;

    Source open(std::size_t index, const std::string& name) const {
        const std::size_t record_at = index * kIndexRecordBytes;
        const std::uint32_t size = fi.read_u32(record_at);
        const std::uint64_t offset = fi.read_u32(record_at + 4);
        const std::uint32_t method = fi.read_u32(record_at + 8);
        const auto packing = static_cast<Packing>(method);
        if (packing > Packing::kLz4) {
            fi.fail(record_at + 8,
                    fmt::format("{} is packed by method {}; only 0 (stored), 1 (LZS) and 2 (LZ4) exist", name, method));
        }
        if (packing != Packing::kStored && size > kMaxUnpackedBytes) {
            fi.fail(record_at,
                    fmt::format("{} claims to unpack to {} bytes; the limit is {}", name, size, kMaxUnpackedBytes));
        }
        // Either file may be the damaged one.
        const std::uint64_t end =
            offset + (packing == Packing::kStored ? size : std::uint64_t{4} + world::read_u32(fs.peek(offset, 4), 0));
        if (end > fs.size()) {
            fs.fail(offset, fmt::format("{} would end at byte {} of {}: the file is cut short, or it or {} is damaged",
                                        name, end, fs.size(), fi.name()));
        }
        if (packing == Packing::kStored || size == 0) {
            return fs.slice(name, offset, size);
        }
        const Source packed = fs.slice(name, offset + 4, end - offset - 4);
        files::Bytes bytes = packing == Packing::kLzs ? unpack_lzs(packed.peek(0, longest_lzs_stream(size)), size)
                                                      : unpack_lz4(packed, size);
        if (bytes.size() < size) {
            throw files::InputError(packed.name(), fmt::format("is damaged: it unpacks to {} bytes, and {} gives {}",
                                                               bytes.size(), fi.name(), size));
        }
        return Source::of_bytes(packed.name(), std::move(bytes));
    }
};

}  // namespace

Listing list_fs_archive(const Source& fs, const Source& fi, const Source& fl) {
    std::vector<std::string> names = read_name_list(fl);
    if (fi.size() != names.size() * kIndexRecordBytes) {
        throw files::InputError(fi.name(),
                                fmt::format("has {} bytes, but the {} names in {} need {}: one of the two is "
                                            "cut short or damaged",
                                            fi.size(), names.size(), fl.name(), names.size() * kIndexRecordBytes));
    }
    const auto archive = std::make_shared<const FsArchive>(FsArchive{fs, fi});
    Listing listing;
    for (std::string& name : names) {
        ListedFile member = {std::move(name)};
        member.open = [archive, index = listing.size(), short_name = std::string(member.name())] {
            return archive->open(index, short_name);
        };
        listing.push_back(std::move(member));
    }
    return listing;
}

Listing list_zzz_archive(const Source& zzz) {
    constexpr std::uint32_t kMaxNameBytes = 4096;
    const std::uint32_t count = zzz.read_u32(0);
    if (count > kMaxMembers) {
        zzz.fail(0, fmt::format("the archive claims {} members; the limit is {}", count, kMaxMembers));
    }
    const auto archive = std::make_shared<const Source>(zzz);
    Listing listing;
    for (std::uint64_t at = 4; listing.size() < count;) {
        const std::uint32_t length = zzz.read_u32(at);
        if (length > kMaxNameBytes || at > kMaxNameListBytes) {
            zzz.fail(at, fmt::format("the directory is damaged: a name may have {} bytes, and the directory {}",
                                     kMaxNameBytes, kMaxNameListBytes));
        }
        const files::Bytes entry = zzz.read(at + 4, length + 12);
        const std::uint64_t offset = world::read_u32(entry, length) | std::uint64_t{world::read_u32(entry, length + 4)}
                                                                          << 32;
        const std::uint32_t size = world::read_u32(entry, length + 8);
        const std::string path = plain_path(as_text(entry).substr(0, length));
        listing.push_back({path, [archive, path, offset, size] { return archive->slice(path, offset, size); }});
        at += 4 + entry.size();
    }
    return listing;
}

}  // namespace psx::game
