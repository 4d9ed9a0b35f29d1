#include <map>
#include <random>
#include <set>

#include "tools/writers/tim.hpp"
#include "world/draw/visible_blocks.hpp"

#include "tests/world/picture/render_fixture.hpp"

namespace psx::world {
namespace {

using Kind = PacketOrigin::Kind;
using TerrainPacket = packets::GouraudTexturedTriangle;

constexpr CameraParams kWalkerLens = {-112, -341, -7168, 1024, 5216};
/// Free of haze, so that no ground has the sky's pure red.
constexpr DrawOptions kFlatColors = {.terrain = TerrainView::kGroundTypes};

int hills(int x, int y) { return -(gte::rsin(Angle(x / 2)) + gte::rsin(Angle(y / 3 + x / 8)) + 8192) / 24; }

/// By column, the first row of ground.
std::vector<int> skyline(const std::vector<std::uint16_t>& picture) {
    std::vector<int> rows(kScreenWidth);
    const std::uint16_t* pixels = picture.data();
    for (int x = 0; x < kScreenWidth; ++x) {
        int y = 0;
        while (y < kScreenHeight && (pixels[y * kScreenWidth + x] & kGreen) == 0) {
            ++y;
        }
        rows[x] = y;
    }
    return rows;
}

/// Sky that shows more than a pixel under the skyline, where slivers of the horizon end.
int holes_in(const std::vector<std::uint16_t>& picture) {
    const std::vector<int> top = skyline(picture);
    const std::uint16_t* pixels = picture.data();
    int holes = 0;
    for (int x = 0; x < kScreenWidth; ++x) {
        for (int y = top[x] + 2; y < kScreenHeight; ++y) {
            holes += (pixels[y * kScreenWidth + x] & kGreen) == 0 ? 1 : 0;
        }
    }
    return holes;
}

/// The packet of the triangle that the player stands on.
TerrainPacket underfoot(const RenderFixture& fixture) {
    const TriangleId id = fixture.state.player.ground.triangle;
    const std::vector<Drawn> terrain = fixture.drawn(Kind::kTerrain);
    const auto found = std::find_if(terrain.begin(), terrain.end(), [id](const Drawn& each) {
        return each.origin.square == id.square && each.origin.index == id.index;
    });
    REQUIRE(found != terrain.end());
    return found->as<TerrainPacket>();
}

void use_uvs(RenderFixture& fixture, std::array<TexCoord, 3> uv) {
    fixture.ground_like.uv = uv;
    fixture.land = [&fixture](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 4, [](int, int) { return 0; });
    };
}

/// Each slot's palettes hold its number + 1.
std::vector<std::uint8_t> numbered_texl() {
    std::vector<writers::TexlPage> pages(kTexlSlots);
    for (std::size_t i = 0; i < pages.size(); ++i) {
        pages[i].palettes.assign(pages[i].palettes.size(), static_cast<std::uint16_t>(i + 1));
    }
    return writers::write_texl(pages);
}

TEST_CASE("the world curves away from the camera's curvature start") {
    CHECK(curved_height(-1000, 20864, 5216) == -1000);
    CHECK(curved_height(0, 24576, 5216) == 196);
    CHECK(curved_height(-1000, 24576, 5216) == -577);
    CHECK(curved_height(-1000, 24576, 6144) == -1000);
    CHECK(curved_height(0, 1'000'000, 5216) == curved_height(0, 65535, 5216));
}

TEST_CASE("the default view has the center, the eye and the player's pixel of the worked cases") {
    RenderFixture fixture;
    fixture.start();
    const View& view = fixture.state.camera.view;
    CHECK(view.center == Position{1024, 1024 - 6054, 0});
    CHECK(eye_offset(view) == gte::Vector{-1024, 1819, 8030});

    const Projection projection(fixture.state.camera, true);
    gte::Gte gte;
    projection.load(gte);
    ScreenVertex feet{};
    projection.project_bent(gte, {1024, 0, -1024}, feet);
    CHECK(std::bit_cast<packets::Point>(feet.point) == packets::Point(160, 196));
    CHECK(feet.depth == 7214);
    CHECK(projection.bend().start() == 20864);
    CHECK(projection.bent_height(-1000, projection.bend().far_edge) > 0);
}

TEST_CASE("a block's vertices land where each would alone, from behind the eye to beyond the far edge") {
    RenderFixture fixture;
    fixture.start();
    const Projection projection(fixture.state.camera, GENERATE(false, true));
    gte::Gte gte;
    projection.load(gte);
    std::mt19937 random(3);
    const auto within = [&random](int reach) { return static_cast<std::int32_t>(random() % (2 * reach)) - reach; };
    std::vector<gte::ShortVector> points(GENERATE(64, 255));
    for (gte::ShortVector& point : points) {
        point = gte::narrow({within(4000), within(1500), within(20000)});
    }
    std::vector<ScreenVertex> together(points.size());
    projection.project_all_bent(gte, points, {}, together.data());
    std::uint32_t seen = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        ScreenVertex alone{};
        projection.project_bent(gte, points[i], alone);
        REQUIRE(std::bit_cast<std::uint64_t>(together[i]) == std::bit_cast<std::uint64_t>(alone));
        seen |= alone.outside;
    }
    CHECK((seen & outside::kNeedsClip) != 0);
    CHECK(((seen & outside::kBeyond) != 0) == (projection.bend().far_edge != Bend::kNever));
}

