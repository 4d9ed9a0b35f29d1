// The expected words are written out from the hardware manual's tables.
#include "tests/support/catch.hpp"

#include <vector>

#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/packets/ordering_table.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gpu/packets/transfers.hpp>

namespace psx::gpu::packets {
namespace {

using Words = std::vector<std::uint32_t>;

template <class T>
Words wire(const T& commands) {
    const auto words = words_of(commands);
    return {words.begin(), words.end()};
}

/// The words that DMA would send to GP0.
Words walk(const DrawList& list) {
    Words sent;
    for (std::uint32_t link = list.first_link; link != kEndOfList; link = list.memory[link / 4] & 0xFFFFFF) {
        REQUIRE(link / 4 < list.memory.size());
        const auto body = list.memory.subspan(link / 4 + 1, list.memory[link / 4] >> 24);
        sent.insert(sent.end(), body.begin(), body.end());
    }
    return sent;
}

struct SmallScene {
    OrderingTable<8> table;
    Pool<Dot, 3> dots;
    MixedPool<6> extras;
};

constexpr Point kA{1, 2}, kB{-1, 3}, kC{4, -2}, kD{5, 6};
constexpr std::uint32_t kWordA = 0x00020001, kWordB = 0x0003FFFF, kWordC = 0xFFFE0004, kWordD = 0x00060005;
constexpr Color kTeal{0x11, 0x22, 0x33}, kRed{1, 0, 0}, kGreen{0, 2, 0}, kBlue{0, 0, 3};
constexpr Clut kClut{0xC1C1};
constexpr TexturePage kPage{0x0123};

}  // namespace

TEST_CASE("polygons have the wire layout") {
    CHECK(wire(FlatTriangle{kTeal, kA, kB, kC}) == Words{0x20332211, kWordA, kWordB, kWordC});
    CHECK(wire(FlatQuad{kTeal, kA, kB, kC, kD}) == Words{0x28332211, kWordA, kWordB, kWordC, kWordD});
    CHECK(wire(GouraudTriangle{kTeal, kA, kRed, kB, kGreen, kC}) ==
          Words{0x30332211, kWordA, 1, kWordB, 0x200, kWordC});
    CHECK(wire(GouraudQuad{kTeal, kA, kRed, kB, kGreen, kC, kBlue, kD}) ==
          Words{0x38332211, kWordA, 1, kWordB, 0x200, kWordC, 0x30000, kWordD});
    CHECK(wire(TexturedTriangle{kTeal, kA, {1, 2}, kClut, kB, {3, 4}, kPage, kC, {5, 6}}) ==
          Words{0x24332211, kWordA, 0xC1C10201, kWordB, 0x01230403, kWordC, 0x0605});
    CHECK(wire(TexturedQuad{kTeal, kA, {1, 2}, kClut, kB, {3, 4}, kPage, kC, {5, 6}, 0, kD, {7, 8}}) ==
          Words{0x2C332211, kWordA, 0xC1C10201, kWordB, 0x01230403, kWordC, 0x0605, kWordD, 0x0807});
    CHECK(wire(GouraudTexturedTriangle{kTeal, kA, {1, 2}, kClut, kRed, kB, {3, 4}, kPage, kGreen, kC, {5, 6}}) ==
          Words{0x34332211, kWordA, 0xC1C10201, 1, kWordB, 0x01230403, 0x200, kWordC, 0x0605});
    CHECK(wire(GouraudTexturedQuad{
              kTeal, kA, {1, 2}, kClut, kRed, kB, {3, 4}, kPage, kGreen, kC, {5, 6}, 0, kBlue, kD, {7, 8}}) ==
          Words{0x3C332211, kWordA, 0xC1C10201, 1, kWordB, 0x01230403, 0x200, kWordC, 0x0605, 0x30000, kWordD, 0x0807});
}

TEST_CASE("lines and rectangles have the wire layout") {
    CHECK(wire(FlatLine{kTeal, kA, kB}) == Words{0x40332211, kWordA, kWordB});
    CHECK(wire(GouraudLine{kTeal, kA, kRed, kB}) == Words{0x50332211, kWordA, 1, kWordB});
    CHECK(wire(FlatPolyline<3>{kTeal, {kA, kB, kC}}) == Words{0x48332211, kWordA, kWordB, kWordC, 0x55555555});
    CHECK(wire(GouraudPolyline<3>{kTeal, kA, {{{kRed, kB}, {kGreen, kC}}}}) ==
          Words{0x58332211, kWordA, 1, kWordB, 0x200, kWordC, 0x55555555});
    CHECK(wire(Tile{kTeal, kA, {7, 9}}) == Words{0x60332211, kWordA, 0x00090007});
    CHECK(wire(Sprite{kTeal, kA, {1, 2}, kClut, {7, 9}}) == Words{0x64332211, kWordA, 0xC1C10201, 0x00090007});
    CHECK(wire(Dot{kTeal, kA}) == Words{0x68332211, kWordA});
    CHECK(wire(Tile8{})[0] == 0x70808080);
    CHECK(wire(Tile16{})[0] == 0x78808080);
    CHECK(wire(Sprite1{})[0] == 0x6C808080);
    CHECK(wire(Sprite8{})[0] == 0x74808080);
    CHECK(wire(Sprite16{kTeal, kA, {1, 2}, kClut}) == Words{0x7C332211, kWordA, 0xC1C10201});
}

TEST_CASE("transfers have the wire layout") {
    CHECK(wire(Fill{kTeal, {kA, {7, 9}}}) == Words{0x02332211, kWordA, 0x00090007});
    CHECK(wire(Copy{.from = kA, .to = kD, .size = {7, 9}}) == Words{0x80000000, kWordA, kWordD, 0x00090007});
    CHECK(wire(UploadHeader{.area = {kA, {7, 9}}}) == Words{0xA0000000, kWordA, 0x00090007});
    CHECK(wire(Upload<3, 1>{.corner = kA, .pixels = {1, 2, 3}}) == Words{0xA0000000, kWordA, 0x10003, 0x20001, 3});
    CHECK(wire(ReadBack{.area = {kA, {7, 9}}}) == Words{0xC0000000, kWordA, 0x00090007});
    CHECK(wire(ClearCache{}) == Words{0x01000000});
}

TEST_CASE("a new color keeps the command and its style") {
    FlatQuad quad{.color = {0, 0, 0, Style::kSemiTransparent}};
    quad.color = kTeal;
    CHECK(wire(quad)[0] == 0x2A332211);
    quad.color.set_style(Style::kRaw);
    CHECK(wire(quad)[0] == 0x29332211);
}

TEST_CASE("tpage, CLUT and setting words have the manual's bits") {
    CHECK(TexturePage::at({640, 256}, TextureDepth::k8Bit, Blend::kSubtract).bits == (10 | 0x10 | 0x40 | 0x80));
    CHECK(TexturePage::at({1023, 255}, TextureDepth::k15Bit).bits == 0x10F);
    CHECK(TexturePage{0x1FF}.with(Blend::kAdd).bits == 0x1BF);
    CHECK(Clut::at({335, 480}).bits == (20 | 480 << 6));
    CHECK(DrawMode(kPage).word == 0xE1000323);
    CHECK(DrawMode(Blend::kAddQuarter, {.dither = false, .draw_to_display = true, .flip_y = true}).word == 0xE1002460);
    CHECK(DrawMode(TexturePage{}, {.flip_x = true}).word == 0xE1001200);
    CHECK(TextureWindow({64, 32}, {32, 16}).word == (0xE2000000 | 28 | 30 << 5 | 8 << 10 | 4 << 15));
    CHECK(TextureWindow({0, 0}, {256, 256}).word == 0xE2000000);
    CHECK(DrawOffset({-1, -1024}).word == 0xE52007FF);
    CHECK(MaskSetting(false, true).word == 0xE6000002);
}

TEST_CASE("environments make the usual set-up words") {
    CHECK(wire(DrawEnvironment({{0, 240}, {320, 240}})) ==
          Words{0xE303C000, 0xE4077D3F, 0xE5078000, 0xE1000200, 0xE2000000, 0xE6000000});
    CHECK(wire(DisplayEnvironment{}.words()) == Words{0x08000001, 0x06C60260, 0x07040010, 0x05000000, 0x03000000});
    CHECK(wire(DisplayEnvironment{{{320, 256}, {320, 224}}}.words()) ==
          Words{0x08000001, 0x06C60260, 0x07000000 | 24 | 248 << 10, 0x05040140, 0x03000000});
    CHECK(DisplayEnvironment{{{}, {640, 480}}}.words()[0] == 0x08000027);
    CHECK(DisplayEnvironment{{{}, {368, 256}}, VideoStandard::kPal, true}.words()[0] == 0x08000058);
}

TEST_CASE("a table is drawn from its last slot, and a slot from its last packet") {
    SmallScene scene;
    scene.table.clear();
    CHECK(walk(draw_list(scene)).empty());
    scene.dots.add(scene.table, 0, {kRed, kA});
    scene.dots.add(scene.table, 7, {kGreen, kB});
    scene.extras.add(scene.table, 7, ClearCache{});
    scene.dots.add(scene.table, 3, {kBlue, kC})->corner = kD;
    CHECK(walk(draw_list(scene)) == Words{0x01000000, 0x68000200, kWordB, 0x68030000, kWordD, 0x68000001, kWordA});

    SECTION("and a copy of the scene draws the same") {
        const SmallScene copy = scene;
        CHECK(walk(draw_list(copy)) == walk(draw_list(scene)));
    }
}

TEST_CASE("pools drop what does not fit or has no slot") {
    SmallScene scene;
    scene.table.clear();
    CHECK(scene.dots.add(scene.table, 8, {}) == nullptr);
    CHECK(scene.extras.add(scene.table, 8, Dot{}) == nullptr);
    CHECK(scene.dots.size() == 0);
    const auto two = scene.dots.take(2);
    const auto rest = scene.dots.take(2);
    CHECK(two.size() == 2);
    CHECK(rest.size() == 1);
    CHECK(rest.data() == two.data() + 2);
    CHECK(scene.dots.take(1).empty());
    for (Packet<Dot>& packet : std::span(two.data(), 3)) {
        packet.commands = {};
        scene.table.link(1, packet);
    }
    CHECK(scene.dots.add(scene.table, 1, {}) == nullptr);

    CHECK(scene.extras.add(scene.table, 1, Tile{}) != nullptr);
    CHECK(scene.extras.add(scene.table, 1, Dot{}) == nullptr);
    CHECK(scene.extras.add(scene.table, 1, ClearCache{}) != nullptr);
    CHECK(scene.extras.words_used() == 6);
    CHECK(walk(draw_list(scene)).size() == 3 * 2 + 3 + 1);

    scene.dots.clear();
    CHECK_FALSE(scene.dots.full());
}

TEST_CASE("a double buffer shows the picture that it is not drawing") {
    constexpr Area kTop{{0, 0}, {320, 240}}, kBottom{{0, 240}, {320, 240}};
    DoubleBuffer<int> buffers(kTop, kBottom);
    buffers.scene() = 1;
    CHECK(buffers.draw_area() == kTop);
    CHECK(buffers.display_environment().area == kBottom);
    buffers.flip();
    CHECK(buffers.scene() == 0);
    CHECK(wire(buffers.draw_environment()) == wire(DrawEnvironment(kBottom)));
    CHECK(buffers.display_environment().area == kTop);
    buffers.flip();
    CHECK(buffers.scene() == 1);
}

}  // namespace psx::gpu::packets
