// What `gpu explain`, `gpu dis` and `gpu lint` say of primitives that go wrong.
#include "tests/support/catch.hpp"

#include <psxworld/golden/recordings/recorder.hpp>
#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

Outcome gpu_command_on(const std::string& stream, const std::string& command,
                       const std::vector<std::string>& rest = {}) {
    const TempDir dir;
    std::vector<std::string> arguments{"gpu", command, saved(dir / "a.gpu", "gp0 E3000000 E407FFFF\n" + stream)};
    arguments.insert(arguments.end(), rest.begin(), rest.end());
    return psxworld(arguments);
}

/// A red texture at (512, 0) is read, painted green, and read again for a sprite at (0, 0).
const std::string kStaleSprite =
    "gp0 E1000108 020000FF 200 100010 75000000 40 0\n"
    "gp0 0200FF00 200 100010\n";
/// The same for color 0 of a palette at (0, 64).
const std::string kStalePalette =
    "gp0 E1000008 020000FF 400000 10010 75000000 40 10000000\n"
    "gp0 0200FF00 400000 10010\n";
const std::string kSpriteAtOrigin = "gp0 75000000 0 10000000\n";

/// `count` one-word commands in one packet.
std::string packet_of(int address, int count, const std::string& word) {
    std::string line = fmt::format("packet {:X}", address);
    for (; count > 0; --count) {
        line += " " + word;
    }
    return line + "\n";
}

}  // namespace

TEST_CASE("explain names a primitive that covered the pixel and drew nothing, and the reason") {
    const auto [stream, reason] = GENERATE(table<std::string, std::string>({
        {"gp0 200000FF 0000FE0A 0000020A 00400000", "too large: it spans 1024 x 64"},
        {"gp0 200000FF FF000000 00000040 01000000", "too large: it spans 64 x 512"},
        {"gp0 400000FF 0005FE00 00050200", "too large: it spans 1024 x 0"},
        {"gp0 600000FF 0 00100400", "too large: its size of 1024 x 16"},
        {"gp0 200000FF 0 000005DC 00400000", "too large: a coordinate lies outside"},
        {"gp0 E100010A 65000000 0 0 00100010", "transparent texel: the texel in the halfword at (645, 5)"},
        {"gp0 E4001004 600000FF 0 00100010", "the pixel is outside the drawing area (0, 0)-(4, 4)"},
        {"gp0 E6000001 60000000 0 00100010 E6000002 600000FF 0 00100010", "the pixel's mask bit is set"},
        {"gp1 08000027\nframe\ngp0 600000FF 0 00100010", "interlace skips the odd rows"},
        {"gp1 08000027\nframe\ngp0 020000FF 0 00100010", "interlace skips the odd rows"},
        {"gp0 E5000040 200000FF 0 40 00400000", "the drawing offset (64, 0) moves it away"},
        {"gp0 E3000040 E5000040 600000FF 0 00100010", "the drawing offset (64, 0) moves it away"},
    }));
    const std::string out = gpu_command_on(stream, "explain", {"5", "5"}).out;
    CAPTURE(stream, out);
    CHECK(contains(out, "): not drawn: " + reason));
}

TEST_CASE("explain is silent about primitives that pass the pixel by, or that are meant for the other buffer") {
    const std::string out = gpu_command_on(
                                "gp0 200000FF 0 8 80000 200000FF 0200FE0A 0200020A 02400000 020000FF 0 100010\n"
                                "gp0 E303C000 E5078000 600000FF 0 00100010",
                                "explain", {"5", "5"})
                                .out;
    CHECK_FALSE(contains(out, "not drawn"));
    CHECK(out.ends_with("is 001F after 1 write\n"));
}

TEST_CASE("explain says when a texel or a palette was stale") {
    const std::string texel = gpu_command_on(kStaleSprite + kSpriteAtOrigin, "explain", {"5", "5"}).out;
    CHECK(contains(
        texel,
        "stale texel: the texture cache gave 001F for the texel in the halfword at (517, 5), where VRAM has 03E0"));
    CHECK(contains(gpu_command_on(kStalePalette + kSpriteAtOrigin, "explain", {"5", "5"}).out,
                   "stale palette: the palette cache gave 001F for color 0, where VRAM has 03E0"));
    CHECK_FALSE(contains(gpu_command_on(kStaleSprite + "gp0 01000000\n" + kSpriteAtOrigin, "explain", {"5", "5"}).out,
                         "stale"));
    CHECK(gpu_command_on(kStaleSprite + kSpriteAtOrigin, "explain", {"5", "5", "--no-texture-cache"})
              .out.ends_with("is 03E0 after 1 write\n"));
}

