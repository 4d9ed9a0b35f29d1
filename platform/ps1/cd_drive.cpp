#include "platform/ps1/cd_drive.hpp"

#include "platform/ps1/host_link.hpp"
#include "platform/ps1/interrupts.hpp"
#include "platform/ps1/io.hpp"
#include "platform/ps1/protocol/sector_address.hpp"

namespace psx::ps1 {
namespace {

// A write to kBank chooses what the other three addresses mean.
constexpr IoRegister<std::uint8_t> kBank{0x800}, kDriveStatus{0x800};
constexpr IoRegister<std::uint8_t> kCommand{0x801}, kParameter{0x802}, kRequest{0x803};    // bank 0
constexpr IoRegister<std::uint8_t> kResult{0x801}, kReplyMask{0x802}, kReplyFlags{0x803};  // bank 1
constexpr std::uint8_t kResultReady = 0x20, kDataReady = 0x40, kBusy = 0x80;

constexpr std::uint8_t kGetstat = 0x01, kSetloc = 0x02, kReadN = 0x06, kPause = 0x09, kInit = 0x0A, kSetmode = 0x0E;
constexpr std::array<std::uint8_t, 1> kDoubleSpeedWithHeaders = {0xA0};

enum class Reply : std::uint8_t { kNone, kSector, kComplete, kAcknowledged, kEndOfDisc, kError };

constexpr std::uint32_t kSilenceVblanks = 180, kRestVblanks = 6;
/// Reading through a gap of up to this many sectors is quicker than seeking.
constexpr std::uint32_t kLongestGap = 8;

Reply take_reply() {
    kBank.write(1);
    // The flags do not all change in the same cycle.
    kReplyFlags.read();
    const auto reply = static_cast<Reply>(kReplyFlags.read() & 7);
    if (reply != Reply::kNone) {
        while ((kDriveStatus.read() & kResultReady) != 0) {
            kResult.read();
        }
        kReplyFlags.write(0x1F);
    }
    return reply;
}

void transfer(std::span<std::uint8_t> into) {
    constexpr std::uint32_t kAllAtOnce = 0x11000000;
    kCdDma.start(reinterpret_cast<std::uintptr_t>(into.data()), 1U << 16 | into.size() / 4, kAllAtOnce);
    kCdDma.wait();
}

bool take_interrupt(Interrupt source) {
    const std::uint32_t pending = io::kIStat.read() & 1U << static_cast<unsigned>(source);
    io::kIStat.write(~pending);
    return pending != 0;
}

}  // namespace

CdDrive::CdDrive() {
    io::kCdromDelay.write(0x20943);
    io::kComDelay.write(0x1325);
    kCdDma.enable();
    kBank.write(1);
    kReplyFlags.write(0x1F);
    kReplyMask.write(0x1F);
    kBank.write(0);
    kRequest.write(0);
}

void CdDrive::use_interrupts() {
    interrupts_ = true;
    on_interrupt<&CdDrive::on_reply>(Interrupt::kCdrom, *this);
    on_interrupt<&CdDrive::on_vblank>(Interrupt::kVblank, *this);
}

void CdDrive::request(std::uint32_t position, std::span<std::uint8_t> into) {
    const CriticalSection section;
    if (!queue_.add(position, into)) {
        fail("too many reads are open");
    }
    if (phase_ == Phase::kIdle) {
        go_on();
    }
}

void CdDrive::wait(const std::uint8_t* into) {
    const auto is_open = [this, into] {
        const CriticalSection section;
        awaited_ = queue_.is_open(into) ? into : nullptr;
        queue_.hurry(into);
        return awaited_ != nullptr;
    };
    while (is_open()) {
        for (int i = 0; i < 16; ++i) {
            relax();
        }
        if (!interrupts_ && take_interrupt(Interrupt::kCdrom)) {
            on_reply();
        }
        if (!interrupts_ && take_interrupt(Interrupt::kVblank)) {
            on_vblank();
        }
    }
}

void CdDrive::command(Phase phase, std::uint8_t code, std::span<const std::uint8_t> parameters) {
    for (int tries = 0; tries < 200 && (kDriveStatus.read() & kBusy) != 0; ++tries) {
        relax();
    }
    kBank.write(1);
    kReplyFlags.write(0x40);  // Empties the parameter queue.
    kBank.write(0);
    for (const std::uint8_t parameter : parameters) {
        kParameter.write(parameter);
    }
    kCommand.write(code);
    phase_ = phase;
    patience_ = kSilenceVblanks;
}

void CdDrive::retry() {
    ++retries_;
    phase_ = Phase::kResting;
    patience_ = kRestVblanks;
}

void CdDrive::on_vblank() {
    if (phase_ == Phase::kIdle || --patience_ != 0) {
        return;
    }
    if (phase_ == Phase::kResting) {
        command(Phase::kStatus, kGetstat);  // This also clears the drive's flag that the lid was open.
    } else {
        retry();
    }
}

void CdDrive::on_reply() {
    const Reply reply = take_reply();
    if (reply == Reply::kNone || phase_ == Phase::kResting) {
        return;
    }
    if (reply == Reply::kAcknowledged) {
        on_acknowledged();
    } else if (reply == Reply::kSector) {
        if (phase_ == Phase::kReading) {
            on_sector();
        }
    } else if (reply != Reply::kComplete) {
        retry();
    } else if (phase_ == Phase::kInit) {
        command(Phase::kMode, kSetmode, kDoubleSpeedWithHeaders);
    } else if (phase_ == Phase::kPause) {
        phase_ = Phase::kIdle;
        go_on();
    }
}

void CdDrive::on_acknowledged() {
    switch (phase_) {
        case Phase::kStatus:
            command(Phase::kInit, kInit);
            break;
        case Phase::kMode:
            phase_ = Phase::kIdle;
            go_on();
            break;
        case Phase::kLocate:
            command(Phase::kStart, kReadN);
            break;
        case Phase::kStart:
            phase_ = Phase::kReading;
            break;
        default:
            break;
    }
}

void CdDrive::on_sector() {
    kBank.write(0);
    kRequest.write(0);
    kRequest.write(0x80);
    for (int tries = 0; (kDriveStatus.read() & kDataReady) == 0; ++tries) {
        if (tries == 1000) {
            retry();
            return;
        }
    }
    alignas(4) std::array<std::uint8_t, 12> header;
    transfer(header);
    const std::uint32_t sector = sector_at({header[0], header[1], header[2]});
    deliver(sector);
    head_ = sector + 1;
    patience_ = kSilenceVblanks;
    go_on();
}

void CdDrive::deliver(std::uint32_t sector) {
    const std::size_t demand = queue_.demand(sector);
    unwanted_sectors_ = demand == 0 ? unwanted_sectors_ + 1 : 0;
    bytes_read_ += demand == 0 ? 0 : kSectorBytes;
    for (std::size_t i = 0; i < demand; ++i) {
        const ReadQueue::Piece piece = queue_.take(sector).value_or(ReadQueue::Piece());
        const bool aligned = reinterpret_cast<std::uintptr_t>(piece.into.data()) % 4 == 0;
        if (demand == 1 && aligned && piece.into.size() == kSectorBytes) {
            transfer(piece.into);
            return;
        }
        if (i == 0) {
            transfer(buffer_);
        }
        std::ranges::copy(std::span(buffer_).subspan(piece.skip, piece.into.size()), piece.into.data());
    }
}

void CdDrive::go_on() {
    const bool reading = phase_ == Phase::kReading;
    const std::optional<std::uint32_t> wanted = queue_.choose(head_, awaited_);
    if (!wanted) {
        // The next request often follows on at once.
        if (reading && unwanted_sectors_ >= kLongestGap) {
            command(Phase::kPause, kPause);
        }
    } else if (!reading || *wanted - head_ > kLongestGap) {
        head_ = *wanted;
        command(Phase::kLocate, kSetloc, address_of(*wanted));
    }
}

}  // namespace psx::ps1
