// Polygons: collects triangles into a batch, and then draws each triangle by the method that suits its size.
#if defined(PSXWORLD_SIMD_TRIANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_TRIANGLES
#undef PSXWORLD_SIMD_TRIANGLES
#else
#define PSXWORLD_SIMD_TRIANGLES
#endif

#include <bit>
#include <optional>

#include "gpu/simd/chunks-inl.hpp"
#include "gpu/simd/lazy_palette_cache.hpp"
#include "gpu/simd/lazy_texture_cache.hpp"
#include "gpu/simd/textured_rows-inl.hpp"
#include "gpu/simd/through_cache-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class Triangles {
public:
    Triangles(State& state, const RasterState& raster, LazyPaletteCache& palette, LazyTextureCache& texture_cache,
              ThroughCache& through_cache, bool gather)
        : state_(state),
          raster_(raster),
          palette_(palette),
          texture_cache_(texture_cache),
          through_cache_(through_cache),
          fetcher_(state.vram, raster, batch_, gather),
          queue_(state.vram, raster, batch_, fetcher_),
          rows_(state.vram, raster, batch_, fetcher_) {}

    /// Takes every whole polygon that `words` begins with.
    HWY_INLINE std::size_t add(std::span<const std::uint32_t> words) {
        std::size_t taken = collect(words);
        while (batch_.count + 2 > kBatchSize) {
            draw_batch();
            taken += collect(words.subspan(taken));
        }
        return taken;
    }

    HWY_INLINE void finish() {
        if (batch_.count > 0) {
            draw_batch();
        }
    }

    /// Takes effect after the triangles that are waiting.
    void empty_texture_cache() {
        if (batch_.count == 0) {
            texture_cache_.empty();
        } else {
            batch_.cache_emptied |= TriangleSet{1} << batch_.count;
        }
    }

