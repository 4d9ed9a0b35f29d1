// PNG files row by row. <psxworld/golden/pictures/png.hpp> is the public form, for whole pictures.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "golden/pictures/rows.hpp"

namespace psx::golden {

/// The bytes of a PNG file, refused past the limit for such a file.
std::vector<std::uint8_t> read_png_bytes(const std::filesystem::path& path);

/// A PNG whose chunks have been checked and whose pixels have yet to be decoded. Failures throw files::InputError.
class PngFile {
public:
    /// `bytes` must outlive this object and its rows().
    PngFile(std::span<const std::uint8_t> bytes, std::string name);

    std::int64_t pixel_count() const { return std::int64_t{width_} * height_; }
    /// The names of chunks that have a wrong checksum and do not bear on the pixels. They are passed over.
    const std::vector<std::string>& damaged_chunks() const { return damaged_chunks_; }

    Picture decode() const;
    /// Decodes rows as they are asked for. An interlaced file has to be decoded whole.
    Rows rows() const;

private:
    void check_chunks();
    Picture decode_colors() const;
    /// Bit 15 of each pixel, eight to a byte.
    std::vector<std::uint8_t> unpack_mask() const;

    std::span<const std::uint8_t> bytes_;
    std::string name_;
    int width_ = 0, height_ = 0;
    bool interlaced_ = false;
    bool has_mask_ = false;
    std::span<const std::uint8_t> mask_chunk_;
    std::vector<std::string> damaged_chunks_;
};

/// Our chunk of mask bits holds a version byte, then a zlib stream of one bit a pixel, lowest first. The letters' case
/// marks it as optional, private, and to be dropped by a program that changes the pixels.
inline constexpr std::string_view kMaskChunk = "psMK";
/// That chunk's data for a picture of halfwords.
std::vector<std::uint8_t> pack_mask(const Picture& picture);

/// Encodes 8-bit colors without their alpha.
std::vector<std::uint8_t> encode_opaque_png(const Rows& rows);

}  // namespace psx::golden
