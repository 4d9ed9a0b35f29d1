// Objects that stay where they are.
#include "tools/demo/models/models.hpp"

namespace psx::demo {
namespace {

Ring mill_floor(int height, int radius) { return level_ring(6, {0, height, 0}, radius, radius); }

}  // namespace

Model mill_tower() {
    Model model;
    auto& [texture, shape] = model;
    const Patch front =
        texture.draw({"ttttt", "mmmmm", "mmBmm", "mmmmm", "nnnnn", "mmmmm", "mmmmm", "mmNmm", "gNNNg", "gNNNg"});
    const Patch wall = texture.draw({"ttt", "mmm", "mmm", "mmm", "nnn", "mmm", "mBm", "mmm", "glg", "ggg"});
    shape.tube({mill_floor(560, 140), mill_floor(-10, 235)}, {front, wall, wall, wall, wall, wall});
    shape.tube({mill_floor(770, 0), mill_floor(670, 130), mill_floor(555, 170)}, {texture.draw({"r", "r", "R"})});
    return model;
}

Model mill_sails() {
    Model model;
    auto& [texture, shape] = model;
    const Patch sail =
        texture.draw({"Nwwww", "Nwwww", "Ntttt", "Nwwww", "Nwwww", "Ntttt", "Nwwww", "Nwwww", "N    ", "N    "});
    Ring arm = {{-14, 450, 0}, {125, 450, 0}, {105, 0, 0}, {-14, 0, 0}};
    for (int i = 0; i < 4; ++i) {
        shape.sheet(arm, sail);
        for (Point3& corner : arm) {
            corner = {corner.y, -corner.x, 0};
        }
    }
    shape.tube({ring_across_z(4, {0, 0, -45}, 0, 0), ring_across_z(4, {0, 0, 110}, 45, 45)}, {texture.plain('N')});
    return model;
}

Model gate() {
    Model model;
    auto& [texture, shape] = model;
    const Patch doors = texture.draw({"n n n n  n n n n", "nNnNnNnNNnNnNnNn", "GGGGGGGGGGGGGGGG", "nNnNnNnNNnNnNnNn",
                                      "nNnNnNyYYynNnNnN", "nNnNnNnNNnNnNnNn", "GGGGGGGGGGGGGGGG", "nNnNnNnNNnNnNnNn"});
    // The gate takes the model number of a carriage, whose footprint runs from the origin 811 units to the west.
    shape.sheet({{-735, 380, 0}, {-75, 380, 0}, {-75, 0, 0}, {-735, 0, 0}}, doors);
    return model;
}

Model light_beam() {
    Model model = {ModelTexture(0x786838), {}};
    Patch light = model.texture.draw({"Y", "P", "P", "Q", "Q", "N"});
    light.translucent = true;
    for (const int x : {-1400, 1400}) {
        model.shape.sheet({{0, 0, 0}, {x, 110, 0}, {x, -130, 0}}, light);
        model.shape.sheet({{0, 0, 0}, {x, -10, 130}, {x, -10, -130}}, light);
    }
    return model;
}

Model giant_cactus() {
    Model model;
    auto& [texture, shape] = model;
    const Patch ribs = texture.draw({"eEeE", "eEyE", "eEeE", "yEeE", "eEeE"});
    const Patch face = texture.draw({"keeeeek", "ekeeeke", "wweeeww", "wkeeekw", "eeeeeee", "eRRRRRe", "eRwRwRe",
                                     "eeeeeee", "eEeEeEe", "eEyEeEe", "eEeEeEe", "eEeEyEe", "eEeEeEe", "eEeEeEe"});
    shape.tube({level_ring(4, {0, 800, 0}, 70, 70), level_ring(4, {0, 720, 0}, 160, 160)}, {ribs}, ribs);
    shape.tube({level_ring(4, {0, 720, 0}, 160, 160), level_ring(4, {0, -10, 0}, 135, 135)}, {face, ribs});
    const Patch pollen = texture.plain('y');
    shape.tube({level_ring(5, {0, 880, 0}, 90, 90), level_ring(5, {0, 800, 0}, 0, 0)}, {texture.plain('r')}, pollen);
    for (const auto& [x, elbow] : {std::pair{-270, 330}, {270, 240}}) {
        shape.tube({ring_across_x(4, {x / 3, elbow, 0}, 65, 65), ring_across_x(4, {x, elbow, 0}, 65, 65)}, {ribs});
        shape.tube({level_ring(4, {x, elbow + 340, 0}, 0, 0), level_ring(4, {x, elbow + 280, 0}, 75, 75),
                    level_ring(4, {x, elbow - 46, 0}, 70, 70)},
                   {ribs});
    }
    return model;
}

Model hay_cart() {
    Model model;
    auto& [texture, shape] = model;
    const Patch boards = texture.draw({"NnnnnN", "NNNNNN", "NnnnnN"});
    const Patch hay = texture.draw({"yyYyy", "yYyyY", "YyYyy", "YYyYY"});
    const Patch wheel = texture.draw({"  NNN  ", " NtNtN ", "NttNttN", "NNNnNNN", "NttNttN", " NtNtN ", "  NNN  "});
    shape.tube({level_box({0, 130, 0}, 120, 85), level_box({0, 60, 0}, 110, 75)}, {boards});
    shape.tube({level_box({0, 225, 0}, 65, 25), level_box({0, 130, 0}, 120, 85)}, {hay}, hay);
    for (const int z : {-100, 100}) {
        shape.sheet({{-60, 120, z}, {60, 120, z}, {60, 0, z}, {-60, 0, z}}, wheel);
    }
    return model;
}

}  // namespace psx::demo
