#include "world/data/game_data.hpp"

#include <algorithm>

#include "world/data/texl.hpp"

namespace psx::world {
namespace {

constexpr std::size_t round_up_to_word(std::size_t size) { return (size + 3) / 4 * 4; }

/// Whether the engine keeps the section in memory.
constexpr bool is_resident(Section section) {
    return section <= Section::kLocations || section == Section::kScenery || section == Section::kSeaBlock ||
           (section >= Section::kDestinations && section <= Section::kEventScripts) ||
           section == Section::kPaletteAnimations;
}

class Loader {
public:
    Loader(GameData& data, Storage& storage, std::span<std::uint8_t> memory, Reporter& reporter)
        : data_(data), storage_(storage), free_(memory), reporter_(reporter) {}

    bool load() {
        // The picture sections are only indexed, not kept. They are read first, while all the memory is still free.
        return check_sizes() && read_layout() && index_pictures(Section::kWorldPictures, data_.world_pictures) &&
               index_pictures(Section::kRoadPictures, data_.road_pictures) &&
               index_pictures(Section::kVariantPictures, data_.variant_pictures) &&
               index_pictures(Section::kModelPictures, data_.model_pictures) && keep_sections() && view_sections() &&
               keep_rails() && keep_characters();
    }

private:
    PartReporter on(GameFile file) const { return {reporter_, file}; }
    PartReporter on(Section section) const { return {reporter_, GameFile::kWmset, static_cast<int>(section)}; }

    /// Reads into the free memory without claiming it.
    bool peek(GameFile file, SectionRange range, Bytes& bytes) {
        if (round_up_to_word(range.size) > free_.size()) {
            return on(file).fail(range.offset, "there is not enough memory for this file");
        }
        if (range.size != 0) {
            storage_.read(file, range.offset, free_.first(range.size));
        }
        bytes = free_.first(range.size);
        return true;
    }

    bool keep(GameFile file, SectionRange range, Bytes& bytes) {
        if (!peek(file, range, bytes)) {
            return false;
        }
        free_ = free_.subspan(round_up_to_word(range.size));
        return true;
    }

    bool check_sizes() {
        for (const GameFile file : {GameFile::kWmset, GameFile::kRail, GameFile::kChara}) {
            if (storage_.size(file) > kMaxResidentFileBytes) {
                return on(file).fail(kMaxResidentFileBytes, "the file is larger than the limit of 16 MiB");
            }
        }
        const std::uint32_t wmx = storage_.size(GameFile::kWmx);
        const std::uint32_t texl = storage_.size(GameFile::kTexl);
        data_.segment_count = std::min<std::uint32_t>(wmx / kSegmentBytes, kFileSegments);
        data_.texl_slot_count = std::min(texl / kTexlSlotBytes, kTexlSlots);
        if (wmx % kSegmentBytes != 0 || data_.segment_count < kMapSegments) {
            return on(GameFile::kWmx).fail(wmx, "the file is cut short: it must be 768 or more whole segments");
        }
        if (texl % kTexlSlotBytes != 0) {
            return on(GameFile::kTexl).fail(texl, "the file is cut short: it must be whole slots of 75,776 bytes");
        }
        if (data_.segment_count < kFileSegments) {
            on(GameFile::kWmx).warn(wmx, "some of the story's 67 replacement segments are missing");
        }
        if (texl != 0 && data_.texl_slot_count < kTexlSlots) {
            on(GameFile::kTexl).warn(texl, "there are fewer than 20 slots; missing pages are drawn in low detail");
        }
        return true;
    }

    bool read_layout() {
        const std::uint32_t size = storage_.size(GameFile::kWmset);
        Bytes header;
        return peek(GameFile::kWmset, {0, std::min<std::uint32_t>(size, 4 * kWmsetSections)}, header) &&
               read_wmset_layout(header, size, data_.layout, reporter_);
    }

