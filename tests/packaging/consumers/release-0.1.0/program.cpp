// A program written against release 0.1.0: it uses that release's templates, derives from its classes, and restores
// the snapshots that it stored. Run it in a folder that holds gte.snapshot and gpu.snapshot.
#include <array>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>
#include <vector>

#include <psxworld/c/gpu.h>
#include <psxworld/c/gte.h>
#include <psxworld/golden/recordings/reader.hpp>
#include <psxworld/golden/recordings/writer.hpp>
#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/observer.hpp>
#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/packets/ordering_table.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gpu/packets/transfers.hpp>
#include <psxworld/gte/fixed.hpp>
#include <psxworld/gte/gte.hpp>
#include <psxworld/gte/matrix.hpp>

namespace {

namespace gte = psx::gte;
namespace packets = psx::gpu::packets;

struct PixelCounter final : psx::gpu::Observer {
    void on_gp0(std::span<const std::uint32_t> /*words*/) override {}
    void on_gp1(std::uint32_t /*word*/) override {}
    void on_read(std::uint32_t /*word*/) override {}
    void on_vblank() override {}
    void on_command(const psx::gpu::ObservedCommand& /*command*/) override {}
    bool watches_pixels() const override { return true; }
    void on_pixel(int /*x*/, int /*y*/, std::uint16_t /*before*/, std::uint16_t /*after*/) override { ++pixels; }
    int pixels = 0;
};

struct NullWriter final : psx::golden::Writer {
    void gp0(std::span<const std::uint32_t> /*words*/) override {}
    void gp1(std::uint32_t /*word*/) override {}
    void read(std::uint32_t /*word*/) override {}
    void vblank() override {}
    void start() override {}
    void finish() override {}
};
static_assert(!std::is_abstract_v<NullWriter>);

struct EmptyReader final : psx::golden::Reader {
    std::optional<psx::golden::Event> next() override { return std::nullopt; }
    bool from_duckstation() const override { return false; }
};
static_assert(!std::is_abstract_v<EmptyReader>);

bool typed_gte_works() {
    static_assert((gte::Fixed(3) * gte::Fixed::ratio(1, 2) + gte::Fixed(gte::ShortFixed(1))).raw() == 10240);
    gte::Gte chip;
    chip.set_screen(160, 120, 256);
    chip.set_rotation(gte::rot_matrix({.z = gte::Angle(1024)}));
    chip.set_translation({0, 0, 1024});
    chip.rtpt({0, 0, 0}, {400, 0, 0}, {0, 400, 0});
    packets::Point first, second, third;
    chip.store_screen(first, second, third);
    const bool projects =
        second.y == 220 && chip.screen<0>().x == 160 && chip.depth<3>() == 1024 && chip.nclip(first, second, third) > 0;

    gte::SoftwareGte registers;
    registers.write<gte::Register::kIr1>(5);
    registers.command<gte::command_word(gte::Opcode::kSqr, gte::Shift::kNone)>();
    return projects && registers.read<gte::Register::kMac1>() == 25 && chip.sqr<gte::Shift::kNone>({3, 0, 0}).x == 9;
}

bool ordering_table_draws() {
    struct Scene {
        packets::OrderingTable<16> table;
        packets::Pool<packets::Tile, 4> tiles;
        packets::MixedPool<64> others;
    };
    packets::DoubleBuffer<Scene> buffers({{0, 0}, {320, 240}}, {{0, 240}, {320, 240}});
    Scene& scene = buffers.scene();
    scene.table.clear();
    scene.tiles.add(scene.table, 2, {.color = {255, 0, 0}, .corner = {0, 0}, .size = {4, 4}});
    scene.others.add(scene.table, 9, packets::Tile8{.color = {0, 0, 255}, .corner = {0, 0}});
    scene.others.add(scene.table, 9, packets::Upload<2, 1>{.corner = {20, 0}, .pixels = {1, 2}});
    scene.others.add(scene.table, 9, packets::FlatPolyline<2>{.color = {0, 255, 0}, .points = {{{0, 30}, {9, 30}}}});

    psx::gpu::Gpu gpu;
    gpu.write_gp0(packets::words_of(buffers.draw_environment()));
    PixelCounter counter;
    gpu.observe(&counter);
    const bool drawn = gpu.submit(packets::draw_list(scene)).ok();
    gpu.observe(nullptr);
    return drawn && gpu.vram().at(1, 1) == 0x001F && gpu.vram().at(6, 6) == 0x7C00 &&
           counter.pixels == 16 + 64 + 2 + 10;
}

std::vector<char> contents_of(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
}

/// The snapshot was taken after SQR of 3.
bool gte_snapshot_restores() {
    const std::unique_ptr<psx_gte, void (*)(psx_gte*)> chip(psx_gte_create(), psx_gte_destroy);
    const std::vector<char> snapshot = contents_of("gte.snapshot");
    return psx_gte_restore(chip.get(), snapshot.data(), snapshot.size()) == PSX_OK && psx_gte_read(chip.get(), 25) == 9;
}

/// The snapshot was taken one word short of a sprite at (6, 6). The palette cache holds green for the sprite's texel,
/// although the palette in VRAM has since been filled with red.
bool gpu_snapshot_restores() {
    psx_gpu* gpu = nullptr;
    if (psx_gpu_create(PSX_RASTERIZER_SIMD, &gpu) != PSX_OK) {
        return false;
    }
    const std::vector<char> snapshot = contents_of("gpu.snapshot");
    const bool restored = psx_gpu_restore(gpu, snapshot.data(), snapshot.size()) == PSX_OK;
    const std::uint32_t last_word = 0x40000000;
    psx_gpu_write_gp0(gpu, &last_word, 1);
    std::array<std::uint16_t, 2> pixels{};
    psx_gpu_copy_vram(gpu, 5, 6, 2, 1, pixels.data(), pixels.size());
    psx_gpu_destroy(gpu);
    return restored && pixels[0] == 0x7C00 && pixels[1] == 0x03E0;
}

}  // namespace

int main() {
    std::printf("typed GTE %d, ordering table %d, GTE snapshot %d, GPU snapshot %d\n", typed_gte_works(),
                ordering_table_draws(), gte_snapshot_restores(), gpu_snapshot_restores());
}
