// One frame's ordering table and the fixed pools that are linked into it. A pool that is full drops what is added.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <psxworld/gpu/packets/ordering_table.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include "world/data/fixed_list.hpp"
#include "world/data/position.hpp"
#include "world/draw/gpu_port.hpp"

namespace psx::world {

/// Slots of the ordering table, which is drawn from the highest to slot 0. [decomp: func_800987D8]
namespace otz {
inline constexpr std::int32_t kSky = 4095, kBillboards = 4094, kMap = 3, kInterface = 1, kFade = 0;
/// The range that we keep terrain and models in. [ours]
inline constexpr std::int32_t kFarthest = 4092, kNearest = 4;
/// A polygon of the world goes in the slot of its depth divided by this. [decomp: func_800A9300]
inline constexpr std::int32_t kDepthPerSlot = 8;
}  // namespace otz

/// What made a packet.
struct PacketOrigin {
    enum class Kind : std::uint8_t {
        kSky,
        kBillboard,  ///< index: its place in the extension section
        kFog,
        kTerrain,   ///< index: the triangle of `square`
        kObject,    ///< index: the instance; the extra instances count from 64
        kShadow,    ///< index: as for kObject
        kParticle,  ///< index: its place in its pool
        kDecal,     ///< index: as for kParticle
        kMap,
        kInterface,
        kDebug,
    };

    Kind kind = Kind::kSky;
    std::uint8_t index = 0;
    Square square;

    constexpr const char* name() const {
        constexpr std::array kNames = {"sky",      "billboard", "fog", "terrain",   "object",    "shadow",
                                       "particle", "decal",     "map", "interface", "debug view"};
        return kNames[static_cast<std::size_t>(kind)];
    }
};

/// A packets::GouraudTexturedTriangle as whole words, which is how the terrain's loop writes it.
struct TerrainWords {
    std::uint32_t color0, point0, uv0_clut, color1, point1, uv1_page, color2, point2, uv2;
};
static_assert(sizeof(TerrainWords) == sizeof(packets::GouraudTexturedTriangle));

/// A packets::TexturedTriangle or packets::TexturedQuad as whole words.
template <std::size_t Corners>
struct ModelWords {
    struct Corner {
        /// The upper half of `uv` holds the CLUT in the first corner, and the texture page in the second.
        std::uint32_t point, uv;
    };

    std::uint32_t color;
    std::array<Corner, Corners> corners;
};
static_assert(sizeof(ModelWords<3>) == sizeof(packets::TexturedTriangle) &&
              sizeof(ModelWords<4>) == sizeof(packets::TexturedQuad));

/// A pool that a loop fills in place, without knowing beforehand how many packets it will make.
template <packets::Commands T, std::size_t Capacity>
class OpenPool {
public:
    static constexpr std::size_t kCapacity = Capacity;

    void clear() { used_ = 0; }
    /// The packets that are still free. Fill in and link the first few, and then call use().
    std::span<packets::Packet<T>> room() { return std::span(packets_).subspan(used_); }
    void use(std::size_t count) { used_ += static_cast<std::uint32_t>(count); }

    /// Links a copy. Returns that copy, or null if the pool is full.
    template <class Table>
    T* add(Table& table, std::size_t otz, const T& commands) {
        if (used_ == Capacity) {
            return nullptr;
        }
        packets::Packet<T>& packet = packets_[used_++];
        packet.commands = commands;
        table.link(otz, packet);
        return &packet.commands;
    }

private:
    std::uint32_t used_ = 0;
    std::array<packets::Packet<T>, Capacity> packets_{};
};

/// The game's pools for rigid models. [decomp: func_800A246C]
inline constexpr std::size_t kRigidTriangles = 128, kRigidQuads = 204;

/// The sizes of the terrain's and the particles' pools are the game's. [decomp: func_800A246C, func_800A9254]
struct Scene {
    packets::OrderingTable<4096> table;
    OpenPool<TerrainWords, 2457> terrain;
    /// For rigid and skeletal models together. The game gives each skeletal model packets of its own. [ours]
    OpenPool<ModelWords<3>, 640> model_triangles;
    OpenPool<ModelWords<4>, 640> model_quads;
    packets::Pool<packets::TexturedQuad, 32> shadows;
    packets::Pool<packets::TexturedQuad, 64> particle_quads;
    packets::Pool<packets::Tile, 64> particle_tiles;
    packets::Pool<packets::TexturedQuad, 64> decals;
    /// Room for the packets of each Layer.
    std::array<std::uint32_t, 512> sky{};
    std::array<std::uint32_t, 1152> fog{};
    std::array<std::uint32_t, 1024> map{};
    std::array<std::uint32_t, 4096> interface {};
};

/// Links packets into a scene, and on the host remembers what made each.
class SceneBuilder {
public:
    /// Empties the scene, and draws on it from now on.
    void begin(Scene& scene);
    Scene& scene() { return *scene_; }

    /// Says what makes the packets that follow.
    void set_origin([[maybe_unused]] const PacketOrigin& origin) {
#ifndef PSXWORLD_CONSOLE
        origin_ = origin;
#endif
    }

    /// Records the origin of a packet that the caller has linked by itself.
    void note([[maybe_unused]] const void* commands) {
#ifndef PSXWORLD_CONSOLE
        notes_.push_back({scene_->table.link_to(commands) - 4, origin_});
#endif
    }

    template <class Pool, packets::Commands T>
    void add(Pool& pool, std::int32_t otz, const T& commands) {
        if (const T* added = pool.add(scene_->table, otz, commands)) {
            note(added);
        }
    }

#ifndef PSXWORLD_CONSOLE
    std::optional<PacketOrigin> origin_of(std::uint32_t link) const;
#endif

private:
    Scene* scene_ = nullptr;
#ifndef PSXWORLD_CONSOLE
    struct Note {
        std::uint32_t link = 0;
        PacketOrigin origin;
    };
    PacketOrigin origin_;
    FixedList<Note, 6144> notes_;
#endif
};

/// Packets of any kinds in one slot, which are drawn in the order that they are added.
class Layer {
public:
    Layer(SceneBuilder& builder, std::span<std::uint32_t> words, std::int32_t otz) : builder_(builder), free_(words) {
        move_to(otz);
    }

    /// The packets that follow go in that slot, and are drawn before all that is there already.
    void move_to(std::int32_t otz) { last_tag_ = &builder_.scene().table.slots()[otz]; }

    template <packets::Commands T>
    void add(const T& commands) {
        if (std::uint32_t* words = append(sizeof(T) / 4)) {
            const auto source = packets::words_of(commands);
#pragma GCC unroll 12
            for (std::size_t i = 0; i < source.size(); ++i) {
                words[i] = source[i];
            }
        }
    }

private:
    /// Links a packet of that many words, and returns them; null if there is no room.
    std::uint32_t* append(std::uint32_t count);

    SceneBuilder& builder_;
    std::span<std::uint32_t> free_;
    std::uint32_t* last_tag_ = nullptr;
};

}  // namespace psx::world
