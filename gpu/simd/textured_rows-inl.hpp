// Large textured triangles. The texels of several rows are located, end to end in one list; then all are fetched and
// colored, with no lane wasted; then the rows are shaded.
#if defined(PSXWORLD_SIMD_TEXTURED_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_TEXTURED_ROWS
#undef PSXWORLD_SIMD_TEXTURED_ROWS
#else
#define PSXWORLD_SIMD_TEXTURED_ROWS
#endif

#include "gpu/simd/fetch-inl.hpp"
#include "gpu/simd/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class TexturedRows {
public:
    TexturedRows(Vram& vram, const RasterState& raster, const TriangleBatch& batch, TexelFetcher& fetcher)
        : vram_(vram), raster_(raster), batch_(batch), fetcher_(fetcher) {}

    PSXWORLD_NOINLINE void draw(std::size_t triangle) {
        const bool gouraud = batch_.opcode(triangle).gouraud();
        const Shader shader = shader_for(gouraud, batch_.blend[triangle]);
        const bool level = is_level(triangle);
        for (int first = batch_.first_row[triangle]; first < batch_.end_row[triangle];) {
            first = gouraud ? band_.find<true, true>(raster_, batch_, triangle, first)
                            : band_.find<false, true>(raster_, batch_, triangle, first);
            for (int row = 0; row < band_.count;) {
                const Rows rows = level ? (this->*kLevelReaders[batch_.source[triangle]])(triangle, row)
                                        : fetch(triangle, locate(triangle, row));
                (this->*shader)(triangle, rows);
                row = rows.end;
            }
        }
    }

