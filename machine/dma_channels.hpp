// The DMA controller's registers (psx-spx: DMA Channels). dma_transfers.hpp moves the data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "machine/clock.hpp"
#include "machine/interrupts.hpp"

namespace psx::machine::detail {

enum class DmaPort : std::uint8_t { kMdecIn, kMdecOut, kGpu, kCdrom, kSpu, kPio, kOtc };

struct DmaChannel {
    enum class Mode : std::uint8_t { kBurst, kSlice, kLinkedList, kReserved };

    std::uint32_t address = 0;  ///< MADR
    std::uint32_t blocks = 0;   ///< BCR
    std::uint32_t control = 0;  ///< CHCR
    /// The data has been moved, and the channel is busy until `ends_at`.
    bool started = false;
    Clock ends_at = kNever;

    bool from_ram() const { return (control & 1) != 0; }
    bool backward() const { return (control & 2) != 0; }
    Mode mode() const { return static_cast<Mode>(control >> 9 & 3); }
};

class DmaChannels {
public:
    static constexpr std::uint32_t kRegisterBytes = 0x80;
    /// Offsets of the registers. The first three repeat every 16 bytes, for each channel.
    static constexpr std::uint32_t kMadr = 0, kBcr = 4, kChcr = 8, kDpcr = 0x70, kDicr = 0x74;

    std::uint32_t read(std::uint32_t offset) const;
    void write(std::uint32_t offset, std::uint32_t value, Interrupts& interrupts);

    /// Marks a channel that has been told to start, and is enabled, as started.
    std::optional<DmaPort> take_start();
    DmaChannel& channel(DmaPort port) { return channels_[static_cast<std::size_t>(port)]; }

    Clock next_event() const;
    void advance(Clock now, Interrupts& interrupts);

private:
    bool master_flag() const;
    void set_dicr(std::uint32_t value, Interrupts& interrupts);

    std::array<DmaChannel, 7> channels_{};
    std::uint32_t dpcr_ = 0x07654321, dicr_ = 0;
};

}  // namespace psx::machine::detail
