// Every instruction set must leave the same 16 bits in all of VRAM as the reference, and the same caches.
// PSXWORLD_SEEDS=N multiplies the number of seeds by N.
#include <charconv>
#include <cstdlib>
#include <functional>
#include <sstream>

#include <psxworld/gpu/snapshot.hpp>
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include "tests/gpu/random_commands.hpp"
#include "tests/gpu/variants.hpp"

namespace psx::test {
namespace {

bool same_palettes(const gpu::PaletteCache& a, const gpu::PaletteCache& b) {
    return a.count == b.count && a.address == b.address && a.high_address() == b.high_address() && a.colors == b.colors;
}

std::string first_difference(const gpu::State& expected, const gpu::State& actual) {
    std::ostringstream text;
    if (expected.vram != actual.vram) {
        int place = 0;
        while (expected.vram.at(place, place / gpu::kVramWidth) == actual.vram.at(place, place / gpu::kVramWidth)) {
            ++place;
        }
        const int x = place % gpu::kVramWidth, y = place / gpu::kVramWidth;
        text << "(" << x << ", " << y << ") is " << std::hex << actual.vram.at(x, y) << ", not "
             << expected.vram.at(x, y);
    } else if (expected.draw != actual.draw) {
        text << "the settings differ";
    } else if (!same_palettes(expected.palette, actual.palette)) {
        text << "the palette cache differs";
    } else if (expected.texture_cache != actual.texture_cache) {
        text << "the texture cache differs";
    } else if (expected.time != actual.time) {
        text << "the drawing time differs";
    }
    return text.str();
}

/// One GPU for each rasterizer, all sent the same.
class Lockstep {
public:
    explicit Lockstep(bool texture_cache) {
        for (gpu::Options& options : variants_) {
            options.texture_cache = texture_cache;
            gpus_.emplace_back(options);
        }
    }

    /// The reference is given the words whole, and the others in random pieces.
    void flush(RandomCommands& random) {
        const std::vector<std::uint32_t> words = random.take();
        gpus_[0].write_gp0(words);
        const int longest = random.one_of({1, 7, 100, 100000, 100000});
        for (std::span<const std::uint32_t> rest = words; !rest.empty();) {
            const std::size_t count =
                std::min<std::size_t>(random.between(1, rest.size() > 5000 ? 100000 : longest), rest.size());
            for (gpu::Gpu& simd : std::span(gpus_).subspan(1)) {
                simd.write_gp0(rest.first(count));
            }
            rest = rest.subspan(count);
        }
    }

    void each(RandomCommands& random, const std::function<void(gpu::Gpu&)>& action) {
        flush(random);
        std::ranges::for_each(gpus_, action);
    }

    void compare_reads(RandomCommands& random, std::size_t count) {
        std::vector<std::vector<std::uint32_t>> reads;
        each(random, [&](gpu::Gpu& gpu) {
            gpu.read(reads.emplace_back(count));
            reads.back().push_back(gpu.status());
        });
        REQUIRE(std::ranges::count(reads, reads[0]) == std::ssize(reads));
    }

    void compare(RandomCommands& random) {
        flush(random);
        for (std::size_t index = 1; index < gpus_.size(); ++index) {
            if (const std::string fault = first_difference(gpus_[0].state(), gpus_[index].state()); !fault.empty()) {
                FAIL(name_of(variants_[index]) << ": " << fault);
            }
        }
    }

