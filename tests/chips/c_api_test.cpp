#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <set>
#include <vector>

#include <psxworld/c/golden/golden.h>
#include <psxworld/c/gpu.h>
#include <psxworld/c/gte.h>
#include <psxworld/golden/recordings/player.hpp>
#include "platform/files/file_io.hpp"

namespace psx::test {
namespace {

using GpuHandle = std::unique_ptr<psx_gpu, void (*)(psx_gpu*)>;
using GteHandle = std::unique_ptr<psx_gte, void (*)(psx_gte*)>;
using Gp0 = std::vector<std::uint32_t>;

GteHandle new_gte() { return {psx_gte_create(), psx_gte_destroy}; }

GpuHandle new_gpu(int rasterizer = PSX_RASTERIZER_SIMD) {
    psx_gpu* gpu = nullptr;
    REQUIRE(psx_gpu_create(rasterizer, &gpu) == PSX_OK);
    return {gpu, psx_gpu_destroy};
}

void send(const GpuHandle& gpu, const Gp0& words) { psx_gpu_write_gp0(gpu.get(), words.data(), words.size()); }

std::uint16_t vram_at(const GpuHandle& gpu, int x, int y) {
    std::uint16_t pixel = 0xDEAD;
    REQUIRE(psx_gpu_copy_vram(gpu.get(), x, y, 1, 1, &pixel, 1) == PSX_OK);
    return pixel;
}

/// A string, because those compare quickly.
std::string all_vram(const GpuHandle& gpu) {
    std::vector<std::uint16_t> pixels(std::size_t{PSX_VRAM_WIDTH} * PSX_VRAM_HEIGHT);
    REQUIRE(psx_gpu_copy_vram(gpu.get(), 0, 0, PSX_VRAM_WIDTH, PSX_VRAM_HEIGHT, pixels.data(), pixels.size()) ==
            PSX_OK);
    return {reinterpret_cast<const char*>(pixels.data()), 2 * pixels.size()};
}

std::string snapshot_of(const GpuHandle& gpu) {
    std::string bytes(psx_gpu_snapshot_size(), '\0');
    REQUIRE(psx_gpu_save(gpu.get(), bytes.data(), bytes.size()) == PSX_OK);
    return bytes;
}

void show_320_by_240(const GpuHandle& gpu) {
    for (const std::uint32_t word : {0x08000001, 0x06C60260, 0x07040010, 0x03000000}) {
        psx_gpu_write_gp1(gpu.get(), word);
    }
}

/// Each part leaves something behind that a later one depends on.
const Gp0 kBusyStream{
    0xE3000401, 0xE4077E7F, 0xE5001003, 0xE1000220, 0xE2000001,                    // settings
    0xA0000000, 0x00000000, 0x00020004, 0x00011111, 0x7FFF03E0, 0x1010,     0x32,  // texels and their palette
    0x65000000, 0x00200020, 0x00000000, 0x00020008,                                // loads the palette cache
    0x02000000, 0x00000000, 0x00010010,                                            // wipes the palette in VRAM
    0xE6000001, 0x65000000, 0x00300020, 0x00000100, 0x00010008,                    // draws from the cache
    0x5A0000FF, 0x00400040, 0x0000FF00, 0x00400060, 0x00FF0000, 0x00600060, 0x55555555,
    0x1F000000, 0xC0000000, 0x00430043, 0x00010006};

}  // namespace

TEST_CASE("C: two GTEs are independent, and take whole instructions") {
    const GteHandle first = new_gte();
    const GteHandle second = new_gte();
    psx_gte_write(first.get(), 64 + 9, 0xFFFD);
    psx_gte_execute(first.get(), 0x4A000028);
    CHECK(psx_gte_read(first.get(), 25) == 9);
    CHECK(psx_gte_read(second.get(), 25) == 0);
    psx_gte_destroy(nullptr);
}

TEST_CASE("C: an array gives what the commands give, counts their clocks, and changes no register") {
    using Registers = std::vector<std::uint32_t>;
    constexpr unsigned kIr0 = 8, kSxy2 = 14, kSz3 = 19, kRgb2 = 22, kFlag = 63;
    constexpr std::uint32_t kRtps = 0x80001, kNcs = 0x8041E, kNccs = 0x8041B, kNcds = 0x80413;
    // Small settings take the vector path. Large ones, and counting, take the commands.
    const std::uint32_t setting_bits = GENERATE(0x00000FFFU, 0x0FFF0FFFU, 0xFFFFFFFFU);
    const int counts = GENERATE(0, 1);
    const GteHandle all = new_gte(), each = new_gte();
    std::mt19937 random(7);
    for (unsigned reg = 0; reg < 64; ++reg) {
        const auto value = static_cast<std::uint32_t>(random() & setting_bits);
        psx_gte_write(all.get(), reg, value);
        psx_gte_write(each.get(), reg, value);
    }
    psx_gte_count_clocks(all.get(), counts);
    psx_gte_count_clocks(each.get(), counts);
    const auto registers = [&all] {
        std::string bytes(psx_gte_snapshot_size(), '\0');
        REQUIRE(psx_gte_save(all.get(), bytes.data(), bytes.size()) == PSX_OK);
        return bytes;
    };
    const std::string before = registers();

    std::vector<psx_gte_vector> vectors(150);
    for (psx_gte_vector& vector : vectors) {
        const auto any = [&random] { return static_cast<std::int16_t>(random() % 8192 - 4096); };
        vector = {any(), any(), any(), any()};
    }
    const auto run = [&each](std::uint32_t command, const psx_gte_vector& vector) {
        psx_gte_write(each.get(), 0, (vector.x & 0xFFFF) | vector.y << 16);
        psx_gte_write(each.get(), 1, vector.z);
        psx_gte_execute(each.get(), command);
    };
    const auto read = [&each](unsigned reg) { return psx_gte_read(each.get(), reg); };

    for (const auto& [command, call] : {std::pair(kNcs, &psx_gte_ncs_all), std::pair(kNccs, &psx_gte_nccs_all),
                                        std::pair(kNcds, &psx_gte_ncds_all)}) {
        std::vector<psx_gte_lit> lit(vectors.size());
        REQUIRE(call(all.get(), vectors.data(), vectors.size(), lit.data()) == PSX_OK);
        for (std::size_t i = 0; i < vectors.size(); ++i) {
            run(command, vectors[i]);
            REQUIRE(Registers{static_cast<std::uint32_t>(lit[i].r | lit[i].g << 8 | lit[i].b << 16 | lit[i].code << 24),
                              lit[i].flags} == Registers{read(kRgb2), read(kFlag)});
        }
    }
    std::vector<psx_gte_projected> projected(vectors.size());
    REQUIRE(psx_gte_rtps_all(all.get(), vectors.data(), vectors.size(), projected.data()) == PSX_OK);
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        run(kRtps, vectors[i]);
        const psx_gte_projected& point = projected[i];
        REQUIRE(Registers{static_cast<std::uint32_t>((point.x & 0xFFFF) | point.y << 16),
                          static_cast<std::uint32_t>(point.depth), static_cast<std::uint32_t>(point.factor),
                          point.flags} == Registers{read(kSxy2), read(kSz3), read(kIr0), read(kFlag)});
    }
    CHECK(psx_gte_clocks(all.get()) == psx_gte_clocks(each.get()));
    CHECK((psx_gte_clocks(all.get()) != 0) == (counts != 0));
    CHECK(registers() == before);
}

