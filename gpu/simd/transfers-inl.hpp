// Fills, copies and uploads.
#if defined(PSXWORLD_SIMD_TRANSFERS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_TRANSFERS
#undef PSXWORLD_SIMD_TRANSFERS
#else
#define PSXWORLD_SIMD_TRANSFERS
#endif

#include "gpu/simd/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// Rows of pixels that do not overlap their source and do not wrap. Pitches are in pixels.
struct Move {
    const void* from;
    int from_pitch;
    std::uint16_t* to;
    int width, height;
};

/// `Width` is no more than the move's. A row's last vector overlaps the one before, which the mask settings do not
/// mind.
template <std::size_t Width, bool Masked>
HWY_INLINE void move_by(const Move move, const RasterState& raster) {
    const hn::CappedTag<std::uint16_t, Width> d;
    const hn::Repartition<std::uint8_t, decltype(d)> bytes;
    const auto set_bit = all(d, raster.set_bit());
    const auto check_bit = all(d, raster.check_bit());
    const auto* from = static_cast<const std::uint8_t*>(move.from);
    std::uint16_t* to = move.to;
    const std::size_t last = move.width - Width;
    if (!Masked && last <= Width) {
        // Most transfers are narrow, and a row of two vectors needs no loop.
        for (int row = 0; row < move.height; ++row, from += 2 * move.from_pitch, to += Vram::kPitch) {
            hn::StoreU(hn::BitCast(d, hn::LoadU(bytes, from)), d, to);
            if (last > 0) {
                hn::StoreU(hn::BitCast(d, hn::LoadU(bytes, from + 2 * last)), d, to + last);
            }
        }
        return;
    }
    // With vectors of less than a cache line, asking for the next row only pays for a picture too large for the caches.
    const bool ask_ahead = Width >= 32 || move.width > kVramWidth / 2;
    for (int row = 0; row < move.height; ++row, from += 2 * move.from_pitch, to += Vram::kPitch) {
        const auto put = [&](std::size_t x) HWY_ATTR {
            auto value = hn::BitCast(d, hn::LoadU(bytes, from + 2 * x));
            if constexpr (Masked) {
                const auto back = hn::LoadU(d, to + x);
                value = hn::IfThenElse(has_mask_bit(d, back & check_bit), back, value | set_bit);
            }
            hn::StoreU(value, d, to + x);
        };
        for (std::size_t x = 0; x < last; x += Width) {
            if (ask_ahead) {
                prepare_to_store(to + x + Vram::kPitch);
                __builtin_prefetch(from + 2 * x + 2 * move.from_pitch);
            }
            put(x);
        }
        put(last);
    }
}

/// With the widest vectors that fit a row.
template <bool Masked, std::size_t Width = kPixelLanes>
HWY_INLINE void move_widest(const Move& move, const RasterState& raster) {
    if constexpr (Width > 1) {
        if (move.width < static_cast<int>(Width)) {
            return move_widest < Masked, Width == 4 ? 1 : Width / 2 > (move, raster);
        }
    }
    move_by<Width, Masked>(move, raster);
}

PSXWORLD_NOINLINE inline void move_pixels(const Move& move, const RasterState& raster) {
    if (raster.mask.bits == 0) {
        move_widest<false>(move, raster);
    } else {
        move_widest<true>(move, raster);
    }
}

/// Packed rows to a place that may wrap.
inline void put_rows(Vram& vram, const RasterState& raster, const void* packed, const Transfer& to) {
    const auto* from = static_cast<const std::uint8_t*>(packed);
    const int x = to.x & (kVramWidth - 1);
    const int before_edge = std::min(to.width, kVramWidth - x);
    for (int y = to.y, end = to.y + to.height, rows = 0; y < end; y += rows, from += 2 * rows * to.width) {
        rows = std::min(end - y, kVramHeight - (y & (kVramHeight - 1)));
        move_pixels({from, to.width, &vram.at(x, y), before_edge, rows}, raster);
        if (before_edge < to.width) {
            move_pixels({from + 2 * before_edge, to.width, &vram.at(0, y), to.width - before_edge, rows}, raster);
        }
    }
}

