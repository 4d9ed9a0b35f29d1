#include "tests/support/catch.hpp"

#include <set>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gte/software_gte.hpp>
#include "tools/console/random_cases.hpp"

#include "tests/console/needs.hpp"

namespace psx::console {
namespace {

test::Outcome chips_on(const test::TempDir& folder, std::string_view stream) {
    files::write_file(folder / "case.gpu", stream);
    return test::psxworld({"chips", folder / "case.gpu", "--out", folder / "out"});
}

}  // namespace

TEST_CASE("seeded random work leaves our GPU and GTE as it leaves Mednafen's", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const test::TempDir folder;
    const test::Outcome outcome =
        test::psxworld({"chips", "--gpu-cases", "30", "--gte-cases", "9000", "--out", folder.path()});
    CHECK(outcome.out == "9030 passed, 0 failed\n");
    CHECK(outcome.status == 0);
}

TEST_CASE("the random work has every primitive and every GTE command, with and without saturation") {
    std::set<std::uint32_t> primitives;
    for (std::uint32_t seed = 1; seed <= 10; ++seed) {
        for (const GpuCommand& command : random_gpu_case(seed).commands) {
            primitives.insert(command.words[0] >> 24);
        }
    }
    CHECK(std::distance(primitives.find(0x20), primitives.find(0x80)) == 0x60);

    std::array<std::set<std::uint32_t>, 2> opcodes_by_error;
    for (std::uint32_t seed = 1; seed <= 2000; ++seed) {
        gte::SoftwareGte chip;
        for (const gte::VectorStep& step : random_gte_case(seed).steps) {
            if (step.kind == gte::VectorStep::Kind::kWrite) {
                chip.write(step.reg, step.value);
            } else {
                chip.execute(step.value);
                opcodes_by_error[chip.read(gte::Register::kFlag) != 0 ? 1 : 0].insert(step.value & 63);
            }
        }
    }
    CHECK(opcodes_by_error[0].size() == 22);
    CHECK(opcodes_by_error[1].size() == 22);
}

TEST_CASE("most of the random work draws from stale texels") {
    int with_stale_texels = 0;
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
        gpu::Gpu cached, uncached({.texture_cache = false});
        for (const GpuCommand& command : random_gpu_case(seed).commands) {
            cached.write_gp0(command.words);
            uncached.write_gp0(command.words);
        }
        with_stale_texels += cached.vram() != uncached.vram() ? 1 : 0;
    }
    CHECK(with_stale_texels == 8);
}

// This is the difference that docs/console.md lists.

TEST_CASE("Mednafen reloads the palette on a step from 8 to 4 bits, and chips names that command", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const test::TempDir folder;
    const test::Outcome outcome = chips_on(folder,
                                           "gp0 E3000000 E407FFFF\n"
                                           "gp0 A0000000 00200000 00010002 001F001F\n"  // a red palette
                                           "gp0 E1000081 6D000000 00000000 08000000\n"  // used at 8 bits
                                           "gp0 02FF0000 00200000 00010010\n"           // made blue
                                           "gp0 E1000001 6D000000 00000001 08000000\n"  // used at 4 bits
                                           "gp0 02FFFFFF 00400000 00010010\n");
    CHECK(outcome.status == 1);
    CHECK(test::contains(outcome.out, "command 8 (6D000000 00000001 08000000)"));
    CHECK(golden::read_png(folder / "out/chips-1-host.png").at(1, 0) == 0x001F);
    CHECK(golden::read_png(folder / "out/chips-1-console.png").at(1, 0) == 0x7C00);
    CHECK(test::psxworld({"gpu", "replay", folder / "out/chips-1.gpu"}).status == 0);
}

TEST_CASE("like Mednafen, we keep texels that have been drawn over, until the cache is cleared", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const std::string before =
        "gp0 E3000000 E407FFFF E1000101\n"
        "gp0 600000FF 00000040 00010004 6D000000 00000000 00000000\n"  // a red texel, used
        "gp0 60FF0000 00000040 00010004\n";                            // made blue
    const std::string use_again = "gp0 6D000000 00000001 00000000\n";
    const test::TempDir folder;
    CHECK(chips_on(folder, before + "gp0 01000000\n" + use_again).out == "1 passed, 0 failed\n");
    CHECK(chips_on(folder, before + use_again).out == "1 passed, 0 failed\n");
}

TEST_CASE("chips takes an upload with a switch of DMA between its header and its pixels", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const test::TempDir folder;
    CHECK(chips_on(folder, "gp0 A0000000 00100020 00010002\ngp1 04000002\ngp0 03E0001F\n").out ==
          "1 passed, 0 failed\n");
    CHECK(chips_on(folder, "gp0 A0000000 00100020 00010002\ngp1 01000000\ngp0 E1000000\n").status == 2);
}

TEST_CASE("chips refuses a stream that would leave the console waiting", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const test::TempDir folder;
    const test::Outcome outcome = chips_on(folder, "gp0 E3000000\ngp0 A0000000 00000000 00100010 1 2 3\n");
    CHECK(outcome.status == 2);
    CHECK(test::contains(outcome.err, "case.gpu: line 2"));
}

}  // namespace psx::console
