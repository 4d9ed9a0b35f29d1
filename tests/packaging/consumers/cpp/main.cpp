// Projects a square, draws it from an ordering table, and checks every pixel of the frame.
#include <cstdio>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gte/gte.hpp>

namespace packets = psx::gpu::packets;

struct Scene {
    packets::OrderingTable<256> table;
    packets::Pool<packets::FlatQuad, 1> quads;
};

int main() {
    psx::gte::Gte gte;
    gte.set_screen(160, 120, 256);
    gte.set_rotation(psx::gte::kIdentity);
    gte.set_translation({0, 0, 512});

    packets::FlatQuad square{.color = {0, 255, 0}};
    gte.rtpt({-100, -100, 0}, {100, -100, 0}, {-100, 100, 0});
    gte.store_screen(square.point0, square.point1, square.point2);
    gte.rtps({100, 100, 0});
    gte.store_screen(square.point3);

    Scene scene;
    scene.table.clear();
    scene.quads.add(scene.table, gte.avsz4(), square);
    psx::gpu::Gpu gpu;
    gpu.write_gp0(packets::words_of(packets::DrawEnvironment({{0, 0}, {320, 240}})));
    gpu.submit(packets::draw_list(scene));

    int wrong = 0;
    for (int y = 0; y < 240; ++y) {
        for (int x = 0; x < 320; ++x) {
            const bool inside = x >= 110 && x < 210 && y >= 70 && y < 170;
            wrong += gpu.vram().at(x, y) != (inside ? 0x03E0 : 0) ? 1 : 0;
        }
    }
    std::printf("%d pixels wrong\n", wrong);
    return wrong == 0 ? 0 : 1;
}
