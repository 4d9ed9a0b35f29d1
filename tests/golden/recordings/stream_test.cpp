#include "tests/support/catch.hpp"

#include <algorithm>
#include <cctype>

#include <psxworld/golden/pictures/png.hpp>
#include "golden/recordings/text.hpp"
#include "platform/files/text.hpp"
#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

using Catch::Matchers::EndsWith;

constexpr std::string_view kTwoCases = R"(# A red square, and a read-back.
case square
gp0 E3000000 E407FFFF
gp0 600000F8 00020001
gp0 00020002
expect 1 2 1F
expect 3 2 0
case read-back
expect 1 2 0
gp0 A0000000 0 10002 BEEF1234 C0000000 0 10002
expect-read BEEF1234
gp1 03000000
expect-stat 800000 0
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::vector<std::string> shared_streams(const std::string& folder) {
    std::vector<std::string> arguments = {"gpu", "check"};
    for (const auto& file : std::filesystem::directory_iterator(shared_dir() / folder)) {
        if (file.path().extension() == ".gpu") {
            arguments.push_back(file.path().string());
        }
    }
    return arguments;
}

}  // namespace

TEST_CASE("gpu check passes the console's probes and pictures on both rasterizers") {
    if (!have_shared()) {
        return;
    }
    const std::string rasterizer = GENERATE("simd", "reference");
    for (const auto& [folder, count] :
         {std::pair{"hardware/gpu-probes", 335}, {"hardware/gpu-images", 9}, {"emulated", 1}}) {
        std::vector<std::string> arguments = shared_streams(folder);
        arguments.insert(arguments.end(), {"--rasterizer", rasterizer});
        const Outcome outcome = psxworld(arguments);
        CHECK(outcome.out == fmt::format("{} passed, 0 failed\n", count));
        CHECK(outcome.status == 0);
    }
}

TEST_CASE("a stream means the same however it was typed") {
    const std::string plain(kTwoCases);
    std::string upper = plain;
    std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    const TempDir dir;
    for (const std::string& text :
         {plain, upper, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), "\xEF\xBB\xBF" + plain,
          replaced(plain, "\n", " \n\n\t "), replaced(plain, " ", " \t "), replaced(plain, "\n", " # why\n"),
          replaced(plain, "BEEF", "0xbeef"), plain.substr(0, plain.size() - 1)}) {
        CAPTURE(text);
        CHECK(psxworld({"gpu", "check", saved(dir / "typed.GPU", text)}).out == "2 passed, 0 failed\n");
    }
}

TEST_CASE("each kind of expectation can fail, and names its line and case") {
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {"expect 1 2 1F", "expect 1 2 801F", "line 6: square: (1, 2) is 001F, expected 801F"},
        {"read BEEF1234", "read BEEF1235", "line 11: read-back: GPUREAD is BEEF1234, expected BEEF1235"},
        {"gp1 03000000", "gp1 03000001", "line 13: read-back: GPUSTAT and 00800000 is 00800000, expected 00000000"},
    }));
    const TempDir dir;
    const std::string text = replaced(replaced(std::string(kTwoCases), from, to), "\n", "\r\n");
    const Outcome outcome = psxworld({"gpu", "check", saved(dir / "a.gpu", text)});
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.out, message));
    CHECK_THAT(outcome.out, EndsWith("\n1 passed, 1 failed\n"));
}

TEST_CASE("an expectation in the middle of an upload sees the pixels so far") {
    const TempDir dir;
    const std::string text = "gp0 A0000000 0 10004 22221111\nexpect 1 0 2222\ngp0 44443333\nexpect 3 0 4444\n";
    CHECK(psxworld({"gpu", "check", saved(dir / "a.gpu", text)}).out == "1 passed, 0 failed\n");
}

TEST_CASE("gpu check holds VRAM to the picture beside the stream, less the mask bit and what is ignored") {
    const TempDir dir;
    golden::Picture picture = golden::Picture::filled(1024, 512);
    picture.at(1023, 511) = golden::Rgba{248, 0, 8}.word();
    golden::write_png(dir / "a.png", picture);
    const std::string corner = "gp0 A0000000 01FF03FF 10001 841F\n";
    const std::string stray = "gp0 A0000000 00090005 10001 1\n";
    const auto check = [&](const std::string& text) { return psxworld({"gpu", "check", saved(dir / "a.gpu", text)}); };

    CHECK(check(corner).out == "1 passed, 0 failed\n");
    CHECK(contains(check(corner + stray).out, "1 pixel differs in (5, 9)-(5, 9)"));
    CHECK(check(corner + stray + "ignore 5 9 1024 512").status == 0);
    CHECK(check(corner + stray + "ignore 0 0 5 10").status == 1);

    golden::write_png(dir / "a.png", golden::Picture::filled(320, 240));
    CHECK(check(corner).status == 2);
}

