// The CD drive, as far as it reads data (psx-spx: CDROM Drive). The disc has one data track.
//
// An answer waits until the one before it is acknowledged. The drive waits too, so no sector is ever lost.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <psxworld/machine/machine.hpp>
#include "machine/clock.hpp"
#include "machine/interrupts.hpp"

namespace psx::machine::detail {

class CdromDrive {
public:
    CdromDrive(std::shared_ptr<const Disc> disc, Region region);

    const Disc* disc() const { return disc_.get(); }

    /// The four byte registers. Only a read at offset 1 or 2 has a side effect.
    std::uint8_t read(std::uint32_t offset);
    void write(std::uint32_t offset, std::uint8_t value, Clock now, Interrupts& interrupts);
    /// DMA channel 3.
    std::uint32_t read_data_word();

    Clock next_event() const;
    void advance(Clock now, Interrupts& interrupts);

private:
    using Bytes = std::vector<std::uint8_t>;

    /// INT1 to INT5.
    enum class Interrupt : std::uint8_t { kDataReady = 1, kComplete, kAcknowledge, kDataEnd, kDiskError };
    enum class Activity : std::uint8_t { kIdle, kSeeking, kReading };

    struct Response {
        Interrupt interrupt = Interrupt::kAcknowledge;
        Bytes bytes;
    };

    std::uint8_t read_data_byte();
    void write_interrupt_register(std::uint8_t& target, std::uint8_t value, Interrupts& interrupts);
    void deliver(Response response, Interrupts& interrupts);

    // cdrom_commands.cpp
    Response execute(Clock now);
    Response start_command(Clock now);
    Response answer_query() const;
    Response complete_command();
    Response next_sector(Clock now);
    Response complete_after(Clock now, Clock delay);
    Response error(std::uint8_t code) const;
    Clock seek();
    void stop_reading();
    std::uint8_t status() const;
    Clock sector_clocks() const;

    std::shared_ptr<const Disc> disc_;
    Region region_;

    // The host interface.
    std::uint8_t bank_ = 0, interrupt_mask_ = 0x1F, interrupt_flags_ = 0;
    Bytes parameters_, result_, sector_buffer_, data_;
    std::size_t result_position_ = 0, data_position_ = 0;
    /// No response comes before this time, which lies a little after the last acknowledgement.
    Clock quiet_until_ = 0;

    // The command that is being received, the one whose second response is due, and the next sector.
    std::uint8_t command_ = 0, completing_command_ = 0;
    Bytes command_parameters_;
    Clock command_at_ = kNever, completion_at_ = kNever, sector_at_ = kNever;

    // The mechanism.
    std::uint8_t mode_ = 0;
    std::array<std::uint8_t, 2> filter_{};
    bool motor_on_;
    Activity activity_ = Activity::kIdle;
    /// The sector that is read next, and the one that Setloc named if no seek has used it yet. 00:00:00 is 0.
    std::uint32_t position_;
    std::optional<std::uint32_t> target_;
    /// The header and subheader of the last sector.
    Bytes last_header_;
};

/// Sector 0 of a Disc is at 00:02:00.
inline constexpr std::uint32_t kPregapSectors = 150;

}  // namespace psx::machine::detail
