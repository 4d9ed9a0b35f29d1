#include <psxworld/golden/pictures/png.hpp>

#include <fmt/format.h>
#include <spng.h>
#include <zlib.h>
#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <stdexcept>

#include <psxworld/platform/files/input_error.hpp>
#include "golden/pictures/png_file.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/newer_format.hpp"

namespace psx::golden {
namespace {

using files::Bytes;
using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

constexpr std::uint64_t kMaxPngBytes = 512 << 20;
constexpr std::size_t kMaxChunkBytes = 16 << 20;

constexpr std::uint8_t kMaskChunkVersion = 1;

/// The value of every pixel, if they all have the same.
std::optional<std::uint32_t> only_value(std::span<const std::uint32_t> pixels) {
    const bool same = !pixels.empty() && std::equal(pixels.begin() + 1, pixels.end(), pixels.begin());
    return same ? std::optional(pixels.front()) : std::nullopt;
}

/// False if the picture has been painted over with colors that VRAM cannot hold.
bool fits_in_vram(std::span<const std::uint32_t> colors) {
    return std::ranges::all_of(colors, [](std::uint32_t color) { return (color & 0xFF070707) == 0xFF000000; });
}

/// `first` is the index of pixels[0] in the whole picture.
void restore_halfwords(std::span<std::uint32_t> pixels, const Bytes& mask, std::size_t first) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        pixels[i] = top_bits_of(pixels[i]) | (mask[(first + i) / 8] >> (first + i) % 8 & 1) << 15;
    }
}

