#include "gpu/detail/timer.hpp"

#include <algorithm>

namespace psx::gpu::detail {
namespace {

// All are in ticks. Those without a remark were fitted to published console timings.
constexpr int kClock = DrawTime::kTicksPerClock;
constexpr int kFlatSetUp = 43 * kClock;
constexpr int kTexturedSetUp = 90 * kClock;  // more than flat
constexpr int kShadedSetUp = 135 * kClock;   // more than flat
constexpr int kPaletteColor = 66;
constexpr int kCacheMiss = 600;
constexpr int kSkippedRow = 64;
constexpr int kFillBurst = 70;  // 16 pixels
constexpr int kFillRow = 338;
constexpr int kCopyPixel = 82;
constexpr int kCopyRow = 1340;
constexpr int kUploadWord = 109;
constexpr int kReadBackWord = 141;
constexpr int kLineStart = 9 * kClock;  // unmeasured
constexpr int kLineStep = kClock;       // unmeasured

/// That checking the mask costs as much as blending is unmeasured.
bool reads_vram(Opcode opcode, const DrawRegisters& draw) { return opcode.semi_transparent() || draw.mask.check(); }

}  // namespace

void Timer::copy_caches() {
    std::ranges::transform(state_.texture_cache.entries, tags_.begin(), &TextureCache::Entry::tag);
    palette_ = state_.palette;
}

void Timer::count(std::span<const std::uint32_t> words) {
    switch (Opcode::of(words[0]).kind()) {
        case CommandKind::kPolygon:
            return count_polygon(Polygon::decode(words));
        case CommandKind::kRectangle:
            return count_rectangle(Rectangle::decode(words));
        case CommandKind::kLine:
            return count_line(Line::decode(words));
        case CommandKind::kFill:
            return count_fill(Fill::decode(words));
        case CommandKind::kCopy: {
            const Transfer area = Copy::decode(words).from;
            return count_transfer(std::int64_t{area.height} * (kCopyRow + kCopyPixel * area.width));
        }
        case CommandKind::kUpload:
            return count_transfer(kUploadWord * static_cast<std::int64_t>(Transfer::decode(words).words()));
        case CommandKind::kDownload:
            return count_transfer(kReadBackWord * static_cast<std::int64_t>(Transfer::decode(words).words()));
        case CommandKind::kSetting:
            // Setting the texture window waits for drawing to end, so it exposes the whole of the next set-up.
            if (Setting{Opcode::of(words[0]).bits} == Setting::kTextureWindow) {
                state_.still_drawing = 0;
            }
            return;
        default:
            return;
    }
}

void Timer::count_polygon(const Polygon& polygon) {
    constexpr RowCost kFlat{128, 67, 0}, kFlatReading{314, 101, 0};
    constexpr RowCost kInterpolated{149, 0, 65}, kInterpolatedReading{204, 0, 65};
    const Opcode opcode = polygon.opcode;
    DrawSettings settings = DrawSettings::of(state_);
    if (opcode.textured()) {
        settings.draw.mode = with_page(state_, polygon.page.bits);
        if (!keeps_texture_cache(state_.draw.mode, settings.draw.mode)) {
            empty_texture_cache();
        }
        count_palette(polygon.palette, settings.draw.mode.depth());
    }
    const bool reads = reads_vram(opcode, settings.draw);
    const RowCost cost = opcode.textured() || opcode.gouraud() ? (reads ? kInterpolatedReading : kInterpolated)
                                                               : (reads ? kFlatReading : kFlat);
    const int set_up = kFlatSetUp + (opcode.textured() ? kTexturedSetUp : 0) + (opcode.gouraud() ? kShadedSetUp : 0);
    for (int index = 0; index + 3 <= polygon.count; ++index) {
        state_.time.set_up += std::max<std::int64_t>(set_up - state_.still_drawing, 0);
        count_rows(TriangleShape(triangle_of(polygon, index), settings.draw.offset), settings, cost, opcode.textured());
    }
}

void Timer::count_rectangle(const Rectangle& rectangle) {
    constexpr RowCost kPlain{185, 67, 0}, kFlatReading{314, 101, 0};
    const DrawSettings settings = DrawSettings::of(state_);
    const bool textured = rectangle.opcode.textured();
    if (textured) {
        count_palette(rectangle.palette, settings.draw.mode.depth());
    }
    count_rows(RectangleShape(rectangle, settings.draw.offset, settings.draw.mode), settings,
               !textured && reads_vram(rectangle.opcode, settings.draw) ? kFlatReading : kPlain, textured);
}

template <class Shape>
void Timer::count_rows(const Shape& shape, const DrawSettings& settings, RowCost cost, bool textured) {
    std::int64_t ticks = 0, misses = 0;
    if (!shape.dropped()) {
        shape.for_each_row(drawing_area(settings.draw), [&](const Row& row) {
            if (settings.skips(row.y)) {
                ticks += kSkippedRow;
            } else if (row.left >= row.right) {
                ticks += cost.row;
            } else {
                const int pairs = (row.right + 1) / 2 - row.left / 2;  // A pair starts at an even x.
                ticks += cost.row + cost.pair * pairs + cost.pixel * (row.right - row.left);
            }
        });
        if (textured) {
            for_each_line_read(shape, settings, [&](std::size_t entry, std::uint32_t tag) {
                misses += std::exchange(tags_[entry], tag) != tag ? 1 : 0;
            });
        }
    }
    state_.time.pixels += ticks;
    state_.time.cache_misses += kCacheMiss * misses;
    state_.time.miss_count += misses;
    state_.still_drawing = ticks + kCacheMiss * misses;
}

void Timer::count_line(const Line& line) {
    const LineShape shape(line, state_.draw.offset);
    state_.still_drawing = kLineStart + (shape.too_large() ? 0 : kLineStep * shape.steps());
    state_.time.pixels += state_.still_drawing;
}

void Timer::count_fill(const Fill& fill) {
    const DrawSettings settings = DrawSettings::of(state_);
    std::int64_t ticks = 0;
    for (int y = fill.area.y; y < fill.area.y + fill.area.height; ++y) {
        ticks += settings.skips(y) ? kSkippedRow : kFillRow + kFillBurst * (fill.area.width / 16);
    }
    count_transfer(ticks);
}

void Timer::count_transfer(std::int64_t ticks) {
    state_.time.transfers += ticks;
    state_.still_drawing = ticks;
}

void Timer::count_palette(PaletteAddress address, TextureDepth depth) {
    if (const int count = palette_.colors_to_load(address, palette_size(depth)); count > 0) {
        palette_.note_load(address, count);
        state_.time.palettes += kPaletteColor * count;
    }
}

}  // namespace psx::gpu::detail