private:
    static constexpr int kCapacity = kVramWidth;
    static_assert(kCapacity <= TexelFetcher::kLongestList * kPixelLanes);

    /// Rows `first` up to `end` of the band.
    struct Rows {
        int first, end;
        int pixels;
    };

    /// Calls put(row, at, end) for as many rows as there is room for, to fill that part of texels_.
    template <class Put>
    HWY_INLINE Rows pack_rows(int first, Put put) {
        const int count = band_.count;
        int row = first, total = 0;
        for (; row < count && total + band_.width(row) <= kCapacity; ++row) {
            const int at = std::exchange(total, total + band_.width(row));
            put(row, at, total);
        }
        return {first, row, total};
    }

    /// Lists the coordinates of rows.
    HWY_INLINE Rows locate(std::size_t triangle, int first) {
        Ramp u(batch_.u, triangle), v(batch_.v, triangle);
        return pack_rows(first, [&](int row, int at, int end) HWY_ATTR {
            u.start(band_.us, row);
            v.start(band_.vs, row);
            do {
                hn::StoreU(coordinates_of(u.next(), v.next()), PixelLanes(), &texels_[at]);
                at += kPixelLanes;
            } while (at < end);
        });
    }

    /// For TexelFetcher. Colors take the place of the coordinates.
    struct List {
        static constexpr bool kOneTriangle = true;
        std::size_t owner, count;
        std::uint16_t* first;

        std::size_t size() const { return count; }
        std::size_t triangle(std::size_t /*index*/) const { return owner; }
        std::uint16_t* texels(std::size_t index) const { return first + index * kPixelLanes; }
        HWY_INLINE Pixels coordinates(std::size_t index) const { return hn::Load(PixelLanes(), texels(index)); }
    };

    HWY_INLINE Rows fetch(std::size_t triangle, Rows rows) {
        const List list{triangle, static_cast<std::size_t>(rows.pixels + kPixelLanes - 1) / kPixelLanes,
                        texels_.data()};
        if (batch_.source[triangle] == k4BitTexels) {
            fetcher_.fetch<k4BitTexels>(list);
        } else if (batch_.source[triangle] == k8BitTexels) {
            fetcher_.fetch<k8BitTexels>(list);
        } else {
            fetcher_.fetch<k15BitTexels>(list);
        }
        return rows;
    }

    /// Whether each row of pixels reads one row of the texture from left to right, and so slowly that the texels of 8
    /// pixels lie in 16 bytes. Pictures that are drawn as quads do.
    HWY_INLINE bool is_level(std::size_t triangle) const {
        static constexpr std::array<unsigned, kNoTexels> kLongestStep{4 * kOne, 2 * kOne, kOne};
        const DrawMode mode = batch_.mode(triangle);
        return batch_.v.step_x[triangle] == 0 &&
               static_cast<unsigned>(batch_.u.step_x[triangle]) <= kLongestStep[batch_.source[triangle]] &&
               raster_.window.bits == 0 && mode.page_x() + (256 >> texel_shift(mode.depth())) <= kVramWidth;
    }

    /// Does the work of locate() and fetch() for a triangle that is_level(), with one load for every 8 texels.
    template <Source Depth>
    PSXWORLD_NOINLINE Rows read_level(std::size_t triangle, int first) {
        const PixelLanes d;
        const DrawMode mode = batch_.mode(triangle);
        const auto* const page = reinterpret_cast<const std::uint8_t*>(&vram_.at(mode.page_x(), mode.page_y()));
        const TexelColors<Depth> colors(batch_.palette[triangle]);
        const std::size_t step = batch_.u.step_x[triangle];
        Ramp u(batch_.u, triangle);
        return pack_rows(first, [&](int row, int at, int end) HWY_ATTR {
            const std::uint8_t* const texels = page + (band_.vs.at(row) >> kFractionBits) * 2 * Vram::kPitch;
            u.start(band_.us, row);
            for (std::size_t first_u = band_.us.at(row); at < end; at += kPixelLanes, first_u += step * kPixelLanes) {
                const Pixels groups = join_groups(d, [&](std::size_t lane) HWY_ATTR {
                    const std::size_t byte = ((first_u + step * lane) >> kFractionBits & 255) << Depth >> 1;
                    return hn::BitCast(GroupLanes(), hn::LoadU(hn::Full128<std::uint8_t>(), texels + byte));
                });
                const Pixels columns = high_bytes(u.next());
                const Pixels bytes = Depth == k4BitTexels   ? hn::ShiftRight<1>(columns)
                                     : Depth == k8BitTexels ? columns
                                                            : columns + columns;
                const Pixels bits = pick_bytes(groups, byte_pairs(bytes - hn::Broadcast<0>(bytes)));
                hn::StoreU(colors.of(bits, columns), d, &texels_[at]);
            }
        });
    }

    static constexpr std::array kLevelReaders{&TexturedRows::read_level<k4BitTexels>,
                                              &TexturedRows::read_level<k8BitTexels>,
                                              &TexturedRows::read_level<k15BitTexels>};

    template <bool Gouraud, int BlendMode>
    PSXWORLD_NOINLINE void shade(std::size_t triangle, Rows rows) {
        const PixelLanes d;
        const TexelOutput<PixelLanes> output(raster_);
        Ramp r(batch_.r, triangle), g(batch_.g, triangle), b(batch_.b, triangle);
        const auto doubled = [&](const Planes& plane)
                                 HWY_ATTR { return hn::ShiftLeft<1>(high_bytes(from_pair(plane.start[triangle]))); };
        const Pixels red = doubled(batch_.r), green = doubled(batch_.g), blue = doubled(batch_.b);
        std::uint16_t* const vram = vram_.row(0).data();
        const std::uint16_t* texels = texels_.data();
        for (int row = rows.first; row < rows.end; ++row) {
            const Pixels bias = from_four(kDitherBiases[band_.phases[row]]);
            if constexpr (Gouraud) {
                r.start(band_.reds, row);
                g.start(band_.greens, row);
                b.start(band_.blues, row);
            }
            std::uint16_t* const to = vram + band_.targets[row];
            const int width = band_.width(row);
            Pixels cover = cover_of(d, from_pair(band_.widths[row]));
            for (int x = 0; x < width; x += kPixelLanes) {
                const Pixels texel = hn::LoadU(d, texels + x);
                const Pixels front = Gouraud ? modulate(texel, r.next(), g.next(), b.next(), bias)
                                             : modulate_flat(d, texel, red, green, blue, bias);
                output.put(BlendMode, texel, front, cover, to + x);
                cover = hn::SaturatedSub(cover, pixels(kPixelLanes));
            }
            texels += width;
        }
    }

    using Shader = void (TexturedRows::*)(std::size_t, Rows);

    template <bool Gouraud>
    static constexpr std::array<Shader, kOpaque + 1> kShaders{
        &TexturedRows::shade<Gouraud, 0>, &TexturedRows::shade<Gouraud, 1>, &TexturedRows::shade<Gouraud, 2>,
        &TexturedRows::shade<Gouraud, 3>, &TexturedRows::shade<Gouraud, kOpaque>};

    static Shader shader_for(bool gouraud, int blend_mode) {
        return (gouraud ? kShaders<true> : kShaders<false>)[blend_mode];
    }

    Vram& vram_;
    const RasterState& raster_;
    const TriangleBatch& batch_;
    TexelFetcher& fetcher_;
    Band band_{};
    alignas(64) std::array<std::uint16_t, kCapacity + kPixelLanes> texels_{};
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
