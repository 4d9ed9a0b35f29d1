#include "machine/dma_channels.hpp"

#include <algorithm>

namespace psx::machine::detail {
namespace {

namespace chcr {
constexpr std::uint32_t kBusy = 1 << 24, kTrigger = 1 << 28, kWritable = 0x71770703;
/// Channel 6 keeps three bits, and always runs backward.
constexpr std::uint32_t kOtcWritable = 0x51000000, kOtcFixed = 2;
}  // namespace chcr

namespace dicr {
constexpr std::uint32_t kBusError = 1 << 15, kFirstEnable = 1 << 16, kMasterEnable = 1 << 23, kWritable = 0x00FF807F;
constexpr std::uint32_t kFirstFlag = 1 << 24, kFlags = 0x7F000000, kMasterFlag = 1U << 31;
}  // namespace dicr

constexpr std::size_t kOtcChannel = static_cast<std::size_t>(DmaPort::kOtc);

}  // namespace

std::uint32_t DmaChannels::read(std::uint32_t offset) const {
    if (offset == kDpcr) {
        return dpcr_;
    }
    if (offset >= kDicr) {
        return offset == kDicr ? dicr_ | (master_flag() ? dicr::kMasterFlag : 0) : 0;
    }
    const DmaChannel& channel = channels_[offset / 16];
    if (offset % 16 >= kChcr) {
        return channel.control | (offset / 16 == kOtcChannel ? chcr::kOtcFixed : 0);
    }
    return offset % 16 == kMadr ? channel.address : channel.blocks;
}

void DmaChannels::write(std::uint32_t offset, std::uint32_t value, Interrupts& interrupts) {
    if (offset >= kDpcr) {
        if (offset == kDpcr) {
            dpcr_ = value;
        } else if (offset == kDicr) {
            set_dicr((value & dicr::kWritable) | (dicr_ & dicr::kFlags & ~value), interrupts);
        }
        return;
    }
    DmaChannel& channel = channels_[offset / 16];
    if (offset % 16 == kMadr) {
        channel.address = value & 0xFFFFFF;
    } else if (offset % 16 == kBcr) {
        channel.blocks = value;
    } else {
        // A start while the channel is busy begins a new transfer, since the data of the last has been moved.
        channel.control = value & (offset / 16 == kOtcChannel ? chcr::kOtcWritable : chcr::kWritable);
        channel.started = false;
        channel.ends_at = kNever;
    }
}

std::optional<DmaPort> DmaChannels::take_start() {
    for (std::size_t number = 0; number < channels_.size(); ++number) {
        DmaChannel& channel = channels_[number];
        // No device asks for channel 6, so only the trigger starts it.
        const std::uint32_t needed = chcr::kBusy | (number == kOtcChannel ? chcr::kTrigger : 0);
        const bool enabled = (dpcr_ >> (4 * number + 3) & 1) != 0;
        if (enabled && !channel.started && (channel.control & needed) == needed) {
            channel.started = true;
            channel.control &= ~chcr::kTrigger;
            return static_cast<DmaPort>(number);
        }
    }
    return std::nullopt;
}

Clock DmaChannels::next_event() const { return std::ranges::min(channels_, {}, &DmaChannel::ends_at).ends_at; }

void DmaChannels::advance(Clock now, Interrupts& interrupts) {
    for (std::size_t number = 0; number < channels_.size(); ++number) {
        DmaChannel& channel = channels_[number];
        if (now >= channel.ends_at) {
            channel.control &= ~chcr::kBusy;
            channel.started = false;
            channel.ends_at = kNever;
            if ((dicr_ & dicr::kMasterEnable) != 0 && (dicr_ & dicr::kFirstEnable << number) != 0) {
                set_dicr(dicr_ | dicr::kFirstFlag << number, interrupts);
            }
        }
    }
}

bool DmaChannels::master_flag() const {
    return (dicr_ & dicr::kBusError) != 0 || ((dicr_ & dicr::kMasterEnable) != 0 && (dicr_ & dicr::kFlags) != 0);
}

void DmaChannels::set_dicr(std::uint32_t value, Interrupts& interrupts) {
    const bool was_set = master_flag();
    dicr_ = value;
    if (!was_set && master_flag()) {
        interrupts.raise(Irq::kDma);
    }
}

}  // namespace psx::machine::detail