std::uint32_t big_endian_word(std::span<const std::uint8_t> bytes) {
    return std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

std::uint32_t chunk_checksum(std::string_view type, std::span<const std::uint8_t> data) {
    const uLong of_type = crc32_z(0, reinterpret_cast<const Bytef*>(type.data()), type.size());
    return static_cast<std::uint32_t>(crc32_z(of_type, data.data(), data.size()));
}

/// libspng reading from memory, with its errors turned into InputError.
class PngDecoder {
public:
    PngDecoder(std::span<const std::uint8_t> bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {
        check(spng_set_png_stream(context_.get(), read, this));
        check(spng_set_chunk_limits(context_.get(), kMaxChunkBytes, 4 * kMaxChunkBytes));
        // PngFile::check_chunks() judges the checksums of ancillary chunks.
        check(spng_set_crc_action(context_.get(), SPNG_CRC_ERROR, SPNG_CRC_USE));
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;

    spng_ihdr header() {
        spng_ihdr header{};
        check(spng_get_ihdr(context_.get(), &header));
        return header;
    }

    void decode_all(std::span<std::uint32_t> pixels) {
        check(spng_decode_image(context_.get(), pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
        check(spng_decode_chunks(context_.get()));
    }

    int rows_decoded() const { return rows_decoded_; }

    void decode_next_row(std::span<std::uint32_t> pixels) {
        if (rows_decoded_++ == 0) {
            check(spng_decode_image(context_.get(), nullptr, 0, SPNG_FMT_RGBA8,
                                    SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
        }
        const int result = spng_decode_row(context_.get(), pixels.data(), pixels.size_bytes());
        check(result == SPNG_EOI ? spng_decode_chunks(context_.get()) : result);
    }

private:
    static int read(spng_ctx* /*context*/, void* user, void* into, std::size_t length) {
        PngDecoder& decoder = *static_cast<PngDecoder*>(user);
        if (length > decoder.bytes_.size() - decoder.offset_) {
            decoder.offset_ = decoder.bytes_.size();
            return SPNG_IO_EOF;
        }
        std::memcpy(into, decoder.bytes_.data() + decoder.offset_, length);
        decoder.offset_ += length;
        return 0;
    }

    void check(int error) const {
        if (error != 0) {
            throw files::InputError(name_, fmt::format("offset {}", offset_),
                                    error == SPNG_IO_EOF ? "the PNG is cut short"
                                                         : fmt::format("not a valid PNG: {}", spng_strerror(error)));
        }
    }

    std::span<const std::uint8_t> bytes_;
    std::string name_;
    std::size_t offset_ = 0;
    int rows_decoded_ = 0;
    PngContext context_{spng_ctx_new(0), spng_ctx_free};
};

int append_png_bytes(spng_ctx* /*context*/, void* user, void* from, std::size_t length) {
    Bytes& bytes = *static_cast<Bytes*>(user);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(from), static_cast<std::uint8_t*>(from) + length);
    return 0;
}

/// `mask` is the data of the mask chunk, or empty for none.
/// Whether, in a sample, fewer than one pixel in 20 differs from the pixel before it.
bool is_mostly_blank(const Picture& picture) {
    constexpr std::size_t kStep = 13;
    std::size_t changes = 0;
    for (std::size_t i = 1; i < picture.pixels.size(); i += kStep) {
        changes += picture.pixels[i] != picture.pixels[i - 1] ? 1 : 0;
    }
    return changes * kStep * 20 < picture.pixels.size();
}

Bytes encode_rows(const Rows& rows, bool alpha, Bytes mask, bool mostly_blank = false) {
    const auto check = [](int error) {
        if (error != 0 && error != SPNG_EOI) {
            throw std::invalid_argument(fmt::format("cannot make a PNG: {}", spng_strerror(error)));
        }
    };
    Bytes file;
    const PngContext context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    check(spng_set_png_stream(context.get(), append_png_bytes, &file));
    spng_ihdr header{static_cast<std::uint32_t>(rows.width), static_cast<std::uint32_t>(rows.height), 8,
                     static_cast<std::uint8_t>(alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR)};
    check(spng_set_ihdr(context.get(), &header));
    spng_unknown_chunk chunk{{}, mask.size(), mask.data(), SPNG_AFTER_IHDR};
    if (!mask.empty()) {
        std::ranges::copy(kMaskChunk, chunk.type);
        check(spng_set_unknown_chunks(context.get(), &chunk, 1));
        // Dithered pictures of few colors are smaller unfiltered, and quicker to write.
        check(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    }
    if (mostly_blank) {
        // Up to level 3, zlib skips through long runs, three times as fast. Such a file is small at any level.
        check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));
    }
    check(spng_encode_image(context.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

    const std::size_t channels = alpha ? 4 : 3;
    Bytes samples(rows.width * channels + 1);  // each pixel is copied as four bytes
    std::optional<std::uint32_t> previous_value;
    for (int y = 0; y < rows.height; ++y) {
        const std::span<const std::uint32_t> row = rows.row(y);
        const std::optional<std::uint32_t> value = only_value(row);
        if (!value || value != previous_value) {
            std::uint8_t* sample = samples.data();
            for (const std::uint32_t pixel : row) {
                const Rgba color = color_of(pixel, rows.format);
                std::memcpy(sample, &color, sizeof color);
                sample += channels;
            }
        }
        previous_value = value;
        check(spng_encode_row(context.get(), samples.data(), rows.width * channels));
    }
    return file;
}

}  // namespace

PngFile::PngFile(std::span<const std::uint8_t> bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {
    const spng_ihdr header = PngDecoder(bytes_, name_).header();
    if (header.width > kMaxPngSide || header.height > kMaxPngSide) {
        throw files::InputError(
            name_, "chunk IHDR",
            fmt::format("{} x {} pixels; the limit is {} a side", header.width, header.height, kMaxPngSide));
    }
    width_ = static_cast<int>(header.width);
    height_ = static_cast<int>(header.height);
    interlaced_ = header.interlace_method != 0;
    check_chunks();
}

void PngFile::check_chunks() {
    constexpr std::size_t kSignatureBytes = 8;
    constexpr std::size_t kFrameBytes = 12;  // a chunk's length, type and checksum
    constexpr std::string_view kTransparencyChunk = "tRNS";
    constexpr char kAncillaryBit = 0x20;
    std::string_view type;
    for (std::size_t offset = kSignatureBytes; type != "IEND";) {
        const std::span<const std::uint8_t> rest = bytes_.subspan(offset);
        if (rest.size() < kFrameBytes || big_endian_word(rest) > rest.size() - kFrameBytes) {
            throw files::InputError(name_, fmt::format("offset {}", offset), "the PNG is cut short");
        }
        type = {reinterpret_cast<const char*>(&rest[4]), 4};
        const std::span<const std::uint8_t> data = rest.subspan(8, big_endian_word(rest));
        const std::uint32_t stored = big_endian_word(rest.subspan(8 + data.size()));
        if (stored != chunk_checksum(type, data)) {
            // The damage may be in the type itself, and then the checksum fits the chunk's true type.
            const auto is = [&](std::string_view name) { return type == name || stored == chunk_checksum(name, data); };
            if ((type[0] & kAncillaryBit) == 0 || is(kMaskChunk) || is(kTransparencyChunk)) {
                throw files::InputError(name_, fmt::format("offset {}", offset),
                                        "not a valid PNG: a chunk that the pixels depend on has a wrong checksum");
            }
            if (std::ranges::find(damaged_chunks_, type) == damaged_chunks_.end() && damaged_chunks_.size() < 8) {
                damaged_chunks_.emplace_back(type);
            }
        } else if (type == kMaskChunk && !has_mask_) {
            has_mask_ = true;
            mask_chunk_ = data;
        }
        offset += kFrameBytes + data.size();
    }
}

Bytes PngFile::unpack_mask() const {
    const std::string place = fmt::format("chunk {}", kMaskChunk);
    if (!mask_chunk_.empty() && mask_chunk_[0] > kMaskChunkVersion) {
        throw files::NewerFormat(name_, place, mask_chunk_[0]);
    }
    Bytes bits(static_cast<std::size_t>((pixel_count() + 7) / 8));
    auto size = static_cast<uLongf>(bits.size());
    if (mask_chunk_.size() < 2 ||
        uncompress(bits.data(), &size, &mask_chunk_[1], static_cast<uLong>(mask_chunk_.size() - 1)) != Z_OK ||
        size != bits.size()) {
        throw files::InputError(name_, place, "the mask bits do not fit the picture");
    }
    return bits;
}

Picture PngFile::decode_colors() const {
    try {
        Picture picture = Picture::filled(width_, height_);
        PngDecoder(bytes_, name_).decode_all(picture.pixels);
        return picture;
    } catch (const std::bad_alloc&) {
        throw files::InputError(
            name_, fmt::format("there is not enough memory for its {} x {} pixels, which take {} MiB", width_, height_,
                               pixel_count() * 4 >> 20));
    }
}

Picture PngFile::decode() const {
    Picture picture = decode_colors();
    if (has_mask_) {
        const Bytes mask = unpack_mask();
        if (fits_in_vram(picture.pixels)) {
            picture.format = PixelFormat::kHalfword;
            restore_halfwords(picture.pixels, mask, 0);
        }
    }
    return picture;
}

Rows PngFile::rows() const {
    if (interlaced_) {
        const auto picture = std::make_shared<const Picture>(decode());
        return {width_, height_, picture->format, [picture](int y) { return rows_of(*picture).row(y); }};
    }
    struct Progress {
        std::optional<PngDecoder> decoder;
        std::vector<std::uint32_t> row;
        Bytes mask;  ///< empty while the rows are given as colors
    };
    const auto progress = std::make_shared<Progress>();
    progress->row.resize(width_);
    const auto row = [progress, bytes = bytes_, name = name_](int y) {
        if (!progress->decoder || y < progress->decoder->rows_decoded()) {
            progress->decoder.emplace(bytes, name);
        }
        PngDecoder& decoder = *progress->decoder;
        while (decoder.rows_decoded() <= y) {
            decoder.decode_next_row(progress->row);
        }
        if (!progress->mask.empty()) {
            restore_halfwords(progress->row, progress->mask, y * progress->row.size());
        }
        return std::span<const std::uint32_t>(progress->row);
    };
    bool halfwords = has_mask_;
    Bytes mask = has_mask_ ? unpack_mask() : Bytes();
    for (int y = 0; halfwords && y < height_; ++y) {
        halfwords = fits_in_vram(row(y));
    }
    if (halfwords) {
        progress->mask = std::move(mask);
    }
    return {width_, height_, halfwords ? PixelFormat::kHalfword : PixelFormat::kRgba, row};
}

Picture decode_png(std::span<const std::uint8_t> bytes, const std::string& name) {
    return PngFile(bytes, name).decode();
}

Bytes read_png_bytes(const std::filesystem::path& path) { return files::read_file(path, kMaxPngBytes); }

Picture read_png(const std::filesystem::path& path) { return decode_png(read_png_bytes(path), path.string()); }

Bytes pack_mask(const Picture& picture) {
    Bytes bits((picture.pixels.size() + 7) / 8);
    // Most of VRAM is usually zero, so such stretches are passed over whole.
    constexpr std::size_t kStretch = 256;
    for (std::size_t first = 0; first < picture.pixels.size(); first += kStretch) {
        const std::size_t end = std::min(first + kStretch, picture.pixels.size());
        if (only_value(std::span(picture.pixels).subspan(first, end - first)) != 0U) {
            for (std::size_t i = first; i < end; ++i) {
                bits[i / 8] |= static_cast<std::uint8_t>((picture.pixels[i] >> 15 & 1) << i % 8);
            }
        }
    }
    const auto plain_size = static_cast<uLong>(bits.size());
    uLongf size = compressBound(plain_size);
    Bytes chunk(1 + size, kMaskChunkVersion);
    if (compress(&chunk[1], &size, bits.data(), plain_size) != Z_OK) {
        throw std::bad_alloc();
    }
    chunk.resize(1 + size);
    return chunk;
}

Bytes encode_opaque_png(const Rows& rows) { return encode_rows(rows, false, {}); }

Bytes encode_png(const Picture& picture) {
    if (picture.format == PixelFormat::kHalfword) {
        return encode_rows(rows_of(picture), false, pack_mask(picture), is_mostly_blank(picture));
    }
    const bool alpha = std::ranges::any_of(picture.pixels, [](std::uint32_t pixel) { return pixel >> 24 != 255; });
    return encode_rows(rows_of(picture), alpha, {});
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
    files::write_file(path, encode_png(picture));
}

}  // namespace psx::golden
