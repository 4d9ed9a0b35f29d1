#include "tests/support/catch.hpp"

#include <zstd.h>
#include <random>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include "golden/recordings/reach.hpp"
#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

bool between_commands(const gpu::Gpu& gpu) {
    return gpu.state().partial.count == 0 && gpu.state().upload.remaining() == 0;
}

/// Any opcode, with mostly small coordinates and sizes. The GPU says when it has had enough.
void send_random_command(gpu::Gpu& gpu, std::mt19937& random) {
    const auto any = [&random] { return static_cast<std::uint32_t>(random()); };
    std::uint32_t first = any();
    if (first >> 29 == 7) {
        constexpr std::array<std::uint32_t, 6> kBits = {0x3FFF, 0xFFFFF, 0x0F03F, 0xFFFFF, 0x3FFFFF, 3};
        const std::uint32_t setting = any() % 6;
        first = (0xE1 + setting) << 24 | (any() & kBits[setting] & (setting == 4 && any() % 4 != 0 ? 0x1F83F : ~0U));
    }
    gpu.write_gp0(first >> 29 == 0 && any() % 2 == 0 ? 0x02123456 : first);
    while (!between_commands(gpu)) {
        const bool wild = first >> 29 < 4 && any() % 12 == 0;
        const bool stop = gpu.state().partial.in_polyline && any() % 3 == 0;
        gpu.write_gp0(stop ? 0x55555555 : wild ? any() : (any() & 0x803F803F) | 0x10001);
    }
}

void send_random_frame(gpu::Gpu& gpu, std::mt19937& random) {
    for (int i = 0; i < 80; ++i) {
        send_random_command(gpu, random);
    }
    gpu.write_gp1(0x05000000 | (random() & 0x7FFFF));
    gpu.vblank();
}

}  // namespace

TEST_CASE("a recording that starts on a used GPU replays every frame, in each format") {
    const std::string name = GENERATE("a.psxgpu", "a.psxgpu.zst", "a.PSXGPU.XZ", "a.gpu", "a.gpu.zst");
    std::mt19937 random(name.size());
    gpu::Gpu gpu;
    gpu.write_gp0(kOpenArea);
    gpu.write_gp1(0x08000002);
    send_random_frame(gpu, random);

    const TempDir dir;
    golden::Recorder recorder(gpu, dir / name,
                              name.size() == 12 ? golden::DumpMagic::kDuckStation : golden::DumpMagic::kStandard);
    std::vector<std::uint64_t> hashes;
    for (int frame = 0; frame < 4; ++frame) {
        send_random_frame(gpu, random);
        hashes.push_back(golden::vram_picture(gpu.vram()).hash());
    }
    CHECK_FALSE(std::filesystem::exists(dir / name));
    recorder.finish();

    golden::Player player(dir / name);
    for (const std::uint64_t hash : hashes) {
        REQUIRE(player.run_frame());
        CHECK(golden::vram_picture(player.gpu().vram()).hash() == hash);
    }
    CHECK_FALSE(player.run_frame());
    CHECK(player.gpu().display_registers() == gpu.display_registers());
    CHECK(player.gpu().draw_registers() == gpu.draw_registers());
}

TEST_CASE("a dump is written as the format lays down, with either magic") {
    const bool standard = GENERATE(true, false);
    const TempDir dir;
    gpu::Gpu gpu;
    golden::Recorder recorder(gpu, dir / "a.psxgpu",
                              standard ? golden::DumpMagic::kStandard : golden::DumpMagic::kDuckStation);
    gpu.write_gp0(Words{0xC0000000, 0});
    gpu.write_gp0(xy(4, 1));
    gpu.read();
    gpu.read();
    gpu.write_gp1(0x03000000);
    gpu.vblank();
    recorder.finish();
    const std::string bytes = content_of(dir / "a.psxgpu");
    CHECK(bytes.starts_with((standard ? Dump::standard().packet(6, {2}) : Dump::duckstation().packet(6, {1})).bytes));
    CHECK(
        bytes.ends_with(Dump().start().gp0({0xC0000000, 0, xy(4, 1)}).packet(4, {2}).gp1({0x03000000}).vsync().bytes));
}

TEST_CASE("a recording keeps a stale palette, the mask setting and the field that it starts with") {
    gpu::Gpu gpu;
    gpu.write_gp0(kOpenArea);
    const std::uint32_t palette_at_row_9 = 9 << 22;
    gpu.write_gp0(Words{0xA0000000, xy(0, 9), xy(1, 1), 0x1111, 0x6D000000, xy(50, 50), palette_at_row_9});
    gpu.write_gp0(Words{0xA0000000, xy(0, 9), xy(1, 1), 0x2222, 0xE6000001});
    gpu.write_gp1(0x08000020);
    gpu.vblank();

    const TempDir dir;
    golden::Recorder recorder(gpu, dir / "a.psxgpu");
    gpu.write_gp0(Words{0x6D000000, xy(60, 60), palette_at_row_9});
    recorder.finish();
    golden::Player player(dir / "a.psxgpu");
    CHECK_FALSE(player.run_frame());
    CHECK(player.gpu().vram().at(60, 60) == 0x9111);
    CHECK(player.gpu().vram().at(0, 9) == 0x2222);
    CHECK(player.gpu().state().odd_field);
}

