// psxworld compare, on what emulators and other programs write.
#include "tests/support/catch.hpp"

#include <zlib.h>
#include <random>

#include <psxworld/golden/pictures/png.hpp>
#include "golden/pictures/frame_search.hpp"
#include "golden/pictures/png_file.hpp"
#include "platform/files/file_io.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

using golden::FramePlacement;
using golden::Picture;
using golden::Rgba;

/// Random rectangles on a plain background, keeping `margin` pixels from the edges.
Picture scene(unsigned seed, int rectangles, int margin = 0, std::uint16_t background = 0x2108) {
    constexpr int kWidth = 96, kHeight = 64;
    std::minstd_rand random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    Picture frame = Picture::from_halfwords(std::vector<std::uint16_t>(kWidth * kHeight, background), kWidth, kHeight);
    for (int i = 0; i < rectangles; ++i) {
        const int left = below(kWidth) - 8, top = below(kHeight) - 8, width = 9 + below(20), height = 9 + below(20);
        const int color = below(0x10000);
        for (int y = std::max(margin, top); y < std::min(kHeight - margin, top + height); ++y) {
            for (int x = std::max(margin, left); x < std::min(kWidth - margin, left + width); ++x) {
                frame.at(x, y) = color;
            }
        }
    }
    return frame;
}

/// What an emulator that repeats the top bits of each channel would save.
Picture photograph(const Picture& frame, const FramePlacement& at, int width, int height, Rgba border = {}) {
    Picture shot = Picture::filled(width, height, border);
    for (int y = std::max(0, at.top); y < std::min(height, at.top + frame.height * at.scale_y); ++y) {
        for (int x = std::max(0, at.left); x < std::min(width, at.left + frame.width * at.scale_x); ++x) {
            const Rgba color = frame.color((x - at.left) / at.scale_x, (y - at.top) / at.scale_y);
            const auto widen = [](int channel) { return static_cast<std::uint8_t>(channel | channel >> 5); };
            shot.at(x, y) = Rgba{widen(color.r), widen(color.g), widen(color.b)}.word();
        }
    }
    return shot;
}

Outcome compared(const Picture& first, const Picture& second, const std::string& option = "") {
    const TempDir dir;
    golden::write_png(dir / "a.png", first);
    golden::write_png(dir / "b.png", second);
    std::vector<std::string> arguments = {"compare", dir / "a.png", dir / "b.png"};
    if (!option.empty()) {
        arguments.push_back(option);
    }
    return psxworld(arguments);
}

/// Inserts a chunk after the header.
files::Bytes with_chunk(files::Bytes png, const std::string& type_and_data, std::uint32_t checksum_error) {
    constexpr int kAfterHeader = 33;
    files::Bytes chunk;
    const auto append_word = [&](std::uint64_t word) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            chunk.push_back(static_cast<std::uint8_t>(word >> shift));
        }
    };
    append_word(type_and_data.size() - 4);
    chunk.insert(chunk.end(), type_and_data.begin(), type_and_data.end());
    append_word(crc32_z(0, &chunk[4], type_and_data.size()) ^ checksum_error);
    png.insert(png.begin() + kAfterHeader, chunk.begin(), chunk.end());
    return png;
}

}  // namespace

TEST_CASE("a frame is found at any offset and scale, though some pixels differ") {
    std::minstd_rand random(7);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (unsigned seed = 1; seed <= 40; ++seed) {
        const Picture frame = scene(seed, seed % 2 == 0 ? 60 : 6, 4);
        const FramePlacement at = {below(30) - 5, below(30) - 5, 1 + below(4), 1 + below(3)};
        Picture changed = frame;
        for (unsigned i = 0; i < seed % 5; ++i) {
            changed.at(below(frame.width), below(frame.height)) ^= 1;
        }
        const Picture shot = photograph(changed, at, at.left + frame.width * at.scale_x + below(30) - 5,
                                        at.top + frame.height * at.scale_y + below(30) - 5, {40, 40, 40});
        const FramePlacement found = golden::find_frame(frame, shot).value_or(FramePlacement{0, 0, 0, 0});
        CAPTURE(seed, at.left, at.top, at.scale_x, at.scale_y, found.left, found.top, found.scale_x, found.scale_y);
        CHECK(found == at);
    }
}

TEST_CASE("compare passes a screenshot with a border and a scale, and still sees one step of one pixel") {
    const Picture frame = scene(1, 60);
    // The gray of this border fits another way of widening than the frame does.
    Picture shot = photograph(frame, {101, 50, 3, 2}, 640, 480, {128, 128, 128});
    const Outcome same = compared(frame, shot);
    CHECK(same.status == 0);
    CHECK(same.out ==
          "B shows A at (101, 50), enlarged 3 x 2 times, with a border\nidentical: 0 of 6144 pixels differ\n");
    CHECK(compared(shot, frame).out.starts_with("A shows B at (101, 50)"));

    shot.at(101 + 3 * 10 + 2, 50 + 2 * 20 + 1) ^= 1;
    const Outcome different = compared(frame, shot);
    CHECK(different.status == 1);
    CHECK(contains(different.out, "\n1 pixel differs in (10, 20)-(10, 20); first at (10, 20): A "));
    CHECK(compared(frame, shot, "--overlap").status == 1);
}

