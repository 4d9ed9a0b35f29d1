#include "machine/serial_interfaces.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace psx::machine::detail {
namespace {

namespace sio_status {
constexpr std::uint32_t kCanSend = 1 << 0, kHasReceived = 1 << 1, kIdle = 1 << 2, kDsr = 1 << 7, kCts = 1 << 8;
constexpr std::uint32_t kInterrupt = 1 << 9;
}  // namespace sio_status

namespace sio_control {
constexpr std::uint32_t kSendEnable = 1 << 0, kSelect = 1 << 1, kAcknowledge = 1 << 4, kReset = 1 << 6;
constexpr std::uint32_t kInterruptOnSend = 1 << 10, kInterruptOnReceive = 1 << 11, kInterruptOnDsr = 1 << 12;
constexpr std::uint32_t kSecondPort = 1 << 13, kStored = 0x3F2F;
}  // namespace sio_control

/// A controller pulls /ACK low this long after a byte, and for this long. The delay must outlast the few instructions
/// in which a driver clears the last acknowledgement, and be shorter than any driver's patience.
constexpr Clock kAcknowledgeDelay = 340, kAcknowledgeClocks = 100;

constexpr std::uint8_t kNoAnswer = 0xFF;

}  // namespace

std::uint32_t SioSettings::read(std::uint32_t offset) const {
    if (offset == sio::kMode) {
        return mode;
    }
    if (offset == sio::kControl) {
        return control;
    }
    return offset == sio::kBaud ? baud : 0;
}

void SioSettings::write(std::uint32_t offset, std::uint32_t value) {
    if (offset == sio::kMode) {
        mode = value & 0x1FF;
    } else if (offset == sio::kBaud) {
        baud = value & 0xFFFF;
    } else if (offset == sio::kControl && (value & sio_control::kReset) != 0) {
        mode = control = 0;
    } else if (offset == sio::kControl) {
        control = value & sio_control::kStored;
    }
}

std::uint32_t ControllerPort::read(std::uint32_t offset) {
    if (offset == sio::kData) {
        return std::exchange(received_, std::nullopt).value_or(kNoAnswer);
    }
    if (offset != sio::kStatus) {
        return settings_.read(offset);
    }
    return (waiting_ ? 0 : sio_status::kCanSend) | (received_ ? sio_status::kHasReceived : 0) |
           (waiting_ || sent_at_ != kNever ? 0 : sio_status::kIdle) |
           (acknowledge_ends_ != kNever ? sio_status::kDsr : 0) | (interrupt_ ? sio_status::kInterrupt : 0);
}

void ControllerPort::write(std::uint32_t offset, std::uint32_t value, Clock now) {
    const std::uint32_t old_control = settings_.control;
    settings_.write(offset, value);
    if (offset == sio::kData) {
        waiting_ = static_cast<std::uint8_t>(value);
    } else if (offset == sio::kControl && (value & sio_control::kReset) != 0) {
        const SioSettings settings = settings_;
        *this = {};
        settings_ = settings;
    } else if (offset == sio::kControl) {
        interrupt_ = interrupt_ && (value & sio_control::kAcknowledge) == 0;
        if (((old_control ^ value) & (sio_control::kSelect | sio_control::kSecondPort)) != 0) {
            position_ = 0;
            answering_ = true;
            acknowledge_begins_ = kNever;
        }
    }
    start_sending(now);
}

void ControllerPort::start_sending(Clock now) {
    if (waiting_ && sent_at_ == kNever && (settings_.control & sio_control::kSendEnable) != 0) {
        const Clock factor = std::array{1, 1, 16, 64}[settings_.mode & 3];
        sending_ = *waiting_;
        waiting_.reset();
        sent_at_ = now + 8 * std::max<Clock>(settings_.baud * factor & ~Clock{1}, 1);
    }
}

void ControllerPort::finish_sending(Clock now, const Controllers& controllers) {
    constexpr std::uint8_t kControllerAddress = 0x01, kReadCommand = 0x42, kIdHighByte = 0x5A;
    constexpr std::uint32_t kHeaderBytes = 3;
    const PluggedController& controller = controllers[(settings_.control & sio_control::kSecondPort) != 0 ? 1 : 0];
    sent_at_ = kNever;
    received_ = kNoAnswer;
    if (!answering_ || controller.kind == Controller::kNone || (settings_.control & sio_control::kSelect) == 0) {
        return;
    }
    if (position_ == 0) {
        answering_ = sending_ == kControllerAddress;
    } else if (position_ == 1) {
        received_ = controller.id();
        answering_ = sending_ == kReadCommand;
    } else {
        received_ = position_ < kHeaderBytes ? kIdHighByte : controller.data()[(position_ - kHeaderBytes) % 6];
        answering_ = position_ + 1 < kHeaderBytes + controller.data_bytes();
    }
    ++position_;
    acknowledge_begins_ = answering_ ? now + kAcknowledgeDelay : kNever;
}

void ControllerPort::interrupt_if(std::uint32_t enable_bit, Interrupts& interrupts) {
    if ((settings_.control & enable_bit) != 0 && !std::exchange(interrupt_, true)) {
        interrupts.raise(Irq::kController);
    }
}

Clock ControllerPort::next_event() const { return std::min({sent_at_, acknowledge_begins_, acknowledge_ends_}); }

void ControllerPort::advance(Clock now, const Controllers& controllers, Interrupts& interrupts) {
    if (now >= acknowledge_ends_) {
        acknowledge_ends_ = kNever;
    }
    if (now >= acknowledge_begins_) {
        acknowledge_begins_ = kNever;
        acknowledge_ends_ = now + kAcknowledgeClocks;
        interrupt_if(sio_control::kInterruptOnDsr, interrupts);
    }
    if (now >= sent_at_) {
        finish_sending(now, controllers);
        interrupt_if(sio_control::kInterruptOnSend | sio_control::kInterruptOnReceive, interrupts);
        start_sending(now);
    }
}

std::uint32_t SerialPort::read(std::uint32_t offset) const {
    constexpr std::uint32_t kAlwaysReady =
        sio_status::kCanSend | sio_status::kIdle | sio_status::kDsr | sio_status::kCts;
    return offset == sio::kStatus ? kAlwaysReady | (interrupt_ ? sio_status::kInterrupt : 0) : settings_.read(offset);
}

void SerialPort::write(std::uint32_t offset, std::uint32_t value, Output& output, Interrupts& interrupts) {
    settings_.write(offset, value);
    if (offset == sio::kData) {
        output.print(value);
    } else if (offset == sio::kControl && (value & (sio_control::kAcknowledge | sio_control::kReset)) != 0) {
        interrupt_ = false;
    }
    if ((settings_.control & sio_control::kInterruptOnSend) != 0 && !std::exchange(interrupt_, true)) {
        interrupts.raise(Irq::kSerial);
    }
}

}  // namespace psx::machine::detail
