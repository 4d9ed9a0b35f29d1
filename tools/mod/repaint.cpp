#include "tools/mod/repaint.hpp"

#include <gif_lib.h>
#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <new>
#include <set>
#include <span>

namespace psx::mod {
namespace {

constexpr std::uint16_t kBlendBit = 0x8000;

using Channels = std::array<int, 3>;

constexpr Channels channels_of(std::uint16_t color) { return {color & 31, color >> 5 & 31, color >> 10 & 31}; }

Shade shade_from(const Channels& channels) {
    const auto at = [&channels](std::size_t i) { return std::clamp(channels[i], 0, 31) << 5 * i; };
    return static_cast<Shade>(at(0) | at(1) | at(2));
}

int distance_between(Shade a, Shade b) {
    const int red = (a & 31) - (b & 31);
    const int green = (a >> 5 & 31) - (b >> 5 & 31);
    const int blue = (a >> 10) - (b >> 10);
    return red * red + green * green + blue * blue;
}

/// The index of the nearest opaque shade, or the size of `shades` if none is opaque.
std::size_t nearest_shade(const std::vector<Shade>& shades, Shade wanted) {
    std::size_t best = shades.size();
    int least = INT_MAX;
    std::size_t index = 0;
    for (const Shade shade : shades) {
        if (const int distance = distance_between(shade, wanted); shade != kTransparent && distance < least) {
            least = distance;
            best = index;
        }
        ++index;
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
    std::vector<Shade> shades;
    for (const GifColorType& color : std::span(colors).first(count)) {
        shades.push_back(shade_from({color.Red >> 3, color.Green >> 3, color.Blue >> 3}));
    }
    return shades;
}

/// Moves each kept color to the mean of the texels that are nearest to it, and a color that no texel wants to one of
/// the texels that are served worst. giflib's boxes can be long and thin, and a few such steps make up for that.
void center_shades(const std::map<Shade, int>& counts, std::vector<Shade>& kept) {
    std::vector<std::array<int, 4>> sums(kept.size());
    // For each kept color, the distance of its farthest texel, and that texel.
    std::vector<std::pair<int, Shade>> farthest(kept.size());
    for (const auto& [shade, count] : counts) {
        const Channels channels = channels_of(shade);
        const std::size_t nearest = nearest_shade(kept, shade);
        std::array<int, 4>& sum = sums[nearest];
        sum = {sum[0] + count * channels[0], sum[1] + count * channels[1], sum[2] + count * channels[2],
               sum[3] + count};
        farthest[nearest] = std::max(farthest[nearest], {distance_between(kept[nearest], shade), shade});
    }
    std::ranges::sort(farthest);
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (const auto [red, green, blue, weight] = sums[i]; weight != 0) {
            kept[i] =
                shade_from({(red + weight / 2) / weight, (green + weight / 2) / weight, (blue + weight / 2) / weight});
        } else {
            kept[i] = farthest.back().second;
            farthest.pop_back();
        }
    }
}

/// Each texel as one of at most `count` shades.
std::vector<Shade> reduce_shades(std::vector<Shade> texels, std::size_t count) {
    constexpr int kCenteringSteps = 3;
    std::map<Shade, int> counts;
    for (const Shade texel : texels) {
        ++counts[texel];
    }
    std::vector<Shade> kept = median_cut(texels, static_cast<int>(count - counts.erase(kTransparent)));
    for (int step = 0; step < kCenteringSteps; ++step) {
        center_shades(counts, kept);
    }
    std::map<Shade, Shade> nearest = {{kTransparent, kTransparent}};
    for (const auto& entry : counts) {
        nearest[entry.first] = kept[nearest_shade(kept, entry.first)];
    }
    for (Shade& texel : texels) {
        texel = nearest[texel];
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
    for (const auto shade : std::vector(distinct.rbegin(), distinct.rend())) {
        if (!entry_of.contains(shade)) {
            const std::size_t index = std::find(taken.begin(), taken.end(), false) - taken.begin();
            taken[index] = true;
            entry_of[shade] = index;
            maker.store(shade, index, texels.palettes);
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
