// What the CD drive does for each command (psx-spx: CDROM Controller Command Summary).
#include <algorithm>
#include <string_view>
#include <utility>

#include "machine/cdrom_drive.hpp"
#include "machine/halt.hpp"

namespace psx::machine::detail {
namespace {

// clang-format off
enum class CdCommand : std::uint8_t {
    kNop = 0x01, kSetloc, kPlay, kForward, kBackward, kReadN, kStandby,
    kStop = 0x08, kPause, kInit, kMute, kDemute, kSetfilter, kSetmode, kGetparam,
    kGetlocL = 0x10, kGetlocP, kSetsession, kGetTN, kGetTD, kSeekL, kSeekP,
    kTest = 0x19, kGetID, kReadS, kReset, kGetQ, kReadToc,
};
// clang-format on

namespace cd_status {
constexpr std::uint8_t kError = 0x01, kMotorOn = 0x02, kSeekError = 0x04, kIdError = 0x08;
constexpr std::uint8_t kReading = 0x20, kSeeking = 0x40;
}  // namespace cd_status

namespace cd_error {
constexpr std::uint8_t kSeekFailed = 0x04, kBadParameter = 0x10, kParameterCount = 0x20, kBadCommand = 0x40;
constexpr std::uint8_t kNotReady = 0x80;
}  // namespace cd_error

namespace cd_mode {
constexpr std::uint8_t kWholeSector = 0x20, kXaAudio = 0x40, kDoubleSpeed = 0x80;
}

// Second responses, near a console's averages.
constexpr Clock kAtRestClocks = 7'600, kGetIdClocks = 19'000, kInitClocks = 476'000, kPauseClocks = 1'020'000;
/// A seek takes a fixed time and a little for each sector of its distance, up to a fifth of a second. This is our own
/// model: a console's first sector of a short read comes after 550,000 to 1,020,000 clocks, as it does here.
constexpr Clock kSeekClocks = 400'000, kSeekClocksPerSector = 64, kLongestSeekClocks = kClocksPerSecond / 5;

constexpr std::uint32_t kSectorsPerSecond = 75;

constexpr std::uint8_t to_bcd(std::uint32_t value) {
    return static_cast<std::uint8_t>(value / 10 % 10 * 16 + value % 10);
}
constexpr std::uint32_t from_bcd(std::uint32_t value) { return value / 16 * 10 + value % 16; }
constexpr bool is_bcd(std::uint8_t value) { return to_bcd(from_bcd(value)) == value; }

/// Minute, second and frame.
constexpr std::array<std::uint8_t, 3> time_of_sector(std::uint32_t sector) {
    const std::uint32_t seconds = sector / kSectorsPerSecond;
    return {to_bcd(seconds / 60), to_bcd(seconds % 60), to_bcd(sector % kSectorsPerSecond)};
}

bool has_parameter_count(CdCommand command, std::size_t count) {
    switch (command) {
        case CdCommand::kSetloc:
            return count == 3;
        case CdCommand::kSetfilter:
        case CdCommand::kGetQ:
            return count == 2;
        case CdCommand::kSetmode:
        case CdCommand::kSetsession:
        case CdCommand::kGetTD:
            return count == 1;
        case CdCommand::kPlay:
            return count <= 1;
        case CdCommand::kTest:
            return count >= 1;
        default:
            return count == 0;
    }
}

bool needs_disc(CdCommand command) {
    using enum CdCommand;
    return (command >= kSetloc && command <= kPause) || (command >= kGetlocL && command <= kSeekP) || command == kReadS;
}

}  // namespace

std::uint8_t CdromDrive::status() const {
    return static_cast<std::uint8_t>((motor_on_ ? cd_status::kMotorOn : 0) |
                                     (activity_ == Activity::kSeeking ? cd_status::kSeeking : 0) |
                                     (activity_ == Activity::kReading ? cd_status::kReading : 0));
}

Clock CdromDrive::sector_clocks() const {
    return kClocksPerSecond / kSectorsPerSecond / ((mode_ & cd_mode::kDoubleSpeed) != 0 ? 2 : 1);
}

CdromDrive::Response CdromDrive::error(std::uint8_t code) const {
    return {Interrupt::kDiskError, {static_cast<std::uint8_t>(status() | cd_status::kError), code}};
}

void CdromDrive::stop_reading() {
    activity_ = Activity::kIdle;
    sector_at_ = kNever;
}

/// Moves to the sector that Setloc named, and returns how long that takes.
Clock CdromDrive::seek() {
    const std::uint32_t target = target_.value_or(position_);
    const Clock distance = std::max(target, position_) - std::min(target, position_);
    stop_reading();
    target_.reset();
    position_ = target;
    motor_on_ = true;
    activity_ = Activity::kSeeking;
    completion_at_ = kNever;
    return std::min(kSeekClocks + distance * kSeekClocksPerSector, kLongestSeekClocks);
}

CdromDrive::Response CdromDrive::complete_after(Clock now, Clock delay) {
    completing_command_ = command_;
    completion_at_ = now + delay;
    return {Interrupt::kAcknowledge, {status()}};
}

CdromDrive::Response CdromDrive::execute(Clock now) {
    const auto command = static_cast<CdCommand>(command_);
    if (command < CdCommand::kNop || command > CdCommand::kReadToc ||
        (command > CdCommand::kSeekP && command < CdCommand::kTest)) {
        return error(cd_error::kBadCommand);
    }
    if (!has_parameter_count(command, command_parameters_.size())) {
        return error(cd_error::kParameterCount);
    }
    if (command >= CdCommand::kPlay && command <= CdCommand::kBackward) {
        halt_for_lack_of("CD audio (the drive's command " + hex(command_, 2) + "h)");
    }
    if (command == CdCommand::kGetQ) {
        halt_for_lack_of("the CD's subchannel (the drive's command GetQ)");
    }
    return disc_ == nullptr && needs_disc(command) ? error(cd_error::kNotReady) : start_command(now);
}

/// The first response tells the status from before the command.
CdromDrive::Response CdromDrive::start_command(Clock now) {
    const Bytes& parameters = command_parameters_;
    Response acknowledge = {Interrupt::kAcknowledge, {status()}};
    switch (static_cast<CdCommand>(command_)) {
        case CdCommand::kSetloc:
            if (!std::ranges::all_of(parameters, is_bcd) || parameters[1] >= 0x60 || parameters[2] >= 0x75) {
                return error(cd_error::kBadParameter);
            }
            target_ =
                (from_bcd(parameters[0]) * 60 + from_bcd(parameters[1])) * kSectorsPerSecond + from_bcd(parameters[2]);
            break;
        case CdCommand::kReadN:
        case CdCommand::kReadS:
            if (sector_at_ == kNever || target_.value_or(position_) != position_) {
                const Clock seek_clocks = seek();
                sector_at_ = now + seek_clocks + sector_clocks();
            }
            target_.reset();
            break;
        case CdCommand::kSeekL:
        case CdCommand::kSeekP:
            complete_after(now, seek());
            break;
        case CdCommand::kPause:
        case CdCommand::kStop:
            complete_after(now, activity_ == Activity::kIdle ? kAtRestClocks : kPauseClocks);
            stop_reading();
            break;
        case CdCommand::kInit:
            mode_ = cd_mode::kWholeSector;
            [[fallthrough]];
        case CdCommand::kStandby:
        case CdCommand::kSetsession:
        case CdCommand::kReadToc:
            stop_reading();
            motor_on_ = disc_ != nullptr;
            return complete_after(now, kInitClocks);
        case CdCommand::kGetID:
            return complete_after(now, kGetIdClocks);
        case CdCommand::kReset:
            stop_reading();
            mode_ = 0;
            completion_at_ = kNever;
            break;
        case CdCommand::kSetfilter:
            filter_ = {parameters[0], parameters[1]};
            break;
        case CdCommand::kSetmode:
            mode_ = parameters[0];
            break;
        default:
            return answer_query();
    }
    return acknowledge;
}

/// The commands that change nothing.
CdromDrive::Response CdromDrive::answer_query() const {
    constexpr std::uint8_t kTestVersion = 0x20, kTestRegion = 0x22;
    const auto answer = [](Bytes bytes) { return Response{Interrupt::kAcknowledge, std::move(bytes)}; };
    switch (static_cast<CdCommand>(command_)) {
        case CdCommand::kGetparam:
            return answer({status(), mode_, 0, filter_[0], filter_[1]});
        case CdCommand::kGetlocL:
            return last_header_.empty() || activity_ == Activity::kSeeking ? error(cd_error::kNotReady)
                                                                           : answer(last_header_);
        case CdCommand::kGetlocP: {
            const auto in_track = time_of_sector(std::max(position_, kPregapSectors) - kPregapSectors);
            const auto on_disc = time_of_sector(position_);
            return answer({1, 1, in_track[0], in_track[1], in_track[2], on_disc[0], on_disc[1], on_disc[2]});
        }
        case CdCommand::kGetTN:
            return answer({status(), 1, 1});
        case CdCommand::kGetTD: {
            // Track 0 stands for the end of the disc.
            const auto time =
                time_of_sector(kPregapSectors + (command_parameters_[0] == 0 ? disc_->sector_count() : 0));
            return command_parameters_[0] > 1 ? error(cd_error::kBadParameter) : answer({status(), time[0], time[1]});
        }
        case CdCommand::kTest:
            if (command_parameters_[0] == kTestVersion) {
                return answer({0x97, 0x01, 0x10, 0xC2});
            }
            if (command_parameters_[0] == kTestRegion) {
                const std::string_view text = region_ == Region::kPal ? "for Europe" : "for U/C";
                return answer({text.begin(), text.end()});
            }
            halt_for_lack_of("the CD drive's test command " + hex(command_parameters_[0], 2) + "h");
        default:
            return answer({status()});
    }
}

CdromDrive::Response CdromDrive::complete_command() {
    constexpr std::uint8_t kNoDisc = 0x40, kMode2Disc = 0x20;
    const auto command = static_cast<CdCommand>(completing_command_);
    if (command == CdCommand::kGetID && disc_ == nullptr) {
        return {Interrupt::kDiskError, {cd_status::kIdError, kNoDisc, 0, 0, 0, 0, 0, 0}};
    }
    if (command == CdCommand::kGetID) {
        const std::uint8_t letter = region_ == Region::kPal ? 'E' : 'A';
        return {Interrupt::kComplete, {status(), 0, kMode2Disc, 0, 'S', 'C', 'E', letter}};
    }
    if (command == CdCommand::kSeekL || command == CdCommand::kSeekP) {
        stop_reading();
    }
    motor_on_ = motor_on_ && command != CdCommand::kStop;
    return {Interrupt::kComplete, {status()}};
}

CdromDrive::Response CdromDrive::next_sector(Clock now) {
    constexpr std::uint8_t kMode2 = 2, kRealTimeAudio = 0x44;
    if (position_ >= kPregapSectors + disc_->sector_count()) {
        stop_reading();
        return {Interrupt::kDiskError,
                {static_cast<std::uint8_t>(status() | cd_status::kSeekError), cd_error::kSeekFailed}};
    }
    const Disc::Sector sector = position_ < kPregapSectors ? Disc::Sector() : disc_->read(position_ - kPregapSectors);
    if ((mode_ & cd_mode::kXaAudio) != 0 && (sector.subheader[2] & kRealTimeAudio) == kRealTimeAudio) {
        halt_for_lack_of("XA audio from the CD");
    }
    const auto time = time_of_sector(position_++);
    last_header_ = {time[0], time[1], time[2], kMode2};
    last_header_.insert(last_header_.end(), sector.subheader.begin(), sector.subheader.end());
    if ((mode_ & cd_mode::kWholeSector) != 0) {
        sector_buffer_ = last_header_;
        sector_buffer_.insert(sector_buffer_.end(), sector.subheader.begin(), sector.subheader.end());
        sector_buffer_.insert(sector_buffer_.end(), sector.data.begin(), sector.data.end());
    } else {
        sector_buffer_.assign(sector.data.begin(), sector.data.begin() + Disc::kSectorBytes);
    }
    // What was left unread of the last sector is gone.
    data_.clear();
    activity_ = Activity::kReading;
    sector_at_ = now + sector_clocks();
    return {Interrupt::kDataReady, {status()}};
}

}  // namespace psx::machine::detail
