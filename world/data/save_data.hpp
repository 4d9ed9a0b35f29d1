// The part of a save that the world map reads or changes.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/names.hpp"

namespace psx::world {

inline constexpr std::uint8_t kNone = 0xFF;

/// Where the party or a vehicle stands, in map coordinates. [decomp: SaveScenePlacement]
struct SavedPose {
    std::int32_t x = 0, y = 0;
    std::int16_t altitude = 0;
    std::uint16_t heading = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
        field("altitude", self.altitude);
        field("heading", self.heading);
    }
};

/// The four bytes that pass between the world map and the rest of the game. [decomp: func_800987D8]
struct Transfer {
    std::uint8_t mode = 0;
    std::uint8_t vehicle = 0;
    std::array<std::uint8_t, 2> arguments{};

    static constexpr void visit(auto& self, auto&& field) {
        field("mode", self.mode);
        field("vehicle", self.vehicle);
        field("arguments", self.arguments);
    }
};

/// A bit of WorldBlock::flags: the triangle that the player stood on before the present one was a trigger.
inline constexpr std::uint8_t kCameFromTrigger = 0x01;

/// WorldBlock::map_mode: which map is on the screen. [decomp: func_800987D8]
namespace map_mode {
inline constexpr std::uint8_t kHidden = 0, kGlobe = 1, kSmall = 2, kFull = 3;
}

/// The save's world block, in the save's own layout. Bytes of unknown use are kept as they are.
/// [decomp: SaveScenePlacement]
struct WorldBlock {
    SavedPose party, unknown_pose, ragnarok, garden, car, second_car;
    std::array<SavedPose, 2> unknown_poses{};
    std::uint16_t camera_yaw = 0;
    /// A model that is not a car's, such as a new game's 0, means none.
    std::uint8_t car_model = 0, second_car_model = 0;
    std::uint32_t unknown_word = 0;
    Transfer transfer;
    std::uint8_t camera_mode = 0;
    std::uint8_t flags = 0;
    std::uint8_t map_mode = 0;
    std::uint8_t unknown_byte = 0;
    /// Distance driven on the current item of fuel.
    std::uint32_t odometer = 0;
    std::array<std::uint8_t, 8> bits{};
    std::array<std::uint8_t, 2> vars{};
    std::uint16_t unknown_end = 0;

    constexpr void set_was_on_trigger(bool on_trigger) {
        flags = static_cast<std::uint8_t>((flags & ~kCameFromTrigger) | (on_trigger ? kCameFromTrigger : 0));
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("party", self.party);
        field("unknown_pose", self.unknown_pose);
        field("ragnarok", self.ragnarok);
        field("garden", self.garden);
        field("car", self.car);
        field("second_car", self.second_car);
        field("unknown_poses", self.unknown_poses);
        field("camera_yaw", self.camera_yaw);
        field("car_model", self.car_model);
        field("second_car_model", self.second_car_model);
        field("unknown_word", self.unknown_word);
        field("transfer", self.transfer);
        field("camera_mode", self.camera_mode);
        field("flags", self.flags);
        field("map_mode", self.map_mode);
        field("unknown_byte", self.unknown_byte);
        field("odometer", self.odometer);
        field("bits", self.bits);
        field("vars", self.vars);
        field("unknown_end", self.unknown_end);
    }
};
static_assert(sizeof(WorldBlock) == 128);

struct ItemStack {
    std::uint8_t item = 0, count = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("item", self.item);
        field("count", self.count);
    }
};

inline constexpr std::uint8_t kFuelItem = 0xA2;

/// Bits of SaveData::world_flags. [decomp: func_800BD540, func_8009C294]
inline constexpr std::uint8_t kPrisonRaised = 0x08, kCannotPark = 0x20;
/// Bits of SaveData::train_flags. [klavierworks]
inline constexpr std::uint8_t kNoTrains = 0x01, kTrainsHeld = 0x40;

/// Bits of SaveData::party_abilities: Enc-Half and Enc-None. [klavierworks]
inline constexpr std::uint8_t kHalfEncounters = 0x04, kNoEncounters = 0x08;

/// The bits of SaveData::stage that count.
inline constexpr std::uint8_t kStageBits = 0x1F;

struct SaveData {
    WorldBlock world;
    std::array<ItemStack, 198> items{};
    std::uint32_t gil = 0;
    std::uint16_t story = 0;                     ///< field variable 256
    std::uint8_t world_flags = 0;                ///< variable 264
    std::uint8_t train_flags = 0;                ///< variable 265
    std::uint8_t stage = 0;                      ///< variable 266; the low 5 bits count
    std::uint8_t music_request = 0;              ///< variable 268
    std::uint32_t steps = 0;                     ///< variable 4
    std::array<std::uint8_t, 32> draw_points{};  ///< variables 148 to 179
    std::uint32_t battle_flag = 0;               ///< what script condition FF39 tests
    std::uint16_t location = 0;                  ///< for the save's preview
    std::uint8_t chocobo_world = 0;
    std::uint8_t party_abilities = 0;
    bool owns_cactuar = false;
    SavedText text;
    /// Variables 116 to 147: the fields' own draw points, which steps on the world map refill too.
    std::array<std::uint8_t, 32> field_draw_points{};
    /// Variable 180: the steps since the draw points last had a chance to refill.
    std::uint16_t refill_steps = 0;
    /// Variables 269 and 270: each is 0, or a record of wmset section 35 by which a field asks to move an object.
    std::array<std::uint8_t, 2> object_moves{};

    static constexpr void visit(auto& self, auto&& field) {
        field("world", self.world);
        field("items", self.items);
        field("gil", self.gil);
        field("story", self.story);
        field("world_flags", self.world_flags);
        field("train_flags", self.train_flags);
        field("stage", self.stage);
        field("music_request", self.music_request);
        field("steps", self.steps);
        field("draw_points", self.draw_points);
        field("battle_flag", self.battle_flag);
        field("location", self.location);
        field("chocobo_world", self.chocobo_world);
        field("party_abilities", self.party_abilities);
        field("owns_cactuar", self.owns_cactuar);
        field("text", self.text);
        field("field_draw_points", self.field_draw_points);
        field("refill_steps", self.refill_steps);
        field("object_moves", self.object_moves);
    }
};

}  // namespace psx::world