TEST_CASE("C: an array may be null only if it is empty") {
    const GteHandle gte = new_gte();
    const psx_gte_vector vector = {};
    psx_gte_projected projected = {.depth = -1};
    psx_gte_lit lit = {};
    CHECK(psx_gte_rtps_all(gte.get(), nullptr, 0, nullptr) == PSX_OK);
    CHECK(psx_gte_rtps_all(nullptr, &vector, 1, &projected) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gte_rtps_all(gte.get(), nullptr, 1, &projected) == PSX_ERROR_ARGUMENT);
    CHECK(projected.depth == -1);
    CHECK(psx_gte_ncds_all(gte.get(), &vector, 1, nullptr) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gte_ncds_all(gte.get(), nullptr, 1, &lit) == PSX_ERROR_ARGUMENT);
}

TEST_CASE("C: a GTE snapshot restores every register, and a bad one changes none") {
    const GteHandle original = new_gte();
    const GteHandle copy = new_gte();
    std::mt19937 random(5);
    for (unsigned reg = 64; reg-- > 0;) {
        psx_gte_write(original.get(), reg, static_cast<std::uint32_t>(random()));
    }
    std::string bytes(psx_gte_snapshot_size(), '\0');
    CHECK(psx_gte_save(original.get(), bytes.data(), bytes.size() - 1) == PSX_ERROR_TOO_SMALL);
    CHECK(psx_gte_save(nullptr, bytes.data(), bytes.size()) == PSX_ERROR_ARGUMENT);
    REQUIRE(psx_gte_save(original.get(), bytes.data(), bytes.size()) == PSX_OK);

    CHECK(psx_gte_restore(copy.get(), bytes.data(), bytes.size() - 1) == PSX_ERROR_SNAPSHOT);
    std::string newer = bytes;
    newer[4] = 2;
    CHECK(psx_gte_restore(copy.get(), newer.data(), newer.size()) == PSX_ERROR_SNAPSHOT);
    CHECK(psx_gte_read(copy.get(), 0) == 0);

    REQUIRE(psx_gte_restore(copy.get(), bytes.data(), bytes.size()) == PSX_OK);
    for (unsigned reg = 0; reg < 64; ++reg) {
        CHECK(psx_gte_read(copy.get(), reg) == psx_gte_read(original.get(), reg));
    }
}

