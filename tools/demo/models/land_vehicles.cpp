// Cars and trains.
#include "tools/demo/models/models.hpp"

namespace psx::demo {
namespace {

/// One on each side at every x, seen from the side and as a tire from the ends.
void add_wheels(Model& model, std::initializer_list<int> places, int radius, int half_track, char hub) {
    const std::string middle = {'k', 'k', hub, hub, 'k', 'k'};
    const Patch wheel = model.texture.draw({" kkkk ", "kkkkkk", middle, middle, "kkkkkk", " kkkk "});
    const Patch tire = model.texture.plain('k');
    const int top = 2 * radius;
    for (const int x : places) {
        for (const int z : {-half_track, half_track}) {
            model.shape.sheet({{x - radius, top, z}, {x + radius, top, z}, {x + radius, 0, z}, {x - radius, 0, z}},
                              wheel);
            model.shape.sheet({{x, radius, z}, {x, radius, z * 2 / 3}, {x, 0, z * 2 / 3}, {x, 0, z}}, tire);
        }
    }
}

}  // namespace

Model car(CarBody body, int paint) {
    Model model = {ModelTexture(paint), {}};
    auto& [texture, shape] = model;
    const Patch panel = texture.plain('P');
    const Patch flank = texture.draw({"PPPPQPPPQPPP", "wwwwwwwwwwww", "PPPPQPPPQPPP", "QQQQQQQQQQQQ"});
    const Patch nose = texture.draw({"PPPPPPPP", "yyGgGgyy", "PPgGgGPP", "llllllll"});
    const Patch tail = texture.draw({"PPPPPPPP", "ooPPPPoo", "PPPwwPPP", "llllllll"});
    const Patch windows = texture.draw({"wwwwwwwww", "wcccwcccw", "wbbbwbbbw", "PPPPPPPPP"});
    const Patch screen = texture.draw({"wwwwwwww", "wccccccw", "wbbbbbbw", "PPPPPPPP"});
    const int back = body == CarBody::kVan ? -205 : body == CarBody::kSaloon ? -130 : -30;
    const int front = body == CarBody::kSaloon ? 85 : 120;
    const int roof = body == CarBody::kVan ? 205 : 175;
    shape.tube({level_box({0, 105, 0}, 205, 88), level_box({0, 30, 0}, 215, 92)}, {flank, nose, flank, tail});
    // The deck is in pieces, so that none is drawn over the cabin.
    for (const auto& [from, to] : {std::pair{-205, back}, {front, 205}}) {
        const Patch deck = body == CarBody::kPickup && from < 0 ? texture.plain('n') : panel;
        shape.tube({level_box({(from + to) / 2, 105, 0}, (to - from) / 2, 88), level_box({0, 30, 0}, 0, 0)}, {{}},
                   deck);
    }
    const int half = (front - back) / 2;
    shape.tube({level_box({back + half - 8, roof, 0}, half - 32, 70), level_box({back + half, 105, 0}, half, 88)},
               {windows, screen}, texture.plain('w'));
    add_wheels(model, {-130, 130}, 38, 98, 'l');
    return model;
}

Model locomotive(int length, int paint) {
    Model model = {ModelTexture(paint), {}};
    auto& [texture, shape] = model;
    const int cab = -length + 125;
    const Patch iron = texture.plain('G');
    const Patch beam = texture.plain('r');
    const Patch boiler = texture.draw({"PPYPPPYPPPYPP"});
    const auto hoop = [](int x) { return ring_across_x(6, {x, 160, 0}, 78, 78); };
    shape.tube({hoop(-70), hoop(-130)}, {iron}, iron);
    shape.tube({hoop(-130), hoop(cab + 115)}, {boiler});
    const Patch soot = texture.plain('k');
    shape.tube({level_ring(4, {-130, 320, 0}, 46, 46), level_ring(4, {-130, 225, 0}, 26, 26)},
               {texture.draw({"Y", "G", "G"})}, soot);
    shape.tube({level_ring(4, {-290, 275, 0}, 0, 0), level_ring(4, {-290, 225, 0}, 44, 44)}, {texture.plain('Y')});
    shape.tube({level_box({cab, 280, 0}, 115, 92), level_box({cab, 90, 0}, 115, 92)},
               {texture.draw({"PPPPPPP", "PccPccP", "PbbPbbP", "PPPPPPP", "YYYYYYY", "QQQQQQQ"})}, iron);
    shape.tube(
        {level_box({-length / 2 - 25, 92, 0}, length / 2 - 35, 92), level_box({-length / 2, 45, 0}, length / 2, 92)},
        {beam});
    add_wheels(model, {-170, -310, cab}, 56, 99, 'r');
    return model;
}

Model carriage(int paint) {
    constexpr int kMiddle = -340, kHalf = 325;
    Model model = {ModelTexture(paint), {}};
    auto& [texture, shape] = model;
    const Patch side = texture.draw({"mmmmmmmmmmmmmmmmmmm", "mccmccmccmccmccmccm", "mbbmbbmbbmbbmbbmbbm",
                                     "YYYYYYYYYYYYYYYYYYY", "PPPPPPPPPPPPPPPPPPP", "QQQQQQQQQQQQQQQQQQQ"});
    const Patch end = texture.draw({"mmmmm", "mmGmm", "mmGmm", "YYGYY", "PPGPP", "QQQQQ"});
    const Patch roof = texture.plain('g');
    shape.tube({level_box({kMiddle, 225, 0}, kHalf, 92), level_box({kMiddle, 55, 0}, kHalf, 92)}, {side, end});
    shape.tube({level_box({kMiddle, 262, 0}, kHalf - 30, 45), level_box({kMiddle, 225, 0}, kHalf, 92)}, {roof}, roof);
    add_wheels(model, {kMiddle - 210, kMiddle + 210}, 40, 98, 'g');
    return model;
}

}  // namespace psx::demo
