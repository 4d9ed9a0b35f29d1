#include "gpu/detail/reference.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {
namespace {

constexpr std::int64_t kOne = 1 << kFractionBits;

using Corners = std::array<Vertex, 3>;

/// Twice the triangle's area, signed.
int area_of(const Corners& v) { return (v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[2].x - v[0].x) * (v[1].y - v[0].y); }

/// The leftmost vertex. Of two that tie, 1 goes before 0, 2 before 1, and 0 before 2.
const Vertex& anchor_of(const Corners& v) {
    if (v[1].x <= v[0].x) {
        return v[2].x <= v[1].x ? v[2] : v[1];
    }
    return v[2].x < v[0].x ? v[2] : v[0];
}

/// One attribute across a triangle. Its steps are cut toward zero, so it is exact only at the anchor.
class Plane {
public:
    Plane(const Corners& v, int Vertex::*attribute) {
        const int first = v[1].*attribute - v[0].*attribute;
        const int second = v[2].*attribute - v[0].*attribute;
        const Vertex& anchor = anchor_of(v);
        step_x_ = kOne * (first * (v[2].y - v[0].y) - second * (v[1].y - v[0].y)) / area_of(v);
        step_y_ = kOne * ((v[1].x - v[0].x) * second - (v[2].x - v[0].x) * first) / area_of(v);
        origin_ = kOne * anchor.*attribute + kOne / 2 - step_x_ * anchor.x - step_y_ * anchor.y;
    }

    int at(int x, int y) const {
        return static_cast<int>((origin_ + step_x_ * x + step_y_ * y) >> kFractionBits & 255);
    }

private:
    std::int64_t origin_, step_x_, step_y_;
};

/// The first column at or to the right of where the edge crosses row y.
int crossing(const Vertex& upper, const Vertex& lower, int y) {
    const int run = (lower.x - upper.x) * (y - upper.y);
    const int rise = lower.y - upper.y;
    return upper.x + run / rise + (run % rise > 0 ? 1 : 0);
}

/// What a textured primitive does before it draws, even if it then draws nothing.
void load_palette(State& state, PaletteAddress address) {
    const int count = palette_size(state.draw.mode.depth());
    if (count > 0 && !state.palette.holds(address, count)) {
        copy_palette(state, address, count);
    }
}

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
        state_.draw.mode = with_page(state_, polygon.page.bits);
        load_palette(state_, polygon.palette);
    }
    const auto& v = polygon.vertices;
    draw_triangle(polygon.opcode, {v[0], v[1], v[2]});
    if (polygon.opcode.quad()) {
        draw_triangle(polygon.opcode, {v[1], v[2], v[3]});
    }
    return polygon.opcode.length();
}

void Reference::draw_triangle(Opcode opcode, Corners vertices) {
    const DrawRegisters& draw = state_.draw;
    const auto [min_x, max_x] = std::minmax({vertices[0].x, vertices[1].x, vertices[2].x});
    const auto [min_y, max_y] = std::minmax({vertices[0].y, vertices[1].y, vertices[2].y});
    if (max_x - min_x >= kTooWide || max_y - min_y >= kTooTall || area_of(vertices) == 0) {
        return;
    }
    for (Vertex& vertex : vertices) {
        vertex.x += draw.offset.x() + wrap_shift(min_x + draw.offset.x());
        vertex.y += draw.offset.y() + wrap_shift(min_y + draw.offset.y());
    }

    const Plane r(vertices, &Vertex::r), g(vertices, &Vertex::g), b(vertices, &Vertex::b);
    const Plane u(vertices, &Vertex::u), v(vertices, &Vertex::v);
    const bool dither = draw.mode.dither() && (opcode.gouraud() || opcode.textured());

    std::ranges::sort(vertices, {}, &Vertex::y);
    const auto& [top, middle, bottom] = vertices;
    for (int y = std::max(top.y, draw.top_left.y()); y < std::min(bottom.y, draw.bottom_right.y() + 1); ++y) {
        const int long_side = crossing(top, bottom, y);
        const int short_side = y < middle.y ? crossing(top, middle, y) : crossing(middle, bottom, y);
        const int end = std::min(std::max(long_side, short_side), draw.bottom_right.x() + 1);
        for (int x = std::max(std::min(long_side, short_side), draw.top_left.x()); x < end; ++x) {
            draw_pixel(opcode, dither, {x, y, r.at(x, y), g.at(x, y), b.at(x, y), u.at(x, y), v.at(x, y)});
        }
    }
}

