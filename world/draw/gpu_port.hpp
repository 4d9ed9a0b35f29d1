#pragma once

#include <cstdint>
#include <span>

#include <psxworld/gpu/packets/ordering_table.hpp>

namespace psx::world {

namespace packets = gpu::packets;

/// The connection to a GPU: the console's chip, or the software GPU. What is sent takes effect in the order of the
/// calls.
class GpuPort {
public:
    /// The words may be reused when this returns. A command may be split between calls.
    virtual void write_gp0(std::span<const std::uint32_t> words) = 0;
    virtual void write_gp1(std::uint32_t word) = 0;
    /// May return while the list is being drawn; the next call then waits for it.
    virtual void submit(const packets::DrawList& list) = 0;

    template <packets::Commands T>
    void send(const T& commands) {
        write_gp0(packets::words_of(commands));
    }

protected:
    ~GpuPort() = default;
};

}  // namespace psx::world
