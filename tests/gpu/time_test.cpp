// Drawing time, against timings published from consoles and against sums worked out by hand from docs/profiling.md.
#include <cmath>
#include <fstream>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include "tests/gpu/random_commands.hpp"
#include "tests/gpu/variants.hpp"

namespace psx::test {
namespace {

struct TimedCase {
    std::string name;
    double console_clocks = 0;
    std::vector<std::uint32_t> gp1, once, before, timed;
};

std::vector<TimedCase> read_timed_cases(const std::filesystem::path& path) {
    std::vector<TimedCase> cases;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream fields(line.substr(0, line.find('#')));
        std::string key;
        if (!(fields >> key)) {
            continue;
        }
        if (key == "case") {
            fields >> cases.emplace_back().name;
        } else if (key == "clocks") {
            fields >> cases.back().console_clocks;
        } else {
            TimedCase& last = cases.back();
            auto& words = key == "gp1"      ? last.gp1
                          : key == "once"   ? last.once
                          : key == "before" ? last.before
                                            : last.timed;
            for (std::uint32_t word = 0; fields >> std::hex >> word;) {
                words.push_back(word);
            }
        }
    }
    return cases;
}

/// The time of the second of two rounds, as on the console.
std::int64_t modeled_clocks(const TimedCase& timed_case, gpu::Gpu& gpu) {
    gpu.write_gp1(0);
    for (const std::uint32_t word : timed_case.gp1) {
        gpu.write_gp1(word);
    }
    gpu.write_gp0(timed_case.once);
    gpu::DrawTime start;
    for (int round = 0; round < 2; ++round) {
        gpu.write_gp1(0x01000000);  // The upload's case has no pixels.
        gpu.write_gp0(timed_case.before);
        gpu.go_idle();
        start = gpu.time();
        gpu.write_gp0(timed_case.timed);
    }
    return (gpu.time() - start).clocks();
}

gpu::DrawTime time_of(const std::vector<std::uint32_t>& words) {
    gpu::Gpu gpu({.count_time = true});
    gpu.write_gp0(0xE407FFFF);
    gpu.write_gp0(words);
    return gpu.time();
}

TEST_CASE("drawing time is within 6% of every console timing, and within 2% on average") {
    if (!have_shared()) {
        return;
    }
    // The console's figure for a linked list includes this much for starting DMA and noticing the interrupt.
    constexpr int kTimingOverhead = 110;
    const std::vector<TimedCase> cases = read_timed_cases(shared_dir() / "hardware/console-timings.txt");
    gpu::Gpu gpu({.count_time = true});
    double sum = 0, worst = 0;
    int lists = 0;
    for (const TimedCase& timed_case : cases) {
        const bool is_list = !timed_case.name.starts_with("F-");
        const auto clocks = static_cast<double>(modeled_clocks(timed_case, gpu) + (is_list ? kTimingOverhead : 0));
        const double error = std::abs(clocks / timed_case.console_clocks - 1);
        CAPTURE(timed_case.name, clocks, timed_case.console_clocks);
        CHECK(error <= 0.06);
        sum += is_list ? error : 0;
        worst = std::max(worst, is_list ? error : 0);
        lists += is_list ? 1 : 0;
    }
    CAPTURE(worst);
    CHECK((cases.size() == 142 && lists == 128));
    CHECK(sum / lists <= 0.02);
}

TEST_CASE("drawing time is split into its parts") {
    // A flat triangle with rows of 4, 3, 2 and 1 pixels: 6 pairs. The second one's set-up starts while the first draws.
    constexpr std::int64_t kDrawing = 4 * 128 + 6 * 67;
    CHECK(time_of({0x20000000, 0, 4, 0x40000, 0x20000000, 0, 4, 0x40000}) ==
          gpu::DrawTime{.set_up = 2 * 43 * 64 - kDrawing, .pixels = 2 * kDrawing});
    // Two 4-bit sprites of 16 x 16 with one palette: a line of the cache for each row, the first time only.
    CHECK(
        time_of({0x7C000000, 100, 0, 0x7C000000, 200, 0}) ==
        gpu::DrawTime{.pixels = 32 * (185 + 8 * 67), .cache_misses = 16 * 600, .palettes = 16 * 66, .miss_count = 16});
    CHECK(time_of({0x80000000, 0, 100, 0x00020003}) == gpu::DrawTime{.transfers = 2 * (1340 + 3 * 82)});
    CHECK(time_of({0x40000000, 0, 0x00030005}).clocks() == 9 + 5);
    CHECK(time_of({0x20000000, 0xFE00, 0x200, 0x40000}).clocks() == 43);  // too wide, and so dropped
}

TEST_CASE("the timer counts as many misses as the reference rasterizer's cache has") {
    struct MissCounter : gpu::Observer {
        std::int64_t misses = 0;
        bool watches_pixels() const override { return true; }
        void on_texel_read(const gpu::ObservedTexel& texel) override { misses += texel.missed ? 1 : 0; }
    } counter;
    RandomCommands random(3);
    random.keep_pages_for(20);
    for (int scene = 0; scene < 300; ++scene) {
        random.scene(100);
        random.setting();
        random.polygon(20);
        random.rectangle(10);
        if (random.one_in(10)) {
            random.transfer(8);
        }
    }
    gpu::Gpu gpu({.count_time = true});
    gpu.observe(&counter);
    gpu.write_gp0(random.take());
    CHECK(counter.misses > 1000);
    CHECK(gpu.time().miss_count == counter.misses);
}

}  // namespace
}  // namespace psx::test
