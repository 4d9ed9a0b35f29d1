#include <cstdlib>
#include <new>

#include <psxworld/gpu/scan_out.hpp>
#include "tests/support/catch.hpp"

#include "tests/gpu/random_commands.hpp"
#include "tests/gpu/variants.hpp"

namespace {

std::size_t bytes_allocated = 0;

[[maybe_unused]] void* counted(std::size_t size, std::size_t alignment) {
    bytes_allocated += size;
    void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

// A sanitizer has its own, and would object to these.
#ifndef PSXWORLD_SANITIZED
void* operator new(std::size_t size) { return counted(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t to) { return counted(size, static_cast<std::size_t>(to)); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*to*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*to*/) noexcept { std::free(memory); }
#endif

TEST_CASE("a GPU takes less than 4 MiB, and nothing more while it draws", "[unsanitized]") {
    using namespace psx;
    test::RandomCommands random(1);
    random.noise();
    for (int scene = 0; scene < 200; ++scene) {
        random.scene(300);
        random.polygon(random.one_of({4, 200}));
        random.rectangle(50);
        random.line(50);
        random.transfer(40);
    }
    const std::vector<std::uint32_t> words = random.take();
    std::vector<std::byte> screen(320 * 240 * 4);
    for (const gpu::Options& options : test::every_rasterizer()) {
        bytes_allocated = 0;
        gpu::Gpu gpu(options);
        const std::size_t when_made = std::exchange(bytes_allocated, 0);
        gpu.write_gp0(words);
        gpu.write_gp1(0x03000000);
        gpu.vblank();
        scan_out(gpu, {screen, 320, 240, 320 * 4});
        const std::size_t while_drawing = bytes_allocated;

        CAPTURE(test::name_of(options));
        CHECK((when_made > 1 << 20 && when_made < 4 << 20));
        CHECK(while_drawing == 0);
    }
}
