#include "world/draw/fog.hpp"

#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/environments.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kStripWidth = 64, kBandHeight = 16, kStrips = 4, kPaletteColors = 16;

enum class FogVersion : std::uint8_t { kPlain, kFirst, kSecond };

/// Where a version of the bands keeps the pixel at (x, y). Each version of a band is stored as four strips, one above
/// the other. [decomp: func_800A64DC, func_800A6BE0]
constexpr packets::Point stored_at(FogVersion version, std::int32_t x, std::int32_t y) {
    constexpr std::int32_t kFirstBandStore = 320, kSecondBandStore = 704;
    const std::int32_t row = y - kFogBands.corner.y;
    return {(row < kBandHeight ? kFirstBandStore : kSecondBandStore) + x % kStripWidth,
            (static_cast<std::int32_t>(version) * kStrips + x / kStripWidth) * kBandHeight + row % kBandHeight};
}

constexpr packets::Area band_area(std::int32_t band) {
    return {{kFogBands.corner.x, kFogBands.corner.y + band * kBandHeight}, {kFogBands.size.width, kBandHeight}};
}

/// [psyq: SetDrawMove]
struct StripCopy {
    packets::ClearCache clear;
    packets::Copy copy;
};

/// [psyq: SetDrawLoad]
struct EntryUpload {
    packets::Upload<1, 1> upload;
    packets::ClearCache clear;
};

void restore_bands(Layer& layer, FogVersion version) {
    for (const std::int32_t band : {1, 0}) {
        const std::int32_t y = band_area(band).corner.y;
        for (std::int32_t x = 0; x < kFogBands.size.width; x += kStripWidth) {
            layer.add(StripCopy{
                .copy = {.from = stored_at(version, x, y), .to = {x, y}, .size = {kStripWidth, kBandHeight}}});
        }
    }
}

/// Each half-transparent gray quad takes the bands half of the way to gray.
void gray_bands(Layer& layer, std::size_t quads, packets::Area frame) {
    constexpr std::int32_t kWidth = kFogBands.size.width;
    for (const std::int32_t band : {1, 0}) {
        layer.add(draw_environment(band_area(band)));
        for (std::size_t i = 0; i < quads; ++i) {
            layer.add(packets::FlatQuad{{packets::kNeutral, packets::Style::kSemiTransparent},
                                        {0, 0},
                                        {kWidth, 0},
                                        {0, kBandHeight},
                                        {kWidth, kBandHeight}});
        }
        layer.add(draw_environment(frame));
    }
}

}  // namespace

FogMix::FogMix(PaddedColor fog, std::int32_t first_weight, std::int32_t second_weight) {
    const std::array<std::int32_t, 3> channels = {fog.r, fog.g, fog.b};
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::int32_t level = 0; level < 32; ++level) {
            const auto mixed = [&](std::int32_t weight) {
                return std::clamp<std::int32_t>((8 * level * (gte::kOne - weight) + channels[channel] * weight) >> 15,
                                                0, 31);
            };
            levels_[channel][level] = (mixed(first_weight) | mixed(second_weight) << 16) << 5 * channel;
        }
    }
}

FogStore::FogStore(const RenderTuning& tuning) : mix_(tuning.fog_color, tuning.fog_weights[0], tuning.fog_weights[1]) {}

