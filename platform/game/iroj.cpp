#include "platform/game/iroj.hpp"

#include <fmt/format.h>
#include <lzma.h>
#include <algorithm>
#include <cstdlib>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/little_endian.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "platform/game/archives.hpp"
#include "platform/game/lzs.hpp"
#include "world/data/bytes.hpp"

namespace psx::game {
namespace {

constexpr std::uint32_t kIrojTag = 0x534F5249;  // "IROS"
/// The first version has 32-bit offsets, and the others 64-bit ones.
constexpr std::uint32_t kFirstIrojVersion = 0x10000, kIrojVersion = 0x10002;
constexpr std::uint32_t kIrojHeaderBytes = 16, kIrojEntryBytes = 20;

enum class IrojPacking : std::uint32_t { kStored, kLzs, kLzma };

std::uint64_t read_u64(world::Bytes bytes, std::size_t offset) {
    return world::read_u32(bytes, offset) | std::uint64_t{world::read_u32(bytes, offset + 4)} << 32;
}

/// The unpacked size, the size of the properties, the properties, and then a raw LZMA stream.
files::Bytes unpack_iroj_lzma(const Source& packed) {
    constexpr std::uint32_t kPropertiesAt = 8, kPropertyBytes = 5;
    const std::uint32_t size = packed.read_u32(0);
    if (size > kMaxUnpackedBytes) {
        packed.fail(0, fmt::format("it claims to unpack to {} bytes; the limit is {}", size, kMaxUnpackedBytes));
    }
    const files::Bytes properties = packed.read(kPropertiesAt, kPropertyBytes);
    std::array<lzma_filter, 2> filters = {{{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}}};
    if (packed.read_u32(4) != kPropertyBytes ||
        lzma_properties_decode(filters.data(), nullptr, properties.data(), properties.size()) != LZMA_OK) {
        packed.fail(4, "the LZMA properties are damaged");
    }
    const std::unique_ptr<lzma_options_lzma, decltype(&std::free)> options(
        static_cast<lzma_options_lzma*>(filters[0].options), std::free);
    // No match reaches further back than the member is long, whatever dictionary the properties ask for.
    options->dict_size = std::max(std::min(options->dict_size, size), LZMA_DICT_SIZE_MIN);

    const files::Bytes stream_bytes = packed.peek(kPropertiesAt + kPropertyBytes, 2 * std::uint64_t{kMaxUnpackedBytes});
    files::Bytes bytes(size);
    lzma_stream stream = LZMA_STREAM_INIT;
    const std::unique_ptr<lzma_stream, decltype(&lzma_end)> owner(&stream, lzma_end);
    lzma_ret status = lzma_raw_decoder(&stream, filters.data());
    stream.next_in = stream_bytes.data();
    stream.avail_in = stream_bytes.size();
    stream.next_out = bytes.data();
    stream.avail_out = bytes.size();
    // The stream need not mark its end, so it is done when the output is full.
    while (status == LZMA_OK && stream.avail_out != 0) {
        status = lzma_code(&stream, LZMA_RUN);
    }
    if (stream.avail_out != 0) {
        packed.fail(kPropertiesAt + kPropertyBytes + stream.total_in, "the LZMA data is damaged or cut short");
    }
    return bytes;
}

Source open_iroj_member(const Source& packed, IrojPacking packing) {
    if (packing == IrojPacking::kStored) {
        return packed;
    }
    files::Bytes bytes =
        packing == IrojPacking::kLzma
            ? unpack_iroj_lzma(packed)
            : unpack_lzs(packed.peek(0, longest_lzs_stream(kMaxUnpackedBytes + 1)), kMaxUnpackedBytes + 1);
    if (bytes.size() > kMaxUnpackedBytes) {
        packed.fail(0, fmt::format("it unpacks to more than the limit of {} bytes", kMaxUnpackedBytes));
    }
    return Source::of_bytes(packed.name(), std::move(bytes));
}

/// The game's own names are ASCII, so no other character need be told from another.
std::string iroj_member_path(world::Bytes utf16) {
    std::string name;
    for (std::size_t at = 0; at + 1 < utf16.size(); at += 2) {
        name += world::read_u16(utf16, at) < 0x80 ? static_cast<char>(utf16[at]) : '?';
    }
    return plain_path(name);
}

/// Where the count of members is. A patched archive may have moved its directory, more than once.
std::uint64_t find_iroj_directory(const Source& file) {
    constexpr std::uint32_t kMoved = 0xFFFFFFFF;
    constexpr int kMaxMoves = 1024;
    std::uint64_t at = file.read_u32(12);
    for (int moves = 0; file.read_u32(at) == kMoved; ++moves) {
        if (moves == kMaxMoves) {
            file.fail(at, "the directory is damaged: it leads on without end");
        }
        at = read_u64(file.read(at + 4, 8), 0);
    }
    return at;
}

}  // namespace

bool is_iroj(const Source& file) { return world::read_u32(file.peek(0, 4), 0) == kIrojTag; }

Listing list_iroj(const Source& file) {
    if (!is_iroj(file)) {
        file.fail(0, "it is not an .iroj archive, which begins with IROS");
    }
    const std::uint32_t version = file.read_u32(4);
    if (version < kFirstIrojVersion || version > kIrojVersion) {
        file.fail(4, fmt::format("psxworld does not read version {:#x} of .iroj", version));
    }
    if (file.read_u32(8) != 0) {
        file.fail(8, "it is a patch for another mod; let Junction VIII apply it first");
    }
    const std::uint64_t directory = find_iroj_directory(file);
    const std::uint32_t count = file.read_u32(directory);
    if (count > kMaxMembers) {
        file.fail(directory, fmt::format("the archive claims {} members; the limit is {}", count, kMaxMembers));
    }
    const std::size_t offset_bytes = version == kFirstIrojVersion ? 4 : 8;
    const auto archive = std::make_shared<const Source>(file);
    Listing listing;
    for (std::uint64_t at = directory + 4; listing.size() < count;) {
        const files::Bytes entry = file.read(at, world::read_u16(file.read(at, 2), 0));
        const std::size_t rest = 4 + std::size_t{world::read_u16(entry, 2)};
        if (entry.size() < rest + 8 + offset_bytes || at - directory > 4 * std::uint64_t{kMaxNameListBytes}) {
            file.fail(
                at, "the directory is damaged: an entry is shorter than its contents, or the directory is over 64 MiB");
        }
        const std::string path = iroj_member_path(world::Bytes(entry).subspan(4, rest - 4));
        if (path.starts_with('/') || path.find(':') != std::string::npos ||
            std::ranges::count(files::split_words(path, "/"), "..") != 0) {
            file.fail(at, fmt::format("the name {} leads out of the archive", files::in_quotes(path)));
        }
        const auto packing = static_cast<IrojPacking>(world::read_u32(entry, rest));
        if (packing > IrojPacking::kLzma) {
            file.fail(at, fmt::format("{} has the flags {:#x}; only 0 (stored), 1 (LZS) and 2 (LZMA) exist",
                                      files::in_quotes(path), world::read_u32(entry, rest)));
        }
        const std::uint64_t offset = offset_bytes == 4 ? world::read_u32(entry, rest + 4) : read_u64(entry, rest + 4);
        const std::uint32_t size = world::read_u32(entry, rest + 4 + offset_bytes);
        if (!file.holds(offset, size)) {
            file.fail(at, fmt::format("{} ends after the archive does: the archive is cut short or damaged",
                                      files::in_quotes(path)));
        }
        listing.push_back({path, [archive, path, offset, size, packing] {
                               return open_iroj_member(archive->slice(path, offset, size), packing);
                           }});
        at += entry.size();
    }
    return listing;
}

files::Bytes write_iroj(std::span<const std::pair<std::string, std::span<const std::uint8_t>>> members) {
    files::Bytes file;
    for (const std::size_t word :
         std::array<std::size_t, 5>{kIrojTag, kIrojVersion, 0, kIrojHeaderBytes, members.size()}) {
        files::append_little_endian(file, word);
    }
    std::uint64_t offset = file.size();
    for (const auto& [name, bytes] : members) {
        offset += kIrojEntryBytes + 2 * name.size();
    }
    for (const auto& [name, bytes] : members) {
        files::append_little_endian(file, kIrojEntryBytes + 2 * name.size(), 2);
        files::append_little_endian(file, 2 * name.size(), 2);
        for (const char c : name) {
            files::append_little_endian(file, c == '/' ? '\\' : c, 2);
        }
        files::append_little_endian(file, static_cast<std::uint32_t>(IrojPacking::kStored));
        files::append_little_endian(file, offset, 8);
        files::append_little_endian(file, bytes.size());
        offset += bytes.size();
    }
    for (const auto& [name, bytes] : members) {
        file.insert(file.end(), bytes.begin(), bytes.end());
    }
    return file;
}

}  // namespace psx::game
