// The tables of how the world looks, apart from its pictures' colors.
#include <algorithm>

#include "platform/files/little_endian.hpp"
#include "tools/mod/tables.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/game_data.hpp"

namespace psx::mod {
namespace {

using world::Section;

const std::string kVramHelp = "\nVRAM is 1024 x 512 halfwords. A halfword holds 4 texels of 4 bits or 2 of 8 bits.";

/// The first `size` bytes of each entry of an offset list. Nothing if an entry is cut short.
std::optional<Records> read_entry_heads(world::Bytes section, std::size_t size) {
    const world::OffsetList list(section);
    Records records;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i].size() < size) {
            return std::nullopt;
        }
        records.push_back({{static_cast<int>(i)}, Bytes(list[i].data(), list[i].data() + size)});
    }
    return records;
}

RecordTable zone_table() {
    const auto read = [](const WorldFiles& world) {
        return read_entry_heads(world.section(Section::kZones), sizeof(world::Zone));
    };
    const auto write = [](const Records& records, WorldFiles& world) {
        constexpr std::size_t kMaxZones = 32;
        std::vector<Bytes> zones(writers::counted<std::size_t>(records.size(), "zones", kMaxZones));
        std::ranges::transform(records, zones.begin(), &Record::bytes);
        world.replace(Section::kZones, writers::list_section(zones));
    };
    RecordTable table = {
        "color-zones",
        "The sky and the light. Zone 0 is the default. Each other zone fades in within its radius of x and y.\n"
        "tint colors the models. The last nine columns are the colors of three lights with 4096 for full.",
        {"zone"},
        sizeof(world::Zone),
        {{"x", 0, Field::kS32},
         {"y", 4, Field::kS32},
         {"radius", 8, Field::kS32},
         {"ambient", 12, Field::kColor},
         {"tint", 16, Field::kColor},
         {"sky_top", 20, Field::kColor},
         {"sky_middle", 24, Field::kColor},
         {"horizon", 28, Field::kColor}},
        read,
        write,
        Section::kZones};
    constexpr std::array kChannels = {"red", "green", "blue"};
    for (std::size_t light = 0; light < 3; ++light) {
        for (std::size_t channel = 0; channel < kChannels.size(); ++channel) {
            table.columns.push_back({"light_" + std::to_string(light + 1) + "_" + kChannels[channel],
                                     offsetof(world::Zone, light_colors) + 6 * channel + 2 * light, Field::kS16});
        }
    }
    return table;
}

RecordTable animation_table(const std::string& name, const std::string& help, Section section,
                            std::vector<Column> more) {
    const std::size_t size = 8 + 2 * more.size();
    const auto read = [section, size](const WorldFiles& world) {
        return read_entry_heads(world.section(section), size);
    };
    const auto write = [section](const Records& records, WorldFiles& world) {
        const world::Bytes old = world.section(section);
        const world::OffsetList list(old);
        require_row_count(records, list.size());
        Bytes bytes(old.begin(), old.end());
        for (const Record& record : records) {
            if (record.bytes[1] == 0) {
                throw std::length_error("ticks_per_frame must be at least 1 in animation " +
                                        std::to_string(record.key[0]));
            }
            std::ranges::copy(record.bytes, bytes.begin() + list.offset(record.key[0]));
        }
        world.replace(section, bytes);
    };
    more.insert(more.begin(), {{"phase", 0},
                               {"ticks_per_frame", 1},
                               {"ping_pong", 3, Field::kU8, 1},
                               {"x", 4, Field::kU16, 1023},
                               {"y", 6, Field::kU16, 511}});
    return {name, help + kVramHelp, {"animation"}, size, more, read, write, section};
}