TEST_CASE("frames are drawn in turn at 384 and at 0, and shown from scan line 8") {
    RenderFixture fixture;
    fixture.start();
    fixture.shoot();
    CHECK(fixture.renderer().frame_area() == packets::Area{{384, 0}, {320, 224}});
    fixture.shoot();
    CHECK(fixture.renderer().frame_area() == packets::Area{{0, 0}, {320, 224}});
    // An NTSC picture starts at line 16.
    CHECK((packets::DisplayEnvironment{fixture.renderer().frame_area()}.words()[2] & 1023) == 16 + 8);
}

TEST_CASE("hills have no cracks or holes from any side, across the map's seams too") {
    RenderFixture fixture;
    fixture.land = [&](Square square) { return RenderFixture::relief(square, fixture.ground_like, 4, hills); };
    const bool flying = GENERATE(false, true);
    fixture.start(flying ? vehicle::kRagnarok : vehicle::kFoot,
                  flying ? Position{3000, 500, -1800} : Position{131000, -98000, 0});
    std::mt19937 random(1);
    for (int shot = 0; shot < 10; ++shot) {
        CameraParams lens = fixture.state.camera.params;
        lens.pitch -= static_cast<int>(random() % 3 * (random() % 200));
        const int yaw = static_cast<int>(random() % 4096);
        CAPTURE(flying, yaw, lens.pitch);
        fixture.aim(fixture.state.camera.focus, yaw, lens);
        const std::vector<std::uint16_t> picture = fixture.shoot(kFlatColors);
        CHECK(holes_in(picture) == 0);
        CHECK(std::ranges::max(skyline(picture)) < 120);
    }
}

TEST_CASE("ground that passes under a low camera is clipped, not dropped") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 1, [](int, int) { return 0; });
    };
    fixture.start();
    for (const int yaw : {0, 300, 1111, 2600}) {
        CAPTURE(yaw);
        fixture.aim(kMapMiddle.at_altitude(-30), yaw, {-40, 0, -600, 1024, 5216});
        const std::vector<std::uint16_t> picture = fixture.shoot(kFlatColors);
        CHECK(holes_in(picture) == 0);
        CHECK(std::ranges::max(skyline(picture)) < 80);
    }
}

TEST_CASE("a mountain round the camera leaves no hole") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 4,
                                     [](int x, int y) { return y > 4000 && y < 9000 ? -2400 + hills(x, y) : 0; });
    };
    fixture.start();
    fixture.aim(kMapMiddle.at_altitude(-256), 0, kWalkerLens);
    CHECK(holes_in(fixture.shoot(kFlatColors)) == 0);
}

TEST_CASE("a mountain rises over the horizon by degrees") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 4,
                                     [](int, int y) { return y <= -16384 && y >= -17408 ? -500 : 0; });
    };
    fixture.start();
    int last = 0, first = 0;
    for (int y = 2048; y > -4096; y -= 64) {
        fixture.state.player.position.y = y;
        fixture.aim({1024, y, -256}, 0, kWalkerLens);
        const int top = skyline(fixture.shoot(kFlatColors))[160];
        first = first == 0 ? top : first;
        CAPTURE(y);
        CHECK((last == 0 || magnitude(top - last) <= 2));
        last = top;
    }
    CHECK(first - last > 12);
}

