#include "tests/support/catch.hpp"

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/gpu/gpu.hpp>
#include "platform/ps1/loading_bar.hpp"

namespace psx::console {

TEST_CASE("the loading bar is on the screen at once, and grows with the bytes that are read") {
    struct SoftwarePort final : world::GpuPort {
        void write_gp0(std::span<const std::uint32_t> words) override { gpu.write_gp0(words); }
        void write_gp1(std::uint32_t word) override { gpu.write_gp1(word); }
        void submit(const gpu::packets::DrawList& /*list*/) override {}

        gpu::Gpu gpu;
    } port;
    const auto count_on_screen = [&](std::uint32_t color) {
        return std::ranges::count(golden::display_picture(port.gpu).pixels, color);
    };
    ps1::LoadingBar bar(port, 256 * 1000 - 1);
    CHECK(golden::display_picture(port.gpu).pixels.size() == 320 * 224);
    CHECK(count_on_screen(0) == 0);
    CHECK(count_on_screen(ps1::LoadingBar::kFilledColor) == 0);
    bar.show(64 * 1000);
    CHECK(count_on_screen(ps1::LoadingBar::kFilledColor) == 64 * 8);
    bar.show(UINT32_MAX);
    CHECK(count_on_screen(ps1::LoadingBar::kFilledColor) == 256 * 8);
}

}  // namespace psx::console
