// Seeded streams of GPU commands, made to run into each other: primitives sample the drawing area, transfers overwrite
// textures and palettes in use, and everything is sometimes at an edge of VRAM or of its range.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/vram.hpp>

namespace psx::test {

class RandomCommands {
public:
    explicit RandomCommands(std::uint32_t seed) : random_(seed) {}

    std::uint32_t word() { return static_cast<std::uint32_t>(random_()); }
    int between(int low, int high) { return low + static_cast<int>(word() % (high - low + 1)); }
    bool one_in(int count) { return word() % count == 0; }
    int one_of(std::initializer_list<int> values) { return values.begin()[word() % values.size()]; }

    std::vector<std::uint32_t> take() { return std::exchange(words_, {}); }

    /// All of VRAM. About one pixel in eight is transparent.
    void noise() {
        send({0xA0000000, 0, 0});
        pixels(gpu::kVramWidth * gpu::kVramHeight / 2);
    }

    /// A new drawing area of at most this size, and an offset. In half of them textures and palettes stay clear of it.
    void scene(int size) {
        apart_ = one_in(2);
        left_ =
            apart_ ? between(0, 100) : one_of({0, between(0, 1023), between(0, 1023), 1024 - std::min(size, 1024) / 2});
        top_ = apart_ ? between(0, 100) : one_of({0, between(0, 511), between(0, 511), 500, between(0, 1023)});
        right_ = std::min(left_ + between(size / 2, size), apart_ ? 511 : 1023);
        bottom_ = std::min(top_ + between(size / 2, size), apart_ ? 511 : 1023);
        if (one_in(40)) {
            std::swap(left_, right_);
        }
        send({0xE3000000 | corner(left_, top_), 0xE4000000 | corner(right_, bottom_)});
        offset();
    }

    /// From now on the texture page stays the same for about this many commands, so that the caches live that long.
    void keep_pages_for(int commands) { page_life_ = commands; }

    void setting() {
        switch (between(0, 7)) {
            case 0:
                return send({0xE2000000 | (one_in(2) ? 0 : word() & 0xFFFFFF)});
            case 1:
                return send({0xE6000000 | (one_in(2) ? 0 : word() & 3)});
            case 2:
                return !one_in(2 * page_life_) ? offset() : send({0x01000000});
            default:
                return send({0xE1000000 | page() | (word() & (one_in(3) ? 0x3E00 : 0x600))});
        }
    }

    /// Vertices are up to `reach` from a place in the drawing area.
    void polygon(int reach) {
        const std::uint32_t command = 0x20000000 | (word() & 0x1FFFFFFF);
        const gpu::Opcode opcode = gpu::Opcode::of(command);
        const std::uint32_t mode = page();
        choose_place();
        const int shift_u = between(-2, 2), shift_v = between(-1, 1), style = between(0, 2);
        const std::uint32_t base = word();
        send({command});
        for (int vertex = 0; vertex < (opcode.quad() ? 4 : 3); ++vertex) {
            if (vertex > 0 && opcode.gouraud()) {
                send({word()});
            }
            const int x = coordinate(x_, reach), y = coordinate(y_, reach / (reach > 256 ? 2 : 1));
            send({position(x, y)});
            if (opcode.textured()) {
                const std::uint32_t texel = style == 0   ? word()
                                            : style == 1 ? base + (word() & 0x0F0F)
                                                         : under(mode, x + shift_u, y + shift_v);
                send({(texel & 0xFFFF) | (vertex == 0 ? palette() : vertex == 1 ? mode : word()) << 16});
            }
        }
        mode_ = opcode.textured() ? mode : mode_;
    }

    /// An upright textured quad, with up to 5 texels to a pixel.
    void picture(int size) {
        const std::uint32_t command = 0x2C000000 | (word() & 0x13FFFFFF), mode = page();
        choose_place();
        const int width = between(1, size), height = between(1, size);
        const int across = std::min(between(0, 5 * width), 255);
        const int u = one_of({0, 255 - across, between(0, 255 - across)});
        const std::array v{between(0, 255), between(0, 255)};
        send({command});
        for (int vertex = 0; vertex < 4; ++vertex) {
            if (vertex > 0 && gpu::Opcode::of(command).gouraud()) {
                send({word()});
            }
            const int right = vertex % 2, lower = vertex / 2;
            send({position(x_ - width / 2 + right * width, y_ - height / 2 + lower * height),
                  (u + right * across) | v[lower] << 8 | (vertex == 0 ? palette() : mode) << 16});
        }
    }

    void rectangle(int reach) {
        const std::uint32_t command = 0x60000000 | (word() & 0x1F000000) | (one_in(2) ? 0x808080 : word() & 0xFFFFFF);
        choose_place();
        const int x = coordinate(x_, reach), y = coordinate(y_, reach);
        send({command, position(x, y)});
        if (gpu::Opcode::of(command).textured()) {
            send({(one_in(2) ? word() & 0xFFFF : under(mode_, x + between(-3, 3), y + between(-1, 1))) | palette()
                                                                                                             << 16});
        }
        if ((command & 0x18000000) == 0) {
            send({pair(between(0, 2 * reach), between(0, 2 * reach))});
        }
    }