TEST_CASE("no block that has a point in the view is culled, and most others are") {
    RenderFixture fixture;
    fixture.start();
    std::mt19937 random(2);
    for (int shot = 0; shot < 40; ++shot) {
        CameraParams lens = shot % 2 == 0 ? kWalkerLens : CameraParams{-182, -341, -14336, 1024, 6144};
        lens.pitch -= shot % 5 == 0 ? 400 : 0;
        fixture.aim(kMapMiddle.at_altitude(shot % 2 == 0 ? -256 : -2000), static_cast<int>(random() % 4096), lens);
        const View& view = fixture.state.camera.view;
        const Projection projection(fixture.state.camera, true);
        std::map<int, int> kept;
        for (const VisibleBlock& block : visible_blocks(view, projection)) {
            kept[block.square.id()] = block.floor;
        }
        const SquareBox loaded = SquareBox::around(view.center, kLoadReach);
        CHECK(2 * static_cast<int>(kept.size()) < loaded.columns * loaded.rows);

        gte::Gte gte;
        projection.load(gte);
        int lost = 0;
        for (int i = 0; i < 3000; ++i) {
            const auto within = [&random](int reach) { return static_cast<int>(random() % (2 * reach)) - reach; };
            const Position point =
                (view.center + gte::Vector{within(14000), 0, within(14000)}).at_altitude(within(1500) - 1500);
            ScreenVertex vertex{};
            projection.project_bent(gte, gte::narrow(view.to_local(point)), vertex);
            const auto found = kept.find(point.square().id());
            lost += vertex.outside == 0 && (found == kept.end() || point.altitude > found->second) ? 1 : 0;
        }
        CAPTURE(shot);
        CHECK(lost == 0);
    }
}

TEST_CASE("the files' own sea says which side of a triangle is the front") {
    RenderFixture fixture;
    writers::BlockMesh reversed = writers::flat_block(fixture.ground_like);
    for (Triangle& triangle : reversed.triangles) {
        std::swap(triangle.vertices[0], triangle.vertices[1]);
    }
    fixture.land = [&](Square) { return reversed; };
    fixture.start();
    // All that shows is the underside of where the land curves away.
    CHECK(count_pure(fixture.shoot(), kGreen) < kScreenWidth * 20);
    fixture.data.sea_block = {reversed.triangles, reversed.vertices, reversed.normals};
    CHECK(count_pure(fixture.shoot(), kGreen) > kScreenWidth * 140);
}

TEST_CASE("a full terrain pool drops the farthest triangles and nothing else") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 7, [](int, int) { return 0; });
    };
    fixture.start();
    // A wide lens takes in far more than the pool holds.
    fixture.aim(kMapMiddle.at_altitude(-256), 0, {-112, -341, -7168, 400, 5216});
    const std::vector<std::uint16_t> picture = fixture.shoot(kFlatColors);
    CHECK(fixture.drawn(Kind::kTerrain).size() == 2457);
    // The last block is cut short, which frays the skyline. All that is nearer is whole.
    constexpr int kFrayEnds = 130;
    CHECK(std::all_of(picture.begin() + kFrayEnds * kScreenWidth, picture.end(),
                      [](std::uint16_t pixel) { return (pixel & kGreen) != 0; }));
}

TEST_CASE("land takes its low-detail page, palette and halved texels from byte 12") {
    RenderFixture fixture;
    fixture.ground_like.texture = 0x7A;
    use_uvs(fixture, {{{128, 128}, {191, 128}, {128, 191}}});
    fixture.start();
    fixture.shoot();
    const TerrainPacket packet = underfoot(fixture);
    CHECK(packet.page.bits == 16 + 7 / 4);
    CHECK(packet.clut == packets::Clut::at({16 * 10, 224 + 7}));
    CHECK(packet.uv0 == packets::Uv(128 + 64, 128 + 64));
    CHECK(packet.uv1 == packets::Uv(128 + 95, 128 + 64));
    CHECK(packet.uv2 == packets::Uv(128 + 64, 128 + 95));
}

