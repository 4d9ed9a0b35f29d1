// The progress bar that a disc shows while the world loads. It knows nothing of the hardware.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/gpu_port.hpp"

namespace psx::ps1 {

/// Draws with fills and uploads, which need no drawing environment, so the renderer may load its pictures meanwhile.
class LoadingBar {
public:
    /// The frame buffer that the renderer does not use until the world's first frame is on the screen.
    static constexpr gpu::packets::Area kScreen = {{0, 0}, {320, 224}};
    static constexpr gpu::packets::Area kBar = {{32, 108}, {256, 8}};
    static constexpr std::uint16_t kFilledColor = 0x7F0C;

    /// Shows the empty bar. `expected_bytes` is an estimate: if more is read, the bar waits at its end.
    LoadingBar(world::GpuPort& port, std::uint32_t expected_bytes)
        : port_(port), bytes_per_column_(expected_bytes / kBar.size.width + 1) {
        port_.send(gpu::packets::Fill{{8, 16, 40}, kScreen});
        port_.send(gpu::packets::Fill{{48, 56, 88}, kBar});
        for (const std::uint32_t word : gpu::packets::DisplayEnvironment{kScreen}.words()) {
            port_.write_gp1(word);
        }
    }

    /// `bytes` have been read in all. Call this only between whole GPU commands.
    void show(std::uint32_t bytes) {
        const auto wanted =
            static_cast<std::int32_t>(std::min<std::uint32_t>(kBar.size.width, bytes / bytes_per_column_));
        std::array<std::uint32_t, kBar.size.height / 2> column;
        column.fill(kFilledColor * 0x10001U);
        for (; columns_ < wanted; ++columns_) {
            port_.send(
                gpu::packets::UploadHeader{.area = {{kBar.corner.x + columns_, kBar.corner.y}, {1, kBar.size.height}}});
            port_.write_gp0(column);
        }
    }

private:
    world::GpuPort& port_;
    std::uint32_t bytes_per_column_;
    std::int32_t columns_ = 0;
};

}  // namespace psx::ps1
