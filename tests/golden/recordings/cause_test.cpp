#include "tests/support/catch.hpp"

#include "golden/recordings/describe.hpp"
#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

Outcome diff_of(std::string_view first, std::string_view second) {
    const TempDir dir;
    return psxworld({"gpu", "diff", saved(dir / "a", first), saved(dir / "b", second)});
}

const std::string kOpened = "gp0 E3000000 E407FFFF\n";
const std::string kRed = "gp0 600000F8 0 40004\n";
const std::string kBlue = "gp0 60F80000 10 40004\n";

}  // namespace

TEST_CASE("commands are decoded") {
    const std::vector<std::pair<Words, std::string>> cases = {
        {{0x20030201, xy(-1, 2), xy(3, -4), xy(5, 6)}, "GP0(20) triangle, flat rgb(1, 2, 3): (-1, 2), (3, -4), (5, 6)"},
        {{0x36000001, xy(1, 2), 0x78020403, 2, xy(3, 4), 0x00D50605, 3, xy(5, 6), 0x0807},
         "GP0(36) triangle, gouraud, textured, semi-transparent: (1, 2) rgb(1, 0, 0) uv(3, 4), (3, 4) rgb(2, 0, 0) "
         "uv(5, 6), (5, 6) rgb(3, 0, 0) uv(7, 8); page (320, 256) 8-bit, palette (32, 480), blend subtract"},
        {{0x58000001, xy(1, 1), 2, xy(2, 2), 3, xy(3, 3), 0x55555555},
         "GP0(58) polyline, gouraud: (1, 1) rgb(1, 0, 0), (2, 2) rgb(2, 0, 0), (3, 3) rgb(3, 0, 0)"},
        {{0x7D000000, xy(7, 8), 0x00410201},
         "GP0(7D) rectangle, raw texture: 16 x 16 at (7, 8) uv(1, 2); palette (16, 1)"},
        {{0x020000FF, xy(17, 2), xy(1, 3)}, "GP0(02) fill rgb(255, 0, 0): 16 x 3 at (16, 2)"},
        {{0x80000000, xy(1, 2), xy(3, 4), xy(5, 6)}, "GP0(80) copy 5 x 6 at (1, 2) to (3, 4)"},
        {{0xA0000000, 0, 0}, "GP0(A0) upload 1024 x 512 at (0, 0)"},
        {{0xE1001221}, "GP0(E1) draw mode: page (64, 0) 4-bit, blend add, dither on, draw to display off, flip x"},
        {{0xE53FF805}, "GP0(E5) drawing offset (5, -1)"},
        {{0xE6000002}, "GP0(E6) mask set off, check on"},
        {{0x28000000, 1}, "GP0(28) unfinished: 28000000 00000001"},
    };
    for (const auto& [words, text] : cases) {
        CHECK(golden::describe_gp0(words) == text);
    }
    CHECK(golden::describe_gp1(0x0800003F) == "GP1(08) display mode: 640 x 480, PAL, 24-bit, interlaced");
    CHECK(golden::describe_gp1(0x0503C010) == "GP1(05) display start (16, 240)");
}

TEST_CASE("dis numbers the commands of each frame, and gives their places") {
    const TempDir dir;
    const std::string file = saved(dir / "a.gpu", "gp0 E6000001 02000000\ngp0 0 0\nframe\ngp1 0\n");
    CHECK(psxworld({"gpu", "dis", file}).out ==
          "frame 0\n"
          "     0  line 1          GP0(E6) mask set on, check off\n"
          "     1  line 1          GP0(02) fill rgb(0, 0, 0): 0 x 0 at (0, 0)\n"
          "        line 3          end of frame 0\n"
          "frame 1\n"
          "     0  line 4          GP1(00) reset\n");
    CHECK(psxworld({"gpu", "dis", file, "--frame", "1"}).out == "frame 1\n     0  line 4          GP1(00) reset\n");
    CHECK(psxworld({"gpu", "dis", file, "--frame", "2"}).status == 2);

    const Dump dump = Dump::standard().gp0({0, 0x01000000}).packet(0x12, {0x00421B41});
    const std::string listing = psxworld({"gpu", "dis", saved(dir / "a.psxgpu", dump.bytes)}).out;
    CHECK(contains(listing, "1  offset 24       GP0(01) clear the cache\n"));
    CHECK(contains(listing, "note: A?B\n"));
}