TEST_CASE("a recorder that is not finished leaves the old file, and none starts inside a command") {
    const TempDir dir;
    gpu::Gpu gpu;
    saved(dir / "a.psxgpu", "old");
    { const golden::Recorder dropped(gpu, dir / "a.psxgpu"); }
    gpu.write_gp0(0x20000000);
    CHECK_THROWS_AS(golden::Recorder(gpu, dir / "a.psxgpu"), std::invalid_argument);
    CHECK(content_of(dir / "a.psxgpu") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(dir.path()), {}) == 1);
}

TEST_CASE("replay records anew, through a stream's cases") {
    const TempDir dir;
    const std::string file =
        saved(dir / "a.gpu", "gp0 02FFFFFF 0 100010\nframe\ncase next\ngp0 020000FF 20 10010\nframe");
    const Outcome first = psxworld({"gpu", "replay", file, "--dump", dir / "b.psxgpu", "--duckstation"});
    CHECK(first.out.starts_with("2 frames"));
    CHECK(psxworld({"gpu", "replay", dir / "b.psxgpu"}).out == first.out);
    CHECK(content_of(dir / "b.psxgpu").starts_with(Dump::duckstation().bytes));
}

TEST_CASE("a dump for DuckStation states its size and has a vertical blank") {
    const TempDir dir;
    const std::string stream = saved(dir / "a.gpu", "gp0 02FFFFFF 0 100010");
    REQUIRE(psxworld({"gpu", "replay", stream, "--dump", dir / "b.psxgpu.zst", "--duckstation"}).status == 0);
    // DuckStation makes these two calls.
    const std::string packed = content_of(dir / "b.psxgpu.zst");
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    REQUIRE(size < 1000);
    std::string content(size, '\0');
    CHECK(ZSTD_decompress(content.data(), content.size(), packed.data(), packed.size()) == size);
    CHECK(content.ends_with(Dump().start().gp0({0x02FFFFFF, 0, 0x100010}).vsync().bytes));
    CHECK(std::distance(std::filesystem::directory_iterator(dir.path()), {}) == 2);
}

TEST_CASE("a dump that states the interlace field is drawn in that field, also once it has been converted") {
    const TempDir dir;
    Dump dump = Dump::standard().gp1({0x08000027}).gp0(kOpenArea).start().vsync();
    dump.gp0(flat_rectangle(0xFF, 0, 0, 1, 2));  // The field is 0 until it is stated.
    dump.packet(7, {1}).gp0(flat_rectangle(0xFF, 1, 0, 1, 2)).vsync().gp0(flat_rectangle(0xFF, 2, 0, 1, 2));
    dump.packet(7, {0}).gp0(flat_rectangle(0xFF, 3, 0, 1, 2)).vsync();
    const std::string file = saved(dir / "a.psxgpu", dump.bytes);
    const std::string drawn_rows =
        "expect 0 0 0\nexpect 0 1 1F\nexpect 1 0 1F\nexpect 1 1 0\n"
        "expect 2 0 1F\nexpect 2 1 0\nexpect 3 0 0\nexpect 3 1 1F\n";
    REQUIRE(psxworld({"gpu", "replay", file, "--dump", dir / "b.psxgpu"}).status == 0);
    REQUIRE(psxworld({"gpu", "replay", dir / "b.psxgpu", "--dump", dir / "c.gpu"}).status == 0);
    CHECK(psxworld({"gpu", "check", saved(dir / "d.gpu", content_of(dir / "c.gpu") + drawn_rows)}).out ==
          "1 passed, 0 failed\n");
}

TEST_CASE("steps end where the GPU's commands do, and write nothing beyond their reach") {
    const TempDir dir;
    std::mt19937 random(11);
    gpu::Gpu source;
    golden::Recorder recorder(source, dir / "a.psxgpu");
    source.write_gp0(kOpenArea);
    constexpr int kCommands = 3000;
    for (int i = 0; i < kCommands; ++i) {
        send_random_command(source, random);
    }
    recorder.finish();

    struct Guard final : gpu::Observer {
        bool watches_pixels() const override { return true; }
        void on_pixel(int x, int y, std::uint16_t /*before*/, std::uint16_t /*after*/) override {
            ++(golden::covers(reach, x, y) ? inside : outside);
        }
        gpu::Transfer reach;
        std::int64_t inside = 0, outside = 0;
    } guard;
    golden::Player player(dir / "a.psxgpu");
    player.gpu().observe(&guard);
    int whole = 0;
    while (const golden::Step* step = player.next()) {
        guard.reach = golden::reach_of(*step, player.gpu().draw_registers());
        player.run(*step);
        whole =
            step->kind == golden::Event::Kind::kStart ? 0 : whole + (between_commands(player.gpu()) ? 1 : -kCommands);
    }
    CHECK(whole == kCommands + std::ssize(kOpenArea));
    CHECK(guard.inside > 100'000);
    CHECK(guard.outside == 0);
}

}  // namespace psx::test
