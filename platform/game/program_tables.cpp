#include "platform/game/program_tables.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <psxworld/gte/matrix.hpp>
#include "world/data/game_data.hpp"
#include "world/sim/scenery/scenery_state.hpp"

namespace psx::game {
namespace {

constexpr bool within(std::int32_t value, std::int32_t least, std::int32_t most) {
    return value >= least && value <= most;
}

gte::ShortVector read_short_vector(world::Bytes bytes, std::size_t at) {
    return {world::read_s16(bytes, at), world::read_s16(bytes, at + 2), world::read_s16(bytes, at + 4)};
}

/// For a table that the tuning holds in the game's own layout.
template <class Table>
const Table& copy_table(world::Bytes bytes, Table& into) {
    static_assert(std::is_trivially_copyable_v<Table>);
    std::memcpy(static_cast<void*>(&into), bytes.data(), sizeof into);
    return into;
}

/// [decomp: func_8009C070]
bool read_look_ahead(world::Bytes table, world::Tuning& into) {
    const auto word = [table](std::size_t at) { return static_cast<std::int32_t>(world::read_u32(table, at)); };
    into.motion.look_ahead = gte::narrow({word(0), word(4), word(8)});
    return within(word(0), -2048, 2048) && within(word(4), -2048, 2048) && within(word(8), -8192, -1024);
}

/// Two sets of three angles, each of which starts with a pitch. [decomp: func_8009F6EC]
bool read_pitches(world::Bytes table, world::Tuning& into) {
    const auto pitch = [table](std::size_t at) {
        return static_cast<std::int16_t>(gte::Angle(world::read_s16(table, at)).signed_units());
    };
    into.motion.overhead_camera_pitch = pitch(0);
    into.motion.camera_pitch = pitch(8);
    return within(pitch(8), -1024, -1) && within(pitch(0), -1024, pitch(8));
}

/// [decomp: func_8009F6EC]
bool read_camera_offsets(world::Bytes table, world::Tuning& into) {
    into.motion.camera_offset = read_short_vector(table, 0);
    into.motion.ragnarok_camera_offset = read_short_vector(table, 8);
    into.motion.garden_camera_offset = read_short_vector(table, 16);
    const auto behind = [](const gte::ShortVector& offset) {
        return within(offset.x, -1024, 1024) && within(offset.y, -4096, 4096) && within(offset.z, -20480, -1024);
    };
    return behind(into.motion.camera_offset) && behind(into.motion.ragnarok_camera_offset) &&
           behind(into.motion.garden_camera_offset);
}

/// [decomp: func_800B7080]
bool read_train_models(world::Bytes table, world::Tuning& into) {
    const auto is_model = [](std::uint8_t model) { return within(model, world::kFirstRigidModel, 96); };
    std::size_t count = 0;
    // The game's table may stop before the last rail.
    for (; count < into.motion.train_models.size() && is_model(table[2 * count]) && is_model(table[2 * count + 1]);
         ++count) {
        into.motion.train_models[count] = {table[2 * count], table[2 * count + 1]};
    }
    return count + 1 >= into.motion.train_models.size();
}

/// [decomp: func_800ABDD8]
bool read_fog_color(world::Bytes table, world::Tuning& into) {
    into.render.fog_color = {table[0], table[1], table[2]};
    // A dark fog would not blend into the middle gray of the fog's last two steps.
    return std::ranges::all_of(table, [](std::uint8_t channel) { return channel >= 64; });
}

/// [decomp: func_800A688C]
bool read_fog_weights(world::Bytes table, world::Tuning& into) {
    const auto [first, second] = into.render.fog_weights = {world::read_s16(table, 0), world::read_s16(table, 2)};
    return within(first, 1, gte::kOne) && within(second, first, gte::kOne);
}

/// The Ragnarok's preset, and 12 bytes later everyone else's. [decomp: func_800A63F0]
bool read_fog_slots(world::Bytes table, world::Tuning& into) {
    const auto read = [table](std::size_t at, world::FogSlots& slots) {
        for (std::size_t i = 0; i < slots.size(); ++i) {
            slots[i] = world::read_s16(table, at + 2 * i);
        }
        return std::ranges::is_sorted(slots) && slots.front() >= 512 && slots.back() < 4096;
    };
    const bool airborne_plausible = read(0, into.render.airborne_fog_slots);
    return read(12, into.render.fog_slots) && airborne_plausible;
}

/// Three angles, and then the matrix that they turn. [decomp: func_8009FE80]
bool read_lights(world::Bytes table, world::Tuning& into) {
    const gte::ShortVector angles = read_short_vector(table, 0);
    gte::Matrix base;
    std::int32_t longest = 0;
    for (std::size_t i = 0; i < base.rows.size(); ++i) {
        const gte::ShortVector row = read_short_vector(table, 8 + 6 * i);
        base.rows[i] = {row.x, row.y, row.z};
        longest = std::max({longest, std::abs(row.x), std::abs(row.y), std::abs(row.z)});
    }
    into.render.lights =
        gte::multiply(gte::rot_matrix({gte::Angle(angles.x), gte::Angle(angles.y), gte::Angle(angles.z)}), base);
    return within(longest, gte::kOne / 2, 2 * gte::kOne);
}

/// [decomp: func_800A9300]
bool read_particle_kinds(world::Bytes table, world::Tuning& into) {
    const std::span kinds = std::span(into.render.particle_kinds).first<world::particle::kGameKinds>();
    std::ranges::copy(std::as_bytes(table), std::as_writable_bytes(kinds).begin());
    const auto sound = [](const world::ParticleKind& kind) {
        return within(kind.x, 0, 1023) && within(kind.y, 0, 511) && within(kind.palette_x, 0, 1023) &&
               within(kind.palette_y, 0, 511) && kind.textured <= 1 && kind.shape <= world::ParticleShape::kUpright;
    };
    const auto lives = [](const world::ParticleKind& kind) { return kind.lifetime != 0 && kind.size > 0; };
    return std::ranges::all_of(kinds, sound) && 2 * std::ranges::count_if(kinds, lives) >= std::ssize(kinds);
}

/// [decomp: func_800A1678]
bool read_cull_points(world::Bytes table, world::Tuning& into) {
    world::CullPoints& points = into.render.cull_points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = read_short_vector(table, i * sizeof points[i]);
    }
    const auto near_square = [](const gte::ShortVector& point) {
        return within(point.x, -4096, 4096) && within(point.y, -8192, 8192) && within(point.z, -4096, 4096);
    };
    return std::ranges::all_of(points, near_square) && std::ranges::count(points, points[0]) < std::ssize(points);
}

/// [decomp: func_800A6BE0]
bool read_transparent_entries(world::Bytes table, world::Tuning& into) {
    const auto in_fog_bands = [](world::VramPoint entry) { return entry.x < 256 && within(entry.y, 224, 255); };
    return std::ranges::all_of(copy_table(table, into.render.transparent_entries), in_fog_bands);
}

/// [decomp: func_8009B358]
bool read_window_layouts(world::Bytes table, world::Tuning& into) {
    constexpr std::size_t kRecordBytes = 16, kAlignmentAt = 1, kChannelAt = 2, kLayerAt = 3, kAnchorAt = 4;
    constexpr std::int32_t kChannels = 8;
    auto& layouts = into.windows.layouts;
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        const world::Bytes record = table.subspan(i * kRecordBytes);
        layouts[i].alignment = static_cast<world::Alignment>(record[kAlignmentAt]);
        layouts[i].channel = record[kChannelAt];
        layouts[i].layer = std::int32_t{static_cast<std::int8_t>(record[kLayerAt])};
        layouts[i].anchor = {world::read_s16(record, kAnchorAt), world::read_s16(record, kAnchorAt + 2)};
    }
    const auto sound = [](const world::WindowLayout& layout) {
        return layout.alignment <= world::Alignment::kBottomRight && layout.channel < kChannels &&
               within(layout.anchor.x, 0, 320) && within(layout.anchor.y, 0, 240);
    };
    return std::ranges::all_of(layouts, sound) &&
           std::ranges::any_of(layouts, [](const world::WindowLayout& layout) { return layout.anchor.x != 0; });
}