TEST_CASE("C: the ports and VRAM") {
    const GpuHandle gpu = new_gpu(GENERATE(PSX_RASTERIZER_SIMD, PSX_RASTERIZER_REFERENCE));
    CHECK(psx_gpu_status(gpu.get()) == 0x14802000);
    send(gpu, {0xA0000000, 0x01FE03FE, 0x00020002, 0x00020001});
    send(gpu, {0x80040003, 0xC0000000, 0x01FF03FE, 0x00010002});
    std::uint32_t word = 0;
    psx_gpu_read(gpu.get(), &word, 1);
    CHECK(word == 0x80040003);
    CHECK(vram_at(new_gpu(), 1023, 511) == 0);

    std::array<std::uint16_t, 4> pixels{};
    CHECK(psx_gpu_copy_vram(gpu.get(), 1022, 510, 2, 2, pixels.data(), 3) == PSX_ERROR_TOO_SMALL);
    CHECK(psx_gpu_copy_vram(gpu.get(), 1023, 510, 2, 2, pixels.data(), 4) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gpu_copy_vram(gpu.get(), 0, -1, 2, 2, pixels.data(), 4) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gpu_copy_vram(gpu.get(), 0, 0x7FFFFFFF, 1, 0x7FFFFFFF, pixels.data(), 4) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gpu_copy_vram(gpu.get(), 1022, 510, 2, 2, pixels.data(), 4) == PSX_OK);
    CHECK(pixels == std::array<std::uint16_t, 4>{1, 2, 3, 0x8004});
}

TEST_CASE("C: bad arguments are error codes, and each code has its own text") {
    psx_gpu* gpu = nullptr;
    CHECK(psx_gpu_create(2, &gpu) == PSX_ERROR_ARGUMENT);
    CHECK(gpu == nullptr);
    CHECK(psx_gpu_create(PSX_RASTERIZER_SIMD, nullptr) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gpu_submit(new_gpu().get(), nullptr, 0, 0, nullptr) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gpu_check_golden(new_gpu().get(), nullptr) == PSX_ERROR_ARGUMENT);
    CHECK(psx_gpu_finish_recording(nullptr) == PSX_ERROR_ARGUMENT);
    psx_gpu_destroy(nullptr);

    std::set<std::string> texts;
    for (int code = PSX_OK; code <= PSX_ERROR_GOLDEN + 1; ++code) {
        CHECK(texts.insert(psx_result_text(static_cast<psx_result>(code))).second);
    }
}

TEST_CASE("C: a list is walked from a console address, and its faults are reported") {
    const GpuHandle gpu = new_gpu();
    Gp0 ram{0x03FFFFFF, 0x020000FF, 0, 0x00010010, 0x00000000};
    std::uint32_t link = 1;
    CHECK(psx_gpu_submit(gpu.get(), ram.data(), ram.size(), 0x80000010, &link) == PSX_OK);
    CHECK(vram_at(gpu, 15, 0) == 31);
    ram[0] = 0x03000010;
    CHECK(psx_gpu_submit(gpu.get(), ram.data(), ram.size(), 0x10, &link) == PSX_ERROR_CYCLE);
    CHECK(link == 0x10);
    ram[0] = 0x03000014;
    CHECK(psx_gpu_submit(gpu.get(), ram.data(), ram.size(), 0x10, &link) == PSX_ERROR_BAD_LINK);
    CHECK(link == 0x14);
    CHECK(psx_gpu_submit(gpu.get(), ram.data(), ram.size(), 0x10, nullptr) == PSX_ERROR_BAD_LINK);
}

