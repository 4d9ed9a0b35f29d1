#include "world/draw/pose.hpp"

#include <random>

#include <psxworld/gte/matrix.hpp>

#include "tests/world/picture/render_fixture.hpp"

namespace psx::world {
namespace {

constexpr std::uint8_t kTower = 95;

struct PixelBox {
    int left = kScreenWidth, top = kScreenHeight, right = -1, bottom = -1;
};

PixelBox blue_box(const std::vector<std::uint16_t>& picture) {
    PixelBox box;
    for (int i = 0; i < kScreenWidth * kScreenHeight; ++i) {
        if ((picture[i] & 0x7FFF) == kBlue || (picture[i] & 0x7FFF) == kBlue - 0x400) {
            const int x = i % kScreenWidth, y = i / kScreenWidth;
            box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
        }
    }
    return box;
}

void add_leader(RenderFixture& fixture) {
    if (fixture.state.objects.in(Role::kLeader) == nullptr) {
        fixture.put(model::kLeader, fixture.state.player.position);
    }
    fixture.run(1);
}

TEST_CASE("the GTE multiplies matrices as the CPU does, also where they saturate") {
    std::mt19937 random(2);
    const auto any_matrix = [&random](int shift) {
        gte::Matrix matrix;
        for (auto& row : matrix.rows) {
            std::ranges::generate(
                row, [&] { return static_cast<std::int16_t>(static_cast<std::int32_t>(random()) >> shift); });
        }
        return matrix;
    };
    gte::Gte gte;
    for (int round = 0; round < 400; ++round) {
        const gte::Matrix a = any_matrix(16 + round % 4), b = any_matrix(16 + round % 4);
        REQUIRE(multiply(gte, a, b) == gte::multiply(a, b));
    }
}

TEST_CASE("a bone starts at the end of its parent, and turns with it") {
    const std::array<Bone, 3> bones = {{{.length = -100}, {.parent = 1, .length = -40}, {.parent = 2}}};
    // Key 1 lifts the root by 32 and turns the first bone a quarter about y, which takes its z to x.
    const std::array<ClipTriple, 8> keys = {{{}, {}, {1024, 0, 0}, {}, {0, -32, 0}, {0, 1024, 0}, {1024, 0, 0}, {}}};
    Character character = {.bones = bones};
    character.clips.push_back({2, 3, keys});
    const auto tip = [&character](ClipTime at) {
        std::array<Placement, 3> placed;
        gte::Gte gte;
        pose_skeleton(gte, character, at, {.translation = {1000, 0, 0}}, placed);
        return placed[2].translation;
    };
    CHECK(tip({0, 0}) == gte::Vector{1000, 40, -100});
    CHECK(tip({0, 16}) == gte::Vector{900, 8, 0});
    CHECK(tip({0, 8}) == gte::Vector{1000 - 71, 24, -71});
    CHECK(tip({0, 999}) == tip({0, 16}));
    CHECK(tip({9, 0}) == tip({0, 0}));
}

TEST_CASE("a skeletal model far larger than its footprint is shrunk to it") {
    RenderFixture fixture;
    fixture.add_box_characters();
    CHECK(ModelSizes(fixture.data).people_scale == 4096);
    const std::array<gte::ShortVector, 8> giant = {{{0, -1440, 0}}};
    Character leader = fixture.data.characters[0];
    leader.vertices = giant;
    fixture.data.characters.clear();
    fixture.data.characters.push_back(leader);
    CHECK(ModelSizes(fixture.data).people_scale == 4096 * 180 / 1440);
}

TEST_CASE("the leader stands on pixel (160, 196), and only his front faces are drawn") {
    RenderFixture fixture;
    fixture.add_box_characters();
    fixture.start();
    add_leader(fixture);
    const PixelBox box = blue_box(fixture.shoot());
    // At depth 7200 a pixel is 7 units, and the camera looks 15 degrees down on him.
    CHECK(box.left == 153);
    CHECK(box.right == 165);
    CHECK(box.bottom == Catch::Approx(197).margin(1));
    CHECK(box.top == Catch::Approx(170).margin(1));
    CHECK(fixture.drawn(PacketOrigin::Kind::kObject).size() == 2);

    fixture.state.objects.in(Role::kLeader)->shown = false;
    CHECK(count_pure(fixture.shoot(), kBlue) == 0);
}

TEST_CASE("the ground never covers the player who stands on it, however large its triangles") {
    RenderFixture fixture;
    const int cells = GENERATE(1, 4);
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, cells, [](int x, int) { return -x / 16; });
    };
    fixture.add_box_characters();
    fixture.start(vehicle::kFoot, kMapMiddle, 300);
    add_leader(fixture);
    for (int i = 0; i < 16; ++i) {
        fixture.run(5, button::kUp);
        const int seen = count_pure(fixture.shoot(), kBlue);
        CAPTURE(cells, i);
        CHECK(seen >= 12 * 26);
    }
}

TEST_CASE("a ridge in front hides a model, and one behind does not") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 4, [](int, int y) { return y == -2048 ? -500 : 0; });
    };
    fixture.add_box_model(kTower, 60, 200);
    fixture.start();
    Instance& tower = fixture.put(kTower, {1024, -2800, 0});
    CHECK(count_pure(fixture.shoot(), kBlue) == 0);
    CHECK(fixture.drawn(PacketOrigin::Kind::kObject).size() == 5);
    tower.move_to({1024, -1400, 0});
    fixture.run(1);
    CHECK(count_pure(fixture.shoot(), kBlue) > 200);
}