private:
    /// Where the words of a polygon are. Kinds of polygon come mixed, and branches on them would be mispredicted.
    struct Layout {
        std::uint8_t length;        ///< zero if the command is no polygon
        std::uint8_t stride;        ///< from one vertex's position to the next
        std::uint8_t color_stride;  ///< the same for colors
        std::uint8_t to_texel;      ///< from a position to its texel
        std::uint32_t mode_bits;    ///< of the draw mode, that its page word replaces

        static constexpr Layout of(Opcode opcode) {
            const auto byte = [](std::size_t words) { return static_cast<std::uint8_t>(words); };
            const std::size_t to_texel = opcode.textured() ? 1 : 0, stride = (opcode.gouraud() ? 2 : 1) + to_texel;
            return {byte(opcode.kind() == CommandKind::kPolygon ? opcode.length() : 0), byte(stride),
                    byte(opcode.gouraud() ? stride : 0), byte(to_texel), opcode.textured() ? 0x9FFU : 0};
        }
    };

    /// Copies polygons to the batch while it has room for a quad, and returns how many words that was.
    PSXWORLD_NOINLINE std::size_t collect(std::span<const std::uint32_t> words) {
        static constexpr auto kLayouts =
            table_of<Layout, 256>([](int code) { return Layout::of({static_cast<std::uint8_t>(code)}); });
        const std::uint32_t* next = words.data();
        const std::uint32_t page_bits = with_page(state_, ~0U).bits & 0x9FF;
        std::uint32_t mode = state_.draw.mode.bits;
        std::size_t count = batch_.count, left = words.size();
        while (left > 0 && count + 2 <= kBatchSize) {
            const Layout& layout = kLayouts[*next >> 24];
            const std::size_t length = layout.length, stride = layout.stride, color_stride = layout.color_stride;
            if (length - 1 >= left) {
                break;
            }
            __builtin_prefetch(next + 128);
            const std::uint32_t* const texels = next + 1 + layout.to_texel;
            mode ^= (mode ^ (texels[stride] >> 16 & page_bits)) & layout.mode_bits;
            const auto add_triangle = [&](std::size_t first_vertex) HWY_ATTR {
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    const std::size_t vertex = first_vertex + corner;
                    batch_.position[corner][count] = static_cast<std::int32_t>(next[1 + vertex * stride]);
                    batch_.color[corner][count] = static_cast<std::int32_t>(next[vertex * color_stride]);
                    batch_.texel[corner][count] = static_cast<std::int32_t>(texels[vertex * stride]);
                }
                batch_.style[count] = static_cast<std::int32_t>((*next & 0xFF000000) | mode);
                batch_.palette_word[count++] = static_cast<std::int32_t>(next[2]);
            };
            add_triangle(0);
            if ((*next & 0x08000000) != 0) {
                add_triangle(1);
            }
            next += length;
            left -= length;
        }
        batch_.count = count;
        state_.draw.mode = {mode};
        return words.size() - left;
    }

    PSXWORLD_NOINLINE void draw_batch() {
        const bool careful = set_up(batch_, raster_) || caches_may_differ_from_vram();
        const TriangleSet by_rows = triangles_with(batch_, batch_.by_rows, 1);
        if (HWY_UNLIKELY(careful)) {
            for (std::size_t triangle = 0; triangle < batch_.count; ++triangle) {
                if (!draw_with_care(triangle)) {
                    draw(triangle, triangle + 1, by_rows & TriangleSet{1} << triangle);
                }
            }
        } else {
            const std::uint16_t* const vram = state_.vram.row(0).data();
            for (std::size_t triangle = 0; triangle < kBatchSize; ++triangle) {
                batch_.palette[triangle] = vram + batch_.palette_offset[triangle];
            }
            draw(0, batch_.count, by_rows);
            select_last_palettes();
            log_last_page();
        }
        queue_.flush();
        if (emptied_before(batch_.count)) {
            texture_cache_.empty();
        }
        batch_.cache_emptied = 0;
        batch_.count = 0;
    }

    /// Triangles `first` up to `end`. Some may be left in the queue.
    HWY_INLINE void draw(std::size_t first, std::size_t end, TriangleSet by_rows) {
        for (; by_rows != 0; by_rows &= by_rows - 1) {
            const std::size_t triangle = std::countr_zero(by_rows);
            queue_.add_triangles(first, triangle);
            draw_by_rows(triangle);
            first = triangle + 1;
        }
        queue_.add_triangles(first, end);
    }

    PSXWORLD_NOINLINE void draw_by_rows(std::size_t triangle) {
        queue_.flush();
        if (batch_.source[triangle] == kNoTexels) {
            draw_untextured_rows(state_.vram, raster_, batch_, triangle);
        } else {
            rows_.draw(triangle);
        }
    }

    bool emptied_before(std::size_t triangle) const { return (batch_.cache_emptied >> triangle & 1) != 0; }

    /// Whether what earlier primitives left in the caches could make a difference to this batch.
    bool caches_may_differ_from_vram() {
        if (texture_cache_.maybe_stale() || texture_cache_.threatened_by(raster_.writable) ||
            !palette_.low_follows_vram(raster_)) {
            return true;
        }
        const std::optional<PaletteAddress> stale = palette_.stale_high_address(raster_);
        return stale && (with_source(k8BitTexels) &
                         triangles_with(batch_, batch_.palette_word, stale->bits << 16, 0x7FFF0000)) != 0;
    }

    HWY_INLINE TriangleSet with_source(Source source) const { return triangles_with(batch_, batch_.source, source); }
    static std::size_t last_of(TriangleSet set) { return std::bit_width(set) - 1; }

    /// After a batch that read its palettes from VRAM. The last 8-bit triangle decides the palette cache's high colors,
    /// and the last triangle with any palette decides its low colors.
    void select_last_palettes() {
        const TriangleSet high = with_source(k8BitTexels), low = with_source(k4BitTexels);
        if (high != 0) {
            palette_.defer(batch_.address(last_of(high)), 256);
        }
        if (low > high) {
            palette_.defer(batch_.address(last_of(low)), 16);
        }
    }

    /// After a batch that read its texels from VRAM. Only the triangles since the texture cache was last emptied have
    /// left anything in it.
    void log_last_page() {
        const TriangleSet all = (TriangleSet{1} << batch_.count) - 1;
        const std::size_t last = batch_.count - 1;
        // As keeps_texture_cache().
        const TriangleSet four_bits = triangles_with(batch_, batch_.style, 0, kDepthBits);
        const TriangleSet on_last_page = triangles_with(batch_, batch_.style, batch_.style[last], kCachedPageBits) &
                                         ((four_bits >> last & 1) != 0 ? four_bits : ~four_bits);
        const std::size_t first = last_of((all & ~on_last_page) << 1 | (all & batch_.cache_emptied) | 1);
        if (first > 0) {
            texture_cache_.empty();
        }
        texture_cache_.select(batch_.mode(first));
        texture_cache_.select(batch_.mode(last));
        TriangleSet textured = (all & ~with_source(kNoTexels)) >> first << first;
        if (textured == 0) {
            return;
        }
        const std::span<LoggedPrimitive> room = texture_cache_.room_for(std::popcount(textured));
        const DrawSettings settings = texture_cache_.settings();
        for (LoggedPrimitive& logged : room) {
            const std::size_t triangle = std::countr_zero(textured);
            textured &= textured - 1;
            logged.settings = settings;
            logged.settings.draw.mode = batch_.mode(triangle);
            describe(triangle, logged);
        }
        texture_cache_.commit(room.size());
    }

    HWY_INLINE void describe(std::size_t triangle, LoggedPrimitive& logged) const {
        logged.is_rectangle = false;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            logged.words[corner] = batch_.position[corner][triangle];
            logged.words[3 + corner] = batch_.texel[corner][triangle];
        }
    }

    /// Takes a triangle through both caches, in a batch that may draw over textures or palettes. Returns true if there
    /// is nothing left to draw.
    PSXWORLD_NOINLINE bool draw_with_care(std::size_t triangle) {
        if (emptied_before(triangle)) {
            texture_cache_.empty();
        }
        texture_cache_.select(batch_.mode(triangle));
        const Box bounds{batch_.left[triangle], batch_.first_row[triangle], batch_.right[triangle],
                         batch_.end_row[triangle]};
        const Box target = bounds.within(raster_.area).in_vram();
        if (batch_.source[triangle] == kNoTexels) {
            if (texture_cache_.threatened_by(target)) {
                queue_.flush();
                texture_cache_.prepare_for_write();
            }
            return false;
        }
        if (!palette_.try_select(raster_, batch_.address(triangle), batch_.colors(triangle))) {
            queue_.flush();
            palette_.load(batch_.address(triangle), batch_.colors(triangle));
        }
        batch_.palette[triangle] = palette_.colors();
        return target.empty() || draw_if_texels_at_risk(triangle, target);
    }

    /// Returns true, having drawn it through the cache, if the triangle may read stale texels or its own pixels.
    bool draw_if_texels_at_risk(std::size_t triangle, const Box& target) {
        LoggedPrimitive& logged = texture_cache_.next();
        describe(triangle, logged);
        const Box source = logged.source();
        // The queue fetches all its texels before it writes any pixel, so it must not hold pixels that are read here.
        if (texture_cache_.maybe_stale() || raster_.writable.meets(source) || texture_cache_.threatened_by(target)) {
            queue_.flush();
        }
        if (texture_cache_.may_bypass(target, source)) {
            texture_cache_.commit();
            return false;
        }
        const auto corner = [&](std::size_t index) {
            return Vertex::of(batch_.position[index][triangle], batch_.color[index][triangle],
                              batch_.texel[index][triangle]);
        };
        palette_.settle();
        const DrawSettings& settings = texture_cache_.settings();
        const TriangleShape shape({corner(0), corner(1), corner(2)}, settings.draw.offset, texture_cache_.row_order());
        through_cache_.draw(shape, settings, batch_.opcode(triangle), settings.draw.mode.dither());
        return true;
    }

    State& state_;
    const RasterState& raster_;
    LazyPaletteCache& palette_;
    LazyTextureCache& texture_cache_;
    ThroughCache& through_cache_;
    TriangleBatch batch_{};
    TexelFetcher fetcher_;
    ChunkQueue queue_;
    TexturedRows rows_;
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
