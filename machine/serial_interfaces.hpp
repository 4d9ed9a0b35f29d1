// SIO0, which talks to the controllers, and SIO1, the serial port (psx-spx: Serial Interfaces).
// Both have halfword registers, at the same offsets.
#pragma once

#include <cstdint>
#include <optional>

#include "machine/clock.hpp"
#include "machine/controllers.hpp"
#include "machine/interrupts.hpp"
#include "machine/output.hpp"

namespace psx::machine::detail {

namespace sio {
inline constexpr std::uint32_t kData = 0, kStatus = 4, kMode = 8, kControl = 10, kBaud = 14;
}

/// The registers that a program writes and can read back.
struct SioSettings {
    std::uint32_t mode = 0, control = 0, baud = 0;

    std::uint32_t read(std::uint32_t offset) const;
    void write(std::uint32_t offset, std::uint32_t value);
};

class ControllerPort {
public:
    std::uint32_t read(std::uint32_t offset);
    void write(std::uint32_t offset, std::uint32_t value, Clock now);

    Clock next_event() const;
    void advance(Clock now, const Controllers& controllers, Interrupts& interrupts);

private:
    void start_sending(Clock now);
    void finish_sending(Clock now, const Controllers& controllers);
    void interrupt_if(std::uint32_t enable_bit, Interrupts& interrupts);

    SioSettings settings_;
    /// The byte that waits to be sent, the byte on the wire, and the answer that waits to be read.
    std::optional<std::uint8_t> waiting_;
    std::uint8_t sending_ = 0;
    std::optional<std::uint8_t> received_;
    Clock sent_at_ = kNever, acknowledge_begins_ = kNever, acknowledge_ends_ = kNever;
    bool interrupt_ = false;
    /// How many bytes the selected controller has exchanged, and whether it still takes part.
    std::uint32_t position_ = 0;
    bool answering_ = true;
};

/// What is sent becomes the program's text, at once. Nothing is ever received.
class SerialPort {
public:
    std::uint32_t read(std::uint32_t offset) const;
    void write(std::uint32_t offset, std::uint32_t value, Output& output, Interrupts& interrupts);

private:
    SioSettings settings_;
    bool interrupt_ = false;
};

}  // namespace psx::machine::detail