TEST_CASE("explain lists every command that covered the pixel, and no other") {
    const TempDir dir;
    const std::string file = saved(dir / "a.gpu", kOpened +
                                                      "gp0 020000F8 0 100010\n"          // red
                                                      "gp0 20FFFFFF 0 8 80000\n"         // its box holds the pixel
                                                      "frame\n"                          //
                                                      "gp0 E6000003 62F80000 0 80008\n"  // averaged with blue
                                                      "gp0 60FFFFFF 0 80008\n"           // stopped by the mask
                                                      "gp0 E6000000 80000000 0 60006 10001\n");
    const Outcome outcome = psxworld({"gpu", "explain", file, "6", "6"});
    CHECK(outcome.out ==
          "frame 0, command 2 (line 2): 0000 -> 001F\n"
          "    GP0(02) fill rgb(248, 0, 0): 16 x 16 at (0, 0)\n"
          "    words 020000F8 00000000 00100010\n"
          "frame 1, command 1 (line 5): 001F -> BC0F\n"
          "    GP0(62) rectangle, flat rgb(0, 0, 248), semi-transparent: 8 x 8 at (0, 0)\n"
          "    with offset (0, 0), area (0, 0)-(1023, 511), blend average, mask set on, check on\n"
          "    words 62F80000 00000000 00080008\n"
          "frame 1, command 2 (line 6): not drawn: the pixel's mask bit is set, and GP0(E6) has the mask checked\n"
          "    GP0(60) rectangle, flat rgb(255, 255, 255): 8 x 8 at (0, 0)\n"
          "    with offset (0, 0), area (0, 0)-(1023, 511), mask set on, check on\n"
          "    words 60FFFFFF 00000000 00080008\n"
          "frame 1, command 4 (line 7): BC0F -> FDEF\n"
          "    GP0(80) copy 1 x 1 at (0, 0) to (6, 6)\n"
          "    words 80000000 00000000 00060006 00010001\n"
          "VRAM (6, 6) is FDEF after 3 writes\n");
    CHECK(psxworld({"gpu", "explain", file, "6", "6", "--frame", "0"}).out.ends_with("is 001F after 1 write\n"));
    CHECK(psxworld({"gpu", "explain", file, "99", "6"}).out == "VRAM (99, 6) is 0000 after 0 writes\n");
    CHECK(psxworld({"gpu", "explain", file, "1024", "6"}).status == 2);
}

TEST_CASE("explain follows the screen, an upload in parts and a new case") {
    const TempDir dir;
    const std::string file = saved(dir / "a.gpu",
                                   "gp0 02FFFFFF 400000 10010\ncase b\ngp1 05010002\n"
                                   "gp0 A0000000 400000 10004 1\nframe\ngp0 ABCD0000\n");
    const std::string out = psxworld({"gpu", "explain", file, "1", "0", "--screen"}).out;
    CHECK(contains(out, "(line 2): 7FFF -> 0000\n    a new case clears VRAM"));
    CHECK(contains(out, "0000 -> ABCD\n    GP0(A0) upload 4 x 1 at (0, 64)"));
    CHECK(out.ends_with("VRAM (3, 64) is ABCD after 3 writes\n"));
}

TEST_CASE("diff names the frame and the command of one changed primitive in 1,000 frames") {
    const Outcome outcome = diff_of(animation(1000).bytes, animation(1000, 617).bytes);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.starts_with("first difference: frame 617, command 3\n"));
    CHECK(contains(outcome.out, "rectangle, flat rgb(136, 248, 0): 8 x 8 at (17, 120)"));
    CHECK(contains(outcome.out, "64 pixels differ in (17, 120)-(24, 127); first at (17, 120): A 03F0, B 03F1"));
    CHECK(diff_of(animation(1000).bytes, animation(1000).bytes).status == 0);
}

TEST_CASE("diff passes over what draws nothing") {
    const std::string stream = kOpened + kRed + "frame\n";
    CHECK(
        diff_of(stream, Dump::duckstation().gp0(kOpenArea).gp0({0x600000F8}).gp0({0, 0x40004}).vsync().bytes).status ==
        0);
    const Outcome padded = diff_of(stream, kOpened + "gp0 0 E1000000 600000FF 0 40004\n" + kRed + "frame\n");
    CHECK(padded.status == 0);
    CHECK(padded.out.starts_with("the words differ, but they draw the same"));
}

TEST_CASE("diff finds each way of drawing differently") {
    const auto [first, second, headline, detail] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {kRed + kBlue, kBlue, "frame 0, command 2", "VRAM at the end of frame 0: 16 pixels differ"},
        {kRed + "frame", kRed + kBlue + "frame", "frame 0, command 3", "end of frame 0"},
        {"gp0 0\nframe\n" + kRed, "gp0 E5000001\nframe\n" + kRed, "frame 1, command 0", "drawing offset (1, 0)"},
        {kRed + kBlue + "frame", kBlue + kRed + "frame", "frame 0, command 2", "every frame ends the same"},
        {kRed + kBlue + "frame\ngp0 68FFFFFF 0", kBlue + kRed + "frame", "frame 0, command 2", "end of frame 1"},
        {kRed + "gp1 03000000\nframe", kRed + "frame", "frame 0\n", "the screen at the end of frame 0"},
        {"frame\nframe", "frame", "frame 1\n", "B ends before frame 1 does"},
    }));
    const Outcome outcome = diff_of(kOpened + first, kOpened + second);
    CAPTURE(outcome.out);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.starts_with("first difference: " + headline));
    CHECK(contains(outcome.out, detail));
}

}  // namespace psx::test
