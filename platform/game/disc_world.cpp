#include "platform/game/disc_world.hpp"

#include <fmt/format.h>
#include <array>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/disc_image.hpp"
#include "platform/game/lzs.hpp"
#include "world/data/game_data.hpp"
#include "world/data/texl.hpp"

namespace psx::game {
namespace {

/// Where the root table is in the IMG: on NTSC discs, then on PAL ones.
constexpr std::array<std::uint64_t, 2> kRootTableOffsets = {0, 0x2800};
constexpr std::size_t kRootEntrances = 3, kRootOverlay = 26, kRootKernel = 128, kRootWords = 131;

constexpr std::size_t kWorldWmx = 0, kWorldTexl = 2, kWorldRail = 3, kWorldWmset = 4, kWorldChara = 5;
constexpr std::size_t kWorldEntries = 12;
constexpr std::size_t kUsaWorldTableAt = 0x2CCA4;

struct Extent {
    static constexpr std::size_t kBytes = 8;

    Extent(world::Bytes table, std::size_t index)
        : sector(world::read_u32(table, kBytes * index)), size(world::read_u32(table, kBytes * index + 4)) {}

    std::uint32_t sector;
    std::uint32_t size;
};

/// The tables count sectors from the start of the disc, which a bare IMG lacks.
struct Sectors {
    Source source;
    std::int64_t first = 0;

    /// A sector that lies before the IMG gives an offset far past its end, which the caller refuses.
    std::uint64_t offset(Extent extent) const {
        return static_cast<std::uint64_t>(extent.sector - first) * kSectorBytes;
    }
    bool holds(Extent extent) const { return extent.size != 0 && source.holds(offset(extent), extent.size); }
    files::Bytes peek(Extent extent, std::uint64_t count) const { return source.peek(offset(extent), count); }
    Source slice(const std::string& name, Extent extent) const {
        return source.slice(name, offset(extent), extent.size);
    }

