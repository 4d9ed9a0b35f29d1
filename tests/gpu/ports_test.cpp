// GP1, GPUSTAT, GPUREAD, the list walker and scan-out. The values are those of the hardware manual, psx-spx.
#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include "tests/support/catch.hpp"

#include "tests/gpu/random_commands.hpp"
#include "tests/gpu/variants.hpp"

namespace psx::gpu {
namespace {

void send(Gpu& gpu, std::initializer_list<std::uint32_t> words) { gpu.write_gp0({words.begin(), words.size()}); }

/// A packet that adds one step of red to pixel (0, 0), which so counts the packets that were drawn.
void add_counting_packet(std::vector<std::uint32_t>& memory, std::uint32_t link) {
    memory.insert(memory.end(), {3U << 24 | link, 0xE1000020, 0x6A000008, 0});
}

}  // namespace

TEST_CASE("GPUSTAT shows the reset state, the draw mode and the display mode") {
    Gpu gpu;
    CHECK(gpu.status() == 0x14802000);
    send(gpu, {0xE10007FF, 0xE6000003});
    CHECK(gpu.status() == 0x14803FFF);
    gpu.write_gp1(0x00000000);
    CHECK(gpu.status() == 0x14802000);

    const auto [mode, bit] = GENERATE(table<std::uint32_t, int>(
        {{0x01, 17}, {0x02, 18}, {0x04, 19}, {0x08, 20}, {0x10, 21}, {0x20, 22}, {0x40, 16}, {0x80, 14}}));
    gpu.write_gp1(0x08000000 | mode);
    gpu.write_gp1(0x03000000);
    CHECK(gpu.status() == (0x14002000U | 1U << bit));
}

TEST_CASE("an interrupt is raised and acknowledged, and the DMA request follows the direction") {
    Gpu gpu;
    const auto bit = [&gpu](int index) { return (gpu.status() >> index & 1) != 0; };
    gpu.write_gp0(0x1F000000);
    CHECK(bit(24));
    gpu.write_gp1(0x02000000);
    CHECK_FALSE(bit(24));

    gpu.write_gp1(0x04000002);
    CHECK((gpu.status() >> 29 == 2 && bit(25)));
    gpu.write_gp1(0x04000003);
    CHECK_FALSE((bit(25) || bit(27)));
    send(gpu, {0xC0000000, 0, 0x00010002});
    CHECK((bit(25) && bit(27)));
    gpu.read();
    CHECK_FALSE((bit(25) || bit(27)));
}

TEST_CASE("GP1(10h) answers with the settings, and repeats its answer for an unused index") {
    Gpu gpu;
    send(gpu, {0xE20ABCDE, 0xE3012345, 0xE4054321, 0xE52FEDCB});
    const auto ask = [&gpu](std::uint32_t index) {
        gpu.write_gp1(0x10000000 | index);
        return gpu.read();
    };
    CHECK(ask(2) == 0x0ABCDE);
    CHECK(ask(3) == 0x012345);
    CHECK(ask(4) == 0x054321);
    CHECK(ask(5) == 0x2FEDCB);
    CHECK(ask(6) == 0x2FEDCB);
    CHECK(ask(7) == 2);
}

TEST_CASE("pixels go in and come back two to a word, round the edges of VRAM") {
    for (const Options& options : test::every_rasterizer()) {
        Gpu gpu(options);
        send(gpu, {0xA0000000, 0x01FF03FF, 0x00020002, 0x22221111, 0x44443333});
        CHECK((gpu.vram().at(1023, 511) == 0x1111 && gpu.vram().at(0, 511) == 0x2222 && gpu.vram().at(0, 0) == 0x4444));
        send(gpu, {0xC0000000, 0x01FF0000, 0x00020001});
        CHECK(gpu.read() == 0x44442222);
    }
}

TEST_CASE("GP1(10h) leaves the bits of GPUREAD that a register does not have") {
    Gpu gpu;
    send(gpu, {0xE5300000, 0xE2000001});
    gpu.write_gp1(0x10000005);
    gpu.write_gp1(0x1F000002);
    CHECK(gpu.read() == 0x00300001);
}

TEST_CASE("only a polygon or a line that is under way refuses a DMA block") {
    const auto [word, ready] = GENERATE(table<std::uint32_t, bool>(
        {{0xA0000000, true}, {0x02000000, true}, {0x60000000, true}, {0x20000000, false}, {0x40000000, false}}));
    Gpu gpu;
    gpu.write_gp1(0x04000002);
    gpu.write_gp0(word);
    CHECK((gpu.status() & 0x16000000) == (ready ? 0x12000000U : 0U));
}

TEST_CASE("GPUSTAT bit 31 follows the line, or with 480 lines the field, and is clear in the blank") {
    Gpu gpu;
    const auto odd = [&gpu](int line, bool blanking) { return gpu.status({line, blanking}) >> 31 != 0; };
    gpu.write_gp1(0x08000021);
    CHECK((!odd(20, false) && odd(21, false) && !odd(21, true)));
    gpu.write_gp1(0x08000027);
    CHECK_FALSE(odd(21, false));
    gpu.vblank();
    CHECK((odd(20, false) && odd(21, false) && !odd(21, true)));
}

TEST_CASE("the spare half of an odd read-back is the next pixel to the right") {
    Gpu gpu;
    send(gpu, {0xA0000000, 0, 0x00030002, 0x22221111, 0x44443333, 0x66665555, 0xC0000000, 0, 0x00030001});
    CHECK(gpu.read() == 0x33331111);
    CHECK(gpu.read() == 0x66665555);
    CHECK((gpu.status() & packets::gpustat::kReadyToSendVram) == 0);
}

TEST_CASE("a quad's first triangle is drawn with its third vertex") {
    for (const Options& options : test::every_rasterizer()) {
        Gpu gpu(options);
        send(gpu, {0xE407FFFF, 0x28FFFFFF, 0, 8, 0x00080000});
        gpu.write_gp1(0x01000000);
        CHECK((gpu.vram().at(1, 1) == 0x7FFF && gpu.vram().at(7, 7) == 0));

        // In 480i, the halves of a quad that a vertical blank cuts belong to different fields.
        gpu.power_on();
        gpu.write_gp1(0x08000027);
        send(gpu, {0xE407FFFF, 0x28FFFFFF, 0, 8, 0x00080000});
        gpu.vblank();
        gpu.write_gp0(0x00080008);
        CHECK((gpu.vram().at(1, 1) == 0x7FFF && gpu.vram().at(1, 2) == 0 && gpu.vram().at(7, 6) == 0x7FFF));
    }
}

TEST_CASE("any quad draws the same when VRAM is looked at after each of its words") {
    test::RandomCommands random(9);
    random.noise();
    Gpu whole, in_pieces;
    whole.write_gp0(random.take());
    in_pieces = whole;
    for (int count = 0; count < 300; ++count) {
        random.scene(60);
        random.polygon(20);
    }
    const std::vector<std::uint32_t> words = random.take();
    whole.write_gp0(words);
    for (const std::uint32_t word : words) {
        in_pieces.write_gp0(word);
        in_pieces.vram();
    }
    CHECK((whole.vram() == in_pieces.vram()));
}

TEST_CASE("links into an image of RAM go through its mirrors and ignore their low bits") {
    const auto [link, address] = GENERATE(table<std::uint32_t, std::uint32_t>(
        {{0x00201000, 0x1000}, {0x807FFF00, 0x1FFF00}, {0x00001002, 0x1000}, {0x007FFFF8, 0x1FFFF8}}));
    std::vector<std::uint32_t> ram(1 << 19);
    std::size_t index = address / 4;
    for (const std::uint32_t word : {0x03FFFFFF, 0x020000FF, 0, 0x00100010}) {
        ram[index++ % ram.size()] = word;
    }
    Gpu gpu;
    CHECK(gpu.submit({ram, link}).ok());
    CHECK(gpu.vram().at(1, 1) == 0x001F);

    ram[address / 4] = 0x03400000 | address;
    CHECK(gpu.submit({ram, link}).end == ListResult::End::kCycle);
}

TEST_CASE("a display environment of any height ends on a line that its fields have") {
    for (const auto standard : {packets::VideoStandard::kNtsc, packets::VideoStandard::kPal}) {
        for (std::uint16_t height = 2; height <= 512; height += 2) {
            Gpu gpu({Rasterizer::kReference});
            for (const std::uint32_t word : packets::DisplayEnvironment{{{}, {320, height}}, standard}.words()) {
                gpu.write_gp1(word);
            }
            const DisplayRegisters& display = gpu.display_registers();
            const std::uint32_t shortest_field = display.mode.pal() ? 312 : display.mode.interlaced() ? 262 : 263;
            REQUIRE(display.vertical_range >> 10 < shortest_field);
            REQUIRE(display_area(gpu).height == height);
        }
    }
}

TEST_CASE("GP1(01h) drops half a command") {
    Gpu gpu;
    send(gpu, {0x020000FF, 0});
    gpu.write_gp1(0x01000000);
    send(gpu, {0x0200FF00, 0, 0x00010010});
    CHECK(gpu.vram().at(0, 0) == 0x03E0);
}

TEST_CASE("a list with a cycle or a bad link is reported, and what comes before is drawn once") {
    using End = ListResult::End;
    const auto [last_link, end] = GENERATE(table<std::uint32_t, End>({{0xFFFFFF, End::kFinished},
                                                                      {0, End::kCycle},
                                                                      {16, End::kCycle},
                                                                      {32, End::kCycle},
                                                                      {48, End::kBadLink},
                                                                      {2, End::kBadLink},
                                                                      {40, End::kBadLink}}));
    std::vector<std::uint32_t> memory;
    add_counting_packet(memory, 16);
    add_counting_packet(memory, 32);
    add_counting_packet(memory, last_link);
    Gpu gpu;
    const ListResult result = gpu.submit({memory, 0});
    CAPTURE(last_link);
    CHECK(result.end == end);
    CHECK(result.link == last_link);
    CHECK(gpu.vram().at(0, 0) == 3);
}

TEST_CASE("the display's size comes from its ranges and its mode") {
    const auto [mode, width, height] = GENERATE(table<std::uint32_t, int, int>({{0x00, 256, 240},
                                                                                {0x01, 320, 240},
                                                                                {0x02, 512, 240},
                                                                                {0x03, 640, 240},
                                                                                {0x40, 364, 240},
                                                                                {0x27, 640, 480},
                                                                                {0x05, 320, 240}}));
    Gpu gpu;
    for (const std::uint32_t word : {0x05000000U | 100 << 10 | 50, 0x06C60260U, 0x07040010U, 0x08000000U | mode}) {
        gpu.write_gp1(word);
    }
    CHECK(display_area(gpu) == DisplayArea{50, 100, width, height});
}

TEST_CASE("scan-out widens 15 bits, reads 24, scales, and keeps to its rows") {
    Gpu gpu;
    send(gpu, {0xA0000000, 0, 0x00010004, 0x4010801F, 0x00006655});
    const auto shown = [&gpu](bool true_color, PixelFormat format) {
        // Two rows of four pixels, a word apart.
        std::array<std::uint32_t, 10> words;
        words.fill(0xDEAD);
        REQUIRE(scan_out(gpu.vram(), {0, 0, 2, 1, true_color, true},
                         {std::as_writable_bytes(std::span(words)), 4, 2, 20, format}, 2));
        CHECK((words[4] == 0xDEAD && words[9] == 0xDEAD && words[1] == words[0] && words[8] == words[2]));
        return std::array{words[0], words[2]};
    };
    CHECK(shown(false, PixelFormat::kXrgb8888) == std::array{0xFFFF0000U, 0xFF840084U});
    CHECK(shown(false, PixelFormat::kXbgr8888) == std::array{0xFF0000FFU, 0xFF840084U});
    CHECK(shown(true, PixelFormat::kXrgb8888) == std::array{0xFF1F8010U, 0xFF405566U});
}

}  // namespace psx::gpu
