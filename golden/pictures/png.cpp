#include <psxworld/golden/pictures/png.hpp>

#include <fmt/core.h>
#include <spng.h>
#include <zlib.h>
#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"

namespace psx::golden {
namespace {

using files::Bytes;
using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

constexpr std::uint64_t kMaxPngBytes = 512 << 20;
constexpr std::size_t kMaxChunkBytes = 16 << 20;

/// The chunk holds a version byte, then a zlib stream of one bit a pixel, lowest first. The letters' case marks it as
/// optional, private, and to be dropped by a program that changes the pixels.
constexpr std::string_view kMaskChunk = "psMK";
constexpr std::uint8_t kMaskChunkVersion = 1;

Bytes pack_mask(const Picture& picture) {
    Bytes bits((picture.pixels.size() + 7) / 8);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        bits[i / 8] |= static_cast<std::uint8_t>((picture.pixels[i] >> 15 & 1) << i % 8);
    }
    uLongf size = compressBound(bits.size());
    Bytes chunk(1 + size, kMaskChunkVersion);
    if (compress(&chunk[1], &size, bits.data(), bits.size()) != Z_OK) {
        throw std::bad_alloc();
    }
    chunk.resize(1 + size);
    return chunk;
}

/// Turns the colors back into halfwords, unless they have been painted over with some that VRAM cannot hold.
void restore_halfwords(Picture& picture, std::span<const std::uint8_t> chunk, const std::string& name) {
    const std::string place = fmt::format("chunk {}", kMaskChunk);
    if (!chunk.empty() && chunk[0] > kMaskChunkVersion) {
        throw files::InputError(name, place, fmt::format("version {} needs a newer psxworld", chunk[0]));
    }
    Bytes bits((picture.pixels.size() + 7) / 8);
    uLongf size = bits.size();
    if (chunk.size() < 2 || uncompress(bits.data(), &size, &chunk[1], chunk.size() - 1) != Z_OK ||
        size != bits.size()) {
        throw files::InputError(name, place, "the mask bits do not fit the picture");
    }
    if (std::ranges::any_of(picture.pixels, [](std::uint32_t pixel) { return (pixel & 0xFF070707) != 0xFF000000; })) {
        return;
    }
    picture.format = PixelFormat::kHalfword;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        std::uint32_t& pixel = picture.pixels[i];
        pixel =
            (pixel >> 3 & 31) | (pixel >> 11 & 31) << 5 | (pixel >> 19 & 31) << 10 | (bits[i / 8] >> i % 8 & 1) << 15;
    }
}

struct PngInput {
    std::span<const std::uint8_t> bytes;
    std::size_t offset = 0;

    static int read(spng_ctx* /*context*/, void* user, void* into, std::size_t length) {
        PngInput& input = *static_cast<PngInput*>(user);
        if (length > input.bytes.size() - input.offset) {
            input.offset = input.bytes.size();
            return SPNG_IO_EOF;
        }
        std::memcpy(into, input.bytes.data() + input.offset, length);
        input.offset += length;
        return 0;
    }
};

int append_png_bytes(spng_ctx* /*context*/, void* user, void* from, std::size_t length) {
    Bytes& bytes = *static_cast<Bytes*>(user);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(from), static_cast<std::uint8_t*>(from) + length);
    return 0;
}

}  // namespace

Picture decode_png(std::span<const std::uint8_t> bytes, const std::string& name) {
    PngInput input{bytes};
    const auto refuse = [&](const std::string& cause) {
        throw files::InputError(name, fmt::format("offset {}", input.offset), cause);
    };
    const auto check = [&](int error) {
        if (error == SPNG_IO_EOF) {
            refuse("the PNG is cut short");
        }
        if (error != 0) {
            refuse(fmt::format("not a valid PNG: {}", spng_strerror(error)));
        }
    };
    const PngContext context(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_stream(context.get(), PngInput::read, &input));
    check(spng_set_chunk_limits(context.get(), kMaxChunkBytes, 4 * kMaxChunkBytes));
    check(spng_set_crc_action(context.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR));
    check(spng_set_option(context.get(), SPNG_KEEP_UNKNOWN_CHUNKS, 1));
    spng_ihdr header{};
    check(spng_get_ihdr(context.get(), &header));
    if (header.width > kMaxPngSide || header.height > kMaxPngSide) {
        refuse(fmt::format("{} x {} pixels; the limit is {} a side", header.width, header.height, kMaxPngSide));
    }
    Picture picture = Picture::filled(static_cast<int>(header.width), static_cast<int>(header.height));
    check(spng_decode_image(context.get(), picture.pixels.data(), picture.pixels.size() * 4, SPNG_FMT_RGBA8,
                            SPNG_DECODE_TRNS));
    check(spng_decode_chunks(context.get()));
    // libspng reads the last chunk's checksum without checking it.
    constexpr std::array<std::uint8_t, 4> kEndChecksum = {0xAE, 0x42, 0x60, 0x82};
    if (!std::ranges::equal(bytes.first(input.offset).last(4), kEndChecksum)) {
        check(SPNG_ECHUNK_CRC);
    }

    std::uint32_t count = 0;
    if (spng_get_unknown_chunks(context.get(), nullptr, &count) == 0) {
        std::vector<spng_unknown_chunk> chunks(count);
        check(spng_get_unknown_chunks(context.get(), chunks.data(), &count));
        const auto mask = std::ranges::find_if(
            chunks, [](const spng_unknown_chunk& chunk) { return std::ranges::equal(chunk.type, kMaskChunk); });
        if (mask != chunks.end()) {
            restore_halfwords(picture, {static_cast<const std::uint8_t*>(mask->data), mask->length}, name);
        }
    }
    return picture;
}

Picture read_png(const std::filesystem::path& path) {
    return decode_png(files::read_file(path, kMaxPngBytes), path.string());
}

Bytes encode_png(const Picture& picture) {
    const auto check = [](int error) {
        if (error != 0) {
            throw std::invalid_argument(fmt::format("cannot make a PNG: {}", spng_strerror(error)));
        }
    };
    const bool alpha = picture.format == PixelFormat::kRgba &&
                       std::ranges::any_of(picture.pixels, [](std::uint32_t pixel) { return pixel >> 24 != 255; });
    Bytes samples;
    samples.reserve(picture.pixels.size() * 4);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const Rgba color = picture.color(x, y);
            samples.insert(samples.end(), &color.r, &color.r + (alpha ? 4 : 3));
        }
    }

    Bytes file;
    Bytes mask;
    const PngContext context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    check(spng_set_png_stream(context.get(), append_png_bytes, &file));
    spng_ihdr header{static_cast<std::uint32_t>(picture.width), static_cast<std::uint32_t>(picture.height), 8,
                     static_cast<std::uint8_t>(alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR)};
    check(spng_set_ihdr(context.get(), &header));
    spng_unknown_chunk chunk{{}, 0, nullptr, SPNG_AFTER_IHDR};
    if (picture.format == PixelFormat::kHalfword) {
        mask = pack_mask(picture);
        chunk = {{}, mask.size(), mask.data(), SPNG_AFTER_IHDR};
        std::ranges::copy(kMaskChunk, chunk.type);
        check(spng_set_unknown_chunks(context.get(), &chunk, 1));
        // Dithered pictures of few colors are smaller unfiltered, and quicker to write.
        check(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    }
    check(spng_encode_image(context.get(), samples.data(), samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    return file;
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
    files::write_file(path, encode_png(picture));
}

}  // namespace psx::golden
