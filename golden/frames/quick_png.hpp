// PNG files for long runs of frames, where the time to write matters more than the last tenth of the size. libspng can
// neither take another compressor nor write an animation, so the chunks are put together here.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <psxworld/golden/pictures/picture.hpp>
#include "platform/files/file_io.hpp"

namespace psx::golden {

/// The picture as PNG's image data: rows of 8-bit RGB in a zlib stream.
files::Bytes compress_image(const Picture& picture);

/// PNG's numbers are big-endian.
void append_big_endian(files::Bytes& bytes, std::uint32_t value, int size = 4);
void append_chunk(files::Bytes& file, std::string_view type, std::span<const std::uint8_t> data);
/// The signature, and the header of an RGB picture.
files::Bytes begin_png(int width, int height);

/// A file that reads back as `picture`, mask bits included. `image` is compress_image() of that picture.
files::Bytes quick_png(const Picture& picture, std::span<const std::uint8_t> image);

}  // namespace psx::golden