    const gpu::Vram& vram() const { return gpus_[0].vram(); }

private:
    std::vector<gpu::Options> variants_ = every_rasterizer();
    std::vector<gpu::Gpu> gpus_;
};

struct Trial {
    int scenes;
    int area_size;
    int commands;       ///< in a scene, at most
    int page_life = 1;  ///< see RandomCommands::keep_pages_for
    bool texture_cache = true;
};

/// Nothing unless the text is a whole number above zero.
std::optional<std::uint32_t> seed_count(std::string_view text) {
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc{} && end == text.data() + text.size() && count > 0 ? std::optional(count) : std::nullopt;
}

void hold_to_reference(std::uint32_t first_seed, Trial trial,
                       const std::function<void(RandomCommands&, Lockstep&)>& command) {
    if (!have(!gpu::instruction_sets().empty(), "a CPU that the SIMD rasterizer supports")) {
        return;
    }
    const char* more = std::getenv("PSXWORLD_SEEDS");
    const std::uint32_t seeds = seed_count(more != nullptr ? more : "1").value_or(0);
    if (seeds == 0) {
        FAIL("PSXWORLD_SEEDS must be a whole number above zero");
    }
    for (std::uint32_t index = 0; index < seeds; ++index) {
        const std::uint32_t seed = first_seed + index;
        RandomCommands random(seed);
        random.keep_pages_for(trial.page_life);
        Lockstep gpus(trial.texture_cache);
        random.noise();
        gpus.flush(random);
        const auto before = std::make_unique<gpu::Vram>(gpus.vram());
        for (int scene = 0; scene < trial.scenes; ++scene) {
            CAPTURE(seed, scene);
            random.scene(trial.area_size);
            for (int count = random.between(1, trial.commands); count > 0; --count) {
                if (random.one_in(12)) {
                    random.setting();
                }
                command(random, gpus);
            }
            // Not after every scene, so that work is also left queued when the next one changes the settings.
            if (!random.one_in(4)) {
                gpus.compare(random);
            }
        }
        gpus.compare(random);
        CHECK((gpus.vram() != *before));
    }
}

void any_primitive(RandomCommands& random, int reach) {
    const int choice = random.between(0, 5);
    if (choice == 0) {
        random.line(reach);
    } else if (choice == 1) {
        random.rectangle(reach);
    } else {
        random.polygon(reach);
    }
}

#ifdef __aarch64__
TEST_CASE("SIMD on AArch64 is NEON") {
    CHECK(gpu::instruction_sets() == std::vector<std::string>{"neon"});
    CHECK(gpu::Gpu().instruction_set() == "neon");
}
#endif

TEST_CASE("SIMD equals the reference on small polygons") {
    hold_to_reference(1000, {150, 200, 150}, [](RandomCommands& random, Lockstep&) {
        random.polygon(random.one_of({1, 3, 6, 12, 24}));
    });
}

TEST_CASE("SIMD equals the reference on huge and off-screen primitives") {
    hold_to_reference(2000, {400, 48, 12}, [](RandomCommands& random, Lockstep&) {
        any_primitive(random, random.one_of({255, 256, 511, 512, 1024}));
    });
}

TEST_CASE("SIMD equals the reference when the drawing area is large") {
    hold_to_reference(3000, {40, 1400, 8}, [](RandomCommands& random, Lockstep&) {
        any_primitive(random, random.one_of({8, 40, 100, 511}));
    });
}

TEST_CASE("SIMD equals the reference on upright, scaled pictures") {
    hold_to_reference(9000, {100, 200, 8}, [](RandomCommands& random, Lockstep&) {
        if (!random.one_in(4)) {
            random.send({0xE2000000});
        }
        random.picture(random.one_of({60, 150}));
    });
}

TEST_CASE("SIMD equals the reference on rectangles and lines") {
    hold_to_reference(4000, {200, 300, 50}, [](RandomCommands& random, Lockstep&) {
        random.setting();
        random.rectangle(random.one_of({2, 10, 30}));
        random.line(random.one_of({1, 10, 100}));
    });
}

TEST_CASE("SIMD equals the reference when drawing is mixed with transfers, read-back and interlace") {
    hold_to_reference(5000, {200, 100, 100}, [](RandomCommands& random, Lockstep& gpus) {
        const int choice = random.between(0, 99);
        if (choice < 12) {
            random.transfer(random.one_of({3, 20, 70}));
        } else if (choice < 14) {
            gpus.compare_reads(random, random.download());
        } else if (choice < 16) {
            const auto word = static_cast<std::uint32_t>(
                random.one_of({0x08000024, 0x08000001, 0x08000001, 0x05000400, 0x05000000, 0x09000001, 0x01000000}));
            gpus.each(random, [&](gpu::Gpu& gpu) { gpu.write_gp1(word); });
        } else if (choice < 17) {
            gpus.each(random, [](gpu::Gpu& gpu) { gpu.vblank(); });
        } else {
            any_primitive(random, random.one_of({4, 16}));
        }
    });
}

TEST_CASE("SIMD equals the reference when cached texels and palettes are drawn over") {
    const bool texture_cache = GENERATE(true, false);
    hold_to_reference(7000, {300, 120, 60, 150, texture_cache}, [](RandomCommands& random, Lockstep& gpus) {
        const int choice = random.between(0, 999);
        if (choice < 20) {
            random.fill(40);
        } else if (choice < 23) {
            random.transfer(20);
        } else if (choice < 26) {
            gpus.each(random, [](gpu::Gpu& gpu) { REQUIRE(restore_snapshot(gpu, save_snapshot(gpu))); });
        } else if (choice < 30) {
            gpus.each(random, [&](gpu::Gpu& gpu) { gpu.count_time(choice % 2 == 0); });
        } else if (choice < 36) {
            gpus.each(random, [&](gpu::Gpu& gpu) { gpu.write_gp1(choice < 32 ? 0x08000024 : 0x08000001); });
        } else {
            any_primitive(random, random.one_of({2, 4, 16}));
        }
    });
}

TEST_CASE("SIMD equals the reference when one page is used for longer than its log can hold") {
    hold_to_reference(8000, {6, 200, 20000, 1000000}, [](RandomCommands& random, Lockstep&) {
        any_primitive(random, random.one_of({1, 3}));
    });
}

TEST_CASE("a count of seeds that would run nothing is refused") {
    CHECK(seed_count("12") == 12U);
    for (const char* text : {"all", "0", "", "-1", "3x", "99999999999"}) {
        CHECK_FALSE(seed_count(text));
    }
}

TEST_CASE("SIMD equals the reference on words of pure noise, and neither crashes") {
    hold_to_reference(6000, {60, 64, 12}, [](RandomCommands& random, Lockstep& gpus) {
        for (int count = random.between(1, 20); count > 0; --count) {
            random.send({random.word() & (random.one_in(2) ? ~0U : 0xFF1FF03F)});
        }
        const std::uint32_t word = random.word() & 0xDFFFFFFF;
        gpus.each(random, [&](gpu::Gpu& gpu) { gpu.write_gp1(word); });
        gpus.compare_reads(random, 3);
        gpus.each(random, [](gpu::Gpu& gpu) { gpu.write_gp1(0x01000000); });
    });
}

}  // namespace
}  // namespace psx::test
