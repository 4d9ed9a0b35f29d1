#include "tools/mod/repaint.hpp"

#include <gif_lib.h>
#include <algorithm>
#include <array>
#include <map>
#include <new>
#include <set>

namespace psx::mod {
namespace {

constexpr std::uint16_t kBlendBit = 0x8000;

using Channels = std::array<int, 3>;

constexpr Channels channels_of(std::uint16_t color) { return {color & 31, color >> 5 & 31, color >> 10 & 31}; }

Shade shade_from(const Channels& channels) {
    const auto at = [&channels](std::size_t i) { return std::clamp(channels[i], 0, 31) << 5 * i; };
    return static_cast<Shade>(at(0) | at(1) | at(2));
}

int distance_between(Shade first, Shade second) {
    const Channels a = channels_of(first);
    const Channels b = channels_of(second);
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

/// The index of the nearest opaque shade, or the size of `shades` if none is opaque.
std::size_t nearest_shade(const std::vector<Shade>& shades, Shade wanted) {
    std::size_t best = shades.size();
    for (std::size_t i = 0; i < shades.size(); ++i) {
        if (shades[i] != kTransparent &&
            (best == shades.size() || distance_between(shades[i], wanted) < distance_between(shades[best], wanted))) {
            best = i;
        }
    }
    return best;
}

std::vector<Shade> shades_of(const Palette& palette) {
    std::vector<Shade> shades(palette.size());
    std::ranges::transform(palette, shades.begin(), shade_of_entry);
    return shades;
}

/// At most `count` colors that stand for the opaque texels, by giflib's median cut, which works in 5 bits a channel.
std::vector<Shade> median_cut(const std::vector<Shade>& texels, int count) {
    std::array<std::vector<GifByteType>, 3> planes;
    for (const Shade texel : texels) {
        for (std::size_t i = 0; texel != kTransparent && i < planes.size(); ++i) {
            planes[i].push_back(static_cast<GifByteType>(channels_of(texel)[i] << 3));
        }
    }
    std::vector<GifByteType> choices(planes[0].size());
    std::array<GifColorType, 256> colors{};
    if (GifQuantizeBuffer(static_cast<unsigned>(choices.size()), 1, &count, planes[0].data(), planes[1].data(),
                          planes[2].data(), choices.data(), colors.data()) != GIF_OK) {
        throw std::bad_alloc();
    }
    // giflib gives the middle of each box. The mean of the box's texels is nearer to them.
    std::vector<std::array<int, 4>> sums(count);
    for (std::size_t i = 0; i < choices.size(); ++i) {
        auto& sum = sums[choices[i]];
        sum = {sum[0] + planes[0][i] / 8, sum[1] + planes[1][i] / 8, sum[2] + planes[2][i] / 8, sum[3] + 1};
    }
    std::vector<Shade> shades;
    for (const auto& [red, green, blue, weight] : sums) {
        if (weight != 0) {
            shades.push_back(
                shade_from({(red + weight / 2) / weight, (green + weight / 2) / weight, (blue + weight / 2) / weight}));
        }
    }
    return shades;
}

/// Each texel as one of at most `count` shades.
std::vector<Shade> reduce_shades(std::vector<Shade> texels, std::size_t count) {
    const bool has_transparent = std::ranges::find(texels, kTransparent) != texels.end();
    const std::vector<Shade> kept = median_cut(texels, static_cast<int>(count) - (has_transparent ? 1 : 0));
    std::map<Shade, Shade> nearest = {{kTransparent, kTransparent}};
    for (Shade& texel : texels) {
        const auto [entry, is_new] = nearest.try_emplace(texel);
        texel = entry->second = is_new ? kept[nearest_shade(kept, texel)] : entry->second;
    }
    return texels;
}

/// Makes new entries that fit in with the palettes as they were.
class EntryMaker {
public:
    explicit EntryMaker(std::vector<Palette> palettes) : old_(std::move(palettes)), shown_(shades_of(old_[0])) {
        for (const Palette& palette : old_) {
            int& sum = brightness_.emplace_back(1);
            for (const std::uint16_t entry : palette) {
                const Channels channels = channels_of(entry);
                sum += channels[0] + channels[1] + channels[2];
            }
        }
    }

    void store(Shade shade, std::size_t index, std::vector<Palette>& palettes) const {
        const std::size_t like = nearest_shade(shown_, shade);
        for (std::size_t i = 0; i < palettes.size(); ++i) {
            palettes[i][index] = shade == kTransparent ? std::uint16_t{0} : opaque_entry(shade, like, i);
        }
    }

private:
    std::uint16_t opaque_entry(Shade shade, std::size_t like, std::size_t palette) const {
        const std::uint16_t old_shown = like < shown_.size() ? old_[0][like] : std::uint16_t{0};
        const std::uint16_t old_entry = like < shown_.size() ? old_[palette][like] : std::uint16_t{0};
        Channels channels = channels_of(old_entry);
        for (std::size_t i = 0; i < channels.size(); ++i) {
            channels[i] += (channels_of(shade)[i] - channels_of(old_shown)[i]) * brightness_[palette] / brightness_[0];
        }
        // Black is stored with its blending bit, since 0x0000 is transparent. Its neighbors must not inherit that bit.
        const bool blends = (old_entry & kBlendBit) != 0 && old_entry != kBlendBit;
        const Shade color = shade_from(channels);
        return blends || color == 0 ? color | kBlendBit : color;
    }

    std::vector<Palette> old_;
    std::vector<Shade> shown_;
    std::vector<int> brightness_;
};

/// `wanted` has no more shades than a palette has entries.
void assign_entries(IndexedTexels& texels, const std::vector<Shade>& wanted) {
    const std::vector<Shade> old = shades_of(texels.palettes[0]);
    const std::set<Shade> distinct(wanted.begin(), wanted.end());
    // Of each shade that the palette has already, the first entry is kept, and the others if there is room.
    std::map<Shade, std::size_t> entry_of;
    std::vector<bool> kept(old.size());
    for (std::size_t index = 0; index < old.size(); ++index) {
        kept[index] = distinct.contains(old[index]) && entry_of.emplace(old[index], index).second;
    }
    std::size_t spare = old.size() - distinct.size();
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const std::size_t index = texels.indices[i];
        if (old[index] == wanted[i] && !kept[index] && spare != 0) {
            kept[index] = true;
            --spare;
        }
    }
    const EntryMaker maker(texels.palettes);
    std::vector<bool> taken = kept;
    // From the top, so that transparency gets the lowest entry: in thick fog the game keeps it only in entry 0.
    for (auto shade = distinct.rbegin(); shade != distinct.rend(); ++shade) {
        if (!entry_of.contains(*shade)) {
            const std::size_t index = std::find(taken.begin(), taken.end(), false) - taken.begin();
            taken[index] = true;
            entry_of[*shade] = index;
            maker.store(*shade, index, texels.palettes);
        }
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        std::uint8_t& index = texels.indices[i];
        index = kept[index] && old[index] == wanted[i] ? index : static_cast<std::uint8_t>(entry_of[wanted[i]]);
    }
}

}  // namespace

Shade shade_of(golden::Rgba pixel) {
    return pixel.a < 128 ? kTransparent : shade_from({pixel.r >> 3, pixel.g >> 3, pixel.b >> 3});
}

Repainted repaint(IndexedTexels& texels, const std::vector<Shade>& wanted) {
    const Palette& palette = texels.palettes[0];
    if (std::ranges::equal(texels.indices, wanted, {},
                           [&palette](std::uint8_t index) { return shade_of_entry(palette[index]); })) {
        return Repainted::kNothing;
    }
    const bool fits = std::set<Shade>(wanted.begin(), wanted.end()).size() <= palette.size();
    assign_entries(texels, fits ? wanted : reduce_shades(wanted, palette.size()));
    return fits ? Repainted::kExactly : Repainted::kReduced;
}

}  // namespace psx::mod
