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
    TexturedRows(Vram& vram, const RasterState& raster, const TriangleBatch& batch, bool gather)
        : vram_(vram), raster_(raster), batch_(batch), gather_(gather) {}

    HWY_NOINLINE void draw(std::size_t triangle) {
        const int end_row = batch_.end_row[triangle];
        for (int first = batch_.first_row[triangle]; first < end_row; first += kIntLanes) {
            draw_band(triangle, spans_of(batch_, triangle, raster_, first), std::min(kIntLanes, end_row - first));
        }
    }

private:
    static constexpr int kCapacity = kVramWidth;

    /// Rows `first` up to `end` of a band.
    struct Rows {
        int first, end;
    };

    HWY_NOINLINE void draw_band(std::size_t triangle, const Spans& spans, int count) {
        const Band band(batch_, triangle, spans);
        const IntLanes d;
        hn::Store(hn::ShiftLeft<32 - 20>(starts_of(batch_.u, batch_, triangle, spans)), d, u_starts_.data());
        hn::Store(hn::ShiftLeft<32 - 20>(starts_of(batch_.v, batch_, triangle, spans)), d, v_starts_.data());
        for (Rows rows{0, 0}; rows.end < count; rows.first = rows.end) {
            int total = 0;
            for (; rows.end < count && total + band.spans.width[rows.end] <= kCapacity; ++rows.end) {
                total += band.spans.width[rows.end];
            }
            switch (batch_.source[triangle]) {
                case k4BitTexels:
                    fetch<k4BitTexels>(triangle, band, rows, total);
                    break;
                case k8BitTexels:
                    fetch<k8BitTexels>(triangle, band, rows, total);
                    break;
                default:
                    fetch<k15BitTexels>(triangle, band, rows, total);
                    break;
            }
            (this->*shader_for(batch_.opcode(triangle).gouraud(), batch_.blend[triangle]))(triangle, band, rows);
        }
    }

    /// A lane for each pixel: u and v are 8.24, so they wrap by themselves, and their top bytes make one pair.
    /// If `Gather`, each texel is fetched at once, while the next is located. Otherwise its offset is stored.
    template <Source Depth, bool Gather>
    HWY_INLINE void locate_texels(std::size_t triangle, const Band& band, Rows rows) {
        constexpr int kShift = texel_shift(static_cast<TextureDepth>(Depth));
        const TextureWindow window = raster_.window;
        const DrawMode mode = batch_.mode(triangle);
        const Pixels keep = from_pair((255 & ~window.mask_u()) | (255 & ~window.mask_v()) << 16);
        const Pixels corner =
            from_pair((window.u(0) + (mode.page_x() << kShift)) | (window.v(0) + mode.page_y()) << 16);
        const Pixels wrap = from_pair(((kVramWidth << kShift) - 1) | (kVramHeight - 1) << 16);
        const Ints scales = ints(Depth == k15BitTexels ? 2 | 2 * Vram::kPitch << 16 : 1 | Vram::kPitch << kShift << 16);
        const Ints step_u = hn::ShiftLeft<32 - 20>(ints(batch_.u.step_x[triangle]));
        const Ints step_v = hn::ShiftLeft<32 - 20>(ints(batch_.v.step_x[triangle]));
        const Ints across_u = step_u * lane_numbers(IntLanes()), stride_u = step_u * ints(kIntLanes);
        const Ints across_v = step_v * lane_numbers(IntLanes()), stride_v = step_v * ints(kIntLanes);

        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_.row(0).data());
        std::size_t end = 0;
        for (int row = rows.first; row < rows.end; ++row) {
            Ints u = ints(u_starts_[row]) + across_u;
            Ints v = ints(v_starts_[row]) + across_v;
            std::size_t at = end;
            for (end += band.spans.width[row]; at < end; at += kIntLanes, u += stride_u, v += stride_v) {
                const Pixels both = high_bytes(
                    hn::OddEven(hn::BitCast(PixelLanes(), v), hn::BitCast(PixelLanes(), hn::ShiftRight<16>(u))));
                Ints offsets = dot_halves(hn::BitCast(IntLanes(), ((both & keep) + corner) & wrap), scales);
                const Ints odd = offsets & ints(1);
                if constexpr (Depth == k4BitTexels) {
                    offsets = hn::ShiftRight<1>(offsets);
                }
                if constexpr (Gather) {
                    const Ints bits = gather_words(vram, offsets);
                    store_low_halves(Depth == k4BitTexels ? bits >> hn::ShiftLeft<2>(odd) : bits, &texels_[at]);
                } else {
                    hn::StoreU(offsets, IntLanes(), &offsets_[at]);
                    if constexpr (Depth == k4BitTexels) {
                        store_low_halves(odd, &columns_[at]);
                    }
                }
            }
        }
    }

    static HWY_INLINE void store_low_halves(Ints values, std::uint16_t* to) {
        const hn::Rebind<std::uint16_t, IntLanes> narrow;
        hn::StoreU(hn::TruncateTo(narrow, hn::BitCast(hn::RebindToUnsigned<IntLanes>(), values)), narrow, to);
    }

    /// The last vector may take in offsets that are left from earlier rows, which is harmless: they lie in VRAM.
    template <Source Depth>
    HWY_NOINLINE void fetch(std::size_t triangle, const Band& band, Rows rows, std::size_t total) {
        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_.row(0).data());
        const std::uint16_t* palette = batch_.palette[triangle];
        if (kHasGathers && gather_) {
            locate_texels<Depth, kHasGathers>(triangle, band, rows);
            if constexpr (Depth == k8BitTexels && !kHasWidePermute) {
                for (std::size_t at = 0; at < total; at += kPixelLanes) {
                    hn::Store(gather_colors(palette, hn::Load(PixelLanes(), &texels_[at])), PixelLanes(), &texels_[at]);
                }
                return;
            }
        } else {
            locate_texels<Depth, false>(triangle, band, rows);
            if (Depth == k8BitTexels && !kHasWidePermute) {
                for (std::size_t at = 0; at < total; at += kPixelLanes) {
                    fetch_through_palette(vram, &offsets_[at], palette, &texels_[at]);
                }
                return;
            }
            for (std::size_t at = 0; at < total; at += kPixelLanes) {
                fetch_by_loads(vram, &offsets_[at], &texels_[at]);
            }
        }
        if constexpr (Depth != k15BitTexels) {
            const TexelColors<Depth> colors(palette);
            for (std::size_t at = 0; at < total; at += kPixelLanes) {
                color_in_place(colors, &texels_[at], &columns_[at]);
            }
        }
    }

    template <bool Gouraud, int BlendMode>
    HWY_NOINLINE void shade(std::size_t triangle, const Band& band, Rows rows) {
        const PixelLanes d;
        const TexelOutput<PixelLanes> output(raster_);
        Ramp r(batch_.r, triangle), g(batch_.g, triangle), b(batch_.b, triangle);
        const auto level = [&](const Planes& plane) { return static_cast<std::uint32_t>(plane.start[triangle]) >> 24; };
        Pixels red = pixels(level(batch_.r)), green = pixels(level(batch_.g)), blue = pixels(level(batch_.b));
        const std::uint16_t* texels = texels_.data();
        for (int row = rows.first; row < rows.end; ++row) {
            const Pixels bias = from_four(kDitherBiases[band.phases[row]]);
            if constexpr (Gouraud) {
                r.start(band.reds, row);
                g.start(band.greens, row);
                b.start(band.blues, row);
            }
            std::uint16_t* const to = vram_.row(0).data() + band.targets[row];
            const int width = band.spans.width[row];
            for (int x = 0; x < width; x += kPixelLanes) {
                if constexpr (Gouraud) {
                    red = high_bytes(r.next());
                    green = high_bytes(g.next());
                    blue = high_bytes(b.next());
                }
                const Pixels texel = hn::LoadU(d, texels + x);
                output.put(BlendMode, texel, modulate(d, texel, red, green, blue, bias), first_lanes(d, width - x),
                           to + x);
            }
            texels += width;
        }
    }

    using Shader = void (TexturedRows::*)(std::size_t, const Band&, Rows);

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
    bool gather_;

    alignas(64) std::array<std::int32_t, kIntLanes> u_starts_{}, v_starts_{};
    alignas(64) std::array<std::int32_t, kCapacity + kPixelLanes> offsets_{};
    alignas(64) std::array<std::uint16_t, kCapacity + kPixelLanes> texels_{};
    alignas(64) std::array<std::uint16_t, kCapacity + kPixelLanes> columns_{};  ///< the low bit of u; 0 with gathers
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
