// A spinning textured cube, drawn into a plain array with the gte and gpu libraries alone. One turn is written to
// standard output as PPM pictures:
//
//     spinning_cube | ffplay -f ppm_pipe -
#include <array>
#include <cstdint>
#include <cstdio>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gpu/packets/transfers.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/gte/gte.hpp>
#include <psxworld/gte/matrix.hpp>

namespace {

namespace gte = psx::gte;
namespace gpu = psx::gpu;
namespace packets = psx::gpu::packets;

constexpr int kWidth = 320, kHeight = 240, kFrames = 64;
constexpr int kTextureSide = 32;
constexpr packets::Point kTexturePlace{320, 0};

struct Scene {
    packets::OrderingTable<512> table;
    packets::Pool<packets::TexturedQuad, 6> faces;
};

/// Indices for corner(), in Z order as seen from outside.
constexpr std::array<std::array<int, 4>, 6> kFaces{
    {{0, 1, 2, 3}, {5, 4, 7, 6}, {4, 0, 6, 2}, {1, 5, 3, 7}, {4, 5, 0, 1}, {2, 3, 6, 7}}};

/// Bits 0, 1 and 2 of the index choose the side in x, y and z.
gte::ShortVector corner(int index, int reach) {
    const auto side = [&](int bit) { return (index >> bit & 1) != 0 ? reach : -reach; };
    return gte::narrow({side(0), side(1), side(2)});
}

void upload_texture(gpu::Gpu& chip) {
    packets::Upload<kTextureSide, 1> row;
    for (int y = 0; y < kTextureSide; ++y) {
        row.corner = {kTexturePlace.x, kTexturePlace.y + y};
        for (int x = 0; x < kTextureSide; ++x) {
            row.pixels[x] = (x ^ y) / 8 % 2 == 0 ? 0x7FFF : 0x01DF;  // White and orange.
        }
        chip.write_gp0(packets::words_of(row));
    }
}

void add_cube(gte::Gte& geometry, const gte::Matrix& rotation, Scene& scene) {
    geometry.set_rotation(rotation);
    geometry.set_light_matrix(rotation);  // The third light then shines along the line of sight.
    for (const auto& [a, b, c, d] : kFaces) {
        geometry.rtpt(corner(a, 200), corner(b, 200), corner(c, 200));
        if (geometry.nclip() <= 0) {
            continue;  // It faces away.
        }
        packets::TexturedQuad quad{.uv0 = {0, 0},
                                   .uv1 = {kTextureSide - 1, 0},
                                   .page = packets::TexturePage::at(kTexturePlace, packets::TextureDepth::k15Bit),
                                   .uv2 = {0, kTextureSide - 1},
                                   .uv3 = {kTextureSide - 1, kTextureSide - 1}};
        geometry.store_screen(quad.point0, quad.point1, quad.point2);
        geometry.rtps(corner(d, 200));
        geometry.store_screen(quad.point3);
        const int depth = geometry.avsz4();

        // Opposite corners of a face add up to a vector along its normal. This one points inward.
        const gte::Vector inward = gte::widen(corner(a, -gte::kOne / 2)) + gte::widen(corner(d, -gte::kOne / 2));
        const gte::Color light = geometry.ncs(gte::narrow(inward));
        quad.color = packets::Color(light.r, light.g, light.b);
        scene.faces.add(scene.table, depth, quad);
    }
}

using Pixels = std::array<std::uint32_t, std::size_t{kWidth} * kHeight>;

void write_ppm(const Pixels& pixels) {
    std::printf("P6\n%d %d\n255\n", kWidth, kHeight);
    for (const std::uint32_t pixel : pixels) {
        for (const int shift : {16, 8, 0}) {
            std::putchar(static_cast<int>(pixel >> shift & 255));
        }
    }
}

}  // namespace

int main() {
    gte::Gte geometry;
    geometry.set_screen(kWidth / 2, kHeight / 2, 256);
    geometry.set_translation({0, 0, 1000});
    geometry.set_back_color({32, 32, 32});
    geometry.set_color_matrix({{{{0, 0, 1536}, {0, 0, 1536}, {0, 0, 1536}}}});

    gpu::Gpu chip;
    upload_texture(chip);
    packets::DoubleBuffer<Scene> buffers({{0, 0}, {kWidth, kHeight}}, {{0, kHeight}, {kWidth, kHeight}});
    static Pixels pixels;

    for (int frame = 0; frame < kFrames; ++frame) {
        const gte::Angle turn(frame * gte::Angle::kTurn / kFrames);
        Scene& scene = buffers.scene();
        scene.table.clear();
        scene.faces.clear();
        add_cube(geometry, gte::rot_matrix({.x = turn, .y = turn + turn}), scene);

        chip.write_gp0(packets::words_of(buffers.draw_environment()));
        chip.write_gp0(packets::words_of(packets::Fill{{0, 0, 64}, buffers.draw_area()}));
        chip.submit(packets::draw_list(scene));
        buffers.flip();
        for (const std::uint32_t word : buffers.display_environment().words()) {
            chip.write_gp1(word);
        }
        chip.vblank();

        gpu::scan_out(chip, {std::as_writable_bytes(std::span(pixels)), kWidth, kHeight, sizeof pixels / kHeight,
                             gpu::PixelFormat::kXrgb8888});
        write_ppm(pixels);
    }
    return std::fflush(stdout) == 0 ? 0 : 1;
}
