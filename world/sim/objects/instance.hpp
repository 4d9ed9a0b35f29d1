#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "world/data/position.hpp"
#include "world/sim/objects/models.hpp"

namespace psx::world {

/// How an object turns by itself. [wiki]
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

/// An object in the world, in the game's 40-byte layout [wiki]. `shown`, `clip` and `clip_time` are ours, and use bytes
/// that the game leaves free.
struct Instance {
    /// The place on the axes of a gte::Vector, as the game stores it. Use position() and move_to().
    std::int32_t x = 0, altitude = 0, z = 0;
    /// The spawn record's two angles, which the game copies along with the position and never reads.
    std::int32_t spawn_angles = 0;
    std::uint8_t model = 0;
    AnimMode anim_mode = AnimMode::kStill;
    std::int8_t character = -1;  ///< its skeletal model, or -1 for a rigid one
    /// The object is on the terrain that is drawn. Only then can it be hit or boarded.
    bool in_range = false;
    /// Its y is the plain heading, without the model's own yaw offset.
    gte::Angles rotation;
    /// False while the object is out of play, like the leader inside a car. It is then neither drawn nor hit.
    bool shown = true;
    std::uint8_t clip = 0;
    /// Where to draw the object, counted from the corner of View::origin. Valid while the object is in range.
    gte::ShortVector relative;
    /// The object's origin is on the screen or within 64 pixels of it.
    bool visible = false;
    std::uint16_t clip_time = 0;  ///< in sixteenths of a key

    constexpr Position position() const { return {x, -z, altitude}; }
    constexpr void move_to(const Position& to) {
        x = to.x;
        altitude = to.altitude;
        z = -to.y;
    }
    constexpr Angle heading() const { return rotation.y; }
    constexpr void face(Angle heading) { rotation.y = heading; }
    /// The angles by which the model and its footprint are turned. [decomp: SlotOutlineOverlaps]
    gte::Angles model_rotation() const { return {rotation.x, rotation.y + yaw_offset_of(model), rotation.z}; }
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

/// The objects that can carry the player's pose. The game keeps the index of each. [decomp: SyncSlotsToCamera]
enum class Role : std::uint8_t { kLeader, kChocobo, kChicobo, kRagnarok, kCar, kGarden, kGardenRing };

inline constexpr std::int8_t kNoObject = -1;

inline constexpr std::size_t kMaxObjects = 64;

/// Some of the objects in the table, by index.
class ObjectSet {
public:
    /// Ignores kNoObject.
    constexpr void add(int index) {
        if (index >= 0) {
            words_[index / kWordBits] |= 1U << index % kWordBits;
        }
    }
    constexpr bool contains(int index) const {
        return index >= 0 && static_cast<std::size_t>(index) < kMaxObjects &&
               (words_[index / kWordBits] >> index % kWordBits & 1) != 0;
    }

private:
    static constexpr int kWordBits = 32;
    std::array<std::uint32_t, kMaxObjects / kWordBits> words_{};
};

struct Objects {
    std::array<Instance, kMaxObjects> table{};
    std::uint8_t count = 0;
    /// A second table [wiki]. It holds the cars of a scripted ride, which must start even when the first table is full,
    /// and which are drawn but never hit [ours].
    std::array<Instance, 4> extra{};
    std::uint8_t extra_count = 0;
    /// Indices into the table, by Role.
    std::array<std::int8_t, 7> roles = {kNoObject, kNoObject, kNoObject, kNoObject, kNoObject, kNoObject, kNoObject};
    /// The object that this frame's move ran into, and the first object within kNearbyReach of the player.
    std::int8_t touched = kNoObject, nearby = kNoObject;

    constexpr std::span<Instance> all() { return {table.data(), count}; }
    constexpr std::span<const Instance> all() const { return {table.data(), count}; }
    constexpr std::span<Instance> extras() { return {extra.data(), extra_count}; }
    constexpr std::span<const Instance> extras() const { return {extra.data(), extra_count}; }

    /// Null for kNoObject.
    constexpr Instance* at(int index) { return index >= 0 && index < count ? &table[index] : nullptr; }
    constexpr const Instance* at(int index) const { return index >= 0 && index < count ? &table[index] : nullptr; }

    constexpr std::int8_t& index_of(Role role) { return roles[static_cast<std::size_t>(role)]; }
    constexpr std::int8_t index_of(Role role) const { return roles[static_cast<std::size_t>(role)]; }
    constexpr Instance* in(Role role) { return at(index_of(role)); }
    constexpr const Instance* in(Role role) const { return at(index_of(role)); }
    /// The first object that `matches(model)`, or kNoObject.
    constexpr std::int8_t find(auto matches) const {
        for (int i = 0; i < count; ++i) {
            if (matches(table[i].model)) {
                return static_cast<std::int8_t>(i);
            }
        }
        return kNoObject;
    }
    constexpr std::int8_t find_model(std::uint8_t wanted) const {
        return find([wanted](std::uint8_t model) { return model == wanted; });
    }

    constexpr bool has_role(int index) const {
        return index >= 0 && std::find(roles.begin(), roles.end(), index) != roles.end();
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("table", self.table);
        field("count", self.count);
        field("extra", self.extra);
        field("extra_count", self.extra_count);
        field("slots", self.roles);
        field("touched", self.touched);
        field("nearby", self.nearby);
    }
};

}  // namespace psx::world