    void line(int reach) {
        const std::uint32_t command = 0x40000000 | (word() & 0x1FFFFFFF);
        const gpu::Opcode opcode = gpu::Opcode::of(command);
        choose_place();
        send({command});
        for (int vertex = 0, count = opcode.polyline() ? between(2, 5) : 2; vertex < count; ++vertex) {
            if (vertex > 0 && opcode.gouraud()) {
                send({word() & 0xFFFFFF});
            }
            const int x = coordinate(x_, reach), y = coordinate(y_, reach);
            send({position(x, y) & 0x07FF07FF});
        }
        if (opcode.polyline()) {
            send({0x55555555});
        }
    }

    /// A fill, a copy or an upload.
    void transfer(int size) {
        const std::uint32_t place = busy_place();
        const std::uint32_t extent = pair(one_in(8) ? between(0, 1024) : between(1, size), between(1, size));
        switch (between(0, 2)) {
            case 0:
                return send({0x02000000 | (word() & 0xFFFFFF), place, extent});
            case 1:
                return send({0x80000000, one_in(2) ? busy_place() : place + pair(between(-9, 9), between(-1, 1)), place,
                             extent});
            default:
                send({0xA0000000, place, extent});
                return pixels(gpu::Transfer::of(place, extent).words());
        }
    }

    /// A fill, which unlike the other transfers leaves the texture cache as it is.
    void fill(int size) {
        send({0x02000000 | (word() & 0xFFFFFF), busy_place(), pair(between(1, size), between(1, size))});
    }

    /// Returns how many words there are to read.
    std::size_t download() {
        const std::uint32_t extent = pair(between(1, 20), between(1, 20));
        send({0xC0000000, busy_place(), extent});
        return gpu::Transfer::of(0, extent).words();
    }

    void send(std::initializer_list<std::uint32_t> words) { words_.insert(words_.end(), words); }

private:
    static std::uint32_t corner(int x, int y) { return x | y << 10; }
    static std::uint32_t pair(int x, int y) { return (x & 0xFFFF) | static_cast<std::uint32_t>(y) << 16; }

    /// The texel of a page that lies at this place in VRAM, if any does.
    static std::uint32_t under(std::uint32_t mode, int x, int y) {
        const gpu::DrawMode page{mode};
        return ((x - page.page_x()) << (2 - static_cast<int>(page.depth())) & 255) | (y & 255) << 8;
    }

    void pixels(std::size_t words) {
        for (; words > 0; --words) {
            const std::uint32_t bits = word();
            words_.push_back(bits & (bits % 7 == 0 ? 0xFFFF : ~0U) & (bits % 9 == 0 ? 0xFFFF0000 : ~0U));
        }
    }

    void offset() {
        offset_x_ = one_in(4) ? between(-1024, 1023) : left_;
        offset_y_ = one_in(4) ? between(-1024, 1023) : top_;
        send({0xE5000000 | (offset_x_ & 2047) | (offset_y_ & 2047) << 11});
    }

    void choose_place() {
        x_ = between(std::min(left_, right_), std::max(left_, right_));
        y_ = between(top_, bottom_);
    }

    /// Often level with another, since ties have rules of their own.
    int coordinate(int middle, int reach) {
        return middle + (one_in(4) ? one_of({-reach, 0, reach - 1, reach}) : between(-reach, reach));
    }

    std::uint32_t position(int x, int y) { return pair(x - offset_x_, y - offset_y_) ^ (word() & 0xF800F800); }

    std::uint32_t page() {
        if (page_life_ > 1 && !one_in(page_life_)) {
            constexpr std::uint32_t kDepth = 0x180;  // A step between 8 and 15 bits keeps the texture cache.
            return mode_ = (mode_ & kDepth) != 0 && one_in(8) ? (mode_ & ~kDepth) | between(1, 3) << 7 : mode_;
        }
        const std::uint32_t style = word() & 0x1E0;
        const std::uint32_t over_area = left_ / 64 | (top_ & 256) >> 4;
        return mode_ = style | (apart_ ? between(8, 12) | (word() & 16) : one_in(2) ? over_area : word() & 31);
    }

    std::uint32_t palette() {
        if (one_in(3)) {
            std::swap(palette_, earlier_palette_);
        } else if (one_in(2)) {
            const int x = apart_ ? between(32, 63) : one_of({left_ / 16, between(0, 63), 63});
            palette_ = x | (one_in(2) ? between(top_, bottom_) & 511 : between(0, 511)) << 6;
        }
        return palette_ | (word() & 0x8000);
    }

    /// On the drawing area, the palette or the page in use, or at the far corner of VRAM.
    std::uint32_t busy_place() {
        choose_place();
        const gpu::PaletteAddress address = gpu::PaletteAddress::of(palette_ << 16);
        const gpu::DrawMode page{mode_};
        switch (between(0, 3)) {
            case 0:
                return pair(x_, y_);
            case 1:
                return pair(address.x() + between(-4, 8), address.y() - between(0, 1));
            case 2:
                return pair(page.page_x() + between(0, 63), page.page_y() + between(0, 255));
            default:
                return pair(between(1000, 1023), between(495, 511));
        }
    }

    std::mt19937 random_;
    std::vector<std::uint32_t> words_;
    bool apart_ = false;
    int left_ = 0, top_ = 0, right_ = 0, bottom_ = 0, offset_x_ = 0, offset_y_ = 0, x_ = 0, y_ = 0;
    std::uint32_t mode_ = 0, palette_ = 0, earlier_palette_ = 0;
    int page_life_ = 1;
};

}  // namespace psx::test