TEST_CASE("C: scan-out") {
    const GpuHandle gpu = new_gpu();
    CHECK(psx_gpu_display(gpu.get()).enabled == 0);
    show_320_by_240(gpu);
    psx_gpu_write_gp1(gpu.get(), 0x05000000 | 16 | 8 << 10);
    const psx_display display = psx_gpu_display(gpu.get());
    CHECK(std::array{display.x, display.y, display.width, display.height, display.true_color, display.enabled} ==
          std::array{16, 8, 320, 240, 0, 1});

    send(gpu, {0x020000FF, 0, 0x01000200});
    const auto [format, red] = GENERATE(std::pair{PSX_RGB555, 0x7C00U}, std::pair{PSX_RGB565, 0xF800U},
                                        std::pair{PSX_XRGB8888, 0xFFFF0000U}, std::pair{PSX_XBGR8888, 0xFF0000FFU});
    std::uint32_t pixel = 0;
    psx_framebuffer target{&pixel, sizeof pixel, 1, 1, sizeof pixel, format};
    CHECK(psx_gpu_scan_out(gpu.get(), &target, 1) == PSX_OK);
    CHECK(pixel == red);
    CHECK(psx_gpu_scan_out(gpu.get(), &target, -1) == PSX_ERROR_ARGUMENT);
    target.height = 2;
    CHECK(psx_gpu_scan_out(gpu.get(), &target, 1) == PSX_ERROR_TOO_SMALL);
    target.format = 4;
    CHECK(psx_gpu_scan_out(gpu.get(), &target, 1) == PSX_ERROR_ARGUMENT);
}

TEST_CASE("C: a GPU restored from a snapshot between any two words goes on as the first") {
    const auto ending = [](const GpuHandle& gpu) {
        Gp0 seen{psx_gpu_status(gpu.get()), 0, 0, 0};
        psx_gpu_read(gpu.get(), &seen[1], 3);
        return std::pair(seen, all_vram(gpu));
    };
    const GpuHandle unbroken = new_gpu();
    show_320_by_240(unbroken);
    send(unbroken, kBusyStream);
    const auto expected = ending(unbroken);
    REQUIRE(vram_at(unbroken, 0x24, 0x32) == 0x8001);  // Color 1 of the palette that is no longer in VRAM.

    const GpuHandle first = new_gpu();
    show_320_by_240(first);
    for (auto next = kBusyStream.begin(); next != kBusyStream.end();) {
        send(first, {*next++});
        const std::string bytes = snapshot_of(first);
        const GpuHandle second = new_gpu();
        REQUIRE(psx_gpu_restore(second.get(), bytes.data(), bytes.size()) == PSX_OK);
        send(second, {next, kBusyStream.end()});
        CAPTURE(next - kBusyStream.begin());
        CHECK((ending(second) == expected));
    }
}

TEST_CASE("C: both chips count time on request, and labels change nothing") {
    const GteHandle gte = new_gte();
    psx_gte_execute(gte.get(), 0x30);
    psx_gte_count_clocks(gte.get(), 1);
    for (const std::uint32_t rtpt_nclip_avsz3_ncdt : {0x4A280030, 0x06, 0x2D, 0x16}) {
        psx_gte_execute(gte.get(), rtpt_nclip_avsz3_ncdt);
    }
    CHECK(psx_gte_clocks(gte.get()) == 23 + 8 + 5 + 44);

    const GpuHandle gpu = new_gpu();
    const Gp0 fill{0x02000000, 0, 0x00400100};
    send(gpu, fill);
    CHECK(psx_gpu_time(gpu.get()).clocks == 0);
    psx_gpu_count_time(gpu.get(), 1);
    CHECK(psx_gpu_label(gpu.get(), "clear") == PSX_OK);
    send(gpu, fill);
    const psx_draw_time time = psx_gpu_time(gpu.get());
    CHECK((time.clocks == 338 + 16 * 70 && time.transfers == time.clocks));  // 64 rows, at 64 ticks to the clock

    CHECK(psx_gpu_label(gpu.get(), std::string(PSX_LONGEST_LABEL + 1, 'x').c_str()) == PSX_ERROR_ARGUMENT);
    send(gpu, {0x20000000});
    CHECK(psx_gpu_label(gpu.get(), "late") == PSX_ERROR_STATE);
    Gp0 words(2);
    CHECK(psx_label_words("abcd", words.data(), 1) == 0);
    CHECK(psx_label_words("abcd", words.data(), 2) == 2);
    CHECK(words == Gp0{0x1D636261, 0x1E000064});
}

