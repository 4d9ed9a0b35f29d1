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

/// Slots of the ordering table. Those of the world are its depth / 8.
namespace otz {
inline constexpr std::int32_t kSky = 4095, kBillboards = 4094, kFarthest = 4092, kNearest = 4, kMap = 3, kDebug = 2,
                              kInterface = 1;
}  // namespace otz

/// What made a packet.
struct PacketOrigin {
    enum class Kind : std::uint8_t {
        kSky,
        kBillboard,  ///< index: which
        kFog,
        kTerrain,   ///< index: the triangle of `square`
        kObject,    ///< index: the instance; the extra ones count from 64
        kShadow,    ///< the same
        kParticle,  ///< index: in its pool
        kDecal,     ///< the same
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

struct Scene {
    packets::OrderingTable<4096> table;
    packets::Pool<TerrainWords, 2457> terrain;
    packets::Pool<packets::TexturedTriangle, 384> model_triangles;
    packets::Pool<packets::TexturedQuad, 640> model_quads;
    packets::Pool<packets::TexturedQuad, 32> shadows;
    packets::Pool<packets::TexturedQuad, 64> particle_quads;
    packets::Pool<packets::Tile, 64> particle_tiles;
    packets::Pool<packets::TexturedQuad, 64> decals;
    /// The words of the layers.
    std::array<std::uint32_t, 512> sky{};
    std::array<std::uint32_t, 1024> fog{};
    std::array<std::uint32_t, 768> map{};
    std::array<std::uint32_t, 4096> interface {};
};

/// Links packets into a scene, and on the host remembers what made each.
class SceneBuilder {
public:
    /// Empties the scene, and draws on it from now on.
    void begin(Scene& scene);
    Scene& scene() { return *scene_; }

    /// Names the maker of the packets that follow.
    void set_origin([[maybe_unused]] const PacketOrigin& origin) {
#ifndef PSXWORLD_CONSOLE
        origin_ = origin;
#endif
    }

    /// For a packet that was linked by other means.
    void note([[maybe_unused]] const void* commands) {
#ifndef PSXWORLD_CONSOLE
        notes_.push_back({scene_->table.link_to(commands) - 4, origin_});
#endif
    }

    template <class Pool, packets::Commands T>
    void add(Pool& pool, std::int32_t slot, const T& commands) {
        if (const T* added = pool.add(scene_->table, slot, commands)) {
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
    Layer(SceneBuilder& builder, std::span<std::uint32_t> words, std::int32_t slot) : builder_(builder), free_(words) {
        move_to(slot);
    }

    /// What follows goes in another slot, and is drawn before all that is there already.
    void move_to(std::int32_t slot) { last_tag_ = &builder_.scene().table.slots()[slot]; }

    template <packets::Commands T>
    void add(const T& commands) {
        if (std::uint32_t* words = append(sizeof(T) / 4)) {
            const auto source = packets::words_of(commands);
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
