// The CD drive, reading in the background at double speed.
//
// Every sector is identified by its own header, so a missed sector is simply asked for again. After an error, or
// three seconds of silence, the drive is set up anew and the read goes on where it stopped. There is no limit to the
// retries, since the only fault may be an open lid.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "platform/ps1/read_queue.hpp"

namespace psx::ps1 {

class CdDrive {
public:
    CdDrive();

    /// From now on, reads go on in the CD and vertical blank interrupts. Until then they go on only inside wait().
    void use_interrupts();

    /// `position` counts bytes of user data from the start of the disc.
    void request(std::uint32_t position, std::span<std::uint8_t> into);
    /// Returns when the request for the memory that starts at `into` is complete. That request is served first.
    void wait(const std::uint8_t* into);
    void read(std::uint32_t position, std::span<std::uint8_t> into) {
        request(position, into);
        wait(into.data());
    }

    std::uint32_t retries() const { return retries_; }
    /// The size of all the sectors that have been read for requests so far.
    std::uint32_t bytes_read() const { return bytes_read_; }

private:
    /// What the drive was last asked to do.
    enum class Phase : std::uint8_t { kResting, kStatus, kInit, kMode, kIdle, kLocate, kStart, kReading, kPause };

    void on_reply();
    void on_vblank();
    void on_acknowledged();
    void on_sector();
    void deliver(std::uint32_t sector);
    void go_on();
    void retry();
    void command(Phase phase, std::uint8_t code, std::span<const std::uint8_t> parameters = {});

    ReadQueue queue_;
    Phase phase_ = Phase::kResting;
    bool interrupts_ = false;
    const std::uint8_t* awaited_ = nullptr;
    /// The sector that the drive will deliver next.
    std::uint32_t head_ = 0;
    std::uint32_t unwanted_sectors_ = 0;
    /// Vertical blanks until the pause after an error ends, or until a missing reply counts as an error.
    std::uint32_t patience_ = 1;
    std::uint32_t retries_ = 0;
    std::uint32_t bytes_read_ = 0;
    alignas(4) std::array<std::uint8_t, kSectorBytes> buffer_;
};

}  // namespace psx::ps1
