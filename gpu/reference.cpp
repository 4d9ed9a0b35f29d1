#include "gpu/detail/reference.hpp"

#include <algorithm>
#include <utility>

#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {
namespace {

int blend_channel(Blend blend, int back, int front) {
    switch (blend) {
        case Blend::kAverage:
            return (back + front) >> 1;
        case Blend::kAdd:
            return std::min(back + front, 31);
        case Blend::kSubtract:
            return std::max(back - front, 0);
        case Blend::kAddQuarter:
            break;
    }
    return std::min(back + (front >> 2), 31);
}

}  // namespace

std::size_t Reference::draw_polygons(std::span<const std::uint32_t> words) {
    const Polygon polygon = Polygon::decode(words);
    if (polygon.opcode.textured()) {
        const DrawMode mode = with_page(state_, polygon.page.bits);
        if (!keeps_texture_cache(state_.draw.mode, mode)) {
            empty_texture_cache();
        }
        state_.draw.mode = mode;
        load_palette(polygon.palette);
    }
    for (int index = 0; index + 3 <= polygon.count; ++index) {
        draw_triangle(DrawSettings::of(state_), polygon.opcode, triangle_of(polygon, index));
    }
    return polygon.opcode.length();
}

std::size_t Reference::draw_rectangles(std::span<const std::uint32_t> words) {
    const Rectangle rectangle = Rectangle::decode(words);
    if (rectangle.opcode.textured()) {
        load_palette(rectangle.palette);
    }
    draw_rectangle(DrawSettings::of(state_), rectangle);
    return rectangle.opcode.length();
}

void Reference::draw_triangle(const DrawSettings& settings, Opcode opcode, const Corners& corners) {
    const bool dither = settings.draw.mode.dither() && (opcode.gouraud() || opcode.textured());
    const RowOrder order = use_texture_cache_ ? RowOrder::kAwayFromAnchor : RowOrder::kTopDown;
    draw_shape(settings, opcode, dither, TriangleShape(corners, settings.draw.offset, order));
}

void Reference::draw_rectangle(const DrawSettings& settings, const Rectangle& rectangle) {
    draw_shape(settings, rectangle.opcode, false, RectangleShape(rectangle, settings.draw.offset, settings.draw.mode));
}

template <class Shape>
void Reference::draw_shape(const DrawSettings& settings, Opcode opcode, bool dither, const Shape& shape) {
    if (shape.dropped()) {
        return;
    }
    const Plane r = shape.plane(&Vertex::r), g = shape.plane(&Vertex::g), b = shape.plane(&Vertex::b);
    const Plane u = shape.plane(&Vertex::u), v = shape.plane(&Vertex::v);
    shape.for_each_row(drawing_area(settings.draw), [&](const Row& row) {
        const int y = row.y;
        for (int x = row.left; x < row.right && !settings.skips(y); ++x) {
            draw_pixel(settings.draw, opcode, dither,
                       {x, y, r.at(x, y), g.at(x, y), b.at(x, y), u.at(x, y), v.at(x, y)});
        }
    });
}

void Reference::draw_line(const Line& line) {
    const DrawSettings settings = DrawSettings::of(state_);
    const LineShape shape(line, settings.draw.offset);
    for (int step = 0; step <= shape.steps() && !shape.too_large(); ++step) {
        const Vertex at = shape.pixel(step);
        if (drawing_area(settings.draw).contains(at.x, at.y) && !settings.skips(at.y)) {
            draw_pixel(settings.draw, line.opcode, settings.draw.mode.dither(), at);
        }
    }
}

/// A textured primitive does this before it draws, even if it then draws nothing.
void Reference::load_palette(PaletteAddress address) {
    if (const int count = state_.palette.colors_to_load(address, palette_size(state_.draw.mode.depth())); count > 0) {
        copy_colors(state_, address, 0, count);
        state_.palette.note_load(address, count);
    }
}

