// Polygons: collects triangles into a batch, and sends each of a full batch the way that suits it.
#if defined(PSXWORLD_SIMD_TRIANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_TRIANGLES
#undef PSXWORLD_SIMD_TRIANGLES
#else
#define PSXWORLD_SIMD_TRIANGLES
#endif

#include <optional>

#include "gpu/simd/segments-inl.hpp"
#include "gpu/simd/textured_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class Triangles {
public:
    Triangles(State& state, const Canvas& canvas, PaletteView& palette, bool gather)
        : state_(state),
          canvas_(canvas),
          palette_(palette),
          queue_(state.vram, canvas, batch_, gather),
          rows_(state.vram, canvas, batch_, gather) {}

    /// Takes every whole polygon that `words` begins with.
    std::size_t add(std::span<const std::uint32_t> words) {
        const std::uint32_t* next = words.data();
        const std::uint32_t* const end = next + words.size();
        const std::uint32_t page_bits = with_page(state_, ~0U).bits & 0x9FF;
        std::uint32_t mode = state_.draw.mode.bits;
        while (next != end && *next >> 29 == 1 && length_of(*next) <= static_cast<std::size_t>(end - next)) {
            // The layout is worked out by arithmetic: kinds of polygon come mixed, and branches would be mispredicted.
            const std::size_t gouraud = *next >> 28 & 1;
            const std::size_t textured = *next >> 26 & 1;
            const std::size_t stride = 1 + gouraud + textured;
            mode ^= (mode ^ (next[1 + textured + stride] >> 16 & page_bits)) & (textured != 0 ? 0x9FF : 0);
            const Layout layout{stride, stride & (0 - gouraud), textured};
            const std::uint32_t style = (*next & 0xFF000000) | mode;
            add_triangle(next, layout, 0, style);
            if (Opcode::of(*next).quad()) {
                add_triangle(next, layout, 1, style);
            }
            next += length_of(*next);
        }
        state_.draw.mode = {mode};
        return next - words.data();
    }

    HWY_INLINE void finish() {
        if (batch_.count > 0) {
            draw_batch();
        }
    }