/// The four pages, and then their palettes. [decomp: func_800A6188]
bool read_detail_places(world::Bytes table, world::Tuning& into) {
    const auto fits_page = [](world::VramPoint at) { return at.x % 64 == 0 && at.x <= 896 && at.y == 256; };
    const auto fits_palettes = [](world::VramPoint at) {
        return at.x % 16 == 0 && at.x <= 768 && within(at.y, 224, 496);
    };
    return std::ranges::all_of(copy_table(table, into.render.detail_images), fits_page) &&
           std::ranges::all_of(copy_table(table.subspan(sizeof into.render.detail_images), into.render.detail_palettes),
                               fits_palettes);
}

/// Any color is plausible. [decomp: func_800A01DC]
bool read_clear_color(world::Bytes table, world::Tuning& into) {
    into.render.clear_color = {table[0], table[1], table[2]};
    return true;
}

/// [decomp: func_800A7B38, func_800A7E74]
bool read_animation_counters(world::Bytes table, world::Tuning& into) {
    into.render.first_picture_counter = world::read_u16(table, 0);
    into.render.first_palette_counter = world::read_u16(table, 4);
    return std::max(world::read_u32(table, 0), world::read_u32(table, 4)) < world::AnimationCounters::kPeriod;
}

/// [decomp: func_800A9F54]
bool read_globe(world::Bytes table, world::Tuning& into) {
    const world::GlobeMesh& mesh = copy_table(table, into.render.globe);
    for (std::size_t i = 0; i < mesh.polygons.size(); ++i) {
        const auto corners = std::span(mesh.polygons[i]).first(i < world::GlobeMesh::kQuads ? 4 : 3);
        if (std::ranges::max(corners) >= world::GlobeMesh::kVertices || corners[0] == corners[1]) {
            return false;
        }
    }
    return true;
}

