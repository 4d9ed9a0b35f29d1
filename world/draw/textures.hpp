// Keeps VRAM's pictures as a State needs them.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/texl.hpp"
#include "world/draw/atlas.hpp"
#include "world/draw/fog.hpp"
#include "world/sim/objects/instance.hpp"
#include "world/sim/scenery/scenery_state.hpp"

namespace psx::world {

/// The frame that an animation shows when its counter of vertical blanks is `counter`.
/// [decomp: func_800A7B38, func_800A7E74]
std::int32_t animation_frame(const TextureAnimation& animation, AnimationKind kind, std::uint32_t counter);

/// The slot of texl.obj that holds a detail page. The story replaces pages 4 to 7. [decomp: func_800A47A4]
std::uint32_t texl_slot_of(std::uint32_t page, std::uint16_t variants, const GameData& data);

/// All of a State that the pictures in VRAM depend on.
struct TextureNeeds {
    /// When one of these changes, every picture is read again.
    struct Story {
        bool variant = false, extra_road = false;
        constexpr bool operator==(const Story&) const = default;
    };

    Story story;
    /// A bit for each rigid model that has an instance.
    std::array<std::uint32_t, kMaxRigidModels / 32> models{};
    std::array<DetailPair, 2> detail{};
    /// The counters at the moment when the frame is drawn.
    AnimationCounters counters;

    constexpr bool has_model(std::size_t model) const {
        const std::size_t index = model - kFirstRigidModel;
        return (models[index / 32] >> index % 32 & 1) != 0;
    }
};

class Textures {
public:
    Textures(const GameData& data, Storage& storage, GpuPort& port, const Atlas& atlas);
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;
    ~Textures() { finish_request(); }

    void update(const TextureNeeds& needs);
    const FogStore& fog() const { return fog_; }

private:
    static constexpr std::int32_t kNothing = -1;

    void load_world(TextureNeeds::Story story);
    void load_characters();
    void load_sheet(const Sheet& sheet, const VramAllocation& allocation);
    void load_models(const TextureNeeds& needs);
    void load_detail(const TextureNeeds& needs);
    void animate(const AnimationCounters& counters);

    void load(const Tim& tim);
    void load(GameFile file, const TimBlock& block);
    /// Unless `fogged` is false, what lands in the fog bands also goes into their three stored versions.
    void upload(packets::Area area, Bytes pixels, bool fogged = true);
    /// Reads through the buffer. `size` is at most a slot of texl.obj less one sector.
    Bytes fetch(GameFile file, std::uint32_t offset, std::uint32_t size);
    void request(GameFile file, std::uint32_t offset);
    void finish_request();
    std::uint8_t* buffer() { return reinterpret_cast<std::uint8_t*>(buffer_.data()); }

    const GameData& data_;
    Storage& storage_;
    GpuPort& port_;
    const Atlas& atlas_;
    FogStore fog_;

    /// What VRAM holds.
    std::optional<TextureNeeds> loaded_;
    std::array<std::int32_t, 4> detail_slots_{};
    std::array<std::int32_t, 16> pixel_frames_{};
    std::array<std::int32_t, 4> palette_frames_{};
    std::int32_t barrier_frame_ = kNothing;

    /// What the buffer holds, or is being filled with.
    GameFile file_ = GameFile::kWmset;
    std::uint32_t start_ = 0, end_ = 0;
    bool requested_ = false;
    std::array<std::uint32_t, kTexlSlotBytes / 4> buffer_;
};

}  // namespace psx::world