private:
    /// In words: from one vertex's position to the next, the same for colors, and from a position to its texel.
    struct Layout {
        std::size_t stride, color_stride, to_texel;
    };

    HWY_INLINE void add_triangle(const std::uint32_t* words, Layout layout, std::size_t first_vertex,
                                 std::uint32_t style) {
        const std::size_t triangle = batch_.count++;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t position = 1 + (first_vertex + corner) * layout.stride;
            batch_.position[corner][triangle] = static_cast<std::int32_t>(words[position]);
            batch_.color[corner][triangle] =
                static_cast<std::int32_t>(words[(first_vertex + corner) * layout.color_stride]);
            batch_.texel[corner][triangle] = static_cast<std::int32_t>(words[position + layout.to_texel]);
        }
        batch_.style[triangle] = static_cast<std::int32_t>(style);
        batch_.palette_word[triangle] = static_cast<std::int32_t>(words[2]);
        if (triangle + 1 == kBatchSize) {
            draw_batch();
        }
    }

    HWY_NOINLINE void draw_batch() {
        const bool careful = set_up(batch_, canvas_) || !palette_.try_to_follow_vram(canvas_);
        const std::uint16_t* const vram = state_.vram.row(0).data();
        for (std::size_t triangle = 0; triangle < batch_.count; ++triangle) {
            batch_.palette[triangle] = vram + batch_.palette_offset[triangle];
            if (HWY_UNLIKELY(careful) && draw_with_care(triangle)) {
                continue;
            }
            if (HWY_LIKELY(batch_.by_rows[triangle] == 0)) {
                queue_.add_triangle(triangle);
            } else {
                draw_by_rows(triangle);
            }
        }
        queue_.flush();
        if (!careful) {
            select_last_palette();
        }
        batch_.count = 0;
    }

    HWY_NOINLINE void draw_by_rows(std::size_t triangle) {
        if (batch_.first_row[triangle] >= batch_.end_row[triangle]) {
            return;
        }
        queue_.flush();
        if (batch_.source[triangle] == kNoTexels) {
            draw_untextured_rows(state_.vram, canvas_, batch_, triangle);
        } else {
            rows_.draw(triangle);
        }
    }

    /// After a batch that read its palettes from VRAM. Only the last change of address and what follows it matter.
    void select_last_palette() {
        std::optional<PaletteAddress> last;
        int count = 0;
        for (std::size_t triangle = batch_.count; triangle-- > 0 && count < 256;) {
            if (batch_.source[triangle] >= k15BitTexels) {
                continue;
            }
            if (last && *last != batch_.address(triangle)) {
                palette_.forget();
                break;
            }
            last = batch_.address(triangle);
            count = batch_.colors(triangle);
        }
        if (last && !palette_.try_select(canvas_, *last, count)) {
            palette_.load(*last, count);
        }
    }

    /// Takes the triangle's palette through the cache. Returns true if it has also had to draw it.
    HWY_NOINLINE bool draw_with_care(std::size_t triangle) {
        if (batch_.source[triangle] == kNoTexels) {
            return false;
        }
        if (!palette_.try_select(canvas_, batch_.address(triangle), batch_.colors(triangle))) {
            queue_.flush();
            palette_.load(batch_.address(triangle), batch_.colors(triangle));
        }
        batch_.palette[triangle] = palette_.colors();
        return canvas_.may_touch_page(batch_.mode(triangle)) && draw_if_feeding_back(triangle);
    }

    /// For a triangle whose page meets the drawing area. Texels are fetched before any queued pixel is written, so the
    /// queue is emptied if the triangle may read those. Returns true, having drawn it, if it may read its own.
    HWY_NOINLINE bool draw_if_feeding_back(std::size_t triangle) {
        Box texels{255, 255, 0, 0};
        for (const Column& words : batch_.texel) {
            const Vertex vertex = Vertex::of(0, 0, words[triangle]);
            texels = {std::min(texels.left, vertex.u), std::min(texels.top, vertex.v),
                      std::max(texels.right, vertex.u + 1), std::max(texels.bottom, vertex.v + 1)};
        }
        const Box source = canvas_.source_of(batch_.mode(triangle), texels);
        if (!canvas_.footprint.meets(source)) {
            return false;
        }
        queue_.flush();
        const Box target{batch_.left[triangle], batch_.first_row[triangle], batch_.right[triangle],
                         batch_.end_row[triangle]};
        if (!target.footprint().meets(source)) {
            return false;
        }
        for (int first = target.top; first < target.bottom; first += kIntLanes) {
            const SpanList spans(spans_of(batch_, triangle, canvas_, first));
            for (int row = 0; row < kIntLanes; ++row) {
                draw_row_in_runs(triangle, first + row, spans.left[row], spans.left[row] + spans.width[row]);
            }
        }
        return true;
    }

    void draw_row_in_runs(std::size_t triangle, int y, int left, int right) {
        const int down = y - batch_.anchor_y[triangle];
        while (left < right) {
            const int across = left - batch_.left[triangle];
            const Stepper u{batch_.u.at(triangle, across, down), static_cast<std::uint32_t>(batch_.u.step_x[triangle])};
            const Stepper v{batch_.v.at(triangle, across, down), static_cast<std::uint32_t>(batch_.v.step_x[triangle])};
            const int end = end_of_safe_run(canvas_, batch_.mode(triangle), y, left, right, u, v);
            rows_.draw_run(triangle, y, left, end);
            left = end;
        }
    }

    State& state_;
    const Canvas& canvas_;
    PaletteView& palette_;
    TriangleBatch batch_{};
    SegmentQueue queue_;
    TexturedRows rows_;
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