TEST_CASE("dis shows the value of a stray word") {
    CHECK(contains(gpu_command_on("gp0 00167DE0", "dis").out, "GP0(00) no operation: 00167DE0\n"));
}

TEST_CASE("a submitted packet keeps its address and its label in both formats, and every tool shows them") {
    const TempDir dir;
    const std::string file = dir / GENERATE("a.psxgpu.zst", "a.gpu");
    // At 0 an empty packet, at 10h a square labeled "hero", and at 30h a square that is too wide.
    const Words memory{0x10, 0,          0,          0, 0x06000030, 0x1D726568, 0x1E00006F, 0x600000FF,
                       0,    0x00100010, 0x1D000000, 0, 0x03FFFFFF, 0x60FF0000, 0x40,       0x00100400};
    gpu::Gpu gpu;
    golden::Recorder recorder(gpu, file);
    gpu.write_gp0(kOpenArea);
    REQUIRE(gpu.submit({memory, 0}).ok());
    REQUIRE(gpu.label("sky \x1B"));
    gpu.write_gp0(flat_rectangle(0, 100, 0, 1, 1));
    gpu.vblank();
    recorder.finish();

    const std::string listing = psxworld({"gpu", "dis", file}).out;
    CHECK(contains(listing, "  @000010  \"hero\"  GP0(60) rectangle, flat rgb(255, 0, 0)"));
    CHECK(contains(listing, "  @000030  GP0(60) rectangle, flat rgb(0, 0, 255)"));
    CHECK(contains(listing, "    \"sky ?\"  GP0(60) rectangle, flat rgb(0, 0, 0)"));
    CHECK(contains(psxworld({"gpu", "explain", file, "5", "5"}).out, "), packet 000010, \"hero\": 0000 -> 001F"));
    CHECK(contains(psxworld({"gpu", "profile", file}).out, "), packet 000010, \"hero\"\n"));
    CHECK(contains(psxworld({"gpu", "lint", file}).out, "), packet 000030\n"));
    const std::string diff = psxworld({"gpu", "diff", file, saved(dir / "b.gpu", "frame")}).out;
    CHECK(contains(diff.substr(0, diff.find("the primitives")), "), packet 000010, \"hero\"\n"));
    CHECK(contains(diff.substr(diff.find("the primitives")), "), packet 000010, \"hero\"\n"));
}

TEST_CASE("lint warns of each fault, and not of its remedy") {
    const std::string display_on = "gp1 08000001\ngp1 03000000\n";
    const auto [faulty, mended, warning] = GENERATE_COPY(table<std::string, std::string, std::string>({
        {kStaleSprite + kSpriteAtOrigin, kStaleSprite + "gp0 01000000\n" + kSpriteAtOrigin, "stale texels"},
        {kStalePalette + kSpriteAtOrigin, kStalePalette + "gp0 01000000\n" + kSpriteAtOrigin, "stale palette"},
        {"gp0 200000FF FE00 200 400000", "gp0 200000FF FE00 1FF 400000", "dropped primitive"},
        {"gp0 480000FF 0 FE00 200 55555555", "gp0 480000FF 0 FE00 1FF 55555555", "dropped primitive"},
        {display_on + "gp0 600000FF EF013F 80008", display_on + "gp0 600000FF EF0140 80008",
         "drawing into the displayed area"},
        {display_on + "gp0 02000000 3F0 10020", display_on + "gp0 02000000 3F0 10010",
         "drawing into the displayed area"},
        {display_on + "gp0 02000000 0 10010\ngp1 05000140",
         display_on + "gp0 02000000 0 10010\ngp1 05000140\ngp0 68000000 0", "drawing into the displayed area"},
        {display_on + "gp1 08000027\ngp0 E1000400 600000FF 0 80008", display_on + "gp1 08000027\ngp0 600000FF 0 80008",
         "drawing into the displayed area"},
        {packet_of(16, 17, "E1000000"),
         packet_of(16, 16, "E1000000") + packet_of(16, 16, "E1000000") + packet_of(32, 40, "0"),
         "packet longer than the queue"},
    }));
    const Outcome outcome = gpu_command_on(faulty, "lint");
    CAPTURE(faulty, outcome.out);
    CHECK(outcome.out.starts_with("warning: " + warning + ": frame 0, command "));
    CHECK(outcome.out.ends_with("1 warning in 1 frame\n"));
    CHECK(outcome.status == 0);
    CHECK(gpu_command_on(faulty, "lint", {"--strict"}).status == 1);
    const Outcome clean = gpu_command_on(mended, "lint", {"--strict"});
    CHECK(clean.out == "0 warnings in 1 frame\n");
    CHECK(clean.status == 0);
}

}  // namespace psx::test