std::uint16_t Reference::read_texel(const DrawRegisters& draw, const Vertex& at) {
    const TextureDepth depth = draw.mode.depth();
    const TexturePlacement texture(draw.mode, draw.window);
    const int x = texture.x_of(at.u), y = texture.y_of(at.v);
    std::uint16_t halfword = state_.vram.at(x, y);
    bool missed = false;
    if (use_texture_cache_) {
        TextureCache::Entry& entry = state_.texture_cache.entries[TextureCache::entry_for(depth, x, y)];
        missed = entry.tag != TextureCache::tag_of(x, y);
        if (missed) {
            entry = read_cache_line(state_.vram, TextureCache::tag_of(x, y));
        }
        halfword = entry.halfwords[x % TextureCache::kLineWidth];
    }
    const std::uint16_t value = texture.value_in(halfword, at.u);
    const bool direct = depth == TextureDepth::k15Bit;
    const std::uint16_t color = direct ? value : state_.palette.colors[value];
    if (observer_ != nullptr) {
        const PaletteAddress palette = state_.palette.address;
        observer_->on_texel_read({at.x, at.y & (kVramHeight - 1), x, y, missed, value,
                                  texture.value_in(state_.vram.at(x, y), at.u), color,
                                  direct ? color : state_.vram.at(palette.x() + value, palette.y())});
    }
    return color;
}

void Reference::draw_pixel(const DrawRegisters& draw, Opcode opcode, bool dither, const Vertex& at) {
    const std::uint16_t texel = opcode.textured() ? read_texel(draw, at) : 0;
    if (opcode.textured() && texel == 0) {
        return;
    }
    const bool blended = opcode.semi_transparent() && (!opcode.textured() || (texel & kMaskBit) != 0);
    const int noise = dither ? kDither[at.y & 3][at.x & 3] : 0;
    const std::uint16_t back = state_.vram.at(at.x, at.y);

    const auto channel = [&](int color, int shift) {
        int value = texel >> shift & 31;
        if (!opcode.raw_texture()) {
            value = std::clamp((opcode.textured() ? value * color >> 4 : color) + noise, 0, 255) >> 3;
        }
        return (blended ? blend_channel(draw.mode.blend(), back >> shift & 31, value) : value) << shift;
    };
    const int pixel = channel(at.r, 0) | channel(at.g, 5) | channel(at.b, 10) | (texel & kMaskBit);
    store_masked(draw.mask, at.x, at.y, static_cast<std::uint16_t>(pixel));
}

void Reference::fill(const Fill& fill) {
    for (int y = fill.area.y; y < fill.area.y + fill.area.height; ++y) {
        if ((y & 1) == skipped_rows(state_)) {
            continue;
        }
        for (int x = fill.area.x; x < fill.area.x + fill.area.width; ++x) {
            store(x, y, fill.pixel);
        }
    }
}

void Reference::copy(const Copy& copy) {
    std::array<std::uint16_t, kCopyBurst> burst{};
    for (int row = 0; row < copy.from.height; ++row) {
        for (int first = 0; first < copy.from.width; first += kCopyBurst) {
            const int count = std::min(kCopyBurst, copy.from.width - first);
            for (int index = 0; index < count; ++index) {
                burst[index] = state_.vram.at(copy.from.x + first + index, copy.from.y + row);
            }
            for (int index = 0; index < count; ++index) {
                store_masked(state_.draw.mask, copy.to.x + first + index, copy.to.y + row, burst[index]);
            }
        }
    }
}

void Reference::upload(const TransferProgress& progress, const std::uint32_t* words, int count) {
    const Transfer& area = progress.area;
    for (int index = 0; index < count; ++index) {
        const int place = progress.done + index;
        store_masked(state_.draw.mask, area.x + place % area.width, area.y + place / area.width,
                     static_cast<std::uint16_t>(words[index / 2] >> index % 2 * 16));
    }
}

void Reference::store_masked(MaskSetting mask, int x, int y, std::uint16_t pixel) {
    if (!mask.check() || (state_.vram.at(x, y) & kMaskBit) == 0) {
        store(x, y, mask.set() ? pixel | kMaskBit : pixel);
    } else if (observer_ != nullptr) {
        observer_->on_masked_pixel(x & (kVramWidth - 1), y & (kVramHeight - 1));
    }
}

void Reference::store(int x, int y, std::uint16_t pixel) {
    const std::uint16_t before = std::exchange(state_.vram.at(x, y), pixel);
    if (observer_ != nullptr) {
        observer_->on_pixel(x & (kVramWidth - 1), y & (kVramHeight - 1), before, pixel);
    }
}

}  // namespace psx::gpu::detail