TEST_CASE("C: a cut or garbled GPU snapshot is refused or harmless") {
    const GpuHandle gpu = new_gpu();
    send(gpu, {kBusyStream.begin(), kBusyStream.begin() + 9});
    std::string bytes = snapshot_of(gpu);
    const std::string good = bytes;
    CHECK(psx_gpu_save(gpu.get(), bytes.data(), bytes.size() - 1) == PSX_ERROR_TOO_SMALL);
    CHECK(psx_gpu_restore(gpu.get(), bytes.data(), bytes.size() - 1) == PSX_ERROR_SNAPSHOT);

    constexpr std::size_t kPaletteStart = 17, kPaletteEnd = 273, kWordsBeforeVram = 300;
    int refused = 0;
    for (std::size_t word = 0; word < kWordsBeforeVram; word = word == kPaletteStart ? kPaletteEnd : word + 1) {
        for (const std::uint32_t value : {0U, 1U, 11U, 511U, 0xFFFFFFFFU}) {
            std::memcpy(&bytes[4 * word], &value, 4);
            REQUIRE(psx_gpu_restore(gpu.get(), good.data(), good.size()) == PSX_OK);
            if (psx_gpu_restore(gpu.get(), bytes.data(), bytes.size()) == PSX_OK) {
                constexpr std::size_t kVersionWord =
                    1;  // Version 1 is restored, and then saved as the present version.
                CHECK((word == kVersionWord || snapshot_of(gpu) == bytes));
                send(gpu, kBusyStream);
            } else {
                CHECK((snapshot_of(gpu) == good));
                ++refused;
            }
        }
        std::memcpy(&bytes[4 * word], &good[4 * word], 4);
    }
    CHECK(refused > 50);
}

TEST_CASE("C: a recording replays, also across a restore") {
    const TempDir folder;
    const std::string path = folder / "run.psxgpu.zst";
    const GpuHandle gpu = new_gpu();
    send(gpu, {0x020000FF, 0, 0x00010010});
    const std::string red = snapshot_of(gpu);
    CHECK(psx_gpu_finish_recording(gpu.get()) == PSX_ERROR_STATE);
    REQUIRE(psx_gpu_start_recording(gpu.get(), path.c_str()) == PSX_OK);
    CHECK(psx_gpu_start_recording(gpu.get(), path.c_str()) == PSX_ERROR_STATE);
    send(gpu, {0x0200FF00, 0, 0x00010010});
    psx_gpu_vblank(gpu.get());
    REQUIRE(psx_gpu_restore(gpu.get(), red.data(), red.size()) == PSX_OK);
    psx_gpu_vblank(gpu.get());
    REQUIRE(psx_gpu_finish_recording(gpu.get()) == PSX_OK);

    golden::Player player(path);
    REQUIRE(player.run_frame());
    CHECK(player.gpu().vram().at(0, 0) == 0x03E0);
    REQUIRE(player.run_frame());
    CHECK(player.gpu().vram().at(0, 0) == 0x001F);
    CHECK_FALSE(player.run_frame());

    CHECK(psx_gpu_start_recording(gpu.get(), (path + "/not-a-folder.psxgpu").c_str()) == PSX_ERROR_FILE);
    CHECK(contains(psx_gpu_message(gpu.get()), "not-a-folder.psxgpu"));
    CHECK(psx_gpu_start_recording(new_gpu().get(), (folder / "abandoned.psxgpu").c_str()) == PSX_OK);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("C: one changed pixel fails the golden check, which says where") {
    const TempDir folder;
    const std::string path = folder / "frame.png";
    const GpuHandle gpu = new_gpu();
    show_320_by_240(gpu);
    setenv("PSXWORLD_UPDATE_GOLDEN", "1", 1);
    CHECK(psx_gpu_check_golden(gpu.get(), path.c_str()) == PSX_OK);
    unsetenv("PSXWORLD_UPDATE_GOLDEN");
    CHECK(psx_gpu_check_golden(gpu.get(), path.c_str()) == PSX_OK);
    send(gpu, {0xA0000000, 77 << 16 | 123, 0x00010001, 1});
    CHECK(psx_gpu_check_golden(gpu.get(), path.c_str()) == PSX_ERROR_GOLDEN);
    CHECK(contains(psx_gpu_message(gpu.get()), "123, 77"));
}

}  // namespace psx::test