void FogStore::store(GpuPort& port, packets::Point at, std::span<const std::uint16_t> row) {
    const auto band_row = static_cast<std::size_t>(at.y - kFogBands.corner.y);
    if (band_row >= transparent_.size() || at.x < 0 || at.x >= kFogBands.size.width) {
        return;
    }
    const auto end = std::min<std::int32_t>(at.x + static_cast<std::int32_t>(row.size()), kFogBands.size.width);
    for (std::int32_t x = at.x; x < end;) {
        const std::int32_t next = std::min(end, (x / kStripWidth + 1) * kStripWidth);
        store_strip(port, {x, at.y}, row.subspan(x - at.x, next - x));
        x = next;
    }
    for (std::int32_t x = (at.x + kPaletteColors - 1) / kPaletteColors * kPaletteColors; x < end; x += kPaletteColors) {
        const auto palette = row.subspan(x - at.x, std::min(kPaletteColors, end - x));
        const bool starts_transparent =
            palette[0] == 0 && std::any_of(palette.begin(), palette.end(), [](std::uint16_t c) { return c != 0; });
        const unsigned bit = 1U << x / kPaletteColors;
        transparent_[band_row] =
            static_cast<std::uint16_t>((transparent_[band_row] & ~bit) | (starts_transparent ? bit : 0));
    }
}

void FogStore::store_strip(GpuPort& port, packets::Point at, std::span<const std::uint16_t> entries) const {
    constexpr std::size_t kHeaderWords = sizeof(packets::UploadHeader) / 4;
    const std::size_t count = entries.size(), upload_words = kHeaderWords + (count + 1) / 2;
    std::array<std::uint32_t, 3 * (kHeaderWords + kStripWidth / 2)> words;
    const auto begin_upload = [&](FogVersion version) {
        const packets::Area area = {stored_at(version, at.x, at.y), {static_cast<std::int32_t>(count), 1}};
        return std::ranges::copy(packets::words_of(packets::UploadHeader{.area = area}),
                                 &words[static_cast<std::size_t>(version) * upload_words])
            .out;
    };
    std::uint32_t *plain = begin_upload(FogVersion::kPlain), *first = begin_upload(FogVersion::kFirst),
                  *second = begin_upload(FogVersion::kSecond);
    for (std::size_t i = 0; i < count; i += 2) {
        const std::uint32_t left = entries[i], right = i + 1 < count ? entries[i + 1] : 0;
        const std::uint32_t left_mixes = mix_(left), right_mixes = mix_(right);
        *plain++ = left | right << 16;
        *first++ = (left_mixes & 0xFFFF) | right_mixes << 16;
        *second++ = left_mixes >> 16 | (right_mixes & 0xFFFF0000);
    }
    port.write_gp0({words.data(), second});
}

TransparentEntries FogStore::find_transparent_entries() const {
    TransparentEntries entries;
    for (std::size_t row = 0; row < transparent_.size(); ++row) {
        std::uint16_t x = 0;
        for (unsigned bits = transparent_[row]; bits != 0; bits >>= 1, x += kPaletteColors) {
            if ((bits & 1) != 0) {
                entries.push_back({x, static_cast<std::uint16_t>(kFogBands.corner.y + row)});
            }
        }
    }
    return entries;
}

TransparentEntries listed_transparent_entries(const RenderTuning& tuning, bool has_rival_garden) {
    TransparentEntries entries;
    for (std::size_t i = 0; i < tuning.transparent_entries.size() - (has_rival_garden ? 0 : 1); ++i) {
        entries.push_back(tuning.transparent_entries[i]);
    }
    return entries;
}

void link_fog(SceneBuilder& builder, const FogSlots& slots, packets::Area frame,
              const TransparentEntries& transparent) {
    constexpr auto kLastStoredStep = static_cast<std::size_t>(FogVersion::kSecond);
    builder.set_origin({PacketOrigin::Kind::kFog});
    Layer layer(builder, builder.scene().fog, slots[0]);
    for (std::size_t step = 0; step < slots.size(); ++step) {
        layer.move_to(slots[step]);
        if (step <= kLastStoredStep) {
            restore_bands(layer, static_cast<FogVersion>(step));
            continue;
        }
        restore_bands(layer, FogVersion::kPlain);
        gray_bands(layer, step - kLastStoredStep, frame);
        // The quads have made the transparent entries gray too.
        for (std::size_t i = transparent.size(); i-- > 0;) {
            layer.add(EntryUpload{{.corner = {transparent[i].x, transparent[i].y}}});
        }
    }
}

}  // namespace psx::world
