#include "tools/demo/models/models.hpp"

namespace psx::demo {
namespace {

void add_hull(Shape& shape, int half_length, int half_beam, int freeboard, const Patch& side, const Patch& deck) {
    const auto outline = [&](int height, int inset) {
        const int beam = half_beam - inset / 2;
        return Ring{{-half_length + inset, height, -beam * 3 / 4},
                    {half_length / 3, height, -beam},
                    {half_length - 2 * inset, height * 5 / 4, 0},
                    {half_length / 3, height, beam},
                    {-half_length + inset, height, beam * 3 / 4}};
    };
    shape.tube({Ring(5, {0, freeboard, 0}), outline(freeboard, 0)}, {deck});
    shape.tube({outline(freeboard, 0), outline(0, freeboard / 2)}, {side});
}

}  // namespace

Model steamer() {
    Model model = {ModelTexture(0x28487C), {}};
    auto& [texture, shape] = model;
    const Patch deck = texture.plain('t');
    add_hull(shape, 500, 165, 105, texture.draw({"w", "P", "P", "P", "r"}), deck);
    const Patch cabin = texture.draw({"wwwwwwwwwww", "wbwbwbwbwbw", "wwwwwwwwwww", "lllllllllll"});
    const Patch bridge = texture.draw({"wwwww", "wbbbw", "wwwww"});
    const Patch roof = texture.plain('m');
    shape.tube({level_box({-90, 215, 0}, 250, 95), level_box({-90, 105, 0}, 260, 100)}, {cabin, bridge}, roof);
    shape.tube({level_box({70, 305, 0}, 70, 70), level_box({70, 215, 0}, 75, 75)}, {bridge}, texture.plain('P'));
    const Patch soot = texture.plain('k');
    shape.tube({level_ring(6, {-150, 410, 0}, 46, 46), level_ring(6, {-130, 215, 0}, 50, 50)},
               {texture.draw({"k", "r", "w", "r", "r"})}, soot);
    const Patch paddle = texture.draw({"  rrrr  ", " rwrrwr ", "rrrwwrrr", "rwwyywwr", "RRRRRRRR"});
    for (const int z : {-178, 178}) {
        shape.sheet({{-190, 190, z}, {70, 190, z}, {70, 0, z}, {-190, 0, z}}, paddle);
    }
    shape.sheet({{-480, 280, 0}, {-480, 200, 0}, {-600, 235, 0}}, texture.plain('y'));
    return model;
}

Model sailing_boat(Real size) {
    Model model;
    auto& [texture, shape] = model;
    const auto sized = [size](int x, int y, int z) {
        return Point3{scaled(x, size), scaled(y, size), scaled(z, size)};
    };
    const Point3 hull = sized(520, 110, 170);
    const Patch deck = texture.plain('t');
    add_hull(shape, hull.x, hull.z, hull.y, texture.draw({"Y", "n", "n", "N"}), deck);
    shape.tube({level_ring(3, sized(60, 800, 0), 8, 8), level_ring(3, sized(60, 110, 0), 14, 14)},
               {texture.plain('N')});
    const Patch bitmap = texture.draw({"w", "w", "w", "r", "w", "w", "m"});
    shape.sheet({sized(45, 780, 0), sized(45, 180, 0), sized(-430, 190, 150)}, bitmap);
    shape.sheet({sized(80, 720, 0), sized(520, 150, 0), sized(110, 170, 130)}, texture.plain('m'));
    return model;
}

}  // namespace psx::demo