    bool index_pictures(Section section, Pictures& pictures) {
        const SectionRange range = data_.layout[static_cast<std::size_t>(section)];
        Bytes bytes;
        if (!peek(GameFile::kWmset, range, bytes)) {
            return false;
        }
        const OffsetList list(bytes);
        for (std::size_t i = 0; i < list.size(); ++i) {
            const std::optional<Tim> tim = read_tim(list[i], GameFile::kWmset, range.offset + list.offset(i));
            if (!tim) {
                return on(section).fail(list.offset(i), "a picture runs past the section's end or is larger than VRAM");
            }
            if (!pictures.push_back(*tim)) {
                on(section).warn(4 * i, "there are more than 64 pictures; the rest are left out");
                break;
            }
        }
        return true;
    }

    bool keep_sections() {
        for (std::size_t i = 0; i < kWmsetSections; ++i) {
            if (is_resident(static_cast<Section>(i)) && !keep(GameFile::kWmset, data_.layout[i], data_.sections[i])) {
                return false;
            }
        }
        return true;
    }

    bool view_sections() {
        data_.road_textures = section_records<RoadTexture>(data_.section(Section::kRoadTextures));
        data_.landing_points = section_records<LandingPoint>(data_.section(Section::kLandingPoints));
        data_.spawn_places = section_records<SpawnPlace>(data_.section(Section::kSpawnPlaces));
        data_.station_exits = section_records<LandingPoint>(data_.section(Section::kStationExits));
        data_.rigid_model_count =
            read_rigid_models(data_.section(Section::kRigidModels), data_.rigid_models, on(Section::kRigidModels));
        data_.scenery = read_scenery(data_.section(Section::kScenery), on(Section::kScenery));
        view_destinations();
        view_sea_block();
        return view_strings(Section::kTexts, data_.texts) && view_strings(Section::kPlaceNames, data_.place_names) &&
               view_strings(Section::kTemplates, data_.templates) && view_zones() &&
               view_animations(Section::kPixelAnimations, AnimationKind::kPixels, data_.pixel_animations) &&
               view_animations(Section::kPaletteAnimations, AnimationKind::kPalette, data_.palette_animations);
    }

    void view_destinations() {
        const Bytes section = data_.section(Section::kDestinations);
        const std::size_t end = read_u32(section, 0);
        if (end > section.size()) {
            on(Section::kDestinations).warn(0, "the destinations end after their section does");
        }
        data_.destinations = records<Destination>(tail(section.first(std::min(end, section.size())), 4));
    }

    /// That the section holds exactly one block is [inferred], so a fault in it is only a warning.
    void view_sea_block() {
        struct Lenient final : Reporter {
            explicit Lenient(Reporter& to) : next(to) {}
            void report(const Diagnostic& diagnostic) override {
                PartReporter{next, diagnostic.file, diagnostic.part}.warn(diagnostic.offset, diagnostic.cause);
            }
            Reporter& next;
        } lenient(reporter_);
        if (const Bytes section = data_.section(Section::kSeaBlock); !section.empty()) {
            read_block(section, 0, data_.sea_block, {lenient, GameFile::kWmset, static_cast<int>(Section::kSeaBlock)});
        }
    }

    bool view_strings(Section section, OffsetList& list) {
        list = OffsetList(data_.section(section));
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (list.offset(i) > data_.section(section).size()) {
                return on(section).fail(4 * i, "a text's offset is outside the section");
            }
        }
        return true;
    }

    bool view_zones() {
        const OffsetList list(data_.section(Section::kZones));
        for (std::size_t i = 0; i < list.size(); ++i) {
            const std::span<const Zone> zone = records<Zone>(list[i]);
            if (zone.empty()) {
                return on(Section::kZones).fail(4 * i, "a zone is outside the section or not aligned");
            }
            if (!data_.zones.push_back(zone[0])) {
                on(Section::kZones).warn(4 * i, "there are more than 32 zones; the rest are left out");
                break;
            }
        }
        return true;
    }

    template <class List>
    bool view_animations(Section section, AnimationKind kind, List& animations) {
        const OffsetList list(data_.section(section));
        for (std::size_t i = 0; i < list.size(); ++i) {
            const std::optional<TextureAnimation> animation = read_texture_animation(list[i], kind);
            if (!animation) {
                return on(section).fail(list.offset(i), "an animation has no frames, no speed, or a frame cut short");
            }
            if (!animations.push_back(*animation)) {
                on(section).warn(4 * i,
                                 "there are more than 16 picture or 4 palette animations; the rest are left out");
                break;
            }
        }
        return true;
    }