std::size_t Reference::draw_rectangles(std::span<const std::uint32_t> words) {
    const Rectangle rectangle = Rectangle::decode(words);
    const DrawRegisters& draw = state_.draw;
    if (rectangle.opcode.textured()) {
        load_palette(state_, rectangle.palette);
    }
    const Vertex& corner = rectangle.corner;
    const int left = signed_11(corner.x + draw.offset.x());
    const int top = signed_11(corner.y + draw.offset.y());
    const int right = std::min(left + rectangle.width - 1, draw.bottom_right.x());
    const int bottom = std::min(top + rectangle.height - 1, draw.bottom_right.y());
    for (int y = std::max(top, draw.top_left.y()); y <= bottom; ++y) {
        for (int x = std::max(left, draw.top_left.x()); x <= right; ++x) {
            const int u = draw.mode.flip_x() ? (corner.u | 1) - (x - left) : corner.u + (x - left);
            const int v = draw.mode.flip_y() ? corner.v - (y - top) : corner.v + (y - top);
            draw_pixel(rectangle.opcode, false, {x, y, corner.r, corner.g, corner.b, u, v});
        }
    }
    return rectangle.opcode.length();
}

void Reference::draw_line(const Line& line) {
    Vertex from = line.from;
    Vertex to = line.to;
    if (std::abs(to.x - from.x) >= kTooWide || std::abs(to.y - from.y) >= kTooTall) {
        return;
    }
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    if (from.x >= to.x && steps > 0) {
        std::swap(from, to);
    }

    // A position has 32 fraction bits, starts just short of the pixel's center, and its step is rounded away from zero.
    const auto position = [&](int first, int last, int nudge, int step) {
        const std::int64_t distance = std::int64_t{last - first} << 32;
        const std::int64_t stride = steps == 0 ? 0 : (distance + (distance < 0 ? 1 - steps : steps - 1)) / steps;
        return first + static_cast<int>(((std::int64_t{1} << 31) - nudge + stride * step) >> 32);
    };
    const auto color = [&](int first, int last, int step) {
        const std::int64_t stride = steps == 0 ? 0 : kOne * (last - first) / steps;
        return first + static_cast<int>((kOne / 2 + stride * step) >> kFractionBits);
    };
    const DrawRegisters& draw = state_.draw;
    for (int step = 0; step <= steps; ++step) {
        const int x = signed_11(position(from.x, to.x, 1024, step) + draw.offset.x());
        const int y = signed_11(position(from.y, to.y, to.y < from.y ? 1024 : 0, step) + draw.offset.y());
        draw_pixel(line.opcode, draw.mode.dither(),
                   {x, y, color(from.r, to.r, step), color(from.g, to.g, step), color(from.b, to.b, step)});
    }
}

bool Reference::may_draw_at(int x, int y) const {
    const DrawRegisters& draw = state_.draw;
    return x >= draw.top_left.x() && x <= draw.bottom_right.x() && y >= draw.top_left.y() &&
           y <= draw.bottom_right.y() && (y & 1) != skipped_rows(state_);
}

std::uint16_t Reference::texel_at(int u, int v) const {
    const DrawMode mode = state_.draw.mode;
    const int column = state_.draw.window.u(u);
    const int y = mode.page_y() + state_.draw.window.v(v);
    switch (mode.depth()) {
        case TextureDepth::k4Bit:
            return state_.palette.colors[state_.vram.at(mode.page_x() + column / 4, y) >> column % 4 * 4 & 15];
        case TextureDepth::k8Bit:
            return state_.palette.colors[state_.vram.at(mode.page_x() + column / 2, y) >> column % 2 * 8 & 255];
        case TextureDepth::k15Bit:
            break;
    }
    return state_.vram.at(mode.page_x() + column, y);
}

void Reference::draw_pixel(Opcode opcode, bool dither, const Vertex& at) {
    if (!may_draw_at(at.x, at.y)) {
        return;
    }
    const std::uint16_t texel = opcode.textured() ? texel_at(at.u, at.v) : 0;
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
        return (blended ? blend_channel(state_.draw.mode.blend(), back >> shift & 31, value) : value) << shift;
    };
    const int pixel = channel(at.r, 0) | channel(at.g, 5) | channel(at.b, 10) | (texel & kMaskBit);
    store_masked(at.x, at.y, static_cast<std::uint16_t>(pixel));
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
                store_masked(copy.to.x + first + index, copy.to.y + row, burst[index]);
            }
        }
    }
}

void Reference::upload(const TransferProgress& progress, const std::uint32_t* words, int count) {
    const Transfer& area = progress.area;
    for (int index = 0; index < count; ++index) {
        const int place = progress.done + index;
        store_masked(area.x + place % area.width, area.y + place / area.width,
                     static_cast<std::uint16_t>(words[index / 2] >> index % 2 * 16));
    }
}

void Reference::store_masked(int x, int y, std::uint16_t pixel) {
    const MaskSetting mask = state_.draw.mask;
    if (!mask.check() || (state_.vram.at(x, y) & kMaskBit) == 0) {
        store(x, y, mask.set() ? pixel | kMaskBit : pixel);
    }
}

void Reference::store(int x, int y, std::uint16_t pixel) {
    const std::uint16_t before = std::exchange(state_.vram.at(x, y), pixel);
    if (observer_ != nullptr) {
        observer_->on_pixel(x & (kVramWidth - 1), y & (kVramHeight - 1), before, pixel);
    }
}

}  // namespace psx::gpu::detail