TEST_CASE("near land takes a resident detail page, and far land never does") {
    RenderFixture fixture;
    fixture.texl = numbered_texl();
    fixture.texture_set = [](int) { return 3; };
    fixture.save.stage = 3;  // which has no replacement pages
    fixture.ground_like.texture = 0x7A;
    use_uvs(fixture, {{{128, 128}, {191, 128}, {128, 191}}});
    fixture.start();
    fixture.shoot();
    const TerrainPacket packet = underfoot(fixture);
    CHECK(packet.page == packets::TexturePage::at({384, 256}, packets::TextureDepth::k8Bit));
    CHECK(packet.clut == packets::Clut::at({320, 240 + 10}));
    CHECK(packet.uv1 == packets::Uv(191, 128));
    CHECK(fixture.vram().at(320, 250) == 7 + 1);
    CHECK(fixture.drawn(Kind::kTerrain).front().as<TerrainPacket>().page.bits == 17);

    fixture.state.variants |= 1;
    fixture.shoot();
    CHECK(fixture.vram().at(320, 250) == 19 + 1);
}

TEST_CASE("a new pair of detail pages is asked for 24 frames before each is needed") {
    RenderFixture fixture;
    fixture.texl = numbered_texl();
    fixture.texture_set = [](int segment) { return segment / 32 >= 11 ? 0 : segment / 32 == 10 ? 1 : 2; };
    fixture.start(vehicle::kChocobo, {1024, 6000, 0});
    fixture.shoot();
    const auto& detail = fixture.state.scenery.detail;
    REQUIRE(detail[1].texture_set == kNoTextureSet);
    fixture.texl_calls.clear();
    while (detail[1].texture_set == kNoTextureSet) {
        fixture.run(1, button::kUp);
    }
    const std::uint32_t start = fixture.state.frame;
    for (int i = 0; i < 50; ++i) {
        fixture.renderer().draw(fixture.state);
        fixture.run(1);
    }
    CHECK(fixture.texl_calls ==
          decltype(fixture.texl_calls){
              {"request", start}, {"wait", start + 24}, {"request", start + 24}, {"wait", start + 48}});

    // The third set takes the place of the one that was left behind.
    fixture.run(200, button::kUp);
    CHECK(std::set<int>{detail[0].texture_set, detail[1].texture_set} == std::set{1, 2});
}

TEST_CASE("nothing is loaded while the Ragnarok flies") {
    RenderFixture fixture;
    fixture.texl = numbered_texl();
    fixture.texture_set = [](int) { return 0; };
    fixture.start(vehicle::kRagnarok, {0, 0, -1000});
    fixture.run(60, button::kSquare);
    fixture.shoot();
    CHECK(fixture.texl_calls.empty());
}

TEST_CASE("water takes the palette of the tile under it, and roads that of section 6 or of their picture") {
    RenderFixture fixture;
    const std::array<RoadTexture, 2> roads = {{{}, {0x1D, 0x1234}}};
    fixture.data.road_textures = roads;
    fixture.data.road_pictures.push_back(fixture.plain_picture({{848, 320}, {16, 64}}, {32, 248}, kBlue));
    fixture.set_picture(23, {.depth = TimDepth::k8Bit, .image = fixture.fill(768, 384, 32, 64, 0)});
    fixture.set_picture(18, {GameFile::kWmset, TimDepth::k8Bit, fixture.fill(0, 243, 256, 1, kBlue),
                             fixture.fill(800, 448, 32, 64, 0)});
    use_uvs(fixture, {{{64, 64}, {127, 64}, {64, 127}}});
    const auto shoot = [&fixture](int flags, std::uint8_t texture) {
        fixture.ground_like.flags = static_cast<std::uint8_t>(flags);
        fixture.ground_like.texture = texture;
        fixture.start();
        fixture.shoot();
        return underfoot(fixture);
    };

    SECTION("water") {
        const TerrainPacket packet = shoot(surface::kWater | surface::kSemiTransparent, 0);
        CHECK(packet.color0.code == 0x36);
        CHECK(packet.page == packets::TexturePage::at({768, 256}, packets::TextureDepth::k8Bit));
        CHECK(packet.clut == packets::Clut::at({0, 243}));
        CHECK(packet.uv2 == packets::Uv(64, 128 + 127));
    }
    SECTION("a listed road") {
        const TerrainPacket packet = shoot(surface::kRoad | surface::kWater, 1);
        CHECK(packet.color0.code == 0x34);
        CHECK(packet.page.bits == 0x1D);
        CHECK(packet.clut.bits == 0x1234);
    }
    SECTION("another road") { CHECK(shoot(surface::kRoad, 2).clut == packets::Clut::at({32, 248})); }
}