    bool keep_rails() {
        const std::uint32_t size = storage_.size(GameFile::kRail);
        if (size % sizeof(Rail) != 0) {
            return on(GameFile::kRail).fail(size, "the file is cut short: it must be whole rails of 2,048 bytes");
        }
        Bytes bytes;
        if (!keep(GameFile::kRail, {0, size}, bytes)) {
            return false;
        }
        data_.rails = records<Rail>(bytes);
        if (size != 0 && data_.rails.size() < kRetailRails) {
            on(GameFile::kRail).warn(size, "there are fewer than 14 rails; the missing ones carry no trains");
        }
        for (std::size_t i = 0; i < data_.rails.size(); ++i) {
            if (!check_rail(data_.rails[i], {reporter_, GameFile::kRail, static_cast<std::int32_t>(i)})) {
                return false;
            }
        }
        return true;
    }

    bool keep_characters() {
        const std::uint32_t size = storage_.size(GameFile::kChara);
        Bytes bytes;
        return size == 0 ||
               (keep(GameFile::kChara, {0, size}, bytes) && read_characters(bytes, data_.characters, reporter_));
    }

    GameData& data_;
    Storage& storage_;
    std::span<std::uint8_t> free_;
    Reporter& reporter_;
};

/// The game ignores the header of each slot of texl.obj. We look at it, because a header that is neither a TIM's nor
/// blank shows that the file is something else.
bool check_texl_slots(const GameData& data, Storage& storage, std::span<std::uint8_t> scratch, Reporter& reporter) {
    for (std::uint32_t slot = 0; slot < data.texl_slot_count; ++slot) {
        storage.read(GameFile::kTexl, slot * kTexlSlotBytes, scratch.first(4));
        const PartReporter report = {reporter, GameFile::kTexl, static_cast<std::int32_t>(slot)};
        const std::uint32_t tag = read_u32(scratch, 0);
        if (tag == 0 && slot != 0) {
            report.warn(0, "the slot has no TIM header");
        } else if (tag != kTimTag) {
            return report.fail(0, "the slot does not begin with a TIM's tag");
        }
    }
    return true;
}

}  // namespace

std::size_t game_data_bytes(const Storage& storage) {
    std::size_t total = 0;
    for (const GameFile file : {GameFile::kWmset, GameFile::kRail, GameFile::kChara}) {
        total += round_up_to_word(std::min(storage.size(file), kMaxResidentFileBytes));
    }
    return total;
}

bool load_game_data(GameData& data, Storage& storage, std::span<std::uint8_t> memory, Reporter& reporter) {
    return Loader(data, storage, memory, reporter).load();
}

bool check_terrain(const GameData& data, Storage& storage, std::span<std::uint8_t> scratch, Reporter& reporter) {
    if (!check_texl_slots(data, storage, scratch, reporter)) {
        return false;
    }
    // Every damaged segment is reported, so that one run shows a modder all of them.
    bool sound = true;
    std::uint32_t slots_needed = 0;
    for (std::uint32_t i = 0; i < data.segment_count; ++i) {
        storage.read(GameFile::kWmx, i * kSegmentBytes, scratch);
        const PartReporter report = {reporter, GameFile::kWmx, static_cast<std::int32_t>(i)};
        Segment segment;
        if (!read_segment(scratch, segment, report)) {
            sound = false;
        } else if (segment.texture_set < kTextureSets) {
            slots_needed = std::max(slots_needed, 2U * segment.texture_set + 2);
        } else if (segment.texture_set != kNoTextureSet) {
            report.warn(0, "the texture set is not 0 to 7 or 255");
        }
    }
    if (data.texl_slot_count != 0 && data.texl_slot_count < slots_needed) {
        return PartReporter{reporter, GameFile::kTexl}.fail(
            storage.size(GameFile::kTexl), "the file is cut short: the terrain asks for slots past its end");
    }
    return sound;
}

}  // namespace psx::world
