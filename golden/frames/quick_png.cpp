#include "golden/frames/quick_png.hpp"

#include <libdeflate.h>

#include <cstring>
#include <memory>
#include <new>

#include "golden/pictures/png_file.hpp"
#include "golden/pictures/rows.hpp"

namespace psx::golden {
namespace {

constexpr int kCompressionLevel = 1;

/// Each row is a zero, for no filter, and then its pixels. Dithered pictures of few colors are smaller unfiltered.
files::Bytes scanlines_of(const Picture& picture) {
    const std::size_t size = (1 + 3 * static_cast<std::size_t>(picture.width)) * picture.height;
    files::Bytes lines(size + 1);  // Each pixel is copied as four bytes.
    std::uint8_t* to = lines.data();
    const Rows rows = rows_of(picture);
    const PixelFormat format = picture.format;
    for (int y = 0; y < picture.height; ++y) {
        *to++ = 0;
        for (const std::uint32_t pixel : rows.row(y)) {
            const Rgba color = color_of(pixel, format);
            std::memcpy(to, &color, sizeof color);
            to += 3;
        }
    }
    lines.pop_back();
    return lines;
}

}  // namespace

files::Bytes compress_image(const Picture& picture) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(kCompressionLevel), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    const files::Bytes lines = scanlines_of(picture);
    files::Bytes image(libdeflate_zlib_compress_bound(compressor.get(), lines.size()));
    image.resize(libdeflate_zlib_compress(compressor.get(), lines.data(), lines.size(), image.data(), image.size()));
    return image;
}

void append_big_endian(files::Bytes& bytes, std::uint32_t value, int size) {
    while (size-- > 0) {
        bytes.push_back(static_cast<std::uint8_t>(value >> 8 * size));
    }
}

void append_chunk(files::Bytes& file, std::string_view type, std::span<const std::uint8_t> data) {
    append_big_endian(file, static_cast<std::uint32_t>(data.size()));
    const std::size_t checked_from = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    append_big_endian(file, libdeflate_crc32(0, &file[checked_from], file.size() - checked_from));
}

files::Bytes begin_png(int width, int height) {
    constexpr std::uint8_t kBitsPerChannel = 8, kRgb = 2;
    files::Bytes header;
    append_big_endian(header, width);
    append_big_endian(header, height);
    append_big_endian(header, kBitsPerChannel, 1);
    append_big_endian(header, kRgb, 1);
    append_big_endian(header, 0, 3);  // the standard compression and filters, and no interlace
    files::Bytes file = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    append_chunk(file, "IHDR", header);
    return file;
}

files::Bytes quick_png(const Picture& picture, std::span<const std::uint8_t> image) {
    files::Bytes file = begin_png(picture.width, picture.height);
    if (picture.format == PixelFormat::kHalfword) {
        append_chunk(file, kMaskChunk, pack_mask(picture));
    }
    append_chunk(file, "IDAT", image);
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace psx::golden
