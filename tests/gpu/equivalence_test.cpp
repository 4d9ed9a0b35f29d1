// Every instruction set must leave the same 16 bits in all of VRAM as the reference. PSXWORLD_SEEDS=N multiplies the
// number of seeds by N.
#include <cstdlib>
#include <functional>
#include <sstream>

#include "tests/support/catch.hpp"

#include "tests/gpu/random_commands.hpp"
#include "tests/gpu/variants.hpp"

namespace psx::test {
namespace {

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
    } else if (const gpu::PaletteCache& cache = expected.palette;
               cache.count != actual.palette.count || (cache.count > 0 && cache.address != actual.palette.address) ||
               !std::equal(cache.colors.begin(), cache.colors.begin() + cache.count, actual.palette.colors.begin())) {
        text << "the palette cache differs";
    }
    return text.str();
}

/// One GPU for each rasterizer, all sent the same.
class Lockstep {
public:
    Lockstep() {
        for (const gpu::Options& options : variants_) {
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
    int commands;  ///< in a scene, at most
};

void hold_to_reference(std::uint32_t first_seed, Trial trial,
                       const std::function<void(RandomCommands&, Lockstep&)>& command) {
    const char* more = std::getenv("PSXWORLD_SEEDS");
    const std::uint32_t seeds = more != nullptr ? static_cast<std::uint32_t>(std::strtoul(more, nullptr, 10)) : 1;
    for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
        RandomCommands random(seed);
        Lockstep gpus;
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
