#include <psxworld/gpu/scan_out.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

namespace psx::gpu {
namespace {

template <PixelFormat Format>
using ScreenPixel = std::conditional_t<bytes_per_pixel(Format) == 2, std::uint16_t, std::uint32_t>;

template <PixelFormat Format>
constexpr ScreenPixel<Format> screen_pixel(std::uint32_t r, std::uint32_t g, std::uint32_t b) {
    if constexpr (Format == PixelFormat::kRgb555) {
        return static_cast<std::uint16_t>(r >> 3 << 10 | g >> 3 << 5 | b >> 3);
    } else if constexpr (Format == PixelFormat::kRgb565) {
        return static_cast<std::uint16_t>(r >> 3 << 11 | g >> 2 << 5 | b >> 3);
    } else if constexpr (Format == PixelFormat::kXrgb8888) {
        return 0xFF000000 | r << 16 | g << 8 | b;
    } else {
        return 0xFF000000 | b << 16 | g << 8 | r;
    }
}

template <PixelFormat Format>
void convert_row(const Vram& vram, const DisplayArea& area, int row, std::span<ScreenPixel<Format>> out) {
    const auto source = vram.row(area.y + row);
    if (area.true_color) {
        const auto byte = [&](int index) -> std::uint32_t {
            return source[(area.x + index / 2) & (kVramWidth - 1)] >> index % 2 * 8 & 255;
        };
        for (int x = 0; x < area.width; ++x) {
            out[x] = screen_pixel<Format>(byte(3 * x), byte(3 * x + 1), byte(3 * x + 2));
        }
        return;
    }
    const auto convert = [](std::uint32_t pixel) {
        const auto widen = [](std::uint32_t channel) { return (channel & 31) << 3 | (channel & 31) >> 2; };
        return screen_pixel<Format>(widen(pixel), widen(pixel >> 5), widen(pixel >> 10));
    };
    const int left = area.x & (kVramWidth - 1);
    const int before_edge = std::min(area.width, kVramWidth - left);
    std::ranges::transform(source.subspan(left, before_edge), out.begin(), convert);
    std::ranges::transform(source.first(area.width - before_edge), out.begin() + before_edge, convert);
}

/// Writes one row of the target, which shows `picture` from `left` on.
template <class Pixel>
void stretch_row(std::span<const Pixel> picture, std::int64_t left, int scale, Pixel black, int width, std::byte* out) {
    std::int64_t x = 0;
    const auto repeat_until = [&](std::int64_t end, Pixel pixel) {
        for (end = std::min<std::int64_t>(end, width); x < end; ++x) {
            std::memcpy(out + x * sizeof pixel, &pixel, sizeof pixel);
        }
    };
    repeat_until(left, black);
    if (scale == 1 && left >= 0 && !picture.empty()) {
        std::memcpy(out + x * sizeof(Pixel), picture.data(), picture.size_bytes());
        x += std::ssize(picture);
    } else {
        for (const Pixel pixel : picture) {
            left += scale;
            repeat_until(left, pixel);
        }
    }
    repeat_until(width, black);
}

template <PixelFormat Format>
void scan_out_as(const Vram& vram, const DisplayArea& area, const Framebuffer& target, int scale) {
    using Pixel = ScreenPixel<Format>;
    const std::int64_t left = (target.width - std::int64_t{area.width} * scale) >> 1;
    const std::int64_t top = (target.height - std::int64_t{area.height} * scale) >> 1;
    std::array<Pixel, kVramWidth> converted{};
    std::int64_t converted_row = -1;
    for (int y = 0; y < target.height; ++y) {
        const std::int64_t row = (y - top) / scale;
        const bool shown = area.enabled && y >= top && row < area.height;
        if (shown && row != converted_row) {
            convert_row<Format>(vram, area, static_cast<int>(row), converted);
            converted_row = row;
        }
        stretch_row<Pixel>(std::span(converted).first(shown ? area.width : 0), left, scale,
                           screen_pixel<Format>(0, 0, 0), target.width, target.memory.data() + y * target.pitch);
    }
}

bool rows_fit(const Framebuffer& target) {
    const std::size_t row = target.width * bytes_per_pixel(target.format);
    return row <= target.pitch && row <= target.memory.size() &&
           static_cast<std::size_t>(target.height - 1) <= (target.memory.size() - row) / target.pitch;
}

}  // namespace

DisplayArea display_area(const DisplayRegisters& registers) {
    const DisplayMode mode = registers.mode;
    const int first_clock = static_cast<int>(registers.horizontal_range & 0xFFF);
    const int end_clock = static_cast<int>(registers.horizontal_range >> 12 & 0xFFF);
    const int first_line = static_cast<int>(registers.vertical_range & 0x3FF);
    const int end_line = std::min(static_cast<int>(registers.vertical_range >> 10 & 0x3FF), mode.pal() ? 314 : 263);
    const int width = (std::max(end_clock - first_clock, 0) / mode.clocks_per_pixel() + 2) & ~3;
    const int height = std::max(end_line - first_line, 0) * (mode.double_height() ? 2 : 1);
    return {registers.start_x(), registers.start_y(), width, height, mode.true_color(), registers.enabled};
}

bool scan_out(const Vram& vram, const DisplayArea& area, const Framebuffer& target, int scale) {
    if (scale < 0 || target.width < 0 || target.height < 0 || area.width < 0 || area.width > kVramWidth ||
        area.height < 0) {
        return false;
    }
    if (target.width == 0 || target.height == 0) {
        return true;
    }
    if (!rows_fit(target)) {
        return false;
    }
    if (scale == kScaleToFit) {
        scale = std::max(1, std::min(target.width / std::max(area.width, 1), target.height / std::max(area.height, 1)));
    }
    switch (target.format) {
        case PixelFormat::kRgb555:
            scan_out_as<PixelFormat::kRgb555>(vram, area, target, scale);
            return true;
        case PixelFormat::kRgb565:
            scan_out_as<PixelFormat::kRgb565>(vram, area, target, scale);
            return true;
        case PixelFormat::kXrgb8888:
            scan_out_as<PixelFormat::kXrgb8888>(vram, area, target, scale);
            return true;
        case PixelFormat::kXbgr8888:
            scan_out_as<PixelFormat::kXbgr8888>(vram, area, target, scale);
            return true;
    }
    return false;
}

}  // namespace psx::gpu
