#include "tests/support/catch.hpp"

#include <lzma.h>
#include <zstd.h>
#include <random>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

std::string as_zstd(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), 0);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

std::string as_xz(std::string_view bytes) {
    std::string packed(lzma_stream_buffer_bound(bytes.size()), 0);
    std::size_t size = 0;
    REQUIRE(lzma_easy_buffer_encode(0, LZMA_CHECK_CRC64, nullptr, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                    bytes.size(), reinterpret_cast<std::uint8_t*>(packed.data()), &size,
                                    packed.size()) == LZMA_OK);
    return packed.substr(0, size);
}

golden::Player played(std::string_view bytes) {
    const TempDir dir;
    golden::Player player(saved(dir / "a.psxgpu", bytes));
    while (player.run_frame()) {
    }
    return player;
}

/// An upload of all of VRAM, in which word N is `word_at(N)`.
Words whole_upload(auto word_at) {
    Words words = {0xA0000000, 0, 0};
    for (std::uint32_t i = 0; i < 1024 * 256; ++i) {
        words.push_back(word_at(i));
    }
    return words;
}

}  // namespace

TEST_CASE("a dump plays under both magics, plain and compressed, wherever its packets are cut") {
    Dump dump = GENERATE(Dump::standard(), Dump::duckstation(), Dump{std::string("PSXGPUDUMPv1r7\0\0", 16)});
    std::mt19937 random(7);
    const Words noise = whole_upload([&](std::uint32_t) { return static_cast<std::uint32_t>(random()); });
    dump.packet(0x10, {0x53554C53}).packet(0x7F, {1, 2, 3}).gp0(noise).gp0({}).start();
    dump.gp0({0xE3000000, 0xE407FFFF, 0x6000F800}).gp1(kDisplayOn).gp0({xy(5, 6)}).packet(2, {1, 2});
    dump.gp0({xy(2, 2)}).packet(2, {3});

    const std::string& bytes = dump.bytes;
    const std::string head = bytes.substr(0, 7);
    for (const std::string& file : {bytes, as_zstd(bytes), as_xz(bytes), as_zstd(head) + as_zstd(bytes.substr(7)),
                                    as_xz(head) + as_xz(bytes.substr(7))}) {
        golden::Player player = played(file);
        CHECK(player.steps().frames() == 2);
        CHECK(player.gpu().vram().at(6, 7) == 0x03E0);
        CHECK(player.gpu().vram().at(1023, 511) == noise.back() >> 16);
        CHECK(player.gpu().display_registers().enabled);
    }
}

TEST_CASE("reads in a dump drain a download") {
    const Words download = {0xA0000000, 0, xy(6, 1), 1, 2, 3, 0xC0000000, 0, xy(6, 1)};
    CHECK(played(Dump::standard().gp0(download).packet(3, {1}).packet(4, {1}).bytes).gpu().read() == 3);
    CHECK(played(Dump::standard().gp0(download).packet(3, {0xFFFFFFFF}).bytes).gpu().state().download.remaining() == 0);
}

TEST_CASE("blanks before the start mark end no frame, but a dump needs no such mark") {
    CHECK(played(Dump::standard().vsync().vsync().start().vsync().bytes).steps().frames() == 1);
    CHECK(played(Dump::standard().vsync().vsync().bytes).steps().frames() == 2);
}

TEST_CASE("DuckStation's mask setting spares its opening upload, and holds after it") {
    const Words upload = whole_upload([](std::uint32_t) { return 0x12341234U; });
    const auto opened = [&](Dump dump) {
        dump.gp1({0x03000000}).gp0(kOpenArea).gp0({0xE6000001}).gp0(upload).start();
        return played(dump.gp0(flat_rectangle(0xF8, 0, 0, 1, 1)).vsync().bytes);
    };
    golden::Player duckstation = opened(Dump::duckstation());
    CHECK(duckstation.gpu().vram().at(9, 9) == 0x1234);
    CHECK(duckstation.gpu().vram().at(0, 0) == 0x801F);
    CHECK(opened(Dump::standard()).gpu().vram().at(9, 9) == 0x9234);
}

