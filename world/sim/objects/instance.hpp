#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "world/data/position.hpp"
#include "world/sim/objects/models.hpp"

namespace psx::world {

enum class AnimMode : std::uint8_t { kStill, kSpinZ, kSetY, kSpinY, kPitchedSpinZ };

/// Where a skeletal model is in its animations.
struct ClipTime {
    static constexpr int kPerKey = 16;

    std::uint8_t clip = 0;
    std::uint16_t time = 0;  ///< in sixteenths of a key

    static constexpr void visit(auto& self, auto&& field) {
        field("clip", self.clip);
        field("time", self.time);
    }
};

/// An object in the world, in the game's 40-byte layout. `shown`, `clip` and `clip_time` use bytes that the game
/// spares.
struct Instance {
    std::int32_t x = 0, altitude = 0, z = 0;  ///< z is minus the map's y
    std::int32_t spawn_angles = 0;
    std::uint8_t model = 0;
    AnimMode anim_mode = AnimMode::kStill;
    std::int8_t character = -1;  ///< its skeletal model, or -1 for a rigid one
    /// On the terrain that is drawn. Only then can it be hit or boarded.
    bool in_range = false;
    gte::Angles rotation;
    /// False while it is out of play, like the leader inside a car: it is neither drawn nor hit.
    bool shown = true;
    std::uint8_t clip = 0;
    /// Where to draw it, from the corner of View::origin; valid while it is in range. The fourth halfword is spare.
    gte::ShortVector relative;
    /// Its origin is on the screen or within 64 pixels of it.
    bool visible = false;
    std::uint16_t clip_time = 0;  ///< in sixteenths of a key

    constexpr Position position() const { return {x, -z, altitude}; }
    constexpr void move_to(const Position& to) {
        x = to.x;
        altitude = to.altitude;
        z = -to.y;
    }
    Angle heading() const { return rotation.y - yaw_offset_of(model); }
    void face(Angle heading) { rotation.y = heading + yaw_offset_of(model); }
    constexpr void play(ClipTime at) {
        clip = at.clip;
        clip_time = at.time;
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("x", self.x);
        field("altitude", self.altitude);
        field("z", self.z);
        field("spawn_angles", self.spawn_angles);
        field("model", self.model);
        field("anim_mode", self.anim_mode);
        field("character", self.character);
        field("in_range", self.in_range);
        field("rotation", self.rotation);
        field("shown", self.shown);
        field("clip", self.clip);
        field("relative", self.relative);
        field("visible", self.visible);
        field("clip_time", self.clip_time);
    }
};
static_assert(sizeof(Instance) == 40 && offsetof(Instance, model) == 0x10 && offsetof(Instance, rotation) == 0x14 &&
              offsetof(Instance, relative) == 0x1C && offsetof(Instance, visible) == 0x24);

/// The instances that follow the player.
enum class Slot : std::uint8_t { kLeader, kChocobo, kChicobo, kRagnarok, kCar, kGarden, kGardenRing };

inline constexpr std::int8_t kNoObject = -1;

struct Objects {
    std::array<Instance, 64> table{};
    std::uint8_t count = 0;
    /// The cars of a scripted ride, which must not fail for want of room. They are drawn but never hit.
    std::array<Instance, 4> extra{};
    std::uint8_t extra_count = 0;
    /// Indices into the table, by Slot.
    std::array<std::int8_t, 7> slots = {kNoObject, kNoObject, kNoObject, kNoObject, kNoObject, kNoObject, kNoObject};
    /// What stopped this frame's move, and what is within 200 units of the player.
    std::int8_t touched = kNoObject, nearby = kNoObject;

    constexpr std::span<Instance> all() { return {table.data(), count}; }
    constexpr std::span<const Instance> all() const { return {table.data(), count}; }
    constexpr std::span<Instance> extras() { return {extra.data(), extra_count}; }
    constexpr std::span<const Instance> extras() const { return {extra.data(), extra_count}; }

    /// Null for kNoObject.
    constexpr Instance* at(int index) { return index >= 0 && index < count ? &table[index] : nullptr; }
    constexpr const Instance* at(int index) const { return index >= 0 && index < count ? &table[index] : nullptr; }

    constexpr std::int8_t& index_of(Slot slot) { return slots[static_cast<std::size_t>(slot)]; }
    constexpr std::int8_t index_of(Slot slot) const { return slots[static_cast<std::size_t>(slot)]; }
    constexpr Instance* in(Slot slot) { return at(index_of(slot)); }
    constexpr const Instance* in(Slot slot) const { return at(index_of(slot)); }
    constexpr bool is_reserved(int index) const {
        return index >= 0 && std::find(slots.begin(), slots.end(), index) != slots.end();
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("table", self.table);
        field("count", self.count);
        field("extra", self.extra);
        field("extra_count", self.extra_count);
        field("slots", self.slots);
        field("touched", self.touched);
        field("nearby", self.nearby);
    }
};

}  // namespace psx::world
