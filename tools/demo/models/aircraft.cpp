// The airship, and the flying school.
#include "tools/demo/models/models.hpp"
#include "tools/demo/models/rig.hpp"

namespace psx::demo {
namespace {

constexpr int kWingHeight = -40, kWingRoot = -60;

void add_envelope(Model& model) {
    auto& [texture, shape] = model;
    const Patch cloth = texture.plain('m');
    const Patch stripe = texture.plain('P');
    const Patch brass = texture.plain('Y');
    const auto hoop = [](int z, int radius) { return ring_across_z(8, {0, 200, z}, radius, radius); };
    shape.tube({hoop(-640, 0), hoop(-540, 115)}, {brass});
    shape.tube({hoop(-540, 115), hoop(-310, 190), hoop(90, 190), hoop(380, 115), hoop(560, 0)}, {stripe, cloth});
    const Patch fin = texture.draw({"PPPPy", "PPPPy", "QQQQY"});
    shape.sheet({{0, 440, 430}, {0, 460, 590}, {0, 215, 560}, {0, 345, 230}}, fin);
    for (const int out : {1, -1}) {
        shape.sheet({{out * 260, 205, 430}, {out * 280, 205, 590}, {out * 15, 200, 560}, {out * 145, 200, 230}}, fin);
    }
}

Model airship_model() {
    Model model = {ModelTexture(0xD03838), {}};
    add_envelope(model);
    auto& [texture, shape] = model;
    const Patch cabin = texture.draw({"YYYYYYYYYYY", "nccnccnccnn", "nccnccnccnn", "nnnnnnnnnnn", "NNNNNNNNNNN"});
    const Patch bridge = texture.draw({"YYYY", "cccc", "cccc", "nnnn", "NNNN"});
    shape.tube({level_box({0, 30, -60}, 85, 300), level_box({0, -146, -40}, 55, 220)}, {bridge, cabin});
    const Patch metal = texture.plain('l');
    const Patch flame = texture.plain('o');
    const Patch sail = texture.draw({"YYYYYYYY", "mmmmmPPP", "mtmtmPQP", "mtmtmPQP"});
    for (const int side : {0, 1}) {
        const int out = side == 0 ? 1 : -1;
        const auto pod = [&](int z, int radius) { return ring_across_z(5, {out * 188, -100, z}, radius, radius); };
        shape.attach_to(0);
        shape.tube({pod(60, 0), pod(150, 48), pod(380, 40)}, {metal}, {}, flame);
        shape.sheet({{out * 70, -30, 120}, {out * 70, -30, 220}, {out * 170, -80, 280}, {out * 170, -80, 170}}, metal);
        shape.attach_to(1 + side);
        shape.sheet({{out * 70, kWingHeight, -210},
                     {out * 600, kWingHeight + 90, -40},
                     {out * 560, kWingHeight + 70, 110},
                     {out * 70, kWingHeight - 20, 90}},
                    sail);
    }
    return model;
}

Pose folding(Real part) {
    Pose pose;
    pose.angles[1].y = -scaled(520, smooth(part));
    pose.angles[2].y = -pose.angles[1].y;
    return pose;
}

void add_hall(Model& model, const Patch& wall, const Patch& roof, const Point3& at) {
    model.shape.tube({level_box(at + Point3{0, 150, 0}, 190, 85), level_box(at, 190, 85)}, {wall});
    model.shape.tube({level_box(at + Point3{0, 240, 0}, 140, 0), level_box(at + Point3{0, 150, 0}, 205, 100)}, {roof});
}

}  // namespace

writers::CharacterModel airship() {
    const Joint wing = {0, kWingHeight, kWingRoot};
    return rig(airship_model(), {{}, wing, wing}, {{20, folding}});
}

Model flying_school() {
    constexpr int kDeck = 330;
    Model model = {ModelTexture(0x3890A8), {}};
    auto& [texture, shape] = model;
    const auto hull = [](int height, int radius) { return level_ring(8, {0, height, 0}, radius, radius); };
    const Patch lawn = texture.plain('e');
    shape.tube({hull(kDeck, 0), hull(kDeck, 500)}, {lawn});
    shape.tube({hull(kDeck, 500), hull(kDeck - 100, 520)},
               {texture.draw({"YYYYYYYYY", "wwwwwwwww", "wBwwBwwBw", "wwwwwwwww", "YYYYYYYYY"})});
    shape.tube({hull(kDeck - 100, 520), hull(0, 230)}, {texture.draw({"lllg", "PPPQ", "lllg", "lllg"})});
    const Patch wall =
        texture.draw({"ttttttttttt", "mBmBmBmBmBm", "mmmmmmmmmmm", "mBmBmBmBmBm", "mBmBmBmBmBm", "ttttttttttt"});
    const Patch roof = texture.draw({"P", "P", "Q", "P", "Q"});
    add_hall(model, wall, roof, {20, kDeck, -250});
    add_hall(model, wall, roof, {20, kDeck, 250});
    const Patch clock = texture.draw({"ttttttt", "mmwwwmm", "mwwkwwm", "mwwkkwm", "mmwwwmm", "ttttttt", "mBmmmBm",
                                      "mBmmmBm", "mmmmmmm", "mmNNNmm", "mmNNNmm"});
    shape.tube({level_box({0, 700, 0}, 95, 95), level_box({0, kDeck, 0}, 110, 110)}, {clock});
    shape.tube({level_box({0, 860, 0}, 12, 12), level_box({0, 700, 0}, 120, 120)}, {roof});
    shape.sheet({{-700, kDeck + 40, 0}, {-480, kDeck - 10, 0}, {-470, kDeck - 130, 0}}, texture.plain('Y'));
    return model;
}

Model propeller() {
    constexpr int kHub = 890;
    Model model;
    auto& [texture, shape] = model;
    shape.tube({level_ring(4, {0, kHub + 80, 0}, 0, 0), level_ring(4, {0, kHub - 30, 0}, 50, 50)},
               {texture.plain('Y')});
    Shape blade;
    blade.sheet({{30, kHub + 12, -20}, {560, kHub + 45, -75}, {560, kHub - 25, 75}, {30, kHub - 12, 20}},
                texture.draw({"wwwwwwrwr", "llllllRlR"}));
    for (int i = 0; i < 4; ++i) {
        shape.add(blade, {}, kQuarterTurn * i);
    }
    return model;
}

}  // namespace psx::demo