TEST_CASE("a stream may end with an expectation in the middle of a command") {
    const TempDir dir;
    const std::string file = saved(dir / "a.gpu", "gp0 02000000 0\nexpect-stat 10000000 10000000\n");
    CHECK(psxworld({"gpu", "check", file}).out == "1 passed, 0 failed\n");
}

TEST_CASE("a garbled stream is refused with the file, the line and the cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"", "the stream is empty"},
        {"frame\ngp2 0", "line 2: \"gp2\" is not gp0"},
        {"gp0 12345678G", "line 1: \"12345678G\" is not a hex word"},
        {"gp0 123456789", "line 1: \"123456789\" is not a hex word"},
        {"gp0", "line 1: the line ends where a hex word"},
        {"gp1 0 0", "line 1: \"0\" is one word too many"},
        {"expect 1024 0 0", "line 1: \"1024\" is not an X"},
        {"expect 0 -1 0", "line 1: \"-1\" is not a Y"},
        {"expect 0 0 10000", "line 1: \"10000\" is not a hex halfword"},
        {"\x1B[2J", "line 1: \"?[2J\" is not"},
        {"\ngp0 E1000000 20FFFFFF\ngp0 0", "line 2: the file ends inside the GP0 command 20FFFFFF"},
        {"gp0 A0000000 0 20002 0", "line 1: the file ends inside the GP0 command A0000000"},
        {"gp0 48000000 0 1 2", "line 1: the file ends inside the GP0 command 48000000"},
    }));
    const TempDir dir;
    const std::string file = saved(dir / "bad.gpu", text);
    const Outcome outcome = psxworld({"gpu", "replay", file, "--vram", dir / "vram.png", "--dump", dir / "out.gpu"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, fmt::format("{}: {}", file, message)));
    CHECK(std::distance(std::filesystem::directory_iterator(dir.path()), {}) == 1);
}

TEST_CASE("a stream that checks nothing, a missing one and an endless line are bad input") {
    const TempDir dir;
    CHECK(contains(psxworld({"gpu", "check", saved(dir / "a.gpu", "frame")}).err, "nothing to check"));
    CHECK(psxworld({"gpu", "check", dir / "absent.gpu"}).status == 2);
    CHECK(psxworld({"gpu", "check", dir.path()}).status == 2);
    const std::string endless(golden::WordReader::kMaxLineBytes + 1, ' ');
    CHECK(contains(psxworld({"gpu", "dis", saved(dir / "a.gpu", endless)}).err, "limit of 16 MiB"));
}

TEST_CASE("replay writes VRAM, its CRC and a picture for each frame, and spares its input") {
    const TempDir dir;
    const std::string text =
        "gp1 08000001\ngp1 06C60260\ngp1 07040010\ngp1 03000000\ngp0 020000F8 0 10010\nframe\n"
        "gp0 02F80000 00F00000 10010\ngp1 0503C000\nframe\n";
    const std::string file = saved(dir / "a.txt", text);
    REQUIRE(psxworld({"gpu", "replay", file, "--vram", dir / "v.png", "--frames", dir / "out"}).status == 0);
    const golden::Picture vram = golden::read_png(dir / "v.png");
    CHECK((vram.width == 1024 && vram.height == 512));
    CHECK(vram.color(15, 240) == golden::Rgba{0, 0, 248});
    const golden::Picture first = golden::read_png(dir / "out/frame-00000.png");
    CHECK((first.width == 320 && first.height == 240));
    CHECK(first.at(0, 0) == 0x001F);
    CHECK(golden::read_png(dir / "out/frame-00001.png").at(0, 0) == 0x7C00);
    CHECK_FALSE(std::filesystem::exists(dir / "out/frame-00002.png"));

    CHECK(psxworld({"gpu", "replay", file, "--vram", file}).status == 2);
    CHECK(content_of(file) == text);
    // The CRC-32 of a mebibyte of zeros.
    CHECK(psxworld({"gpu", "replay", saved(dir / "b.gpu", "frame")}).out == "1 frame, VRAM CRC-32 a738ea1c\n");
}

TEST_CASE("text is made printable, and keeps its letters") {
    CHECK(files::printable("caf\xC3\xA9 \xE6\x97\xA5 \xF0\x9F\x8C\x8D") == "caf\xC3\xA9 \xE6\x97\xA5 \xF0\x9F\x8C\x8D");
    CHECK(files::printable("a\x1B\n\x7F\xC0\x80|\xED\xA0\x80|\xEF\xBF\xBF|\xE6\x97") == "a?????|???|???|??");
}

}  // namespace psx::test
