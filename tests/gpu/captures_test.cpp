// Every rasterizer against what real consoles drew, and against what other emulators agree on.
#include <zlib.h>

#include <map>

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
        for (const gpu::Options& options : every_rasterizer()) {
            CAPTURE(name, name_of(options));
            golden::Player player(folder / (name + ".txt"), options);
            while (player.run_frame()) {
            }
            CHECK(crc_of(player.gpu().vram()) == crc);
        }
    }
}

}  // namespace
}  // namespace psx::test
