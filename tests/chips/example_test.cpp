#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {

TEST_CASE("the example draws a textured cube that spins") {
    constexpr std::string_view kHeader = "P6\n320 240\n255\n";
    constexpr std::size_t kFrameSize = kHeader.size() + 320 * 240 * 3;
    const Outcome outcome = run({binary_dir() / "bin/spinning_cube"});
    REQUIRE(outcome.status == 0);
    REQUIRE(outcome.out.size() == 64 * kFrameSize);
    const std::string_view frames = outcome.out;
    const auto pixel = [&](std::size_t frame, std::size_t x, std::size_t y) {
        return frames.substr(frame * kFrameSize + kHeader.size() + 3 * (y * 320 + x), 3);
    };
    const std::string_view background = pixel(0, 0, 0);

    // At first one face is square on. The quotient 256 / 800 rounds up, so its sides are at 64.001, rounded down.
    int wrong = 0;
    for (std::size_t y = 0; y < 240; ++y) {
        for (std::size_t x = 0; x < 320; ++x) {
            const bool inside = x >= 95 && x < 224 && y >= 55 && y < 184;
            wrong += inside == (pixel(0, x, y) == background) ? 1 : 0;
        }
    }
    CHECK(wrong == 0);
    CHECK(static_cast<unsigned char>(pixel(0, 112, 72).back()) > 240);
    CHECK(pixel(0, 144, 72).back() == 0);  // Orange has no blue.

    for (std::size_t frame = 1; frame < 64; ++frame) {
        CHECK(pixel(frame, 160, 120) != background);
        CHECK(frames.compare(frame * kFrameSize, kFrameSize, frames, (frame - 1) * kFrameSize, kFrameSize) != 0);
    }
}

}  // namespace psx::test
