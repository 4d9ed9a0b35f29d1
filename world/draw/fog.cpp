#include "world/draw/fog.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include <psxworld/gpu/packets/transfers.hpp>

namespace psx::world {
namespace {

constexpr std::int32_t kStripWidth = 64, kBandHeight = 16, kStrips = 4;
constexpr std::uint16_t kEntryColor = 0x7FFF;

enum class FogVersion : std::uint8_t { kPlain, kFirst, kSecond };

/// Where a stored version has this point of the bands. Each is four strips, stacked.
constexpr packets::Point stored_at(FogVersion version, std::int32_t x, std::int32_t y) {
    const std::int32_t row = y - kFogBands.corner.y;
    return {(row < kBandHeight ? 320 : 704) + x % kStripWidth,
            (static_cast<std::int32_t>(version) * kStrips + x / kStripWidth) * kBandHeight + row % kBandHeight};
}

constexpr std::int32_t fogged_level(std::int32_t level, std::int32_t weight, std::int32_t fog) {
    return std::clamp<std::int32_t>((8 * level * (gte::kOne - weight) + fog * weight) >> 15, 0, 31);
}

using BandCopy = std::array<packets::Copy, kStrips>;

constexpr BandCopy band_copy(FogVersion version, std::int32_t band) {
    const std::int32_t y = kFogBands.corner.y + band * kBandHeight;
    BandCopy copies;
    for (std::int32_t strip = 0; strip < kStrips; ++strip) {
        const std::int32_t x = strip * kStripWidth;
        copies[strip] = {.from = stored_at(version, x, y), .to = {x, y}, .size = {kStripWidth, kBandHeight}};
    }
    return copies;
}

void restore_bands(Layer& layer, FogVersion version) {
    // Real DMA overruns the GPU's queue of 16 words with a longer packet.
    layer.add(band_copy(version, 0));
    layer.add(band_copy(version, 1));
}

}  // namespace

FogBands::FogBands(const RenderTuning& tuning) {
    const std::array fog = {tuning.fog_color.r, tuning.fog_color.g, tuning.fog_color.b};
    for (std::size_t version = 0; version < levels_.size(); ++version) {
        for (std::size_t channel = 0; channel < fog.size(); ++channel) {
            for (std::int32_t level = 0; level < 32; ++level) {
                levels_[version][channel][level] = static_cast<std::uint16_t>(
                    fogged_level(level, tuning.fog_weights[version], fog[channel]) << 5 * channel);
            }
        }
    }
}

void FogBands::store(GpuPort& port, packets::Point at, std::span<const std::uint16_t> row) {
    const auto band_row = static_cast<std::size_t>(at.y - kFogBands.corner.y);
    if (band_row >= clear_entries_.size() || at.x < 0 || at.x >= kFogBands.size.width) {
        return;
    }
    const auto end = std::min<std::int32_t>(at.x + static_cast<std::int32_t>(row.size()), kFogBands.size.width);
    for (std::int32_t x = at.x; x < end;) {
        const std::int32_t next = std::min(end, (x / kStripWidth + 1) * kStripWidth);
        store_strip(port, {x, at.y}, row.subspan(x - at.x, next - x));
        x = next;
    }
    for (std::int32_t x = (at.x + 15) / 16 * 16; x < end; x += 16) {
        const auto palette = row.subspan(x - at.x, std::min<std::int32_t>(16, end - x));
        const bool clear =
            palette[0] == 0 && std::any_of(palette.begin(), palette.end(), [](std::uint16_t c) { return c != 0; });
        const unsigned bit = 1U << x / 16;
        clear_entries_[band_row] = static_cast<std::uint16_t>((clear_entries_[band_row] & ~bit) | (clear ? bit : 0));
    }
}

void FogBands::store_strip(GpuPort& port, packets::Point at, std::span<const std::uint16_t> entries) const {
    const auto count = static_cast<std::int32_t>(entries.size());
    std::array<std::uint32_t, 3 * (3 + kStripWidth / 2)> words;
    std::uint32_t* next = words.data();
    const auto add = [&](FogVersion version, auto change) {
        for (const std::uint32_t word :
             packets::words_of(packets::UploadHeader{.area = {stored_at(version, at.x, at.y), {count, 1}}})) {
            *next++ = word;
        }
        for (std::int32_t i = 0; i < count; i += 2) {
            *next++ = change(entries[i]) | (i + 1 < count ? change(entries[i + 1]) << 16 : 0);
        }
    };
    add(FogVersion::kPlain, [](std::uint32_t entry) { return entry; });
    for (const FogVersion version : {FogVersion::kFirst, FogVersion::kSecond}) {
        const auto& levels = levels_[static_cast<std::size_t>(version) - 1];
        add(version, [&levels](std::uint32_t entry) -> std::uint32_t {
            return (entry & kEntryColor) == 0 ? 0
                                              : (entry & 0x8000) | levels[0][entry & 31] | levels[1][entry >> 5 & 31] |
                                                    levels[2][entry >> 10 & 31];
        });
    }
    port.write_gp0({words.data(), next});
}

void FogBands::gray_out(Layer& layer, int times, packets::Area frame) const {
    struct Target {
        packets::DrawArea area;
        packets::DrawOffset offset;
        packets::DrawMode mode{packets::Blend::kAverage};
    };
    constexpr std::int32_t kWidth = kFogBands.size.width, kHeight = kFogBands.size.height;
    constexpr int kMostClearEntries = 64;

    restore_bands(layer, FogVersion::kPlain);
    layer.add(Target{packets::DrawArea(kFogBands), packets::DrawOffset(kFogBands.corner)});
    for (int i = 0; i < times; ++i) {
        layer.add(packets::FlatQuad{{packets::kNeutral, packets::Style::kSemiTransparent},
                                    {0, 0},
                                    {kWidth, 0},
                                    {0, kHeight},
                                    {kWidth, kHeight}});
    }
    layer.add(Target{packets::DrawArea(frame), packets::DrawOffset(frame.corner)});

    // The quads have made the transparent entries gray.
    int restored = 0;
    for (std::int32_t row = 0; row < kHeight; ++row) {
        std::int32_t x = 0;
        for (unsigned bits = clear_entries_[row]; bits != 0 && restored < kMostClearEntries; bits >>= 1, x += 16) {
            if ((bits & 1) != 0) {
                layer.add(packets::Upload<1, 1>{.corner = {x, kFogBands.corner.y + row}});
                ++restored;
            }
        }
    }
}

void FogBands::link(SceneBuilder& builder, const FogSlots& slots, packets::Area frame) const {
    builder.set_origin({PacketOrigin::Kind::kFog});
    Layer layer(builder, builder.scene().fog, slots[0]);
    for (std::size_t step = 0; step < slots.size(); ++step) {
        layer.move_to(slots[step]);
        if (step <= static_cast<std::size_t>(FogVersion::kSecond)) {
            restore_bands(layer, static_cast<FogVersion>(step));
        } else {
            gray_out(layer, static_cast<int>(step) - 2, frame);
        }
        layer.add(packets::ClearCache());
    }
}

}  // namespace psx::world