inline void upload_pixels(Vram& vram, const RasterState& raster, const TransferProgress& progress, const void* packed,
                          int count) {
    const Transfer& area = progress.area;
    const auto* from = static_cast<const std::uint8_t*>(packed);
    if (count == area.width * area.height) {
        put_rows(vram, raster, from, area);
        return;
    }
    for (int done = progress.done; count > 0;) {
        const int column = done % area.width;
        const int width = std::min(area.width - column, count);
        const int height = width == area.width ? count / width : 1;
        put_rows(vram, raster, from, {area.x + column, area.y + done / area.width, width, height});
        from += 2 * width * height;
        done += width * height;
        count -= width * height;
    }
}

inline void copy_pixels(Vram& vram, const RasterState& raster, const Copy& copy) {
    const auto& [from, to] = copy;
    const bool wraps_across = std::max(from.x, to.x) + from.width > kVramWidth;
    if (!wraps_across && (from.y != to.y || std::abs(from.x - to.x) >= from.width)) {
        for (int row = 0, rows = 0; row < from.height; row += rows) {
            const int lowest = std::max((from.y + row) & (kVramHeight - 1), (to.y + row) & (kVramHeight - 1));
            rows = std::min(from.height - row, kVramHeight - lowest);
            move_pixels({&vram.at(from.x, from.y + row), Vram::kPitch, &vram.at(to.x, to.y + row), from.width, rows},
                        raster);
        }
        return;
    }
    std::array<std::uint16_t, kCopyBurst> burst;
    for (int row = 0; row < from.height; ++row) {
        const auto source = vram.row(from.y + row);
        for (int first = 0; first < from.width; first += kCopyBurst) {
            const int count = std::min(kCopyBurst, from.width - first);
            const int x = (from.x + first) & (kVramWidth - 1);
            const int before_edge = std::min(count, kVramWidth - x);
            std::copy_n(source.begin() + x, before_edge, burst.begin());
            std::copy_n(source.begin(), count - before_edge, burst.begin() + before_edge);
            put_rows(vram, raster, burst.data(), {to.x + first, to.y + row, count, 1});
        }
    }
}

/// The box does not wrap, and its sides are at multiples of the vector's width, so every store is aligned.
template <class D>
HWY_INLINE void fill_by(D d, Vram& vram, const RasterState& raster, const Box box, std::uint16_t pixel) {
    const auto value = all(d, pixel);
    const std::size_t width = box.width(), step = Vram::kPitch << raster.row_shift();
    const std::size_t end = box.bottom * Vram::kPitch;
    std::uint16_t* const left = vram.row(0).data() + box.left;
    for (std::size_t row = raster.first_drawn(box.top) * Vram::kPitch; row < end; row += step) {
        for (std::size_t column = 0; column < width; column += hn::MaxLanes(d)) {
            prepare_to_store(left + row + column + 2 * step);
            hn::Store(value, d, left + row + column);
        }
    }
}

inline void fill_pixels(Vram& vram, const RasterState& raster, const Fill& fill) {
    const Transfer& area = fill.area;
    // What runs off an edge comes round from the other side.
    for (int y = area.y; y + area.height > 0; y -= kVramHeight) {
        for (int x = area.x; x + area.width > 0; x -= kVramWidth) {
            const Box box = Box{x, y, x + area.width, y + area.height}.within({0, 0, kVramWidth, kVramHeight});
            if (kPixelLanes > 16 && (box.left | box.right) % kPixelLanes == 0) {
                fill_by(PixelLanes(), vram, raster, box, fill.pixel);
            } else {
                fill_by(hn::CappedTag<std::uint16_t, 16>(), vram, raster, box, fill.pixel);
            }
        }
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
