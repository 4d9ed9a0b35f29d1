// The CD drive's registers, and the order of its responses.
#include "machine/cdrom_drive.hpp"

#include <algorithm>
#include <utility>

namespace psx::machine::detail {
namespace {

constexpr std::size_t kCdFifoBytes = 16;
constexpr std::uint8_t kCdInterruptBits = 0x1F;
/// From a command to its first response, as a console averages, and from an acknowledgement to the next response.
constexpr Clock kFirstResponseClocks = 50'000, kResponseGapClocks = 2'000;

/// The registers that can be written, as bank * 4 + offset. The others set the volume of CD audio.
enum class CdRegister : std::uint8_t { kCommand = 1, kParameter = 2, kRequest = 3, kInterruptMask = 6, kClear = 7 };

}  // namespace

CdromDrive::CdromDrive(std::shared_ptr<const Disc> disc, Region region)
    : disc_(std::move(disc)), region_(region), motor_on_(disc_ != nullptr), position_(kPregapSectors) {}

std::uint8_t CdromDrive::read(std::uint32_t offset) {
    const auto flag = [](bool value, int bit) { return (value ? 1 : 0) << bit; };
    switch (offset) {
        case 0:
            return static_cast<std::uint8_t>(bank_ | flag(parameters_.empty(), 3) |
                                             flag(parameters_.size() < kCdFifoBytes, 4) |
                                             flag(result_position_ < result_.size(), 5) |
                                             flag(data_position_ < data_.size(), 6) | flag(command_at_ != kNever, 7));
        case 1: {
            const std::size_t position = result_position_++ % kCdFifoBytes;
            return position < result_.size() ? result_[position] : 0;
        }
        case 2:
            return read_data_byte();
        default:
            return static_cast<std::uint8_t>(~kCdInterruptBits | (bank_ % 2 == 0 ? interrupt_mask_ : interrupt_flags_));
    }
}

std::uint8_t CdromDrive::read_data_byte() { return data_position_ < data_.size() ? data_[data_position_++] : 0; }

std::uint32_t CdromDrive::read_data_word() {
    std::uint32_t word = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        word |= std::uint32_t{read_data_byte()} << shift;
    }
    return word;
}

void CdromDrive::write(std::uint32_t offset, std::uint8_t value, Clock now, Interrupts& interrupts) {
    constexpr std::uint8_t kWantData = 0x80, kClearParameters = 0x40;
    if (offset == 0) {
        bank_ = value & 3;
        return;
    }
    switch (static_cast<CdRegister>(bank_ * 4 + offset)) {
        case CdRegister::kCommand:
            command_ = value;
            command_parameters_ = std::exchange(parameters_, {});
            command_at_ = now + kFirstResponseClocks;
            break;
        case CdRegister::kParameter:
            if (parameters_.size() < kCdFifoBytes) {
                parameters_.push_back(value);
            }
            break;
        case CdRegister::kRequest:
            if ((value & kWantData) == 0 || data_position_ >= data_.size()) {
                data_ = (value & kWantData) != 0 ? sector_buffer_ : Bytes();
                data_position_ = 0;
            }
            break;
        case CdRegister::kInterruptMask:
            write_interrupt_register(interrupt_mask_, value, interrupts);
            break;
        case CdRegister::kClear:
            if (interrupt_flags_ != 0) {
                quiet_until_ = now + kResponseGapClocks;
            }
            write_interrupt_register(interrupt_flags_, static_cast<std::uint8_t>(interrupt_flags_ & ~value),
                                     interrupts);
            if ((value & kClearParameters) != 0) {
                parameters_.clear();
            }
            break;
    }
}

/// IRQ2 is raised when the flags and the mask come to share a bit.
// NOLINTNEXTLINE(readability-make-member-function-const): `target` is one of those two members
void CdromDrive::write_interrupt_register(std::uint8_t& target, std::uint8_t value, Interrupts& interrupts) {
    const bool was_raised = (interrupt_flags_ & interrupt_mask_) != 0;
    target = value & kCdInterruptBits;
    if (!was_raised && (interrupt_flags_ & interrupt_mask_) != 0) {
        interrupts.raise(Irq::kCdrom);
    }
}

void CdromDrive::deliver(Response response, Interrupts& interrupts) {
    result_ = std::move(response.bytes);
    result_position_ = 0;
    write_interrupt_register(interrupt_flags_, static_cast<std::uint8_t>(response.interrupt), interrupts);
}

Clock CdromDrive::next_event() const {
    return interrupt_flags_ != 0 ? kNever : std::max(quiet_until_, std::min({command_at_, completion_at_, sector_at_}));
}

void CdromDrive::advance(Clock now, Interrupts& interrupts) {
    if (now < next_event()) {
        return;
    }
    if (now >= completion_at_) {
        completion_at_ = kNever;
        deliver(complete_command(), interrupts);
    } else if (now >= command_at_) {
        command_at_ = kNever;
        deliver(execute(now), interrupts);
    } else {
        deliver(next_sector(now), interrupts);
    }
}

}  // namespace psx::machine::detail
