// Every rasterizer against what real consoles drew, and against what other emulators agree on.
#include <zlib.h>

#include <fstream>
#include <map>
#include <sstream>

#include <psxworld/golden/recordings/player.hpp>
#include "golden/recordings/expectations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include "tests/gpu/variants.hpp"

namespace psx::test {
namespace {

void check_folder(const std::filesystem::path& folder, std::int64_t checks) {
    for (const gpu::Options& options : every_rasterizer()) {
        INFO(name_of(options));
        std::int64_t passed = 0;
        for (const auto& entry : std::filesystem::directory_iterator(shared_dir() / folder)) {
            if (entry.path().extension() == ".gpu") {
                const golden::ExpectationResult result = golden::check_expectations(entry.path(), options);
                CAPTURE(entry.path(), result.mismatches);
                CHECK(result.failed == 0);
                passed += result.passed;
            }
        }
        CHECK(passed == checks);
    }
}

std::uint32_t crc_of(const gpu::Vram& vram) {
    uLong crc = 0;
    for (int y = 0; y < gpu::kVramHeight; ++y) {
        crc = crc32(crc, reinterpret_cast<const Bytef*>(vram.row(y).data()), 2 * gpu::kVramWidth);
    }
    return static_cast<std::uint32_t>(crc);
}

void check_crc_with(const gpu::Options& options, const std::filesystem::path& recording, std::uint32_t crc) {
    CAPTURE(recording, name_of(options), options.texture_cache);
    golden::Player player(recording, options);
    while (player.run_frame()) {
    }
    CHECK(crc_of(player.gpu().vram()) == crc);
}

void check_crc(const std::filesystem::path& recording, std::uint32_t crc, bool texture_cache = true) {
    for (gpu::Options options : every_rasterizer()) {
        options.texture_cache = texture_cache;
        check_crc_with(options, recording, crc);
    }
}

TEST_CASE("all 335 console probes pass") {
    if (have_shared()) {
        check_folder("hardware/gpu-probes", 335);
    }
}

TEST_CASE("all 9 console pictures match") {
    if (have_shared()) {
        check_folder("hardware/gpu-images", 9);
    }
}

TEST_CASE("shaded, textured polygons match Mednafen's picture") {
    if (have_shared()) {
        check_folder("emulated", 1);
    }
}

TEST_CASE("all 17 streams that a console hashed match") {
    if (have_shared()) {
        check_folder("hardware/gpu-hashes", 17);
    }
}

TEST_CASE("stale texels are Mednafen's, and with the texture cache off there are none") {
    if (!have_shared()) {
        return;
    }
    const std::filesystem::path folder = shared_dir() / "emulated/texture-cache";
    std::ifstream list(folder / "crc32.txt");
    int streams = 0;
    for (std::string line; std::getline(list, line);) {
        std::string name;
        std::uint32_t with_cache = 0, without = 0;
        if (!line.starts_with('#') && std::istringstream(line) >> name >> std::hex >> with_cache >> without) {
            check_crc(folder / name, with_cache);
            check_crc(folder / name, without, false);
            ++streams;
        }
    }
    CHECK(streams == 6);
}

TEST_CASE("the traffic of 12 real programs leaves the VRAM that it left in Mednafen", "[unsanitized]") {
    if (!have_shared()) {
        return;
    }
    const std::map<std::string, std::uint32_t> expected{{"n00bdemo-logo", 0x8838C133},
                                                        {"n00bdemo-lit-room", 0x02F36EE9},
                                                        {"n00bdemo-cel-shading", 0x68F51D64},
                                                        {"n00bdemo-cut-quad", 0x3AF5F916},
                                                        {"render-to-texture", 0xB90798DF},
                                                        {"clipped-floor", 0xB996EE89},
                                                        {"wide-480i", 0x3A42849F},
                                                        {"sprites-480i", 0xF6EBD5E7},
                                                        {"true-colour", 0x2905D551},
                                                        {"text", 0x732AC5A0},
                                                        {"bare-cube", 0x97E297A1},
                                                        {"openbios-shell", 0xBF565F2A}};
    for (const auto& [name, crc] : expected) {
        for (const gpu::Rasterizer rasterizer : {gpu::Rasterizer::kReference, gpu::Rasterizer::kSimd}) {
            check_crc_with({rasterizer}, shared_dir() / "emulated/programs" / (name + ".psxgpu.zst"), crc);
        }
    }
}

TEST_CASE("the six workloads leave the VRAM that three emulators agree on", "[unsanitized]") {
    if (!have_shared() || !have(run({"python3", "--version"}).status == 0, "python3, which writes the workloads")) {
        return;
    }
    const TempDir folder;
    REQUIRE(run({"python3", shared_dir() / "bench/make_workloads.py", folder.path()}).status == 0);
    const std::map<std::string, std::uint32_t> expected{{"terrain", 0xF8E132AF}, {"characters", 0x5ECBF2E2},
                                                        {"sprites", 0xF1333F28}, {"blend", 0xA571A8A1},
                                                        {"flat", 0xF2020B7A},    {"transfer", 0x9E18179B}};
    for (const auto& [name, crc] : expected) {
        check_crc(folder / (name + ".txt"), crc);
    }
}

}  // namespace
}  // namespace psx::test