TEST_CASE("a rigid model takes the zone's tint, and its picture is uploaded only once it is spawned") {
    RenderFixture fixture;
    fixture.data.zones.back().tint = {10, 20, 64};
    fixture.add_box_model(kTower, 60, 200);
    fixture.start();
    fixture.shoot();
    CHECK(fixture.vram().at(896, 256) == 0);
    fixture.put(kTower, {1400, 0, 0});
    fixture.shoot();
    CHECK(fixture.vram().at(896, 256) == 0x1111);
    const auto face = fixture.drawn(PacketOrigin::Kind::kObject).at(0).as<packets::TexturedQuad>();
    CHECK(packets::Color(face.color.r, face.color.g, face.color.b) == packets::Color(10, 20, 64));
}

TEST_CASE("a model beside the eye is clipped, not dropped") {
    RenderFixture fixture;
    fixture.add_box_model(kTower, 1000, 400);
    fixture.start();
    fixture.put(kTower, {1024 + 1040, 1024, 0});
    fixture.aim(kMapMiddle.at_altitude(-200), 0, {0, 0, -500, 1024, 5216});
    const std::vector<std::uint16_t> picture = fixture.shoot();
    // Its west wall is 40 to the right of the eye, and runs from behind it to 1500 ahead.
    CHECK(blue_box(picture).left == Catch::Approx(160 + 40 * 1024 / 1500).margin(1));
    CHECK((pixel_at(picture, 319, 0) & ~kBlue) == 0);
    CHECK((pixel_at(picture, 319, 223) & ~kBlue) == 0);
}

TEST_CASE("full model pools drop other objects' faces, and keep the player's") {
    RenderFixture fixture;
    fixture.add_box_characters();
    fixture.add_box_model(kTower, 20, 40);
    const std::vector<RigidQuad> many(200, fixture.data.rigid_models[kTower - kFirstRigidModel].quads[0]);
    fixture.data.rigid_models[kTower - kFirstRigidModel].quads = many;
    fixture.start();
    for (int i = 0; i < 5; ++i) {
        fixture.put(kTower, {600 + 200 * i, -2000, 0});
    }
    add_leader(fixture);
    const std::vector<std::uint16_t> picture = fixture.shoot();
    CHECK(fixture.drawn(PacketOrigin::Kind::kObject).size() == decltype(Scene::model_quads)::kCapacity);
    CHECK((pixel_at(picture, 160, 185) & ~kBlue) == 0);
}

TEST_CASE("the Ragnarok is drawn 146 above its position") {
    RenderFixture fixture;
    fixture.add_box_characters();
    fixture.start();
    fixture.put(model::kRagnarok, {1500, 1024, 0});
    fixture.state.objects.in(Role::kLeader)->shown = false;
    // 146 units are 20 pixels here.
    CHECK(blue_box(fixture.shoot()).bottom == Catch::Approx(197 - 20).margin(1));
}

TEST_CASE("a shadow is two subtractive quads that follow the ground") {
    RenderFixture fixture;
    fixture.land = [&](Square square) {
        return RenderFixture::relief(square, fixture.ground_like, 4, [](int x, int) { return -x / 4; });
    };
    fixture.add_box_characters();
    fixture.start();
    add_leader(fixture);
    fixture.shoot();
    const std::vector<Drawn> shadow = fixture.drawn(PacketOrigin::Kind::kShadow);
    REQUIRE(shadow.size() == 2);
    for (const Drawn& half : shadow) {
        const auto quad = half.as<packets::TexturedQuad>();
        CHECK(half.code() == 0x2E);
        CHECK(quad.page == quad.page.with(packets::Blend::kSubtract));
        // The ground rises to the east, which is to the right.
        CHECK((quad.point1.x - quad.point0.x) * (quad.point1.y - quad.point0.y) < 0);
    }
}

TEST_CASE("a flier's shadow fades with its height") {
    RenderFixture fixture;
    fixture.add_box_characters();
    fixture.start();
    Instance& ship = fixture.put(model::kRagnarok, {1024, -1000, -1});
    const auto strength_at = [&](int altitude) {
        ship.move_to(ship.position().at_altitude(altitude));
        fixture.run(1);
        fixture.shoot();
        return int{fixture.drawn(PacketOrigin::Kind::kShadow).at(0).as<packets::TexturedQuad>().color.r};
    };
    CHECK(strength_at(-2560) == strength_at(0) / 2);
}

TEST_CASE("a walker in a forest has no shadow, and shows through the canopy") {
    RenderFixture fixture;
    fixture.ground_like.ground = 0;
    fixture.land = [&](Square) { return writers::flat_block(fixture.ground_like, -320); };
    fixture.add_box_characters();
    fixture.start();
    add_leader(fixture);
    const std::vector<std::uint16_t> picture = fixture.shoot();
    CHECK(fixture.drawn(PacketOrigin::Kind::kShadow).empty());
    const auto face = fixture.drawn(PacketOrigin::Kind::kObject).at(0).as<packets::TexturedQuad>();
    const std::uint16_t pixel =
        pixel_at(picture, (face.point0.x + face.point3.x) / 2, (face.point0.y + face.point3.y) / 2);
    CHECK((pixel & kRed) >= 14);
    CHECK((pixel & kGreen) >> 5 >= 29);
}

TEST_CASE("pictures that fill VRAM are reported, and the world is still drawn") {
    RenderFixture fixture;
    fixture.data.model_pictures.push_back({.image = fixture.fill(0, 0, 1024, 512, 0)});
    fixture.add_box_characters();
    fixture.start();
    add_leader(fixture);
    CHECK(count_pure(fixture.shoot(), kGreen) > kScreenWidth * 140);
    CHECK_THAT(fixture.diagnostics,
               Catch::Matchers::VectorContains(std::string("there is no room in VRAM for one of its textures")));
}

}  // namespace
}  // namespace psx::world
