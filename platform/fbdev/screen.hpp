// A framebuffer device, or a file that stands in for one, mapped into memory.
#pragma once

#include <linux/fb.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include <psxworld/gpu/scan_out.hpp>

namespace psx::fbdev {

struct Layout {
    int width = 0, height = 0;
    gpu::PixelFormat format = gpu::PixelFormat::kXrgb8888;
    std::size_t pitch = 0;
    std::size_t offset = 0;  ///< of the first visible pixel, in bytes

    bool operator==(const Layout&) const = default;
};

/// From what a driver reports. `device` names it in the files::InputError for a mode that we cannot draw.
Layout layout_of(const fb_var_screeninfo& mode, const fb_fix_screeninfo& memory, const std::string& device);

class Screen {
public:
    /// `layout_text` is Options::layout. Throws files::InputError.
    Screen(const std::filesystem::path& path, const std::string& layout_text);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    const gpu::Framebuffer& framebuffer() const { return framebuffer_; }
    bool is_device() const { return is_device_; }

private:
    std::span<std::byte> mapping_;
    gpu::Framebuffer framebuffer_;
    bool is_device_ = false;
};

}  // namespace psx::fbdev
