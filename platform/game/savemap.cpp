#include "platform/game/savemap.hpp"

#include <fmt/format.h>
#include <array>
#include <cstring>

#include "platform/files/little_endian.hpp"

namespace psx::game {
namespace {

constexpr std::size_t kMagicAt = 0x0002, kCheckedFrom = 0x0050, kSecondChecksumAt = 0x13A0;
constexpr std::size_t kCactuarAt = 0x03D5, kGilAt = 0x0B0C, kPlayTimeAt = 0x0CD0, kModuleAt = 0x0D40,
                      kWorldBlockAt = 0x1260;
constexpr std::uint16_t kSaveMagic = 0x08FF, kDemoSaveMagic = 0x0FF8, kInterruptedMagic = 0xFFFF;
/// The part of the game that a load resumes in [hyne].
constexpr std::uint16_t kFieldModule = 1, kWorldModule = 2;

constexpr std::size_t variable_at(std::size_t number) { return 0x0D60 + number; }

/// Calls `field(offset, member)` for all of a SaveData that lies in the savemap as it does in memory.
void for_each_saved_field(auto& save, SaveLayout layout, auto&& field) {
    field(0x0004, save.location);
    field(kGilAt, save.gil);
    field(0x0B44, save.items);
    field(0x0CF0, save.battle_flag);
    field(variable_at(4), save.steps);
    field(variable_at(116), save.field_draw_points);
    field(variable_at(148), save.draw_points);
    field(variable_at(180), save.refill_steps);
    field(variable_at(256), save.story);
    field(variable_at(264), save.world_flags);
    field(variable_at(265), save.train_flags);
    field(variable_at(266), save.stage);
    field(variable_at(268), save.music_request);
    field(variable_at(269), save.object_moves);
    field(0x1360, save.chocobo_world);
    field(0x0018, save.text.squall);
    field(0x0024, save.text.rinoa);
    field(0x0030, save.text.angelo);
    field(0x003C, save.text.boko);
    field(0x0AFC, save.text.griever);
    field(0x0AF4, save.text.party);
    field(0x0AE2, save.text.message_speed);
    // Each guardian force has a record of 68 bytes that begins with its name.
    for (std::size_t i = 0; i < save.text.guardian_forces.size(); ++i) {
        field(0x0050 + 68 * i, save.text.guardian_forces[i]);
    }
    if (layout == SaveLayout::kUsual) {
        field(kWorldBlockAt, save.world);
        return;
    }
    field(kWorldBlockAt, save.world, offsetof(world::WorldBlock, map_mode));
    field(kWorldBlockAt + 0x74, save.world.map_mode);
    field(kWorldBlockAt + 0x78, save.world.odometer);
    field(kWorldBlockAt + 0x7C, save.world.bits);
    field(kWorldBlockAt + 0x84, save.world.vars);
}

/// The party's encounter abilities. Each of its three members has four abilities [decomp: applyPartyAbilityFlags].
std::uint8_t read_party_abilities(world::Bytes savemap) {
    constexpr std::size_t kPartyAt = 0x0AF4, kPartySize = 3;
    constexpr std::size_t kCharactersAt = 0x0490, kCharacters = 8, kCharacterBytes = 152, kAbilitiesAt = 0x54;
    constexpr std::uint8_t kEncHalf = 80, kEncNone = 81, kEncHalfFlag = 0x04, kEncNoneFlag = 0x08;
    std::uint8_t flags = 0;
    for (const std::uint8_t character : savemap.subspan(kPartyAt, kPartySize)) {
        if (character >= kCharacters) {
            continue;
        }
        for (const std::uint8_t ability :
             savemap.subspan(kCharactersAt + character * kCharacterBytes + kAbilitiesAt, 4)) {
            flags |= ability == kEncHalf ? kEncHalfFlag : ability == kEncNone ? kEncNoneFlag : std::uint8_t{0};
        }
    }
    return flags;
}

/// The field scripts and the load menu each keep a copy of the party's gil [hyne].
void write_gil_copies(std::span<std::uint8_t> savemap, std::uint32_t gil) {
    constexpr std::size_t kPreviewGilAt = 0x000C, kDreamFlagsAt = 0x0D22;
    files::store_little_endian(savemap, variable_at(72), gil);
    // During Laguna's scenes the menu shows his gil, which the world map never changes.
    if ((savemap[kDreamFlagsAt] & 1) == 0) {
        files::store_little_endian(savemap, kPreviewGilAt, gil);
    }
}

std::uint16_t checksum_of_savemap(world::Bytes savemap) {
    return save_checksum(savemap.subspan(kCheckedFrom, kSecondChecksumAt - kCheckedFrom));
}

void put_u16(std::span<std::uint8_t> savemap, std::size_t at, std::uint16_t value) {
    std::memcpy(&savemap[at], &value, sizeof value);
}

void seal_savemap(std::span<std::uint8_t> savemap) {
    const std::uint16_t checksum = checksum_of_savemap(savemap);
    put_u16(savemap, 0, checksum);
    put_u16(savemap, kSecondChecksumAt, checksum);
}

}  // namespace

std::uint16_t save_checksum(world::Bytes bytes) {
    static constexpr auto kTable = [] {
        std::array<std::uint16_t, 256> table{};
        // The game's loop also stops one short, and leaves the last entry 0.
        for (unsigned i = 0; i < 255; ++i) {
            unsigned value = i << 8;
            for (int bit = 0; bit < 8; ++bit) {
                value = (value & 0x8000) != 0 ? value << 1 ^ 0x1021 : value << 1;
            }
            table[i] = static_cast<std::uint16_t>(value);
        }
        return table;
    }();
    std::uint16_t crc = 0xFFFF;
    for (const std::uint8_t byte : bytes) {
        crc = static_cast<std::uint16_t>(kTable[crc >> 8 ^ byte] ^ crc << 8);
    }
    return crc ^ 0xFFFF;
}

bool has_savemap_magic(world::Bytes savemap) {
    const std::uint16_t magic = world::read_u16(savemap, kMagicAt);
    return magic == kSaveMagic || magic == kDemoSaveMagic || magic == kInterruptedMagic;
}

std::string savemap_fault(world::Bytes savemap) {
    if (!has_savemap_magic(savemap)) {
        return "this is not a Final Fantasy VIII save, or it is damaged: its magic number is wrong";
    }
    if (world::read_u16(savemap, kMagicAt) == kInterruptedMagic) {
        return "the game was interrupted while it wrote this save";
    }
    const std::uint16_t checksum = checksum_of_savemap(savemap);
    for (const std::size_t at : {std::size_t{0}, kSecondChecksumAt}) {
        if (world::read_u16(savemap, at) != checksum) {
            return fmt::format("the save is damaged: its checksum is {:04X}, and its contents give {:04X}",
                               world::read_u16(savemap, at), checksum);
        }
    }
    return "";
}

world::SaveData read_savemap(world::Bytes savemap, SaveLayout layout) {
    world::SaveData save;
    for_each_saved_field(save, layout,
                         [savemap]<class Field>(std::size_t at, Field& field, std::size_t size = sizeof(Field)) {
                             std::memcpy(static_cast<void*>(&field), &savemap[at], size);
                         });
    save.owns_cactuar = (savemap[kCactuarAt] & 1) != 0;
    save.party_abilities = read_party_abilities(savemap);
    return save;
}

SavePreview preview_savemap(world::Bytes savemap) {
    return {world::read_u32(savemap, kPlayTimeAt), savemap[variable_at(204)],
            world::read_u16(savemap, kModuleAt) == kWorldModule};
}

void write_savemap(std::span<std::uint8_t> savemap, const world::SaveData& save, SaveLayout layout) {
    const bool taken_in_field = world::read_u16(savemap, kModuleAt) == kFieldModule;
    if (taken_in_field) {
        put_u16(savemap, kModuleAt, kWorldModule);
    }
    if (taken_in_field || world::read_u32(savemap, kGilAt) != save.gil) {
        write_gil_copies(savemap, save.gil);
    }
    for_each_saved_field(save, layout,
                         [savemap]<class Field>(std::size_t at, const Field& field, std::size_t size = sizeof(Field)) {
                             std::memcpy(&savemap[at], &field, size);
                         });
    savemap[kCactuarAt] = static_cast<std::uint8_t>((savemap[kCactuarAt] & ~1) | (save.owns_cactuar ? 1 : 0));
    seal_savemap(savemap);
}

void format_savemap(std::span<std::uint8_t> savemap) {
    put_u16(savemap, kMagicAt, kSaveMagic);
    put_u16(savemap, kModuleAt, kWorldModule);
    savemap[variable_at(204)] = 1;
    seal_savemap(savemap);
}

}  // namespace psx::game
