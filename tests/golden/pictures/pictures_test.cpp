#include "tests/support/catch.hpp"

#include <cstdlib>
#include <functional>

#include <psxworld/golden/pictures/catch_matcher.hpp>
#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

using golden::Picture;
using golden::Rgba;

/// Every value of every channel, and both of the mask bit.
Picture ramps() {
    std::vector<std::uint16_t> halfwords(32 * 7);
    for (int i = 0; i < std::ssize(halfwords); ++i) {
        halfwords[i] =
            static_cast<std::uint16_t>(i % 32 | (i * 3 + i / 32) % 32 << 5 | i * 7 % 32 << 10 | i % 3 / 2 << 15);
    }
    return Picture::from_halfwords(halfwords, 32, 7);
}

Picture screenshot(const Picture& frame, const std::function<int(int)>& widen, int scale = 1, int border = 0) {
    Picture shot = Picture::filled(frame.width * scale + 2 * border, frame.height * scale + 2 * border);
    for (int y = 0; y < frame.height * scale; ++y) {
        for (int x = 0; x < frame.width * scale; ++x) {
            const auto channel = [&](int shift) {
                return static_cast<std::uint8_t>(widen(static_cast<int>(frame.at(x / scale, y / scale) >> shift & 31)));
            };
            shot.at(x + border, y + border) = Rgba{channel(0), channel(5), channel(10)}.word();
        }
    }
    return shot;
}

int shifted(int value) { return value * 8; }
int repeated(int value) { return value * 8 + value / 4; }
int rounded(int value) { return (value * 510 + 31) / 62; }
int truncated(int value) { return value * 255 / 31; }

}  // namespace

TEST_CASE("a PNG keeps all 16 bits of halfwords, and all of 8-bit color") {
    CHECK(golden::decode_png(golden::encode_png(ramps()), "a") == ramps());
    Picture colors = screenshot(ramps(), rounded);
    CHECK(golden::decode_png(golden::encode_png(colors), "a") == colors);
    colors.at(1, 1) = Rgba{1, 2, 3, 4}.word();
    CHECK(golden::decode_png(golden::encode_png(colors), "a") == colors);
}

TEST_CASE("a PNG that is cut or garbled anywhere is refused") {
    const files::Bytes whole = golden::encode_png(ramps());
    int accepted = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        files::Bytes garbled = whole;
        garbled[at] ^= 0x10;
        for (const std::span<const std::uint8_t> bytes :
             {std::span(whole).first(at), std::span(std::as_const(garbled))}) {
            try {
                golden::decode_png(bytes, "a.png");
                UNSCOPED_INFO("byte " << at << " of " << bytes.size());
                ++accepted;
            } catch (const files::InputError& error) {
                REQUIRE(std::string_view(error.what()).starts_with("a.png: "));
            }
        }
    }
    CHECK(accepted == 0);
    CHECK_THROWS_AS(golden::decode_png(golden::encode_png(Picture::filled(golden::kMaxPngSide + 1, 1)), "a"),
                    files::InputError);
}

TEST_CASE("a picture's hash sees every bit and the shape") {
    const Picture picture = ramps();
    for (int bit = 0; bit < 16; ++bit) {
        Picture changed = picture;
        changed.at(31, 6) ^= 1U << bit;
        CHECK(changed.hash() != picture.hash());
    }
    Picture turned = picture;
    std::swap(turned.width, turned.height);
    CHECK(turned.hash() != picture.hash());
}

TEST_CASE("screenshots match however they widen 5 bits to 8, and one step still differs") {
    Picture changed = ramps();
    changed.at(4, 2) ^= 1 << 5;
    for (const auto first : {shifted, repeated, rounded, truncated}) {
        const Picture shot = screenshot(ramps(), first);
        CHECK(golden::compare(shot, ramps()).matches());
        CHECK(golden::compare(changed, shot).count == 1);
        for (const auto second : {shifted, repeated, rounded, truncated}) {
            CHECK(golden::compare(shot, screenshot(ramps(), second)).matches());
            CHECK(golden::compare(shot, screenshot(changed, second)).count == 1);
        }
        Picture nudged = shot;
        nudged.at(9, 3) ^= 1;
        CHECK(golden::compare(shot, nudged).count == 1);
    }
}

