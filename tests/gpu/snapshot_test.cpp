// Copies, assignments, snapshots and recordings of a GPU whose caches differ from its VRAM; and its options.
#include <cstdlib>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include <psxworld/gpu/packets/label.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gpu/snapshot.hpp>
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include "tests/gpu/random_commands.hpp"
#include "tests/gpu/variants.hpp"

namespace psx::test {
namespace {

using Gp0Words = std::vector<std::uint32_t>;

/// Paints a texture at (512, 0) red, reads it, and paints it green.
const Gp0Words kStaleTexture{0xE407FFFF, 0xE1000108, 0x020000FF, 512, 0x00100010, 0x75000000,
                             0,          0,          0x0200FF00, 512, 0x00100010};

std::uint16_t texel_drawn_by(gpu::Gpu& gpu) {
    gpu.write_gp0(Gp0Words{0x75000000, 100, 0});
    return gpu.vram().at(100, 0);
}

TEST_CASE("a snapshot holds the texture cache and the time, on any rasterizer") {
    for (gpu::Options options : every_rasterizer()) {
        options.count_time = true;
        gpu::Gpu original(options), restored;
        original.write_gp0(kStaleTexture);
        REQUIRE(restore_snapshot(restored, save_snapshot(original)));
        CHECK((restored.time() == original.time() && restored.time().miss_count == 16));
        CHECK(texel_drawn_by(restored) == 0x001F);
        restored.use_texture_cache(false);
        CHECK(texel_drawn_by(restored) == 0x03E0);
    }
}

TEST_CASE("a snapshot of version 1 restores with an empty texture cache, and a later version is refused") {
    constexpr std::size_t kVersion1Bytes = 1200 + (1 << 20);
    gpu::Gpu gpu;
    gpu.write_gp0(kStaleTexture);
    std::vector<std::byte> bytes = save_snapshot(gpu);
    bytes[4] = std::byte{3};
    CHECK_FALSE(restore_snapshot(gpu, bytes));
    bytes[4] = std::byte{1};
    bytes.resize(kVersion1Bytes);
    REQUIRE(restore_snapshot(gpu, bytes));
    CHECK(texel_drawn_by(gpu) == 0x03E0);
}

TEST_CASE("assigning to a GPU keeps references to its VRAM valid, and its recording going") {
    const bool by_move = GENERATE(false, true);
    const TempDir folder;
    gpu::Gpu gpu, other({gpu::Rasterizer::kReference});
    other.write_gp0(kStaleTexture);
    const gpu::Vram* const vram = &gpu.vram();
    golden::Recorder recorder(gpu, folder / "a.psxgpu");
    if (by_move) {
        gpu = std::move(other);
    } else {
        gpu = other;
    }
    REQUIRE(&gpu.vram() == vram);
    CHECK(gpu.instruction_set() == "reference");
    CHECK(texel_drawn_by(gpu) == 0x001F);
    recorder.finish();

    golden::Player player(folder / "a.psxgpu");
    player.run_frame();
    CHECK((player.gpu().vram() == *vram));
}

TEST_CASE("a recording that starts on a used GPU starts with both of its caches") {
    const TempDir folder;
    RandomCommands random(4);
    random.keep_pages_for(30);
    random.noise();
    gpu::Gpu gpu;
    int with_two_palettes = 0;
    for (int round = 0; round < 25; ++round) {
        random.scene(100);
        for (int count = 0; count < 30; ++count) {
            random.polygon(12);
            random.fill(20);
        }
        gpu.write_gp0(random.take());
        golden::Recorder(gpu, folder / "a.psxgpu").finish();
        golden::Player player(folder / "a.psxgpu");
        player.run_frame();
        const gpu::State &expected = gpu.state(), &replayed = player.gpu().state();
        CAPTURE(round);
        REQUIRE((replayed.vram == expected.vram && replayed.texture_cache == expected.texture_cache));
        REQUIRE((replayed.palette.high_address() == expected.palette.high_address()));
        if (expected.palette.keeps_high) {
            REQUIRE((replayed.palette.colors == expected.palette.colors));
            ++with_two_palettes;
        }
    }
    CHECK(with_two_palettes > 0);
}

TEST_CASE("an instruction set may be named in either letter case") {
    const std::vector<std::string> sets = gpu::instruction_sets();
    if (have(!sets.empty(), "a CPU that the SIMD rasterizer supports")) {
        std::string upper = sets.back();
        std::ranges::transform(upper, upper.begin(), [](char letter) { return static_cast<char>(toupper(letter)); });
        CHECK(gpu::Gpu({.instruction_set = upper}).instruction_set() == sets.back());
    }
    CHECK_THROWS_AS(gpu::Gpu({.instruction_set = "mmx"}), std::invalid_argument);
}

TEST_CASE("a labeled packet has the label's words round its own, and draws the same") {
    using namespace gpu::packets;
    const Tile tile{.color = {255, 0, 0}, .corner = {0, 0}, .size = {8, 8}};
    const auto words = words_of(labeled("hero", tile));
    CHECK(Gp0Words(words.begin(), words.end()) ==
          Gp0Words{0x1D726568, 0x1E00006F, 0x600000FF, 0, 0x00080008, 0x1D000000});
    gpu::Gpu gpu;
    gpu.write_gp0(words);
    CHECK(gpu.vram().at(0, 0) == 0x001F);
}

}  // namespace
}  // namespace psx::test
