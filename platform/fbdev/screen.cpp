#include "platform/fbdev/screen.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "platform/fbdev/descriptor.hpp"
#include "platform/files/words.hpp"

namespace psx::fbdev {
namespace {

constexpr std::uint32_t kLargestSide = 8192;
constexpr std::uint32_t kLargestPitch = 65536;

struct KnownFormat {
    std::string_view name;
    gpu::PixelFormat format;
    /// The pixel's size, then the offset and length of red, green and blue, all in bits.
    std::array<std::uint32_t, 7> bits;
};

constexpr std::array kKnownFormats{KnownFormat{"rgb555", gpu::PixelFormat::kRgb555, {16, 10, 5, 5, 5, 0, 5}},
                                   KnownFormat{"rgb565", gpu::PixelFormat::kRgb565, {16, 11, 5, 5, 6, 0, 5}},
                                   KnownFormat{"xrgb8888", gpu::PixelFormat::kXrgb8888, {32, 16, 8, 8, 8, 0, 8}},
                                   KnownFormat{"xbgr8888", gpu::PixelFormat::kXbgr8888, {32, 0, 8, 8, 8, 16, 8}}};
constexpr std::string_view kFormatNames = "rgb555, rgb565, xrgb8888 or xbgr8888";

/// A pitch of 0 means that rows have no padding.
Layout checked_layout(std::uint32_t width, std::uint32_t height, gpu::PixelFormat format, std::size_t pitch,
                      const std::string& device) {
    if (width == 0 || height == 0 || width > kLargestSide || height > kLargestSide) {
        throw files::InputError(device, fmt::format("{} x {}: each side must be 1 to {}", width, height, kLargestSide));
    }
    const std::size_t row = width * gpu::bytes_per_pixel(format);
    if (pitch != 0 && (pitch < row || pitch > kLargestPitch)) {
        throw files::InputError(device,
                                fmt::format("the pitch is {}, and must be {} to {}", pitch, row, kLargestPitch));
    }
    return {static_cast<int>(width), static_cast<int>(height), format, std::max(pitch, row)};
}

Layout parse_layout(const std::string& text, const std::string& device) {
    std::string lower = files::lower_case(text);
    std::erase(lower, ' ');
    std::string_view rest = lower;
    const auto refuse = [&] {
        return files::InputError(
            device,
            fmt::format("the layout \"{}\" is not WIDTHxHEIGHT:FORMAT[:PITCH], with FORMAT {}", text, kFormatNames));
    };
    const auto field = [&rest](char separator) {
        const std::string_view taken = rest.substr(0, rest.find(separator));
        rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
        return taken;
    };
    const auto number = [&refuse](std::string_view digits) {
        const std::optional<std::uint32_t> value = files::parse_number<std::uint32_t>(digits);
        if (!value) {
            throw refuse();
        }
        return *value;
    };
    const std::uint32_t width = number(field('x'));
    const std::uint32_t height = number(field(':'));
    const auto known = std::ranges::find(kKnownFormats, field(':'), &KnownFormat::name);
    if (known == kKnownFormats.end()) {
        throw refuse();
    }
    return checked_layout(width, height, known->format, rest.empty() ? 0 : number(rest), device);
}

}  // namespace

Layout layout_of(const fb_var_screeninfo& mode, const fb_fix_screeninfo& memory, const std::string& device) {
    const std::array bits{mode.bits_per_pixel, mode.red.offset,  mode.red.length, mode.green.offset,
                          mode.green.length,   mode.blue.offset, mode.blue.length};
    const auto known = std::ranges::find(kKnownFormats, bits, &KnownFormat::bits);
    if (known == kKnownFormats.end() || memory.type != FB_TYPE_PACKED_PIXELS) {
        throw files::InputError(device, fmt::format("its {}-bit pixels are not {}; \"fbset -depth 32\" may help",
                                                    mode.bits_per_pixel, kFormatNames));
    }
    Layout layout = checked_layout(mode.xres, mode.yres, known->format, memory.line_length, device);
    layout.offset = mode.yoffset * layout.pitch + mode.xoffset * gpu::bytes_per_pixel(layout.format);
    return layout;
}

Screen::Screen(const std::filesystem::path& path, const std::string& layout_text) {
    const std::string name = path.string();
    const Descriptor device(path, O_RDWR, "video");
    struct stat status {};
    fb_var_screeninfo mode{};
    fb_fix_screeninfo memory{};
    is_device_ = fstat(device.number(), &status) != 0 || !S_ISREG(status.st_mode);
    if (is_device_ && (ioctl(device.number(), FBIOGET_VSCREENINFO, &mode) != 0 ||
                       ioctl(device.number(), FBIOGET_FSCREENINFO, &memory) != 0)) {
        throw files::InputError(name, "it is not a framebuffer");
    }
    if (!is_device_ && layout_text.empty()) {
        throw files::InputError(name, "a plain file needs a layout, such as 640x480:xrgb8888");
    }

    const Layout layout = layout_text.empty() ? layout_of(mode, memory, name) : parse_layout(layout_text, name);
    const std::size_t visible = (layout.height - 1) * layout.pitch + layout.width * gpu::bytes_per_pixel(layout.format);
    const std::size_t size = is_device_ ? memory.smem_len : status.st_size;
    if (layout.offset + visible > size) {
        throw files::InputError(name,
                                fmt::format("it has {} bytes, and its layout needs {}", size, layout.offset + visible));
    }
    // The mapping starts at a page, and a driver's memory need not.
    const std::size_t start = memory.smem_start % sysconf(_SC_PAGESIZE) + layout.offset;
    void* address = mmap(nullptr, start + visible, PROT_READ | PROT_WRITE, MAP_SHARED, device.number(), 0);
    if (address == MAP_FAILED) {
        throw files::InputError(name, fmt::format("cannot map it: {}", std::strerror(errno)));
    }
    mapping_ = {static_cast<std::byte*>(address), start + visible};
    framebuffer_ = {mapping_.subspan(start), layout.width, layout.height, layout.pitch, layout.format};
}

Screen::~Screen() { munmap(mapping_.data(), mapping_.size()); }

}  // namespace psx::fbdev