TEST_CASE("compare gives the count, the box, the first pixel and a picture of the difference") {
    const TempDir dir;
    Picture changed = ramps();
    changed.at(20, 0) ^= 0x8000;
    changed.at(3, 5) ^= 1;
    golden::write_png(dir / "a.png", ramps());
    golden::write_png(dir / "b.png", changed);
    const Outcome outcome = psxworld({"compare", dir / "a.png", dir / "b.png", "--diff", dir / "d.png"});
    CHECK(outcome.status == 1);
    CHECK(outcome.out == "2 pixels differ in (3, 0)-(20, 5); first at (20, 0): A B394, B 3394\n");
    const Picture difference = golden::read_png(dir / "d.png");
    CHECK(std::ranges::count(difference.pixels, Rgba{255, 0, 255}.word()) == 2);
    CHECK(difference.color(3, 5) == Rgba{255, 0, 255});

    CHECK(psxworld({"compare", dir / "a.png", dir / "a.png"}).status == 0);
    CHECK(psxworld({"compare", dir / "a.png", dir / "b.png", "--diff", dir / "a.png"}).status == 2);
    files::write_file(dir / "c.png", "not a picture at all, as it turns out");
    const Outcome bad = psxworld({"compare", dir / "a.png", dir / "c.png"});
    CHECK(bad.status == 2);
    CHECK(contains(bad.err, "c.png: offset "));
}

TEST_CASE("compare says so when only the size differs") {
    const auto summary = [](const Picture& other) { return golden::compare(ramps(), other).summary; };
    CHECK(summary(screenshot(ramps(), repeated, 2)) ==
          "only the size differs: 32 x 7 and 64 x 14; actual shows expected at (0, 0), enlarged 2 x 2 times");
    CHECK(summary(screenshot(ramps(), rounded, 1, 3)) ==
          "only the size differs: 32 x 7 and 38 x 13; actual shows expected at (3, 3), with a border");
    CHECK(summary(Picture::filled(64, 14)) == "the sizes differ: 32 x 7 and 64 x 14");
    CHECK_FALSE(golden::compare(ramps(), screenshot(ramps(), shifted, 2)).matches());
}

TEST_CASE("the matcher holds a frame to its file, and one switch writes the file") {
    const TempDir dir;
    const std::filesystem::path file = dir / "golden/title.png";
    Picture changed = ramps();
    changed.at(2, 1) ^= 1;
    unsetenv("PSXWORLD_UPDATE_GOLDEN");
    CHECK_FALSE(golden::matches_golden(file).match(ramps()));
    CHECK_FALSE(std::filesystem::exists(file));

    setenv("PSXWORLD_UPDATE_GOLDEN", "1", 1);
    CHECK_THAT(ramps(), golden::matches_golden(file));
    unsetenv("PSXWORLD_UPDATE_GOLDEN");
    CHECK_THAT(ramps(), golden::matches_golden(file));

    const golden::GoldenMatcher matcher = golden::matches_golden(file);
    CHECK_FALSE(matcher.match(changed));
    CHECK(contains(matcher.describe(), "1 pixel differs in (2, 1)-(2, 1)"));
    CHECK(golden::read_png(dir / "golden/title-actual.png") == changed);
    CHECK(std::filesystem::exists(dir / "golden/title-difference.png"));

    CHECK_THAT(ramps(), golden::matches_golden(file));
    CHECK(std::distance(std::filesystem::directory_iterator(dir / "golden"), {}) == 1);
}

}  // namespace psx::test