TEST_CASE("compare never passes over pixels that it could not compare, unless it is told to") {
    const Picture busy = scene(2, 200);
    Picture with_counter = photograph(busy, {8, 8}, 112, 80);
    with_counter.at(1, 1) = Rgba{255, 255, 0}.word();
    Picture taller = busy;
    taller.pixels.resize(taller.pixels.size() + taller.width);
    ++taller.height;
    for (const Picture& shot :
         {photograph(busy, {0, -4}, 96, 56), with_counter, photograph(busy, {2, 0}, 96, 64), taller}) {
        const Outcome outcome = compared(busy, shot);
        INFO(outcome.out);
        CHECK(outcome.status == 1);
        CHECK(contains(outcome.out, "B shows A at ("));
        CHECK(compared(busy, shot, "--overlap").status == 0);
    }
    // Edges of one color hide nothing.
    CHECK(compared(scene(2, 60, 4), photograph(scene(2, 60, 4), {0, -4}, 96, 56)).out ==
          "B shows A at (0, -4), cut to (0, 4)-(95, 59)\nidentical: 0 of 5376 pixels differ\n");

    const Picture black = scene(0, 0, 0, 0);
    for (const auto& [frame, shot] :
         {std::pair(busy, photograph(busy, {}, 48, 64)), std::pair(busy, photograph(scene(3, 200), {8, 8}, 112, 80)),
          std::pair(black, Picture::filled(100, 70)), std::pair(black, photograph(busy, {200, 8}, 300, 80)),
          std::pair(Picture::filled(1, 1), Picture::filled(96, 64))}) {
        CHECK(compared(frame, shot, "--overlap").status == 1);
    }
}

TEST_CASE("a wrong checksum is a warning in a chunk that the pixels do not depend on") {
    const TempDir dir;
    const Picture frame = scene(4, 30);
    golden::write_png(dir / "a.png", frame);
    files::write_file(dir / "b.png", with_chunk(golden::encode_png(frame), std::string("tEXtTitle\0x", 11), 1));
    const Outcome outcome = psxworld({"compare", dir / "a.png", dir / "b.png"});
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.err, "b.png: chunk tEXt has a wrong checksum"));
    CHECK(golden::read_png(dir / "b.png") == frame);

    const std::string transparent_black("tRNS\0\0\0\0\0\0", 10);
    const files::Bytes black = golden::encode_png(Picture::filled(2, 2));
    CHECK(golden::decode_png(with_chunk(black, transparent_black, 0), "c").color(0, 0).a == 0);
    CHECK_THROWS(golden::decode_png(with_chunk(black, transparent_black, 1), "c"));
}

TEST_CASE("a PNG read row by row, in any order, is the PNG read whole") {
    for (const Picture& picture : {scene(5, 60), photograph(scene(5, 60), {}, 96, 64)}) {
        const files::Bytes bytes = golden::encode_png(picture);
        const golden::Rows rows = golden::PngFile(bytes, "a").rows();
        CHECK(rows.row(9)[7] == picture.at(7, 9));
        CHECK(golden::picture_of(rows) == picture);
    }
}

TEST_CASE("the two largest PNGs are compared in 500 MB", "[unsanitized]") {
    const TempDir dir;
    // One bit a pixel, black but for the last pixel of b.png.
    constexpr std::size_t kRowBytes = 1 + golden::kMaxPngSide / 8;
    for (const char* name : {"a.png", "b.png"}) {
        files::Bytes rows(kRowBytes * golden::kMaxPngSide);
        rows.back() = name[0] == 'b' ? 1 : 0;
        std::string data(compressBound(rows.size()), '\0');
        uLongf size = data.size();
        REQUIRE(compress(reinterpret_cast<Bytef*>(data.data()), &size, rows.data(), rows.size()) == Z_OK);
        files::Bytes png = golden::encode_png(Picture::filled(1, 1));
        png.resize(33);
        png = with_chunk(with_chunk(png, "IEND", 0), "IDAT" + data.substr(0, size), 0);
        png = with_chunk(png, std::string("IHDR\0\0\x20\0\0\0\x20\0\1\0\0\0\0", 17), 0);
        png.erase(png.begin() + 8, png.begin() + 33);
        files::write_file(dir / name, png);
    }
    const Outcome outcome = run({"sh", "-c", R"(ulimit -v 488000 && exec "$0" "$@")", psxworld_path(), "compare",
                                 dir / "a.png", dir / "b.png"});
    CHECK(outcome.status == 1);
    CHECK(outcome.out.starts_with("1 pixel differs in (8191, 8191)"));
}

}  // namespace psx::test
