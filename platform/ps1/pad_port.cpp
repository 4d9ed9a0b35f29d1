#include "platform/ps1/pad_port.hpp"

#include "platform/ps1/io.hpp"

namespace psx::ps1 {
namespace {

constexpr std::uint16_t kJoyReset = 0x40, kSelectAndAcknowledge = 0x1013;
constexpr std::uint16_t kByteReceived = 1U << 1, kAckLineLow = 1U << 7, kAcknowledged = 1U << 9;
constexpr std::uint8_t kDigitalPad = 0x41, kAnalogStick = 0x53, kAnalogPad = 0x73;

/// Gives up after about 200 microseconds.
bool wait_for_pad(std::uint16_t bit, bool level) {
    for (int tries = 0; tries < 40; ++tries) {
        if (((io::kJoyStat.read() & bit) != 0) == level) {
            return true;
        }
        relax();
    }
    return false;
}

/// Returns how many bytes the controller answered. The controller acknowledges every byte but the last.
std::size_t exchange(std::array<std::uint8_t, 9>& bytes) {
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        io::kJoyData.write(bytes[i]);
        if (!wait_for_pad(kByteReceived, true)) {
            return i;
        }
        bytes[i] = io::kJoyData.read();
        const bool last = i >= 2 && i == 2 + 2U * (bytes[1] & 15);
        if (last || !wait_for_pad(kAcknowledged, true) || !wait_for_pad(kAckLineLow, false)) {
            return i + 1;
        }
        io::kJoyCtrl.write(kSelectAndAcknowledge);
    }
    return bytes.size();
}

}  // namespace

PadReading read_pad() {
    io::kJoyCtrl.write(kJoyReset);
    io::kJoyMode.write(0x0D);  // 8 bits, no parity
    io::kJoyBaud.write(0x88);  // 250 kHz
    io::kJoyCtrl.write(kSelectAndAcknowledge);
    for (int i = 0; i < 5; ++i) {
        relax();  // The controller needs 20 microseconds to notice that it is selected.
    }
    io::kJoyData.read();
    std::array<std::uint8_t, 9> bytes = {0x01, 0x42};
    const std::size_t length = exchange(bytes);
    io::kJoyCtrl.write(0);

    PadReading reading;
    const bool analog = length == 9 && (bytes[1] == kAnalogPad || bytes[1] == kAnalogStick);
    if (analog || (length == 5 && bytes[1] == kDigitalPad)) {
        reading.buttons = static_cast<std::uint16_t>(~(bytes[3] << 8 | bytes[4]));
    }
    for (std::size_t i = 0; analog && i < reading.sticks.size(); ++i) {
        reading.sticks[i] = static_cast<std::int8_t>(bytes[5 + i] - 128);
    }
    return reading;
}

}  // namespace psx::ps1
