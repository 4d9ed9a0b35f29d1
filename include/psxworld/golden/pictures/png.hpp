// PNG files. A picture of halfwords is written as plain 8-bit RGB, each channel shifted left by 3. Its mask bits go in
// a private chunk that viewers pass over, so that reading it back gives all 16 bits. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>

namespace psx::golden {

/// Neither side of a PNG that is read may be longer.
inline constexpr int kMaxPngSide = 8192;

/// Takes any color type and depth. The result is kRgba unless write_png() made the file from halfwords.
Picture read_png(const std::filesystem::path& path);
/// `name` stands for the file in messages.
Picture decode_png(std::span<const std::uint8_t> bytes, const std::string& name);

/// Writes an alpha channel only if some pixel is not opaque. A failure leaves any old file as it was.
void write_png(const std::filesystem::path& path, const Picture& picture);
std::vector<std::uint8_t> encode_png(const Picture& picture);

}  // namespace psx::golden