/// [decomp: func_8009CC3C]
bool read_random_table(world::Bytes table, world::Tuning& into) {
    return std::ranges::is_permutation(copy_table(table, into.director.random_table), world::kRandomTable);
}

/// [decomp: func_800B99A4]
bool read_cactuar_home(world::Bytes table, world::Tuning& into) {
    const gte::Vector& home = copy_table(table, into.director.cactuar_home);
    return home != gte::Vector() && within(home.x, -world::kMapWidth, world::kMapWidth) &&
           within(home.y, -8192, 8192) && within(home.z, -world::kMapHeight, world::kMapHeight);
}

/// [decomp: GetFootprintCorners]
bool read_footprints(world::Bytes table, world::Tuning& into) {
    const auto sound = [](const world::Footprint& footprint) {
        return within(footprint.length, 0, 8192) && within(footprint.width, 0, 8192) &&
               within(footprint.height, 0, 8192) && footprint.shape <= world::Shape::kRound;
    };
    // The last row is a person's.
    return std::ranges::all_of(copy_table(table, into.motion.footprints), sound) &&
           into.motion.footprints.back().length != 0;
}

/// Only five rows fit before the program's next variable, so later stages keep our stand-in.
constexpr std::size_t kDrawPointStages = 5, kRangesPerStage = 4;

/// [decomp: func_800BCF84]
bool read_draw_point_ranges(world::Bytes table, world::Tuning& into) {
    for (std::size_t stage = 0; stage < kDrawPointStages; ++stage) {
        world::DrawPointRanges& row = into.director.draw_point_ranges[stage];
        row.fill(-1);
        std::memcpy(row.data(), &table[stage * kRangesPerStage], kRangesPerStage);
    }
    const auto names_range = [](std::uint8_t byte) { return within(static_cast<std::int8_t>(byte), -1, 4); };
    return std::ranges::all_of(table, names_range) && std::ranges::count(table, 0) < std::ssize(table);
}

/// [decomp: getCurrentFieldMusic]
bool read_typing_speeds(world::Bytes table, world::Tuning& into) {
    return std::ranges::all_of(copy_table(table, into.windows.typing_speeds),
                               [](std::uint16_t speed) { return within(speed, 128, 8 * gte::kOne); });
}

constexpr std::array kOverlayTables = {
    ProgramTable{"look-ahead", 0x800980DC, 12, read_look_ahead},
    ProgramTable{"cull points", 0x800980EC, sizeof(world::CullPoints), read_cull_points},
    ProgramTable{"fog color", 0x8009811C, 3, read_fog_color},
    ProgramTable{"transparent entries", 0x80098120, sizeof(world::RenderTuning::transparent_entries),
                 read_transparent_entries},
    ProgramTable{"random table", 0x800C4DCC, sizeof(world::RandomTable), read_random_table},
    ProgramTable{"window layouts", 0x800C526C, world::kWindowSlots * 16, read_window_layouts},
    ProgramTable{"camera pitches", 0x800C5344, 16, read_pitches},
    ProgramTable{"camera offsets", 0x800C5354, 24, read_camera_offsets},
    ProgramTable{"detail places", 0x800C5378, 32, read_detail_places},
    ProgramTable{"fog weights", 0x800C53B4, 4, read_fog_weights},
    ProgramTable{"fog slots", 0x800C53C4, 22, read_fog_slots},
    ProgramTable{"clear color", 0x800C53F4, 3, read_clear_color},
    ProgramTable{"lights", 0x800C5400, 26, read_lights},
    ProgramTable{"animation counters", 0x800C5478, 8, read_animation_counters},
    ProgramTable{"particle kinds", 0x800C5480, world::particle::kGameKinds * sizeof(world::ParticleKind),
                 read_particle_kinds},
    ProgramTable{"globe", 0x800C57F0, sizeof(world::GlobeMesh), read_globe},
    ProgramTable{"train models", 0x800C5984, 28, read_train_models},
    ProgramTable{"Cactuar's home", 0x800C5C08, sizeof(gte::Vector), read_cactuar_home},
    ProgramTable{"footprints", 0x800C5C44, sizeof(world::Footprints), read_footprints},
    ProgramTable{"draw point ranges", 0x800C5D70, kDrawPointStages* kRangesPerStage, read_draw_point_ranges},
};

constexpr std::array kMainProgramTables = {
    ProgramTable{"typing speeds", 0x800562C8, sizeof(world::WindowTuning::typing_speeds), read_typing_speeds}};

}  // namespace

std::span<const ProgramTable> overlay_tables() { return kOverlayTables; }
std::span<const ProgramTable> main_program_tables() { return kMainProgramTables; }

}  // namespace psx::game