TEST_CASE("another GPU model gives a warning, by the numbering of the dump's maker") {
    CHECK(played(Dump::standard().packet(6, {2}).bytes).steps().warning().empty());
    CHECK(played(Dump::duckstation().packet(6, {1}).bytes).steps().warning().empty());
    CHECK(contains(played(Dump::standard().packet(6, {1}).bytes).steps().warning(), "model 1"));
    CHECK(contains(played(Dump::duckstation().packet(6, {2}).bytes).steps().warning(), "model 3"));
}

TEST_CASE("the 24-bit mode, a display that is off and one that wraps give their pictures") {
    const Dump dump = Dump::standard().gp1(kDisplayOn).gp0({0xA0000000, 0, xy(4, 1), 0x44332211, 0x6655});
    const auto screen = [&](std::uint32_t gp1) {
        return golden::display_picture(played(Dump(dump).gp1({gp1}).bytes).gpu());
    };
    CHECK(screen(0x08000011).color(1, 0) == golden::Rgba{0x44, 0x55, 0x66});
    CHECK(screen(0x03000001).at(0, 0) == 0);
    CHECK(screen(0x050003FF).at(1, 0) == 0x2211);
    CHECK(screen(0x07000000).pixels.size() == 1);
}

TEST_CASE("a damaged dump is refused with the file, the offset and the cause") {
    const std::string good = animation(40).bytes;
    std::string garbled = as_xz(good);
    garbled[garbled.size() / 2] ^= 1;
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "offset 0: the file ends inside its magic"},
        {"gp0 E1000000 E1000000\n", "offset 0: not a dump"},
        {std::string("PSXGPUDUMPv2r1\0\0", 16), "offset 0: unknown dump version \"v2r1\""},
        {Dump::standard().bytes + "ab", "offset 16: the file ends inside a packet's header"},
        {Dump::duckstation().word(0x00FFFFFF).word(0).bytes, "offset 14: the file ends inside a packet of type 00"},
        {Dump::standard().word(0x55000002).word(0).bytes, "offset 16: the file ends inside a packet of type 55"},
        {Dump::standard().packet(3).bytes, "offset 16: a packet of type 03 cannot hold 0 words"},
        {Dump::standard().gp0({0, 0x20000000}).bytes, "offset 24: the file ends inside the GP0 command 20000000"},
        {as_zstd(good).substr(0, 60), "offset 60: the compressed data is cut short"},
        {as_xz(good).substr(0, 60), "offset 60: the compressed data is cut short"},
        {as_zstd(good) + "trailing", "zstd: "},
        {garbled, "xz: the data is damaged"},
    };
    const TempDir dir;
    for (const auto& [bytes, message] : cases) {
        const Outcome outcome = psxworld({"gpu", "replay", saved(dir / "bad.psxgpu.zst", bytes)});
        CAPTURE(message, outcome.err);
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "bad.psxgpu.zst: offset "));
        CHECK(contains(outcome.err, message));
    }
}

TEST_CASE("a dump may stop at a blank in the middle of a command, but a polyline has a limit") {
    CHECK(played(Dump::standard().gp0({0xA0000000, 0, xy(4, 1), 7}).vsync().bytes).gpu().vram().at(0, 0) == 7);
    Words polyline(golden::StepReader::kMaxCommandWords + 1, 0);
    polyline[0] = 0x48000000;
    polyline.push_back(0x55555555);
    CHECK_THROWS_AS(played(Dump::standard().gp0(polyline).bytes), files::InputError);
}

TEST_CASE("a dump of 256 MiB replays in 32 MiB of memory", "[unsanitized]") {
    const std::string frame = as_zstd(Dump().gp0(whole_upload([](std::uint32_t i) { return i % 7; })).vsync().bytes);
    std::string bytes = as_zstd(Dump::duckstation().start().bytes);
    for (int i = 0; i < 256; ++i) {
        bytes += frame;
    }
    const TempDir dir;
    const Outcome outcome = run({"prlimit", "--data=33554432", binary_dir() / "bin/psxworld", "gpu", "replay",
                                 saved(dir / "long.psxgpu.zst", bytes)});
    CAPTURE(outcome.err);
    CHECK(outcome.out.starts_with("256 frames"));
}

}  // namespace psx::test