TEST_CASE("the light is the zone's ambient plus its sun, times the shade level's gray") {
    RenderFixture fixture;
    const int level = GENERATE(0, 1, 2, 3);
    fixture.ground_like.flags = static_cast<std::uint8_t>(level);
    fixture.data.zones.back().ambient = {128, 64, 0};
    fixture.data.zones.back().light_colors = {{{{0, 0, 0}, {0, 0, 0}, {4096, 0, 0}}}};
    fixture.start();
    fixture.shoot();
    const int gray = std::array{128, 96, 64, 48}[level];
    CHECK(underfoot(fixture).color1 == packets::Color(gray / 2, gray / 4, gray * 3277 / 4096));
}

TEST_CASE("a replacement segment is both drawn and walked on") {
    RenderFixture fixture;
    const Position in_segment_361 = Square::at(361 % 32 * 4 + 2, 361 / 32 * 4 + 3).corner();
    fixture.start(vehicle::kFoot, in_segment_361);
    const std::uint16_t before = pixel_at(fixture.shoot(kFlatColors), 160, 196);
    CHECK(fixture.state.player.ground.type == ground::kGrass);

    fixture.save.world_flags = 0x08;
    fixture.start(vehicle::kFoot, in_segment_361);
    const std::uint16_t after = pixel_at(fixture.shoot(kFlatColors), 160, 196);
    CHECK(fixture.state.player.ground.type == ground::kDesert);
    CHECK((after & kRed) > (before & kRed) + 10);
}

TEST_CASE("the picture depends on the state alone, whatever was drawn before") {
    RenderFixture fixture;
    fixture.texl = numbered_texl();
    fixture.texture_set = [](int segment) { return static_cast<std::uint8_t>(segment / 32 % 3); };
    fixture.ground_like.ground = ground::kSnow;
    fixture.add_box_characters();
    fixture.start(vehicle::kChocobo);
    std::vector<std::pair<State, std::vector<std::uint16_t>>> shots;
    for (int i = 0; i < 8; ++i) {
        fixture.run(37, button::kUp | button::kR1);
        shots.emplace_back(fixture.state, fixture.shoot());
    }
    for (const std::size_t i : {6, 0, 3, 7}) {
        fixture.state = shots[i].first;
        fixture.shoot({.terrain = TerrainView::kWalkMasks, .object_table = true, .vram = i == 3});
        CHECK((fixture.shoot() == shots[i].second));
        fixture.forget();
        CHECK((fixture.shoot() == shots[i].second));
    }
}

TEST_CASE("each debug view shows what it is for") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return writers::flat_block(
            square.column < 64
                ? Triangle{.ground = ground::kSea, .flags = surface::kTrigger, .walk_mask = walk::kGarden}
                : Triangle{.ground = ground::kGrass, .walk_mask = walk::kFoot});
    };
    fixture.start(vehicle::kFoot, {100, 1024, 0});
    const auto strongest = [](std::uint16_t pixel) {
        const std::array channels = {pixel & 31, pixel >> 5 & 31, pixel >> 10 & 31};
        return "rgb"[std::max_element(channels.begin(), channels.end()) - channels.begin()];
    };
    for (const TerrainView view : {TerrainView::kWalkMasks, TerrainView::kGroundTypes}) {
        const std::vector<std::uint16_t> picture = fixture.shoot({.terrain = view});
        CHECK(strongest(pixel_at(picture, 40, 180)) == 'b');
        CHECK(strongest(pixel_at(picture, 280, 180)) == 'g');
    }
    const std::vector<std::uint16_t> triggers = fixture.shoot({.terrain = TerrainView::kTriggers});
    CHECK((pixel_at(triggers, 40, 180) & kGreen) == 0);
    CHECK((pixel_at(triggers, 280, 180) & kGreen) != 0);

    // The land page is at (0, 256) in VRAM, and all its words are 0x1111.
    CHECK(pixel_at(fixture.shoot({.vram = true}), 10, 112 + 10) == 0x1111);

    fixture.shoot({.object_table = true});
    const std::size_t glyphs = fixture.drawn(Kind::kDebug).size();
    fixture.put(model::kCar, {-12345, 0, 0});
    fixture.shoot({.object_table = true});
    CHECK(fixture.drawn(Kind::kDebug).size() > glyphs + 10);
}

}  // namespace
}  // namespace psx::world