    /// A length word and an LZS stream.
    Source unpack(const std::string& name, Extent extent, std::uint32_t limit) const {
        const Source packed = source.slice(name, offset(extent) + 4, source.read_u32(offset(extent)));
        files::Bytes bytes = unpack_lzs(packed.peek(0, longest_lzs_stream(limit + 1)), limit + 1);
        if (bytes.size() > limit) {
            throw files::InputError(packed.name(), fmt::format("unpacks to more than the limit of {} bytes", limit));
        }
        return Source::of_bytes(packed.name(), std::move(bytes));
    }
};

bool is_world_table(const Sectors& sectors, world::Bytes table) {
    if (table.size() < kWorldEntries * Extent::kBytes) {
        return false;
    }
    for (std::size_t i = 0; i < kWorldEntries; ++i) {
        // A rebuilt disc may leave out the music.
        if (const Extent extent(table, i); extent.sector != 0 && sectors.offset(extent) > sectors.source.size()) {
            return false;
        }
    }
    const auto word = [&](std::size_t entry, std::size_t at) {
        const Extent extent(table, entry);
        return extent.sector == 0 ? 0 : world::read_u32(sectors.peek(extent, at + 4), at);
    };
    constexpr std::uint32_t kSectionTableBytes = 4 * world::kWmsetSections;
    return (word(kWorldWmx, 4) & ~3U) == world::kSegmentHeaderBytes && word(kWorldTexl, 0) == world::kTimTag &&
           (word(kWorldWmset, 0) == kSectionTableBytes + 4 || word(kWorldWmset, 0) == kSectionTableBytes);
}

world::Bytes find_world_table(const Sectors& sectors, world::Bytes overlay) {
    if (is_world_table(sectors, world::tail(overlay, kUsaWorldTableAt))) {
        return overlay.subspan(kUsaWorldTableAt);
    }
    for (std::size_t at = 0; at < overlay.size(); at += 4) {
        if (is_world_table(sectors, overlay.subspan(at))) {
            return overlay.subspan(at);
        }
    }
    return {};
}

DiscWorld read_world(const Sectors& sectors, world::Bytes root, bool pal) {
    DiscWorld found = {.pal = pal, .overlay = sectors.unpack("world.bin", {root, kRootOverlay}, kMaxOverlayBytes)};
    const files::Bytes overlay = found.overlay.read_all(kMaxOverlayBytes);
    const world::Bytes table = find_world_table(sectors, overlay);
    if (table.empty()) {
        throw files::InputError(found.overlay.name(),
                                "has no table that leads to the world's terrain, textures and wmset: the image is cut "
                                "short or damaged, or is of a release that we do not know");
    }
    const auto add = [&](const std::string& name, Extent extent) {
        if (extent.size != 0) {
            found.members.push_back({name, [=] { return sectors.slice(name, extent); }});
        }
    };
    // The game never reads these three sizes, so they may be wrong.
    const auto add_sized = [&](const std::string& name, std::size_t entry, std::uint32_t unit, std::uint32_t least,
                               std::uint32_t retail) {
        Extent extent(table, entry);
        if (extent.size % unit != 0 || extent.size / unit < least || !sectors.holds(extent)) {
            found.warnings.push_back(
                {.file = found.overlay.name(),
                 .place = fmt::format("offset {:#x}", overlay.size() - table.size() + entry * Extent::kBytes),
                 .cause = fmt::format("{} cannot have {} bytes; the retail size is used", name, extent.size)});
            extent.size = unit * retail;
        }
        add(name, extent);
    };
    add_sized("wmx.obj", kWorldWmx, world::kSegmentBytes, world::kMapSegments, world::kFileSegments);
    add_sized("texl.obj", kWorldTexl, world::kTexlSlotBytes, 1, world::kTexlSlots);
    add_sized("rail.obj", kWorldRail, sizeof(world::Rail), 1, world::kRetailRails);
    add("wmset.obj", {table, kWorldWmset});
    add("wm2field.tbl", {root, kRootEntrances});
    add("kernel.bin", {root, kRootKernel});
    add("namedic.bin", {root, kRootWords});
    if (const Extent chara(table, kWorldChara); chara.size != 0) {
        found.members.push_back(
            {"chara.one", [=] { return sectors.unpack("chara.one", chara, world::kMaxResidentFileBytes); }});
    }
    return found;
}

}  // namespace

DiscWorld read_disc_img(const Source& track, const Source& img) {
    const Sectors sectors = {track};
    // Entry 0 shows which of the two offsets holds the table. A rebuilt disc may have left that entry empty.
    for (const std::size_t telling : {std::size_t{0}, kRootOverlay}) {
        for (const std::uint64_t offset : kRootTableOffsets) {
            const files::Bytes root = img.peek(offset, kSectorBytes);
            if (sectors.holds({root, telling}) && sectors.holds({root, kRootOverlay})) {
                return read_world(sectors, root, offset != 0);
            }
        }
    }
    img.fail(0, "the table of files is damaged: neither here nor at 0x2800 does it lead to the world's program");
}

std::optional<DiscWorld> read_bare_img(const Source& img) {
    // File 0 probably starts right after the table. The world program's length word shows whether it does.
    constexpr std::int64_t kMaxGap = 64;
    for (std::int64_t gap = 0; gap <= kMaxGap; ++gap) {
        for (const std::uint64_t offset : kRootTableOffsets) {
            const files::Bytes root = img.peek(offset, kSectorBytes);
            const Extent overlay(root, kRootOverlay);
            const Sectors sectors = {
                img, Extent(root, 0).sector - static_cast<std::int64_t>(offset / kSectorBytes + 1) - gap};
            const std::uint64_t length = world::read_u32(sectors.peek(overlay, 4), 0);
            if (sectors.first >= 0 && sectors.holds(overlay) && length != 0 &&
                overlay.size - (length + 4) < kSectorBytes) {
                return read_world(sectors, root, offset != 0);
            }
        }
    }
    return std::nullopt;
}

}  // namespace psx::game
