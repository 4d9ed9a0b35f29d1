#include "world/draw/sky.hpp"
#include "tools/writers/wmset.hpp"
#include "world/draw/billboards.hpp"

#include <psxworld/gpu/packets/transfers.hpp>

#include "tests/world/picture/render_fixture.hpp"

namespace psx::world {
namespace {

std::vector<Drawn> sky_commands(const RenderFixture& fixture, std::uint8_t code) {
    std::vector<Drawn> found = fixture.drawn(PacketOrigin::Kind::kSky);
    std::erase_if(found, [code](const Drawn& each) { return each.code() != code; });
    return found;
}

Zone gray_zone(std::int32_t x, std::int32_t radius, std::uint8_t gray) {
    const PaddedColor color = {gray, gray, gray};
    return {x, 0, radius, color, color, color, color, color, {{{{static_cast<std::int16_t>(10 * gray)}}}}};
}

/// Follows the first palette of the bands through a frame's commands, on a GPU of its own.
std::vector<std::array<std::uint16_t, 2>> palettes_through_frame(const RenderFixture& fixture) {
    gpu::Gpu gpu;
    for (const int x : {320, 704}) {
        for (int y = 0; y < 192; ++y) {
            gpu.write_gp0(packets::words_of(packets::Upload<2, 1>{
                .corner = {x, y}, .pixels = {fixture.vram().at(x, y), fixture.vram().at(x + 1, y)}}));
        }
    }
    std::vector<std::array<std::uint16_t, 2>> seen;
    // Each step begins with a copy to the start of band 1.
    const auto note = [&] { seen.push_back({gpu.vram().at(0, 224), gpu.vram().at(1, 224)}); };
    for (const Drawn& command : fixture.drawn(PacketOrigin::Kind::kFog)) {
        if (command.code() == 0x80 && command.as<packets::Copy>().to == packets::Point(0, 240)) {
            note();
        }
        gpu.write_gp0(command.words);
        // The observer gives an upload without its one pixel, which is transparent.
        if (command.code() == 0xA0) {
            gpu.write_gp0(0);
        }
    }
    note();
    seen.erase(seen.begin());
    return seen;
}

TEST_CASE("a color zone fades to the default one with distance") {
    GameData data;
    for (const Zone& zone :
         {gray_zone(0, 0, 100), gray_zone(0, 32768, 40), gray_zone(0, 32768, 200), gray_zone(60000, 32768, 0)}) {
        data.zones.push_back(zone);
    }
    gte::Gte gte;
    const Atmosphere half_way = atmosphere_at(gte, data, {16384, 0}, 0);
    CHECK(half_way.horizon == packets::Color(150, 150, 150));
    CHECK(half_way.light_colors.rows[0][0] == 1500);
    CHECK_FALSE(half_way.stars);
    CHECK(atmosphere_at(gte, data, {0, 0}, 0).tint.r == 200);
    CHECK(atmosphere_at(gte, data, {0, 0}, 4 + 32).tint.r == 40);
    CHECK(atmosphere_at(gte, data, {0, 40000}, 0).tint.r == 100);
    CHECK(atmosphere_at(gte, data, {60000, 0}, 0).stars);
}

TEST_CASE("the gradient and the clouds hang from the horizon, and the clouds follow the yaw") {
    RenderFixture fixture;
    fixture.set_picture(picture::kClouds, fixture.plain_picture({{896, 64}, {64, 64}}, {832, 224}, 0xFFFF));
    fixture.start();
    gte::Gte gte;
    CHECK(horizon_row(gte, fixture.state.camera, fixture.state.player.position) == 2);
    fixture.shoot();
    const std::vector<Drawn> gradient = sky_commands(fixture, 0x38);
    REQUIRE(gradient.size() == 2);
    CHECK(gradient[0].as<packets::GouraudQuad>().point3 == packets::Point(320, 2 - 80));
    CHECK(gradient[1].as<packets::GouraudQuad>().point3 == packets::Point(320, 2 + 24));

    const auto cloud_columns = [&fixture] {
        std::vector<int> columns;
        for (const Drawn& each : sky_commands(fixture, 0x3E)) {
            columns.push_back(each.as<packets::GouraudTexturedQuad>().point0.x);
        }
        return columns;
    };
    CHECK(cloud_columns() == std::vector{256, 0, -256});
    const auto cloud = sky_commands(fixture, 0x3E)[1].as<packets::GouraudTexturedQuad>();
    CHECK(cloud.point0 == packets::Point(0, 2 - 48));
    CHECK(cloud.uv0 == packets::Uv(0, 64));
    CHECK(cloud.uv3 == packets::Uv(255, 127));
    CHECK(cloud.page.bits == 14);
    CHECK(cloud.color3 == packets::Color(255, 0, 0));

    fixture.start(vehicle::kFoot, kMapMiddle, 300);
    fixture.shoot();
    CHECK(cloud_columns() == std::vector{212, -44});
}

TEST_CASE("stars come from the generators' table, and shine as the sky darkens") {
    // The table starts 07 B6 F0 1F 55; its entries 33 and 34 are 93 and 16. A black sky gives B = 384.
    CHECK(star(0, {}, 0, kRandomTable).offset == packets::Point(0xB6, 0xF0 & 127));
    CHECK(star(1, {}, 0, kRandomTable).offset == packets::Point(0x1F, 0x55 & 63));
    CHECK(star(16, {}, 0, kRandomTable).offset == packets::Point(0x93, 0x16));
    CHECK(star(16, {}, 0, kRandomTable).color == packets::Color(144, 144, 144));
    CHECK(star(31, {64, 64, 64}, 0, kRandomTable).color == packets::Color(78, 78, 78));
    CHECK(star(31, {96, 96, 96}, 0, kRandomTable).color == packets::Color(0, 0, 0));
    // Star 5 at clock 20: L = 20 + 16 * |10 mod 9 - 10| = 164, and f = (164 + 5) & 5 = 1.
    CHECK(star(5, {}, 20, kRandomTable).color == packets::Color(123, 0, 123));
    // Star 3 keeps its channels: L = 12 + 16 * |10 mod 7 - 10| = 124.
    CHECK(star(3, {}, 20, kRandomTable).color == packets::Color(93, 93, 93));
}

TEST_CASE("only zone 3 has stars, and they are added to the sky") {
    RenderFixture fixture;
    fixture.data.scenery.extended = false;  // The game's own camera looks at the sky from the ceiling.
    for (const Zone& zone : {gray_zone(0, 0, 0), gray_zone(0, 0, 0), gray_zone(0, 32768, 0)}) {
        fixture.data.zones.push_back(zone);
    }
    fixture.start(vehicle::kRagnarok, {0, 0, -3584});
    fixture.run(80, button::kDown);
    fixture.shoot();
    CHECK(sky_commands(fixture, 0x6A).size() >= 32);
    CHECK(sky_commands(fixture, 0xE1).at(0).words[0] == 0xE1000220);

    fixture.start(vehicle::kRagnarok, {40000, 0, -3584});
    fixture.run(80, button::kDown);
    fixture.shoot();
    CHECK(sky_commands(fixture, 0x6A).empty());
}

TEST_CASE("a billboard rises as the player nears its anchor, and is added on tpage 45") {
    const std::array<Billboard, 1> moon = {{{.x = 40960, .y = 49152, .picture = 9}}};
    const BillboardPose overhead = pose_billboard(moon[0], {40960, 49152}).value_or(BillboardPose());
    CHECK(overhead.altitude == -6144);
    CHECK(overhead.size == 104);
    CHECK_FALSE(pose_billboard(moon[0], {40960, 0}));
    CHECK_FALSE(pose_billboard({.x = INT32_MIN, .y = INT32_MAX}, {1, -1}));

    RenderFixture fixture;
    fixture.data.scenery.billboards = moon;
    fixture.set_picture(9, fixture.plain_picture({{832, 64}, {24, 96}}, {848, 224}, 0x8000 | kBlue));
    fixture.start(vehicle::kFoot, {40960, 49152 + 46000, 0});
    const std::vector<std::uint16_t> picture = fixture.shoot();
    const auto quad = fixture.drawn(PacketOrigin::Kind::kBillboard).at(0).as<packets::TexturedQuad>();
    CHECK(quad.page.bits == 45);
    CHECK(quad.clut == packets::Clut::at({848, 224}));
    CHECK(quad.uv0 == packets::Uv(0, 64));
    CHECK(quad.uv3 == packets::Uv(95, 159));
    // f = 49152^2 - 46000^2, so w = 56.
    CHECK(quad.point3.x - quad.point0.x == 66);
    CHECK(quad.point3.y - quad.point0.y == 56);
    CHECK(pixel_at(picture, 160, 5) == (kRed | kBlue));

    fixture.start(vehicle::kFoot, {40960, 49152 + 46000, 0}, 2048);
    fixture.shoot();
    CHECK(fixture.drawn(PacketOrigin::Kind::kBillboard).empty());
}

TEST_CASE("the scenery section is read only if it is ours and whole") {
    struct Causes final : Reporter {
        void report(const Diagnostic& diagnostic) override { all.emplace_back(diagnostic.cause); }
        std::vector<std::string> all;
    } causes;
    const auto read = [&causes](const writers::Bytes& bytes) {
        return read_scenery(bytes, {causes, GameFile::kWmset, 21});
    };
    writers::Bytes bytes;
    writers::put(bytes, SceneryHeader{.billboard_count = 1, .particle_kind_count = 1});
    writers::put(bytes, Billboard{.x = 77});
    writers::put(bytes, ParticleKind{.size = 88});
    CHECK(read(bytes).billboards[0].x == 77);
    CHECK(read(bytes).particle_kinds[0].size == 88);
    CHECK(read(writers::Bytes(64)).billboards.empty());
    CHECK(causes.all.empty());

    bytes.pop_back();
    CHECK(read(bytes).billboards.empty());
    bytes[4] = 2;
    CHECK(read(bytes).billboards.empty());
    CHECK(causes.all == std::vector<std::string>{"the scenery is cut short",
                                                 "the scenery is of a version that this program does not know"});
}

TEST_CASE("a fogged palette entry keeps its top bit, unless it is black") {
    struct LastWord final : GpuPort {
        void write_gp0(std::span<const std::uint32_t> words) override { word = words.back(); }
        void write_gp1(std::uint32_t /*word*/) override {}
        void submit(const packets::DrawList& /*list*/) override {}
        std::uint32_t word = 0;
    };
    // The version that is stored last is a third gray.
    const auto fogged = [](std::uint16_t entry) {
        LastWord port;
        FogStore(RenderTuning()).store(port, kFogBands.corner, {&entry, 1});
        return port.word;
    };
    CHECK(fogged(kRed) == (26 | 5 << 5 | 5 << 10));
    CHECK(fogged(0x8000 | kRed) == (0x8000 | 26 | 5 << 5 | 5 << 10));
    CHECK(fogged(0x8000) == 0);
}

TEST_CASE(
    "the palettes go from three quarters gray to plain as a frame is drawn, and stay transparent where they were") {
    RenderFixture fixture;
    fixture.start();
    const std::vector<std::uint16_t> picture = fixture.shoot();
    const auto entry = [](int others, int green) {
        return std::array<std::uint16_t, 2>{0, static_cast<std::uint16_t>(others | green << 5 | others << 10)};
    };
    CHECK(palettes_through_frame(fixture) ==
          std::vector{entry(12, 19), entry(8, 23), entry(5, 26), entry(2, 28), entry(0, 31)});
    CHECK(fixture.vram().at(1, 224) == kGreen);

    // The land is pure green, so its red is the fog's. Going up the screen it never lessens by more than the dither.
    int red = 0;
    for (int y = 220; y > 26; y -= 4) {
        CAPTURE(y);
        CHECK((pixel_at(picture, 160, y) & kRed) >= red - 1);
        red = std::max(red, pixel_at(picture, 160, y) & kRed);
    }
    CHECK((pixel_at(picture, 160, 100) & kRed) == 0);
    CHECK(red >= 12);
}

TEST_CASE("take-off and landing step the fog between its presets") {
    RenderFixture fixture;
    fixture.add_box_characters();
    fixture.start(vehicle::kRagnarok, kMapMiddle.at_altitude(-1000));
    const RenderTuning& tuning = fixture.data.tuning.render;
    CHECK(fog_slots(fixture.state.scenery, tuning) == FogSlots{2996, 3196, 3396, 3596, 3796});

    fixture.tap(button::kCross);
    REQUIRE(fixture.state.context == TravelState::kRagnarokLands);
    fixture.run(29);
    CHECK(fog_slots(fixture.state.scenery, tuning)[0] == (1896 + 2996) / 2);
    fixture.run(40);
    CHECK(fog_slots(fixture.state.scenery, tuning) == FogSlots{1896, 2152, 2408, 2664, 2920});

    fixture.state.player.vehicle = vehicle::kRagnarok;
    fixture.state.context = TravelState::kRagnarokTakesOff;
    fixture.run(41);
    CHECK(fixture.state.scenery.fog == 0);
    fixture.run(10);
    CHECK(fixture.state.scenery.fog == SceneryState::kAirborne / 2);
    fixture.run(10);
    CHECK(fixture.state.scenery.fog == SceneryState::kAirborne);
}

TEST_CASE("animations loop, or run back and forth") {
    const auto frames = [](const TextureAnimation& animation, AnimationKind kind) {
        std::vector<int> shown(8);
        for (std::uint32_t step = 0; step < shown.size(); ++step) {
            shown[step] = animation_frame(animation, kind, step * animation.ticks_per_frame);
        }
        return shown;
    };
    const TextureAnimation back_and_forth = {.ticks_per_frame = 6, .frame_count = 4, .ping_pong = true};
    CHECK(frames(back_and_forth, AnimationKind::kPixels) == std::vector{0, 1, 2, 3, 2, 1, 0, 1});
    CHECK(frames(back_and_forth, AnimationKind::kPalette) == std::vector{0, 1, 2, 3, 2, 1, 0, 0});
    CHECK(frames({.phase = 5, .ticks_per_frame = 5, .frame_count = 3}, AnimationKind::kPixels) ==
          std::vector{1, 2, 0, 1, 2, 0, 1, 2});
    CHECK(frames({.frame_count = 1, .ping_pong = true}, AnimationKind::kPixels) == std::vector<int>(8));
}

TEST_CASE("surf, the sea's palettes and the barrier move in VRAM") {
    RenderFixture fixture;
    std::vector<writers::Bytes> records;
    const auto add = [&records](auto& list, AnimationKind kind, TextureAnimation timing, std::uint16_t width,
                                std::uint16_t height) {
        const std::array<writers::VramBlock, 2> frames = {
            {{0, 0, width, height, std::vector<std::uint16_t>(width * height, kRed)},
             {0, 0, width, height, std::vector<std::uint16_t>(width * height, kBlue)}}};
        timing.ticks_per_frame = 4;
        records.push_back(writers::write_texture_animation(timing, kind, frames));
        list.push_back(read_texture_animation(records.back(), kind).value_or(TextureAnimation()));
    };
    add(fixture.data.pixel_animations, AnimationKind::kPixels, {.x = 800, .y = 400}, 3, 3);
    add(fixture.data.palette_animations, AnimationKind::kPalette, {.x = 768, .y = 500, .store_x = 768, .store_y = 192},
        256, 1);
    add(fixture.data.palette_animations, AnimationKind::kPalette, {.x = 0, .y = 241, .store_x = 768, .store_y = 194},
        256, 1);
    for (std::uint16_t i = 0; i < 4; ++i) {
        fixture.set_picture(picture::kBarrier + i, {.image = fixture.fill(832 + 8 * i, 160, 8, 32, i + 1)});
    }
    fixture.start();

    for (const std::uint32_t step : {0, 1, 3, 2}) {
        // A frame is drawn with its counters advanced once more, by 2.
        const auto counter = static_cast<std::uint16_t>(16 + 4 * step - 2);
        fixture.state.scenery.counters = {counter, counter, counter};
        fixture.shoot();
        const std::uint16_t color = step % 2 == 0 ? kRed : kBlue;
        CHECK(fixture.vram().at(802, 402) == color);
        CHECK(fixture.vram().at(1023, 500) == color);
        CHECK(fixture.vram().at(255, 241) == color);
        // Band 1's second fogged version, fourth strip, second row.
        CHECK(fixture.vram().at(704 + 63, 128 + 48 + 1) ==
              (color == kRed ? 26 | 5 << 5 | 5 << 10 : 5 | 5 << 5 | 26 << 10));
        CHECK(fixture.vram().at(856, 96) == step + 1);
        CHECK(fixture.vram().at(871, 127) == (step + 1) % 4 + 1);
    }
}

TEST_CASE("the story clears the end of the road sheet, and brings in section 39") {
    RenderFixture fixture;
    fixture.data.road_pictures.push_back({.image = fixture.fill(832, 256, 48, 64, 7)});
    fixture.data.variant_pictures.push_back({.image = fixture.fill(0, 256, 4, 4, 9)});
    const auto load_at = [&fixture](std::uint8_t story_stage) {
        fixture.state.save.stage = story_stage;
        fixture.state.variants = story_stage < 3 ? 1 : 0;
        fixture.shoot();
        return std::array{fixture.vram().at(863, 256), fixture.vram().at(864, 256), fixture.vram().at(0, 256)};
    };
    fixture.start();
    CHECK(load_at(0) == std::array<std::uint16_t, 3>{7, 0, 9});
    CHECK(load_at(3) == std::array<std::uint16_t, 3>{7, 7, 0x1111});
}

}  // namespace
}  // namespace psx::world