/// A record is the corner of a TIM's image, and then the corner of its palettes.
RecordTable vram_table(const std::string& name, const std::string& help, Section section) {
    // Where a corner is stored, counted back from its block's data.
    constexpr std::size_t kCornerBack = 8, kCornerBytes = 4;
    const auto corner_offsets = [section](const WorldFiles& world) {
        const world::OffsetList list(world.section(section));
        std::vector<std::array<std::size_t, 2>> offsets;
        for (std::size_t i = 0; i < std::min(list.size(), world::kMaxPictures); ++i) {
            const world::Tim tim =
                world::read_tim(list[i], world::GameFile::kWmset, list.offset(i)).value_or(world::Tim());
            // A TIM with no palette block has the offset 0 for it, which then lies outside the section.
            offsets.push_back({tim.image.offset - kCornerBack, tim.palette.offset - kCornerBack});
        }
        return offsets;
    };
    const auto read = [section, corner_offsets](const WorldFiles& world) {
        Records records;
        for (const auto& [image, palette] : corner_offsets(world)) {
            Record& record = records.emplace_back(Record{{static_cast<int>(records.size())}});
            writers::put_all(record.bytes, std::array{world::read_u32(world.section(section), image),
                                                      world::read_u32(world.section(section), palette)});
        }
        return records;
    };
    const auto write = [section, corner_offsets](const Records& records, WorldFiles& world) {
        const auto offsets = corner_offsets(world);
        require_row_count(records, offsets.size());
        Bytes bytes(world.section(section).begin(), world.section(section).end());
        for (const Record& record : records) {
            if (world::read_u16(record.bytes, kCornerBytes) % 16 != 0) {
                throw std::length_error("palette_x must be a multiple of 16 for picture " +
                                        std::to_string(record.key[0]));
            }
            for (std::size_t i = 0; i < 2; ++i) {
                if (const std::size_t offset = offsets[record.key[0]][i]; offset < bytes.size()) {
                    files::store_little_endian(bytes, offset, world::read_u32(record.bytes, kCornerBytes * i));
                }
            }
        }
        world.replace(section, bytes);
    };
    return {name,
            help + kVramHelp,
            {"picture"},
            2 * kCornerBytes,
            {{"x", 0, Field::kU16, 1023},
             {"y", 2, Field::kU16, 511},
             {"palette_x", 4, Field::kU16, 1023},
             {"palette_y", 6, Field::kU16, 511}},
            read,
            write,
            section};
}

/// The billboards of our extension section lie between its header and its other parts.
RecordTable billboard_table() {
    struct Silent final : world::Reporter {
        void report(const world::Diagnostic& /*diagnostic*/) override {}
    };
    const auto stored = [](world::Bytes section) {
        Silent reported_at_load;
        const world::Scenery scenery = world::read_scenery(section, {reported_at_load, world::GameFile::kWmset});
        return world::Bytes(reinterpret_cast<const std::uint8_t*>(scenery.billboards.data()),
                            scenery.billboards.size_bytes());
    };
    const auto read = [stored](const WorldFiles& world) {
        const world::Bytes bytes = stored(world.section(Section::kScenery));
        return bytes.empty() ? std::nullopt : std::optional(split_records(bytes, sizeof(world::Billboard)));
    };
    const auto write = [stored](const Records& records, WorldFiles& world) {
        const world::Bytes section = world.section(Section::kScenery);
        const world::Bytes old = stored(section);
        Bytes bytes(section.data(), old.data());
        bytes[offsetof(world::SceneryHeader, billboard_count)] =
            writers::counted<std::uint8_t>(records.size(), "suns and moons", world::kMaxBillboards);
        writers::put_all(bytes, join_records(records));
        bytes.insert(bytes.end(), old.data() + old.size(), section.data() + section.size());
        world.replace(Section::kScenery, bytes);
    };
    return {"suns-and-moons",
            "Each stands over x and y and rises as the player comes nearer. The real game ignores this table.\n"
            "Picture N is textures/world-N.png.",
            {},
            sizeof(world::Billboard),
            {{"x", 0, Field::kS32},
             {"y", 4, Field::kS32},
             {"color", 8, Field::kColor},
             {"picture", 12, Field::kU8, world::kMaxPictures - 1}},
            read,
            write};
}

}  // namespace

std::vector<RecordTable> look_tables() {
    return {zone_table(),
            billboard_table(),
            array_table(Section::kRoadTextures,
                        {"road-textures",
                         "The GPU's texture page word and palette word for each tNN in a road's material name.",
                         {"texture"},
                         sizeof(world::RoadTexture),
                         {{"page_word", 0, Field::kU16}, {"palette_word", 2, Field::kU16}}}),
            animation_table("picture-animations",
                            "The timing of textures/animation-N-frame-F.png and where in VRAM it is drawn.",
                            Section::kPixelAnimations, {}),
            animation_table(
                "palette-animations",
                "The timing of the water's palettes. The live palette is at x and y. Frame F waits at store_y + F.",
                Section::kPaletteAnimations, {{"store_x", 8, Field::kU16, 1023}, {"store_y", 10, Field::kU16, 511}}),
            vram_table("vram-world", "Where the far pages (0 to 7) and textures/world-N.png go in VRAM.",
                       Section::kWorldPictures),
            vram_table("vram-roads", "Where textures/road-N.png goes in VRAM. road-textures.csv must agree.",
                       Section::kRoadPictures),
            vram_table("vram-models", "Where the picture of model 64 + N goes in VRAM. The model follows its picture.",
                       Section::kModelPictures)};
}

}  // namespace psx::mod
